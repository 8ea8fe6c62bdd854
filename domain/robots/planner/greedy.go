package planner

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain/robots"
)

// Greedy deals the dirt out in turns: each robot adds the nearest unassigned
// dirt to the end of its queue. A robot that has emptied its queue takes over
// dirt that it can reach sooner than its owner. It makes no use of the seed.
type Greedy struct{}

// Name returns "greedy".
func (Greedy) Name() string { return "greedy" }

// Clean implements [Strategy].
func (Greedy) Clean(ctx context.Context, board robots.Board, _ uint64) (*robots.Simulation, error) {
	f, err := newFloor(board)
	if err != nil {
		return nil, err
	}
	return drive(ctx, f, deal(f), manners{takeOver: true})
}

// deal returns each robot's queue. Ties go to the first dirt in row-major
// order, and a robot that can reach none of what is left passes.
func deal(f *floor) [][]int {
	queues := make([][]int, len(f.starts))
	ends, left := slices.Clone(f.starts), slices.Clone(f.dirt)
	for robot := 0; len(left) > 0; robot = (robot + 1) % len(queues) {
		if ends[robot] == none {
			continue
		}
		nearest, least := none, far
		for i, dirt := range left {
			if distance := f.distance(dirt, ends[robot]); distance < least {
				nearest, least = i, distance
			}
		}
		if ends[robot] = none; nearest != none {
			ends[robot] = left[nearest]
			queues[robot] = append(queues[robot], left[nearest])
			left = slices.Delete(left, nearest, nearest+1)
		}
	}
	return queues
}
