// Package simulation is the room in which cleaning robots are watched: one or
// more runs of a board, on one clock. Several runs make a race.
//
// Runs are planned once and stored. The log holds only what the controls did,
// so any process derives the tick from the time and nothing is written per tick.
//
// The stored setup is [Setup] as JSON. The stored events are
//
//	clock TICK SPEED SINCE        the playback is now this
//	runs TICK SPEED SINCE SETUP   and so are the runs, as JSON
//
// where SPEED is milliseconds a tick, and SINCE is when TICK began to show, in
// Unix milliseconds, or 0 while paused.
package simulation

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/room"
)

// The names of a simulation's parts. Those of a lane have its number in X.
const (
	TickPart     = "tick"     // which tick shows
	ControlsPart = "controls" // whether it plays, and how fast
	EndPart      = "end"      // which runs are over
	RobotsPart   = "robots"   // where a lane's robots are
	DirtPart     = "dirt"     // how much dirt a lane has left, and whether its run is over
	OverPart     = "over"     // what a lane shows only once its run is over
	PatchPart    = "patch"    // the dirt, and what is not yet sensed, on patch Y of a lane's floor
	TrailPart    = "trail"    // stretch Y of a lane's trail
)

const (
	clockEvent = "clock"
	runsEvent  = "runs"
)

// Setup is a board's runs, and how to generate another board like it.
type Setup struct {
	Recipe robots.Recipe `json:"recipe"`
	Runs   []*robots.Run `json:"runs"`
	// Replay says that another room has stored these runs' statistics already.
	Replay bool            `json:"replay,omitempty"`
	Task   Task            `json:"task,omitzero"`
	Sent   map[string]Sent `json:"sent,omitempty"` // by the name of each plan
}

func readSetup(text string) (setup Setup, err error) {
	if err = json.Unmarshal([]byte(text), &setup); err == nil && (len(setup.Runs) == 0 || slices.Contains(setup.Runs, nil)) {
		err = errors.New("a simulation has no run")
	}
	return setup, err
}

// Board returns the board that all the runs start from.
func (s Setup) Board() robots.Board { return s.Runs[0].Board() }

// Seed returns the seed of the board and the runs.
func (s Setup) Seed() uint64 { return s.Runs[0].Seed() }

// LowerBound returns a number of ticks that no run of the board can beat.
func (s Setup) LowerBound() int { return s.Runs[0].LowerBound() }

// Race reports whether there are several runs.
func (s Setup) Race() bool { return len(s.Runs) > 1 }

// Ticks returns the length of the longest run.
func (s Setup) Ticks() (ticks int) {
	for _, run := range s.Runs {
		ticks = max(ticks, run.Ticks())
	}
	return ticks
}

// Strategy returns the name of the one built-in strategy among the runs, [Everyone] for several, and "" for none.
func (s Setup) Strategy() string {
	if names := s.Strategies(); len(names) < 2 {
		return strings.Join(names, "")
	}
	return Everyone
}

// Label returns what a run is called wherever it is shown.
func Label(run *robots.Run) string {
	if run.IsPlan() {
		return PlanLabel(run.Strategy())
	}
	return run.Strategy()
}

// PlanLabel returns what a plan of that name is called, so that it never passes for a built-in strategy.
func PlanLabel(name string) string {
	if _, err := planner.Named(name); err == nil {
		return name + PlanMark
	}
	return name
}

// PlanMark follows the name of a plan that could be taken for a strategy's.
const PlanMark = " (plan)"

// Name tells a run's strategy: a built-in one in the reader's language, and any other as its author wrote it.
func Name(strategy string) domain.Message {
	switch known, err := planner.Named(strategy); {
	case strategy == "":
		return domain.Say("simulation.no_run")
	case err != nil:
		return domain.Say("simulation.named", "Name", strategy)
	default:
		return domain.Say("simulation.strategy_" + known.Name())
	}
}

// Title names a simulation by its strategy and its board. A task keeps one title, whatever runs on it.
func (s Setup) Title() domain.Message {
	board, name := s.Board(), Name(Label(s.Runs[0]))
	switch {
	case s.Task.FixedBoard && !s.TaskReplay():
		name = domain.Say("simulation.task")
	case s.Race():
		name = domain.Say("simulation.strategy_" + Everyone)
	}
	return domain.Say("simulation.title", "Cause", name, "Width", board.Width(), "Height", board.Height(), "Count", board.Count(robots.Robot))
}

