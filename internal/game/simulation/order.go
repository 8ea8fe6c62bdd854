package simulation

import (
	"context"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
)

// Everyone stands for all the strategies where they are named.
const Everyone = "race"

// Order asks for runs of the board that a recipe and a seed give.
type Order struct {
	Recipe     robots.Recipe
	Seed       uint64
	Strategies []planner.Strategy
	Plans      []*robots.Run // of that board, to go before the strategies
}

// Strategies reads names that spaces or commas part, and returns each strategy once. No name means the default.
func Strategies(names string) ([]planner.Strategy, error) {
	var chosen []planner.Strategy
	for name := range strings.FieldsSeq(strings.ReplaceAll(names, ",", " ")) {
		if strings.EqualFold(name, Everyone) {
			return planner.Strategies(), nil
		}
		strategy, err := planner.Named(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(chosen, func(other planner.Strategy) bool { return other.Name() == strategy.Name() }) {
			chosen = append(chosen, strategy)
		}
	}
	if len(chosen) == 0 {
		return planner.Strategies()[:1], nil
	}
	return chosen, nil
}

// Plan runs each strategy on the order's board, which the caller has generated. It may take seconds.
func (o Order) Plan(ctx context.Context, board robots.Board) (Setup, error) {
	bound, err := planner.LowerBound(ctx, board)
	if err != nil {
		return Setup{}, err
	}
	setup := Setup{Recipe: o.Recipe}
	for _, plan := range o.Plans {
		setup.Runs = append(setup.Runs, plan.AsPlan(plan.Strategy(), o.Seed, bound))
	}
	for _, strategy := range o.Strategies {
		simulation, err := strategy.Clean(ctx, board, o.Seed)
		if err != nil {
			return Setup{}, err
		}
		setup.Runs = append(setup.Runs, simulation.Run(strategy.Name(), o.Seed, bound))
	}
	return setup, nil
}

// Strategies returns the names of the built-in strategies among the runs.
func (s Setup) Strategies() (names []string) {
	for _, run := range s.Runs {
		if !run.IsPlan() && !s.Bare() {
			names = append(names, run.Strategy())
		}
	}
	return names
}

// Reorder returns the order for a new board like this one, with the same strategies and no plans.
// Counts that were left blank are picked again. A board that came with its own dirt
// or robots keeps their number and its walls.
func (s Setup) Reorder(seed uint64) (Order, error) {
	recipe := s.Recipe
	if layout := recipe.Layout; layout.Count(robots.Dirt)+layout.Count(robots.Robot) > 0 {
		recipe.Dirt, recipe.Robots = new(s.Board().Count(robots.Dirt)), new(s.Board().Count(robots.Robot))
	}
	strategies, err := Strategies(strings.Join(s.Strategies(), " "))
	return Order{Recipe: recipe, Seed: seed, Strategies: strategies}, err
}
