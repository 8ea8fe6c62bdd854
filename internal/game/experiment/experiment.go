// Package experiment is the room in which a sweep of the cleaning robots is run and kept.
//
// Runs are measured in the background and only their figures are logged, so an
// experiment goes on from its log after a restart. Two processes may measure the
// same boards: whichever logs them second is ignored.
//
// The stored setup is a [sweep.Sweep] as JSON. The stored events are
//
//	runs RESULTS   the next boards' results, as JSON
//	stop           somebody stopped it
//	stop REASON    a board could not be run, for this domain.Message as JSON
//	resume
package experiment

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// MaxRuns is the size of the largest experiment. The command line runs larger ones.
const MaxRuns = 3000

// DefaultSeeds is how many seeds an experiment has unless it is asked for others.
const DefaultSeeds = 20

// Moves, and the events that they come to.
const (
	Stop   = "stop"
	Resume = "resume"
)

const runsEvent = "runs"

// The parts of an experiment.
var (
	ProgressPart = room.Part{Name: "progress"}
	ResultsPart  = room.Part{Name: "results"}
)

// Game is an experiment, as far as it has got.
type Game struct {
	Sweep   sweep.Sweep
	Results []sweep.Result // in the order of their boards; only ever appended to
	Stopped bool
	Failure *domain.Message // why it stopped, unless somebody asked
	// Switches counts the times that it was stopped or resumed.
	Switches int
}

// Validate refuses a sweep that cannot be run, or not as a room.
func Validate(s sweep.Sweep) error {
	if len(s.Dirt) > 1 && len(s.Robots) > 1 {
		return domain.Refuse("experiment.vary_one")
	}
	if s.Seeds > MaxRuns || s.Seeds > 0 && s.Runs() > MaxRuns {
		return domain.Refuse("experiment.too_large", "Max", MaxRuns)
	}
	return s.Validate()
}

// Open returns the experiment of a stored setup, with nothing measured.
func Open(setup string) (*Game, error) {
	g := &Game{}
	err := json.Unmarshal([]byte(setup), &g.Sweep)
	if err == nil && g.Sweep.Runs() < 1 {
		err = errors.New("an experiment has no run")
	}
	return g, err
}

// Title names an experiment by what it varies.
func (g *Game) Title() domain.Message {
	width, height := Size(g.Sweep.Recipe)
	return domain.Say("experiment.title_"+Varied(g.Sweep), "Width", width, "Height", height)
}

// Size returns the size of a recipe's boards.
func Size(recipe robots.Recipe) (width, height int) {
	if recipe.Layout != (robots.Board{}) {
		return recipe.Layout.Width(), recipe.Layout.Height()
	}
	side := func(given *int) int {
		if given == nil {
			return robots.DefaultPlainSide
		}
		return *given
	}
	return side(recipe.Width), side(recipe.Height)
}

// Varied returns the name of the field that a sweep varies: that of its charts' x axis.
func Varied(s sweep.Sweep) string {
	switch {
	case len(s.Robots) > 1:
		return "robots"
	case len(s.Dirt) > 1:
		return "dirt"
	}
	return "strategy"
}

// Summaries returns the figures of each setting so far.
func (g *Game) Summaries() []sweep.Summary { return g.Sweep.Summarize(g.Results) }

// Done reports whether every run has been measured.
func (g *Game) Done() bool { return len(g.Results) >= g.Sweep.Runs() }

// Running reports whether more runs are to be measured now.
func (g *Game) Running() bool { return !g.Done() && !g.Stopped }

// BoardOf returns the number of the board of a run, which counts from 0.
func (g *Game) BoardOf(run int) int { return run / len(g.Sweep.Strategies) }

// NextBoard returns the number of the first board that has not been measured.
func (g *Game) NextBoard() int { return g.BoardOf(len(g.Results)) }

// Resolve works out a move. One that would change nothing has no event.
func (g *Game) Resolve(move string) (room.Outcome, error) {
	switch move = strings.ToLower(strings.TrimSpace(move)); {
	case move != Stop && move != Resume:
		return room.Outcome{}, domain.Refuse("experiment.unknown_move", "Move", game.Excerpt(move))
	case g.Done() || g.Stopped == (move == Stop):
		return room.Outcome{}, nil
	}
	return room.Outcome{Event: move}, nil
}

// AddRuns logs the results of the boards from first on, less any that have been logged meanwhile.
func (g *Game) AddRuns(first int, results []sweep.Result) (room.Outcome, error) {
	known := len(g.Results) - first*len(g.Sweep.Strategies)
	if !g.Running() || known < 0 || known >= len(results) {
		return room.Outcome{}, nil
	}
	return event(runsEvent, results[known:])
}

// Fail stops the experiment at a board that cannot be run.
func (g *Game) Fail(reason domain.Message) (room.Outcome, error) {
	if !g.Running() {
		return room.Outcome{}, nil
	}
	return event(Stop, reason)
}

func event[T any](name string, value T) (room.Outcome, error) {
	data, err := json.Marshal(value)
	return room.Outcome{Event: name + " " + string(data)}, err
}

// Apply implements [room.Game].
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	switch name, data, _ := strings.Cut(event.Text, " "); name {
	case runsEvent:
		var results []sweep.Result
		if err := json.Unmarshal([]byte(data), &results); err != nil {
			return nil, err
		}
		g.Results = append(g.Results, results...)
		return []room.Part{ProgressPart, ResultsPart}, nil
	case Stop, Resume:
		var failure *domain.Message
		if data != "" {
			if err := json.Unmarshal([]byte(data), &failure); err != nil {
				return nil, err
			}
		}
		g.Stopped, g.Failure = name == Stop, failure
		g.Switches++
		return []room.Part{ProgressPart}, nil
	}
	return nil, fmt.Errorf("unknown event %q", event.Text)
}
