package handlers

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// kind is one sort of room. Its key in [kinds] is stored with every room, and never changes.
type kind struct {
	section string // the first segment of its address
	open    func(setup string) (hosted, error)
}

var kinds = map[string]kind{
	draftKind:      {"nonogram", openDraft},
	drawingKind:    {"retroscreen", openDrawing},
	puzzleKind:     {"nonogram", openPuzzle},
	experimentKind: {"robots", openExperiment},
	floorplanKind:  {"robots", openFloorplan},
	simulationKind: {"robots", openSimulation},
}

// hosted is a game as the web sees it. All but move are called with the room locked.
type hosted interface {
	room.Game
	// title names the room in lists.
	title() domain.Message
	page(views.Room) templ.Component
	// fragments draws the touched parts for everybody in one role, so it cannot
	// depend on who asks. For room.Whole it draws all that can change.
	fragments(parts []room.Part, watching bool) []views.Fragment
	// state returns state.json: a struct that embeds head.
	state(head stateHead) any
	// move reads a move from the request and commits it. Slow work goes before the commit, through the pool.
	move(*seat) error
}

// exporter is a game with downloads.
type exporter interface {
	export(s *seat, format string) (file, error)
}

// tender is a game with background work. tend is called, with the room unlocked, whenever the
// room is opened or has changed, so it must return at once when there is nothing to start.
type tender interface {
	tend(*Server, *room.Room)
}

// forker is a game whose fork is something other than its whole log again.
type forker interface {
	fork(*seat) error
}

// stateHead is what every state.json holds.
type stateHead struct {
	Version  int64  `json:"version"`
	WatchURL string `json:"watch_url"`
}

func openGame(name, setup string) (room.Game, error) {
	kind, ok := kinds[name]
	if !ok {
		return nil, fmt.Errorf("unknown kind of room %q", name)
	}
	return kind.open(setup)
}

// roomPath returns the address of a room's play or watch link.
func roomPath(kind, link string) string { return "/" + kinds[kind].section + "/" + link }
