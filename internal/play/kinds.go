package play

import (
	"context"
	"fmt"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/game/experiment"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
)

// The names of the kinds of room. One is stored with every room, so they never change.
const (
	PuzzleKind       = "puzzle"
	PuzzleEditorKind = "draft"
	SimulationKind   = "simulation"
	BoardEditorKind  = "floorplan"
	ExperimentKind   = "experiment"
	ConsoleKind      = "drawing"
)

// ClassSection is the section of classes and of students' own pages, which are no rooms.
const ClassSection = "classes"

// Sections lists the parts of the app that rooms belong to: the games, and the classes.
var Sections = []string{"nonogram", "robots", "retroscreen", ClassSection}

// SectionOf returns the section of a kind of room.
func SectionOf(kind string) string { return kinds[kind].section }

var kinds = map[string]kindEntry{
	PuzzleKind:       entry("nonogram", puzzle.Open, func(r *Room, g *puzzle.Game) Kind { return Puzzle{r, g} }),
	PuzzleEditorKind: entry("nonogram", puzzleeditor.Open, func(r *Room, g *puzzleeditor.Game) Kind { return PuzzleEditor{r, g} }),
	SimulationKind:   entry("robots", simulation.Open, func(r *Room, g *simulation.Game) Kind { return Simulation{r, g} }),
	BoardEditorKind:  entry("robots", boardeditor.Open, func(r *Room, g *boardeditor.Game) Kind { return BoardEditor{r, g} }),
	ExperimentKind:   entry("robots", experiment.Open, func(r *Room, g *experiment.Game) Kind { return Experiment{r, g} }),
	ConsoleKind:      entry("retroscreen", console.Open, func(r *Room, g *console.Game) Kind { return Console{r, g} }),
}

// Game is the state of a room of any kind.
type Game interface {
	room.Game
	// Title names the room.
	Title() domain.Message
	// Summary follows from the log alone, as it is kept for a version.
	Summary() game.Summary
}

// Kind is an open room with the calls of its own kind: a [Puzzle], a [Console] and so on.
// Each embeds its [Room], which has the usual fork and background.
type Kind interface {
	// state returns state.json, a struct that embeds head. The room is locked.
	state(head StateHead) any
	export(ctx context.Context, format string) (File, error)
	fork(ctx context.Context) (ref Ref, err error)
	// task returns what each student of a class starts from.
	task(ctx context.Context, rules taskRules) (class.Task, error)
	// background returns the work that the room still needs, or nil. It must return at once.
	background() *job
}

// As returns the room as a K, if that is its kind.
func As[K Kind](r *Room) (K, bool) {
	k, ok := r.kind.(K)
	return k, ok
}

type kindEntry struct {
	section string
	open    func(setup string) (room.Game, error)
	wrap    func(*Room) Kind
}

func entry[G Game](section string, open func(setup string) (G, error), wrap func(*Room, G) Kind) kindEntry {
	return kindEntry{
		section: section,
		open:    func(setup string) (room.Game, error) { return open(setup) },
		wrap:    func(r *Room) Kind { return wrap(r, r.shared.Game().(G)) },
	}
}

func openGame(kind, setup string) (room.Game, error) {
	entry, ok := kinds[kind]
	if !ok {
		return nil, fmt.Errorf("unknown kind of room %q", kind)
	}
	return entry.open(setup)
}
