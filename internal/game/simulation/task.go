package simulation

import (
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
)

// Task is what a teacher has set for a room.
type Task struct {
	FixedBoard bool `json:"fixed_board,omitempty"`
	PlansOnly  bool `json:"plans_only,omitempty"` // no built-in strategy is run or shown
	Sense      *int `json:"sense,omitempty"`      // the radius that agents and the explorer sense; nil if agents know everything
}

// AsTask returns the setup that each student starts from: the board alone, for good. Without help
// it refuses the built-in strategies. A nil sense keeps that of a room which is a task already.
func (s Setup) AsTask(help bool, sense *int) (Setup, error) {
	if sense == nil {
		sense = s.Task.Sense
	}
	unplayed, err := robots.Simulate(s.Board())
	if sense != nil {
		unplayed, err = robots.SimulateWithSense(s.Board(), *sense)
	}
	if err != nil {
		return Setup{}, err
	}
	return Setup{
		Recipe: robots.Recipe{Layout: s.Board()}, Runs: []*robots.Run{unplayed.Run("", s.Seed(), s.LowerBound())},
		Task: Task{FixedBoard: true, PlansOnly: !help || s.Task.PlansOnly, Sense: sense},
	}, nil
}

// Bare reports whether the room has only its board. Its one run then has no strategy and no ticks.
func (s Setup) Bare() bool { return s.Runs[0].Strategy() == "" }

// TaskReplay reports whether the room replays one run of a task. It takes no other
// run, so it is no way to get help unseen, and nobody mistakes it for the task.
func (s Setup) TaskReplay() bool { return s.Replay && s.Task.FixedBoard }

// replayOf returns the setup that replays one of the room's runs, past or present.
func (s Setup) replayOf(run *robots.Run) Setup {
	replay := Setup{Recipe: s.Recipe, Runs: []*robots.Run{run}, Replay: true, Task: s.Task}
	replay.Task.PlansOnly = s.Task.FixedBoard
	return replay
}

// Rivals returns the strategies as they run in this room: the explorer senses what a task's agents do.
func (s Setup) Rivals(strategies []planner.Strategy) []planner.Strategy {
	rivals := slices.Clone(strategies)
	for i, strategy := range rivals {
		if _, explorer := strategy.(planner.Explorer); explorer && s.Task.Sense != nil {
			rivals[i] = planner.Explorer{Sense: *s.Task.Sense}
		}
	}
	return rivals
}

func (s Setup) allows(next Setup) error {
	switch {
	case s.TaskReplay():
		return domain.Refuse("simulation.replay_only")
	case s.Task.FixedBoard && next.Board() != s.Board():
		return domain.Refuse("simulation.fixed_board")
	case s.Task.PlansOnly && slices.ContainsFunc(next.Runs, func(run *robots.Run) bool { return next.builtIn(run) != "" }):
		return domain.Refuse("simulation.plans_only")
	}
	return nil
}

// builtIn returns the built-in strategy that made a run, or "". It also knows one that was sent as a plan.
func (s Setup) builtIn(run *robots.Run) string {
	name := run.Strategy()
	if run.IsPlan() {
		name = s.sentOf(run).Name
	}
	if strategy, err := planner.Named(name); err == nil && name != "" {
		return strategy.Name()
	}
	return ""
}

// work is what has been done on the room's board, through all the runs that it has had.
type work struct {
	Best    *robots.Run // by [Compare]; a plan that breaks a rule is no result, and neither is a built-in strategy
	Started bool        // a plan was sent, or a strategy asked for
	Helps   []string    // the built-in strategies that were asked for, each once
}

// after returns the work once the room's runs have gone from one setup to the next.
func (w work) after(from, to Setup) work {
	// The runs that a room opens with were not asked for: tasks once opened with a strategy's.
	opening := len(from.Runs) == 0
	if !opening && from.Board() != to.Board() {
		w = work{}
	}
	w.Started = w.Started || !opening
	for _, run := range to.Runs {
		_, broken := run.Fault()
		switch name := to.builtIn(run); {
		case name != "":
			if !opening && !slices.Contains(from.Strategies(), name) && !slices.Contains(w.Helps, name) {
				w.Helps = append(slices.Clip(w.Helps), name)
			}
		case !broken && !to.Bare() && (w.Best == nil || Compare(run, w.Best) < 0):
			w.Best, w.Started = run, true
		}
	}
	return w
}

// Best returns the best plan that the room has had for its board, by [Compare]. A plan that
// breaks a rule is no result, and neither is a built-in strategy.
func (g *Game) Best() (plan *robots.Run, ok bool) { return g.work.Best, g.work.Best != nil }

// ReplayBest returns the setup of a room that replays the best plan.
func (g *Game) ReplayBest() (Setup, error) {
	best, ok := g.Best()
	if !ok {
		return Setup{}, domain.Refuse("simulation.no_best")
	}
	return g.replayOf(best), nil
}
