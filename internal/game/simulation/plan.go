package simulation

import (
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/room"
)

// mostPlans is how many plans a room shows at once.
const mostPlans = 4

// Plans returns the plans among the runs.
func (s Setup) Plans() []*robots.Run {
	return slices.DeleteFunc(slices.Clone(s.Runs), func(run *robots.Run) bool { return !run.IsPlan() })
}

// AddPlan resolves the move "plan": the plan joins the room's runs. It takes the
// place of a plan of the same name, or of the oldest if the room has its fill.
func (g *Game) AddPlan(plan *robots.Run, now time.Time) (room.Outcome, error) {
	if plan.Board() != g.Board() {
		return room.Outcome{}, domain.Refuse("plan.other_board")
	}
	plan = plan.AsPlan(plan.Strategy(), g.Seed(), g.LowerBound())
	runs := slices.Clone(g.Runs)
	switch namesake := slices.IndexFunc(runs, func(run *robots.Run) bool { return run.IsPlan() && run.Strategy() == plan.Strategy() }); {
	case g.Bare():
		runs[0] = plan
	case namesake >= 0:
		runs[namesake] = plan
	case len(g.Plans()) >= mostPlans:
		oldest := slices.IndexFunc(runs, (*robots.Run).IsPlan)
		runs = append(slices.Delete(runs, oldest, oldest+1), plan)
	default:
		runs = append(runs, plan)
	}
	return g.Change(Setup{Recipe: g.Recipe, Runs: runs}, now)
}

// RaceOf returns the setup in which plans of one board race, each under its own name: see [robots.Run.AsPlan].
// It stores no statistics, as the rooms that the plans come from have them.
func RaceOf(first *robots.Run, others ...*robots.Run) (Setup, error) {
	if slices.ContainsFunc(others, func(other *robots.Run) bool { return other.Board() != first.Board() }) {
		return Setup{}, domain.Refuse("plan.other_board")
	}
	return Setup{Recipe: robots.Recipe{Layout: first.Board()}, Runs: append([]*robots.Run{first}, others...), Replay: true}, nil
}

// Broken reports whether one of the plans breaks a rule.
func (s Setup) Broken() bool {
	_, broken := s.faultTick(Setup{})
	return broken
}

// faultTick returns the last tick of a broken plan that another setup does not have, if there is one.
func (s Setup) faultTick(other Setup) (tick int, broken bool) {
	for _, run := range s.Runs {
		if _, broken := run.Fault(); broken && !slices.ContainsFunc(other.Runs, func(known *robots.Run) bool { return samePlan(known, run) }) {
			return run.Ticks(), true
		}
	}
	return 0, false
}

func samePlan(a, b *robots.Run) bool {
	faultA, _ := a.Fault()
	faultB, _ := b.Fault()
	return a.Strategy() == b.Strategy() && faultA.Message().String() == faultB.Message().String()
}
