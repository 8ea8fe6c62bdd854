// Package sweep runs experiments on the cleaning robots: it varies the robots,
// the dirt or the strategy over many seeds, and sums up the runs.
package sweep

import (
	"context"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
)

// MaxRuns is the size of the largest sweep.
const MaxRuns = 1_000_000

// Sweep is an experiment: for each seed, a board for every count of dirt with
// every count of robots, and on each board a run of every strategy.
//
// The boards of one seed differ only in what is varied. A list of counts that
// is empty leaves that count to the recipe, which draws it once for each seed.
type Sweep struct {
	Recipe     robots.Recipe `json:"recipe"`
	Dirt       []int         `json:"dirt,omitempty"`
	Robots     []int         `json:"robots,omitempty"`
	Strategies []string      `json:"strategies"`
	Seed       uint64        `json:"seed"` // the first; the others follow it
	Seeds      int           `json:"seeds"`
	// Own holds the caller's strategies. A name is looked for among them before the built-in ones.
	Own []planner.Strategy `json:"-"`
}

// Result is the figures of one run.
type Result struct {
	Strategy   string `json:"strategy"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	Dirt       int    `json:"dirt"`
	Robots     int    `json:"robots"`
	Seed       uint64 `json:"seed"`
	Ticks      int    `json:"ticks"`
	Steps      int    `json:"steps"`
	LowerBound int    `json:"lower_bound"`
	DirtLeft   int    `json:"dirt_left"` // above 0 if the run stopped at a tick limit
}

// ResultOf returns the figures of a run.
func ResultOf(run *robots.Run) Result {
	board, ticks := run.Board(), run.Ticks()
	return Result{
		Strategy: run.Strategy(), Width: board.Width(), Height: board.Height(),
		Dirt: run.DirtLeft(0), Robots: run.Robots(), Seed: run.Seed(),
		Ticks: ticks, Steps: run.Travelled(ticks), LowerBound: run.LowerBound(), DirtLeft: run.DirtLeft(ticks),
	}
}

// Optimal reports whether the run met its lower bound.
func (r Result) Optimal() bool { return r.DirtLeft == 0 && r.Ticks == r.LowerBound }

// Validate refuses a sweep that is too large, or has a strategy or a count that cannot be run.
func (s Sweep) Validate() error {
	if s.Seeds < 1 {
		return domain.Refuse("robots.sweep.no_seeds", "Got", s.Seeds)
	}
	if len(s.Strategies) == 0 {
		return domain.Refuse("robots.sweep.no_strategy")
	}
	if s.Seeds > MaxRuns/s.settings()/len(s.Strategies) {
		return domain.Refuse("robots.sweep.too_large", "Max", MaxRuns)
	}
	if _, err := s.strategies(); err != nil {
		return err
	}
	for i := range s.settings() {
		if _, _, err := s.board(i); err != nil {
			return err
		}
	}
	return nil
}

func (s Sweep) strategies() ([]planner.Strategy, error) {
	var strategies []planner.Strategy
	for _, name := range s.Strategies {
		strategy, err := s.named(name)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(strategies, func(other planner.Strategy) bool { return other.Name() == strategy.Name() }) {
			return nil, domain.Refuse("robots.sweep.repeated", "Value", strategy.Name())
		}
		strategies = append(strategies, strategy)
	}
	return strategies, nil
}

func (s Sweep) named(name string) (planner.Strategy, error) {
	for _, strategy := range s.Own {
		if strings.EqualFold(name, strategy.Name()) {
			return strategy, nil
		}
	}
	return planner.Named(name)
}

// settings returns the number of boards for each seed.
func (s Sweep) settings() int { return max(len(s.Dirt), 1) * max(len(s.Robots), 1) }

// Boards returns the number of boards. They are numbered from 0, seed after
// seed, so a sweep that is cut short has tried every setting about as often.
func (s Sweep) Boards() int { return s.Seeds * s.settings() }

// Runs returns the number of runs.
func (s Sweep) Runs() int { return s.Boards() * len(s.Strategies) }

// Trial returns the recipe and the seed that draw the board of that number. Its runs take the same seed.
func (s Sweep) Trial(number int) (recipe robots.Recipe, seed uint64, err error) {
	seed = s.Seed + uint64(number/s.settings())
	recipe, err = s.pinned(seed)
	if len(s.Robots) > 0 {
		recipe.Robots = new(s.Robots[number%len(s.Robots)])
		number /= len(s.Robots)
	}
	if len(s.Dirt) > 0 {
		recipe.Dirt = new(s.Dirt[number%len(s.Dirt)])
	}
	return recipe, seed, err
}

func (s Sweep) board(number int) (board robots.Board, seed uint64, err error) {
	recipe, seed, err := s.Trial(number)
	if err == nil {
		board, err = recipe.Draw(seed)
	}
	return board, seed, err
}

// pinned returns the recipe with the count that a seed draws written into it.
// That count is drawn to suit the most robots or the least dirt, and so suits all.
func (s Sweep) pinned(seed uint64) (robots.Recipe, error) {
	recipe := s.Recipe
	if recipe.Layout.Count(robots.Dirt)+recipe.Layout.Count(robots.Robot) > 0 {
		return recipe, nil // the layout keeps what is not varied
	}
	if len(s.Robots) > 0 {
		recipe.Robots = new(slices.Max(s.Robots))
	}
	if len(s.Dirt) > 0 {
		recipe.Dirt = new(slices.Min(s.Dirt))
	}
	board, err := recipe.Draw(seed)
	recipe.Dirt, recipe.Robots = new(board.Count(robots.Dirt)), new(board.Count(robots.Robot))
	return recipe, err
}

// Measure runs every strategy, in order, on the board of that number. It may
// be called for several boards at once. A strategy that fails costs only its
// own run: the others' results come with its error.
func (s Sweep) Measure(ctx context.Context, number int) ([]Result, error) {
	strategies, err := s.strategies()
	if err != nil {
		return nil, err
	}
	board, seed, err := s.board(number)
	if err != nil {
		return nil, err
	}
	bound, err := planner.LowerBound(ctx, board)
	if err != nil {
		return nil, err
	}
	var results []Result
	var failed error
	for _, strategy := range strategies {
		switch simulation, err := strategy.Clean(ctx, board, seed); {
		case err == nil:
			results = append(results, ResultOf(simulation.Run(strategy.Name(), seed, bound)))
		case ctx.Err() != nil:
			return nil, err
		case failed == nil:
			failed = err
		}
	}
	return results, failed
}