// Game is a simulation room's state.
type Game struct {
	Setup
	earlierPlans
	Lanes    []Lane // one for each run
	Playback robots.Playback
	Tick     int // the one that shows, as of the last Advance
	Playing  bool
	Revision int // changes whenever the runs do

	work  work
	least int // the tick that a clock set back must not go below
}

// Open returns the game of a stored setup, paused at tick 0 or where a plan has [Stopped].
func Open(setup string) (*Game, error) {
	g := &Game{}
	if err := g.load(setup); err != nil {
		return nil, err
	}
	g.Playback = robots.NewPlayback(g.Ticks())
	if stopped := slices.IndexFunc(g.Runs, Stopped); stopped >= 0 {
		g.Playback.From = g.Runs[stopped].Ticks()
	}
	return g, nil
}

func (g *Game) load(text string) error {
	setup, err := readSetup(text)
	if err != nil {
		return err
	}
	earlier, err := g.earlierAfter(g.Setup, setup)
	if err != nil {
		return err
	}
	*g = Game{Setup: setup, earlierPlans: earlier, Revision: g.Revision + 1, work: g.work.after(g.Setup, setup)}
	for _, run := range setup.Runs {
		g.Lanes = append(g.Lanes, newLane(run))
	}
	return nil
}

// Done reports whether every run is over at the tick that shows.
func (g *Game) Done() bool { return g.Tick == g.Playback.Ticks && !g.Bare() }

// Apply implements [room.Game]. What a change of tick touches is left to Advance.
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	playback, setup, err := readEvent(event.Text)
	if err != nil {
		return nil, err
	}
	touched := room.Part{Name: ControlsPart}
	if setup != "" {
		if err := g.load(setup); err != nil {
			return nil, err
		}
		touched = room.Whole
	}
	playback.Ticks = g.Ticks()
	g.Playback, g.least = playback, 0
	return []room.Part{touched}, nil
}

// Advance implements [room.Clocked].
func (g *Game) Advance(now time.Time) (tick int, touched []room.Part, next time.Time) {
	before, wasPlaying := g.Tick, g.Playing
	g.Tick = max(g.Playback.Tick(now), g.least)
	g.least, g.Playing = g.Tick, g.Playback.Playing(now) && g.Tick < g.Playback.Ticks
	if g.Tick != before {
		touched = append(touched, room.Part{Name: TickPart})
		for i, lane := range g.Lanes {
			touched = append(touched, lane.touched(i, min(before, g.Tick), max(before, g.Tick))...)
		}
	}
	if slices.ContainsFunc(g.Runs, func(run *robots.Run) bool { return before >= run.Ticks() != (g.Tick >= run.Ticks()) }) {
		touched = append(touched, room.Part{Name: EndPart})
	}
	if g.Playing != wasPlaying {
		touched = append(touched, room.Part{Name: ControlsPart})
	}
	next, _ = g.Playback.Next(now)
	return g.Tick, touched, next
}

func writeEvent(name string, p robots.Playback) string {
	var since int64
	if !p.Since.IsZero() {
		since = p.Since.UnixMilli()
	}
	return fmt.Sprint(name, " ", p.From, p.SpeedMS, since)
}

// readEvent returns an event's playback, without its length, and its setup if it has one.
func readEvent(text string) (p robots.Playback, setup string, err error) {
	fields := strings.SplitN(text, " ", 5)
	switch {
	case len(fields) == 5 && fields[0] == runsEvent:
		setup = fields[4]
	case len(fields) != 4 || fields[0] != clockEvent:
		return p, "", fmt.Errorf("unknown event %.40q", text)
	}
	from, badTick := strconv.Atoi(fields[1])
	speed, badSpeed := strconv.Atoi(fields[2])
	since, badTime := strconv.ParseInt(fields[3], 10, 64)
	if errors.Join(badTick, badSpeed, badTime) != nil || from < 0 || speed < 1 {
		return p, "", fmt.Errorf("bad numbers in the event %.40q", text)
	}
	p = robots.Playback{From: from, SpeedMS: speed}
	if since != 0 {
		p.Since = time.UnixMilli(since)
	}
	return p, setup, nil
}
