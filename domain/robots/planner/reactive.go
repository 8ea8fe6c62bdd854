package planner

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grilla/grilla/domain/robots"
)

// ReactiveTickLimit is where a [Reactive] run stops, with or without dirt left.
const ReactiveTickLimit = 5000

// Reactive robots know only their own cell and its neighbours. One that finds
// itself on dirt cleans it, and any other steps to a free neighbour at random.
type Reactive struct{}

// Name returns "reactive".
func (Reactive) Name() string { return "reactive" }

// Clean implements [Strategy].
func (Reactive) Clean(ctx context.Context, board robots.Board, seed uint64) (*robots.Simulation, error) {
	f, err := newFloor(board)
	if err != nil {
		return nil, err
	}
	simulation, err := robots.Simulate(board)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 1))
	at, actions := slices.Clone(f.starts), make([]robots.Action, len(f.starts))
	busy := make([]int, len(f.points)) // by cell: the last tick in which a robot was on it or chose it
	for tick := 1; simulation.DirtLeft() > 0 && tick <= ReactiveTickLimit; tick++ {
		for _, cell := range at {
			busy[cell] = tick
		}
		for robot, cell := range at {
			sides := f.sides[cell]
			free := slices.DeleteFunc(sides[:], func(side int) bool { return side == none || busy[side] == tick })
			reason := robots.Waiting
			if simulation.Dirty(f.points[cell]) {
				reason = robots.Cleaning
			} else if len(free) > 0 {
				cell, reason = free[random.IntN(len(free))], robots.Wandering
			}
			at[robot], busy[cell], actions[robot] = cell, tick, robots.Action{To: f.points[cell], Reason: reason}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := simulation.Tick(actions); err != nil {
			return nil, err
		}
	}
	return simulation, nil
}
