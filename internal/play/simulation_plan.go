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
func (s *Service) StartPlan(ctx context.Context, v Visitor, file []byte, sender string, rivals []planner.Strategy, playing bool) (ref Ref, err error) {
	var setup simulation.Setup
	err = s.compute(ctx, longTimeout, func(ctx context.Context) error {
		plan, err := robots.ReadPlan(file)
		if err != nil {
			return err
		}
		order := simulation.Order{Recipe: robots.Recipe{Layout: plan.Board()}, Seed: plan.Seed(), Strategies: rivals, Plans: []*robots.Run{plan}}
		setup, err = order.Plan(ctx, plan.Board())
		setup.Sent = map[string]simulation.Sent{plan.Strategy(): simulation.NewSent(plan, file, sender)}
		return err
	})
	if err != nil {
		return Ref{}, err
	}
	return s.startRuns(ctx, v, setup, playing)
}

// AddPlan adds the plan in a file to the room's runs, and returns the name that it has there.
// It replaces only that sender's earlier plan of the same name.
func (r Simulation) AddPlan(ctx context.Context, file []byte, sender string) (name string, err error) {
	var plan *robots.Run
	err = r.commitSlow(ctx, slowMove{
		timeout: longTimeout,
		work: func(context.Context) (err error) {
			plan, err = robots.ReadPlan(file)
			return err
		},
		resolve: func(now time.Time) (room.Outcome, error) {
			sent := simulation.NewSent(plan, file, sender)
			name = r.game.NameFor(sent)
			return r.game.AddPlan(plan, sent, now)
		},
	})
	return name, err
}

// restore brings an earlier plan back. If its board has gone, that comes back too, with the strategies that the room has now.
func (r Simulation) restore(ctx context.Context, number string) error {
	var (
		earlier  simulation.EarlierPlan
		unknown  error
		from, to simulation.Setup
		plan     *robots.Run
	)
	return r.commitSlow(ctx, slowMove{
		timeout:  longTimeout,
		revision: func() int { return r.game.Revision },
		copy: func() {
			from = r.game.Setup
			earlier, unknown = r.game.EarlierPlan(number)
		},
		work: func(ctx context.Context) (err error) {
			if unknown != nil {
				return unknown
			}
			if plan, err = earlier.Run(); err != nil || earlier.Board == from.Board() {
				return err
			}
			order, err := from.Reorder(earlier.Seed)
			if err == nil {
				order.Recipe, order.Plans = earlier.Recipe, []*robots.Run{plan}
				to, err = order.Plan(ctx, earlier.Board)
			}
			return err
		},
		resolve: func(now time.Time) (room.Outcome, error) {
			if earlier.Board == from.Board() {
				return r.game.AddPlan(plan, earlier.Sent, now)
			}
			to.Sent = map[string]simulation.Sent{earlier.Name: earlier.Sent}
			return r.game.Change(to, now)
		},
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
