package robots

import (
	"cmp"
	"encoding/json"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// A plan is a run that comes from outside, as the paths of its robots. This file has what tells it from other runs.

// origin is part of a stored run: add to it, and change nothing.
type origin struct {
	Plan       bool   `json:"plan,omitempty"`
	Fault      *Fault `json:"fault,omitempty"`
	Failure    string `json:"error,omitempty"`
	Transposed bool   `json:"transposed,omitempty"`
}

// Fault is the first rule that a plan breaks.
type Fault struct {
	Tick  int            `json:"tick"`  // counted from 1; 0 for a wrong start
	Robot int            `json:"robot"` // counted from 0
	To    domain.Point   `json:"to"`    // where the plan puts the robot at that tick, which may be off the board
	Rule  domain.Message `json:"rule"`
}

// Message tells the tick, the robot and the rule.
func (f Fault) Message() domain.Message {
	return domain.Say("plan.broken", "Tick", f.Tick, "Robot", f.Robot+1, "Cause", f.Rule)
}

// IsPlan reports whether the run came from [ReadPlan] or [Run.AsPlan].
func (r *Run) IsPlan() bool { return r.origin.Plan }

// Fault returns the rule that a plan breaks, if it breaks one. The run then ends just before that tick.
func (r *Run) Fault() (fault Fault, broken bool) {
	if r.origin.Fault == nil {
		return fault, false
	}
	return *r.origin.Fault, true
}

// Transposed reports whether a plan that does not clean its board gets further when
// its places are read as [row, column], so that they were probably written that way.
func (r *Run) Transposed() bool { return r.origin.Transposed }

// Failure returns why the program that made a plan stopped before its end, if it did.
func (r *Run) Failure() (cause string, failed bool) { return r.origin.Failure, r.origin.Failure != "" }

// WithFailure returns the same run, as one whose program stopped for that cause.
// The cause is made one line of at most 1,000 characters.
func (r *Run) WithFailure(cause string) *Run {
	failed := *r
	failed.origin.Failure = oneLine(cause, 1000)
	return &failed
}

// AsPlan returns the same run as a plan, with other labels. The name is made one line, and cut at 40 characters.
func (r *Run) AsPlan(name string, seed uint64, lowerBound int) *Run {
	plan := *r
	plan.strategy, plan.seed, plan.lowerBound, plan.origin.Plan = cmp.Or(plaintext.Shorten(oneLine(name, len(name)), 40), "plan"), seed, lowerBound, true
	return &plan
}

// WritePlan returns a run as one line of JSON that [ReadPlan] reads: its board, its figures and each robot's path.
// Of a broken plan it writes the ticks before the fault.
func WritePlan(run *Run) []byte {
	type robot struct {
		Assigned  []place        `json:"assigned"`
		Path      []place        `json:"path"`
		Travelled int            `json:"travelled"`
		Cleaned   int            `json:"cleaned"`
		Bumps     *int           `json:"bumps,omitempty"`
		BumpedAt  []int          `json:"bumped_at,omitempty"`
		Notes     map[int]string `json:"notes,omitempty"`
	}
	plan := struct {
		Seed       uint64  `json:"seed"`
		Strategy   string  `json:"strategy"`
		Sense      *int    `json:"sense,omitempty"`
		Board      Board   `json:"board"`
		Ticks      int     `json:"ticks"`
		LowerBound int     `json:"lower_bound"`
		DirtLeft   int     `json:"dirt_left"`
		Error      string  `json:"error,omitempty"`
		Robots     []robot `json:"robots"`
	}{run.seed, run.strategy, nil, run.board, run.Ticks(), run.lowerBound, run.DirtLeft(run.Ticks()), run.origin.Failure, nil}
	if radius, limited := run.Sense(); limited {
		plan.Sense = &radius
	}
	for number := range run.robots {
		end := run.Robot(number, run.Ticks())
		written := robot{places(run.Assigned(number)), places(run.Path(number)), end.Travelled, end.Cleaned, nil, run.Bumps(number), run.notesOf(number)}
		if run.IsPlan() {
			written.Bumps = new(len(written.BumpedAt))
		}
		plan.Robots = append(plan.Robots, written)
	}
	data, _ := json.Marshal(plan) // numbers and text always encode
	return append(data, '\n')
}

// place is a point as a plan writes it: [x, y].
type place [2]int

func places(points []domain.Point) []place {
	pairs := make([]place, len(points))
	for i, p := range points {
		pairs[i] = place{p.X, p.Y}
	}
	return pairs
}
