// Package planner has the strategies that steer the cleaning robots, and a
// lower bound that none of them can beat.
//
// Effort is counted in work and never in time, so a board and a seed give the
// same run however fast or busy the machine is.
package planner

import (
	"context"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// Strategy is a way to clean a board.
type Strategy interface {
	// Name is how forms, flags and stored runs refer to the strategy.
	Name() string
	// Clean plays a simulation of the board to its end. All its chance comes
	// from the seed, and it gives up with the context's error once that is done.
	Clean(ctx context.Context, board robots.Board, seed uint64) (*robots.Simulation, error)
}

// Strategies returns the strategies that can be chosen by name, the default first.
func Strategies() []Strategy {
	return []Strategy{Greedy{}, Optimized{}, Reactive{}, Explorer{Sense: 1}}
}

// Named returns the strategy of that name, or the default for an empty one.
func Named(name string) (Strategy, error) {
	var names []string
	for _, strategy := range Strategies() {
		if name == "" || strings.EqualFold(name, strategy.Name()) {
			return strategy, nil
		}
		names = append(names, strategy.Name())
	}
	return nil, domain.Refuse("robots.unknown_strategy", "Name", name, "Names", strings.Join(names, ", "))
}

// Plan returns the strategy's run of the board, with the board's [LowerBound].
func Plan(ctx context.Context, strategy Strategy, board robots.Board, seed uint64) (*robots.Run, error) {
	simulation, err := strategy.Clean(ctx, board, seed)
	if err != nil {
		return nil, err
	}
	bound, err := LowerBound(ctx, board)
	if err != nil {
		return nil, err
	}
	return simulation.Run(strategy.Name(), seed, bound), nil
}
