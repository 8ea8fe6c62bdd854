package planner

import (
	"context"
	"math"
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
	return drive(ctx, f, deal(f), manners{takeOver: true}, math.MaxInt)
}

// deal returns each robot's queue. Ties go to the first dirt in row-major
// order, and a robot that can reach none of what is left passes.
func deal(f *floor) [][]int {
	queues := make([][]int, len(f.starts))
	ends, free := slices.Clone(f.starts), make([]bool, len(f.points))
	for _, cell := range f.dirt {
		free[cell] = true
	}
	for robot, left := 0, len(f.dirt); left > 0; robot = (robot + 1) % len(queues) {
		if ends[robot] != none {
			ends[robot] = f.scratch.from(ends[robot]).nearest(func(cell int) bool { return free[cell] })
		}
		if dirt := ends[robot]; dirt != none {
			queues[robot], free[dirt] = append(queues[robot], dirt), false
			left--
		}
	}
	return queues
}
