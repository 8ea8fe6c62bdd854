// Package console is the room in which people draw with RetroScreen.
//
// A room stores its [Setup] as JSON. An event is "undo", "redo", or one step:
// commands as [retroscreen.Outcome] spells them, one a line, such as "new x 3 1 4 2",
// with comments that hold what followed from them, such as the ways of connectors.
package console

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/room"
)

// The size of a screen when none is asked for, and of one for a diagram.
const (
	DefaultWidth  = 48
	DefaultHeight = 16
	DiagramWidth  = 80
	DiagramHeight = 24
)

const (
	// consoleLength is how many of the latest events the console shows.
	consoleLength = 50
	// maxWork bounds the time that opening a room takes: see [retroscreen.Drawing.Work].
	maxWork = 500_000_000
)

// RowsPart names the part that is the screen's rows from X up to, but not including, Y.
const RowsPart = "rows"

// Setup is what a room starts from: a screen that is empty, unless the room is a task. A sample or a script is in the log.
type Setup struct {
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Name   *domain.Message `json:"name,omitempty"`
	// Diagram is set if the room was started to draw one, and so opens with the tools for that.
	Diagram bool `json:"diagram,omitempty"`
	// Figures are the commands that draw what the screen starts with: see [retroscreen.Screen.Commands].
	Figures []string `json:"figures,omitempty"`
}

// Entry is an event as the console shows it.
type Entry struct {
	room.Event
	Notices []domain.Message
}

// Game is a drawing in progress.
type Game struct {
	Setup
	Drawing *retroscreen.Drawing

	latest [consoleLength]Entry // a ring
	events int
	// prepared is the work of the event that was resolved last, if that is a script.
	prepared *retroscreen.Prepared
	recalled timeline // until a snapshot is restored
}

// Open lays out a stored setup.
func Open(setup string) (*Game, error) {
	g := &Game{}
	err := json.Unmarshal([]byte(setup), &g.Setup)
	if err == nil {
		g.Drawing, err = retroscreen.NewWith(g.Width, g.Height, g.Figures)
	}
	return g, err
}

// AsTask returns the setup of a room that starts with the drawing's present figures, and has none of its history.
func (g *Game) AsTask() Setup {
	setup, screen := g.Setup, g.Drawing.Screen()
	setup.Width, setup.Height, setup.Figures = screen.Width(), screen.Height(), screen.Commands()
	return setup
}

// Title names the room.
func (g *Game) Title() domain.Message {
	if g.Name != nil {
		return *g.Name
	}
	screen := g.Drawing.Screen()
	return domain.Say("drawing.untitled", "Width", screen.Width(), "Height", screen.Height())
}

// IsDiagram reports whether a screen has a text, a box or a connector.
func IsDiagram(screen retroscreen.Screen) bool {
	return slices.ContainsFunc(screen.Figures(), (*retroscreen.Figure).HasWords)
}

// Resolve works out what a command or a script comes to, and changes nothing.
func (g *Game) Resolve(move string) (retroscreen.Outcome, error) {
	outcome, err := g.Drawing.Resolve(move)
	return outcome, cmp.Or(err, g.admit(outcome))
}

// Revision changes whenever the screen may have.
func (g *Game) Revision() int { return g.events }

// ResolvePrepared is Resolve for a script that was prepared at this revision. Applying its event then takes no time.
func (g *Game) ResolvePrepared(script *retroscreen.Prepared) (room.Outcome, error) {
	g.prepared = script
	return room.Outcome{Event: script.Outcome.Event}, g.admit(script.Outcome)
}

func (g *Game) admit(outcome retroscreen.Outcome) error {
	if outcome.Event != "" && g.Drawing.Work() > maxWork {
		return domain.Refuse("drawing.worn_out")
	}
	return nil
}

func (g *Game) change(event string) (retroscreen.Change, error) {
	script := g.prepared
	if g.prepared = nil; script != nil && script.Outcome.Event == event {
		return g.Drawing.Adopt(script), nil
	}
	return g.Drawing.Apply(event)
}

// Apply implements [room.Game].
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	before := g.Drawing.Screen()
	change, err := g.change(event.Text)
	if err != nil {
		return nil, err
	}
	entry := Entry{Event: event, Notices: change.Notices()}
	if notice, ok := g.clash(event, before); ok {
		entry.Notices = append(entry.Notices, notice)
	}
	g.latest[g.events%consoleLength] = entry
	g.events++
	if now := g.Drawing.Screen(); now.Width() != before.Width() || now.Height() != before.Height() {
		return []room.Part{room.Whole}, nil
	}
	return []room.Part{{Name: RowsPart, X: change.Area.Min.Y, Y: change.Area.Max.Y}}, nil
}

// Console returns the latest events, oldest first.
func (g *Game) Console() []Entry {
	var entries []Entry
	for i := max(g.events-consoleLength, 0); i < g.events; i++ {
		entries = append(entries, g.latest[i%consoleLength])
	}
	return entries
}

// CheckStep refuses a step that a drawing of so many steps does not have.
func CheckStep(step, steps int) error {
	if step < 0 || step > steps {
		return domain.Refuse("drawing.no_such_step", "Step", step, "Steps", steps)
	}
	return nil
}

// timeline follows which of a log's events are steps, without drawing them.
type timeline struct {
	steps []string // those not undone, then those that can be redone
	done  int
}

func (t *timeline) add(event string) {
	switch event {
	case "undo":
		t.done--
	case "redo":
		t.done++
	default:
		t.steps, t.done = append(t.steps[:t.done], event), t.done+1
	}
}

// Steps returns the events of the steps that stood, not undone, when a room's log had reached a version.
func Steps(log []room.Event, version int64) []string {
	var t timeline
	for _, event := range log {
		if event.Version <= version {
			t.add(event.Text)
		}
	}
	return t.steps[:t.done]
}

// Log returns the log of a new room that has taken some steps.
func Log(steps []string, now time.Time) []room.Event {
	log := make([]room.Event, len(steps))
	for i, text := range steps {
		log[i] = room.Event{Version: int64(i + 1), At: now.Truncate(time.Millisecond), Text: text}
	}
	return log
}
