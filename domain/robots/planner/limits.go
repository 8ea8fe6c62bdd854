package planner

import (
	"context"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// The limits of a run. Only a contrived map reaches them, such as a passage of
// thousands of cells with a crowd at one end.
const (
	maxActions = 4_000_000     // ticks × robots, which is what a run's memory grows with
	maxWork    = 3_000_000_000 // cells and dirt looked at
)

// carryOn returns why a run that has taken so much work should stop, if it should.
func carryOn(ctx context.Context, simulation *robots.Simulation, robots int, work int64) error {
	if simulation.Ticks()*robots >= maxActions || work >= maxWork {
		return domain.Refuse("robots.run_too_long", "Ticks", simulation.Ticks(), "Left", simulation.DirtLeft())
	}
	return ctx.Err()
}
