package play

import (
	"cmp"
	"context"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
)

var errNoHelp = domain.Refuse("class.no_help")

// Puzzle is a room in which a nonogram is played.
type Puzzle struct {
	*Room
	game *puzzle.Game
}

// Move plays a move. With autoCross, it also crosses the blanks of every line that it satisfies.
func (p Puzzle) Move(ctx context.Context, text string, autoCross bool) error {
	move, err := p.game.Parse(text)
	if err != nil {
		return err
	}
	if move.IsHelp() && p.game.HelpOff() {
		return errNoHelp
	}
	move.AutoCross, move.Player = autoCross, p.visitor.actor()
	move.Colour = p.visitor.Colour
	move.Class = p.classFacts()
	resolve := func(now time.Time) (room.Outcome, error) { return p.game.Resolve(move, now) }
	if !move.NeedsSolver() {
		return p.commit(ctx, resolve)
	}
	var consult func(context.Context) (puzzle.Move, error)
	return p.commitSlow(ctx, slowMove{
		timeout:  solveTimeout,
		revision: func() int { return p.game.Revision(move) },
		copy:     func() { consult = p.game.Consult(move) },
		work: func(ctx context.Context) (err error) {
			move, err = consult(ctx)
			return err
		},
		resolve: resolve,
	})
}

// classFacts returns what a copy of a task must know of its class, and nothing for any other room.
func (p Puzzle) classFacts() puzzle.ClassFacts {
	if p.shared.Role != room.TaskCopy {
		return puzzle.ClassFacts{}
	}
	return puzzle.ClassFacts{Closed: p.assignment.Class.ClosedFor, ForkHelps: p.assignment.ForkHelps}
}

// fork gives each visitor of a published puzzle an ordinary room. The fork of a task is no task.
func (p Puzzle) fork(ctx context.Context) (Ref, error) {
	setup := p.game.Setup
	setup.Published, setup.ByPlayer, setup.Task = false, false, nil
	share := func(copied *Room) error { return p.shareVerdict(ctx, copied) }
	if p.game.Published {
		return p.service.createThen(ctx, p.visitor, PuzzleKind, setup, nil, share)
	}
	return p.forkThen(ctx, setup, share)
}

// Publish makes a link that offers each visitor the puzzle, from its starting cells, on a board of their own.
func (p Puzzle) Publish(ctx context.Context) (watch Ref, err error) {
	if err := cmp.Or(p.MayMove(), p.mayCopy()); err != nil {
		return Ref{}, err
	}
	setup := puzzle.Setup{Puzzle: p.game.Puzzle, Name: p.game.Name, Subject: p.game.Subject, Published: true, ByPlayer: true}
	ref, err := p.service.createThen(ctx, p.visitor, PuzzleKind, setup, nil, func(published *Room) error {
		published.watching = true
		published.Visit(ctx)
		return p.shareVerdict(ctx, published)
	})
	if err != nil {
		return Ref{}, err
	}
	header, err := p.service.hub.Find(ctx, ref.Link) // a second click gets its play link
	return RefTo(PuzzleKind, header.Watch), err
}

// boardState is the part of state.json that puzzles and drafts share.
type boardState struct {
	nonogram.Colouring
	RowColours []nonogram.Paints `json:"row_colours,omitempty"`
	ColColours []nonogram.Paints `json:"col_colours,omitempty"`
	Rows       []nonogram.Clue   `json:"rows"`
	Cols       []nonogram.Clue   `json:"cols"`
	Grid       nonogram.Grid     `json:"grid"`
}

func newBoardState(p nonogram.Puzzle, grid nonogram.Grid) boardState {
	return boardState{p.Colouring, p.RowColours, p.ColColours, p.Rows, p.Cols, grid}
}

// PuzzleState is the state.json of a puzzle.
type PuzzleState struct {
	StateHead
	boardState
	RowsSatisfied []bool         `json:"rows_satisfied"`
	ColsSatisfied []bool         `json:"cols_satisfied"`
	Solved        bool           `json:"solved"`
	Verdict       solver.Verdict `json:"verdict,omitempty"`
	Trying        bool           `json:"trying"`
	Paused        bool           `json:"paused"`
	Helps         int            `json:"helps"`
}

func (p Puzzle) state(head StateHead) any {
	g := p.game
	state := PuzzleState{StateHead: head, boardState: newBoardState(g.Puzzle, g.Board.Grid()), Solved: g.Solved()}
	state.Trying, state.Paused, state.Helps = g.Trying(), g.Clock.Paused, g.HelpsWith(p.classFacts())
	for y := range g.Puzzle.Height() {
		state.RowsSatisfied = append(state.RowsSatisfied, g.Board.Satisfied(nonogram.Row(y)))
	}
	for x := range g.Puzzle.Width() {
		state.ColsSatisfied = append(state.ColsSatisfied, g.Board.Satisfied(nonogram.Col(x)))
	}
	if verdict := g.Verdict(); verdict != nil {
		state.Verdict = verdict.Solutions
	}
	return state
}
