package handlers

import (
	"time"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

const puzzleKind = "puzzle"

type puzzleRoom struct{ *puzzle.Game }

func openPuzzle(setup string) (game, error) {
	g, err := puzzle.Open(setup)
	return puzzleRoom{g}, err
}

func (p puzzleRoom) title() domain.Message {
	return domain.Say("puzzle.untitled", "Width", p.Puzzle.Width(), "Height", p.Puzzle.Height())
}

func (p puzzleRoom) page(r views.Room) templ.Component { return views.PuzzlePage(r, p.Game) }

func (p puzzleRoom) fragments(parts []room.Part, watching bool) []views.Fragment {
	return views.PuzzleFragments(p.Game, parts, watching)
}

func (p puzzleRoom) state(head stateHead) any {
	return struct {
		stateHead
		Grid   nonogram.Grid `json:"grid"`
		Solved bool          `json:"solved"`
	}{head, p.Board.Grid(), p.Board.Solved()}
}

func (p puzzleRoom) move(s *seat) error {
	return s.commit(func(time.Time) (room.Outcome, error) { return p.Resolve(s.moveText()) })
}
