package handlers

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

const (
	puzzleKind = "puzzle"

	helpTries  = 3    // while others keep changing the board
	rankedWins = 1000 // a visitor's latest at one puzzle, among which the best is found
)

type puzzleRoom struct{ *puzzle.Game }

func openPuzzle(setup string) (hosted, error) {
	g, err := puzzle.Open(setup)
	return puzzleRoom{g}, err
}

func (s *Server) puzzleRoutes(g *echo.Group) {
	g.GET("/:id/best", s.seated(only(puzzleRoom.best)))
}

func (p puzzleRoom) title() domain.Message { return p.Title() }

func (p puzzleRoom) page(r views.Room) templ.Component { return nonogramview.PuzzlePage(r, p.Game) }

func (p puzzleRoom) fragments(parts []room.Part, watching bool) []views.Fragment {
	return nonogramview.PuzzleFragments(p.Game, parts, watching)
}

type puzzleState struct {
	stateHead
	Rows          []nonogram.Clue `json:"rows"`
	Cols          []nonogram.Clue `json:"cols"`
	Grid          nonogram.Grid   `json:"grid"`
	RowsSatisfied []bool          `json:"rows_satisfied"`
	ColsSatisfied []bool          `json:"cols_satisfied"`
	Solved        bool            `json:"solved"`
	Verdict       solver.Verdict  `json:"verdict,omitempty"`
}

func (p puzzleRoom) state(head stateHead) any {
	state := puzzleState{stateHead: head, Rows: p.Puzzle.Rows, Cols: p.Puzzle.Cols, Grid: p.Board.Grid(), Solved: p.Solved()}
	for y := range p.Puzzle.Height() {
		state.RowsSatisfied = append(state.RowsSatisfied, p.Board.Satisfied(nonogram.Row(y)))
	}
	for x := range p.Puzzle.Width() {
		state.ColsSatisfied = append(state.ColsSatisfied, p.Board.Satisfied(nonogram.Col(x)))
	}
	if verdict := p.Verdict(); verdict != nil {
		state.Verdict = verdict.Solutions
	}
	return state
}

func (p puzzleRoom) move(s *seat) error {
	move, err := p.Parse(s.cellMove(s.visitor.preference("mode")))
	if err != nil {
		return err
	}
	move.AutoCross = cmp.Or(s.FormValue("crosses"), s.visitor.preference("crosses")) == "auto"
	err = p.play(s, move)
	for tries := 1; errors.Is(err, puzzle.ErrOvertaken) && tries < helpTries; tries++ {
		err = p.play(s, move)
	}
	return err
}

func (p puzzleRoom) play(s *seat, move puzzle.Move) error {
	if move.NeedsSolver() {
		err := s.solving(func(ctx context.Context) (err error) {
			var consult func(context.Context) (puzzle.Move, error)
			s.read(func() { consult = p.Consult(move) })
			move, err = consult(ctx)
			return err
		})
		if err != nil {
			return err
		}
	}
	return s.commit(func(now time.Time) (room.Outcome, error) { return p.Resolve(move, now) })
}

// fork gives each visitor of a published puzzle an ordinary room.
func (p puzzleRoom) fork(s *seat) error {
	if !p.Published {
		return s.forkAll(nil)
	}
	setup := p.Setup
	setup.Published = false
	return s.server.create(s.Context, puzzleKind, setup, p.shareVerdict)
}

// best answers with the visitor's best time at the room's puzzle, which no shared frame can hold.
func (p puzzleRoom) best(s *seat) error {
	topic := puzzle.Fingerprint(p.Puzzle)
	wins, err := s.server.Store.Achievements(s.ctx(), room.Query{Visitor: s.visitor.id, Kinds: []string{puzzleKind}, Topic: topic, Limit: rankedWins})
	if err != nil {
		return err
	}
	best, ok := puzzle.Bests(wins)[topic]
	if !ok {
		return s.NoContent(http.StatusNoContent)
	}
	return s.answerWith(func() []views.Fragment { return []views.Fragment{nonogramview.PuzzleBest(best)} })
}
