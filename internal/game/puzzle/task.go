package puzzle

import (
	"fmt"
	"strings"
	"time"

	"github.com/grilla/grilla/internal/game"
)

// Task is what a room that a teacher has set differs by.
type Task struct {
	NoHelp bool `json:"no_help,omitempty"`
}

// AsTask returns the setup that each student starts from: the board as it stands, or as it began if it is solved.
func (g *Game) AsTask(help bool) Setup {
	task := Setup{Puzzle: g.InPlay(), Name: g.Name, Subject: g.Subject, Task: &Task{NoHelp: !help}}
	if g.solved {
		task.Puzzle = g.Puzzle
	}
	return task
}

// HelpOff reports whether the room refuses hints, checks, reveals and the solution.
func (s Setup) HelpOff() bool { return s.Task != nil && s.Task.NoHelp }

// ClassFacts is what a student's result owes to things outside their room. Both figures only grow. Closing
// a class writes nothing in its rooms, so a move brings the facts along, and its event keeps them if they are new.
type ClassFacts struct {
	Closed    time.Duration // how long the class has been closed, in all
	ForkHelps int           // the help that the student has taken in forks of the task
}

func (f ClassFacts) with(other ClassFacts) ClassFacts {
	return ClassFacts{max(f.Closed, other.Closed), max(f.ForkHelps, other.ForkHelps)}
}

// ClockWith returns the clock once the room knows those facts: time while the class was closed does not count.
func (g *Game) ClockWith(facts ClassFacts) Clock {
	clock := g.Clock
	if !clock.Since.IsZero() {
		clock.Since = clock.Since.Add(g.class.with(facts).Closed - g.class.Closed)
	}
	return clock
}

// HelpsWith returns [Game.Helps] once the room knows those facts.
func (g *Game) HelpsWith(facts ClassFacts) int { return g.helps + g.class.with(facts).ForkHelps }

// writeFacts puts facts before an event, if the room does not know them.
func (g *Game) writeFacts(facts ClassFacts, event string) string {
	if facts = g.class.with(facts); event == "" || facts == g.class {
		return event
	}
	return fmt.Sprint("class ", facts.Closed.Milliseconds(), " ", facts.ForkHelps, " ", event)
}

// applyFacts takes in the facts before an event, if there are any, and returns the rest.
func (g *Game) applyFacts(event string) string {
	if !strings.HasPrefix(event, "class ") {
		return event
	}
	words := strings.SplitN(event, " ", 4)
	if len(words) < 4 {
		return event
	}
	millis, helps, ok := game.Pair(words[1], words[2])
	if !ok {
		return event
	}
	facts := ClassFacts{time.Duration(millis) * time.Millisecond, helps}
	g.Clock, g.class = g.ClockWith(facts), g.class.with(facts)
	return words[3]
}

// timesEveryAttempt reports whether a reset leaves the clock running, as it does in a task until the first win.
func (g *Game) timesEveryAttempt() bool { return g.Task != nil && g.firstWin == nil }

// WinTime returns how long a solved board took. A task has one time, that of its first win.
func (g *Game) WinTime() time.Duration {
	if g.Task != nil && g.firstWin != nil {
		return g.firstWin.Time()
	}
	return g.Clock.Elapsed
}
