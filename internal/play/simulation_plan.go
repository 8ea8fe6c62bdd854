package play

import (
	"context"
	"time"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
)

// StartPlan makes a room of the plan in a file, in a race with the strategies if there are any.
func (s *Service) StartPlan(ctx context.Context, v Visitor, file []byte, rivals []planner.Strategy, playing bool) (ref Ref, err error) {
	var setup simulation.Setup
	err = s.compute(ctx, longTimeout, func(ctx context.Context) error {
		plan, err := robots.ReadPlan(file)
		if err != nil {
			return err
		}
		order := simulation.Order{Recipe: robots.Recipe{Layout: plan.Board()}, Seed: plan.Seed(), Strategies: rivals, Plans: []*robots.Run{plan}}
		setup, err = order.Plan(ctx, plan.Board())
		return err
	})
	if err != nil {
		return Ref{}, err
	}
	return s.startRuns(ctx, v, setup, playing)
}

// AddPlan adds the plan in a file to the room's runs.
func (r Simulation) AddPlan(ctx context.Context, file []byte) error {
	var plan *robots.Run
	return r.commitSlow(ctx, slowMove{
		timeout: longTimeout,
		work: func(context.Context) (err error) {
			plan, err = robots.ReadPlan(file)
			return err
		},
		resolve: func(now time.Time) (room.Outcome, error) { return r.game.AddPlan(plan, now) },
	})
}

// planFile is the room's last plan, or else its first run, as a download.
func planFile(setup simulation.Setup) File {
	run := setup.Runs[0]
	for _, plan := range setup.Plans() {
		run = plan
	}
	return File{"plan.json", "application/json", robots.WritePlan(run)}
}
