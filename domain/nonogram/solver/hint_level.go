package solver

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/explain"
)

// Level says what a person needs in order to solve a puzzle.
type Level string

// The levels.
const (
	Easy   Level = "easy"   // the plain rules of one line: overlap, edges, finished blocks, small gaps, colours that a crossing line lacks
	Medium Level = "medium" // all of line logic
	Hard   Level = "hard"   // probing
	Expert Level = "expert" // search, or a choice between solutions
)

// Name returns the level as a person reads it.
func (l Level) Name() domain.Message { return domain.Say("hint.level_" + string(l)) }

// Rating is the work that a puzzle asks of a player who always takes plain steps first.
type Rating struct {
	Level  Level
	Steps  int // by line logic, until it finishes or stalls
	Subtle int // how many of those were taken because no plain step was left
	Open   int // the cells that line logic leaves
}

// Rate rates a puzzle from its clues and starting cells. It never searches, and
// its errors are those of [Deduce].
func Rate(ctx context.Context, p nonogram.Puzzle) (Rating, error) {
	deduced, err := Deduce(ctx, p, ByProbe)
	if err != nil {
		return Rating{}, err
	}
	r := rater{puzzle: p, board: p.StartGrid(), queue: slices.Collect(p.Lines())}
	r.stock = explain.NewStock(p, r.board)
	for r.takePlainSteps(ctx); r.takeSubtleStep() || r.takeNotes(ctx); r.takePlainSteps(ctx) {
		if err := ctx.Err(); err != nil {
			return Rating{}, err
		}
	}
	if err := ctx.Err(); err != nil {
		return Rating{}, err
	}
	cells := p.Width() * p.Height()
	r.Open = cells - len(marksOf(r.board))
	switch {
	case len(marksOf(deduced)) < cells:
		r.Level = Expert
	case r.Open > 0:
		r.Level = Hard
	case r.Subtle > 0:
		r.Level = Medium
	default:
		r.Level = Easy
	}
	return r.Rating, nil
}

// rater plays a puzzle. A line that may have a step to give is in queue or, if it has no plain one, in subtle.
type rater struct {
	Rating
	finder        explain.Finder
	puzzle        nonogram.Puzzle
	board         nonogram.Grid
	stock         explain.Stock
	queue, subtle []nonogram.Line
}

func (r *rater) takePlainSteps(ctx context.Context) {
	for len(r.queue) > 0 && ctx.Err() == nil {
		l := r.queue[0]
		r.queue = r.queue[1:]
		if step, ok := r.finder.Plain(r.puzzle.Blocks(l), r.board.Cells(l), r.stock.Crossing(l)); ok {
			r.take(l, step)
		} else if !slices.Contains(r.subtle, l) {
			r.subtle = append(r.subtle, l)
		}
	}
}

func (r *rater) takeSubtleStep() bool {
	for len(r.subtle) > 0 {
		l := r.subtle[0]
		r.subtle = r.subtle[1:]
		if step, ok := r.finder.Easiest(r.puzzle.Blocks(l), r.board.Cells(l), r.stock.Crossing(l)); ok {
			r.Subtle++
			r.take(l, step)
			return true
		}
	}
	return len(r.queue) > 0 // time ran out
}

// takeNotes marks, as one step, all that the fewest rounds of notes settle.
func (r *rater) takeNotes(ctx context.Context) bool {
	after, _, ok := explain.Notes(ctx, r.puzzle, r.board)
	if !ok {
		return false
	}
	r.Steps++
	r.Subtle++
	r.board, r.stock, r.queue = after, explain.NewStock(r.puzzle, after), slices.Collect(r.puzzle.Lines())
	return true
}

func (r *rater) take(l nonogram.Line, step explain.Step) {
	r.Steps++
	r.enqueue(l)
	mark := func(i int, cell nonogram.Cell) nonogram.Line {
		at, crossing := l.At(i), nonogram.Line{Column: !l.Column, Index: i}
		r.board[at.Y][at.X] = cell
		r.enqueue(crossing)
		return crossing
	}
	for k, i := range step.Paint {
		r.restock(mark(i, step.With[k]))
	}
	for _, i := range step.Cross {
		mark(i, nonogram.Crossed)
	}
	r.restock(l)
}

// restock queues the lines that cross the blank cells of one that has used a colour up.
func (r *rater) restock(l nonogram.Line) {
	if !r.stock.Update(r.puzzle, r.board, l) {
		return
	}
	for i, cell := range r.board.Cells(l) {
		if cell == nonogram.Blank {
			r.enqueue(nonogram.Line{Column: !l.Column, Index: i})
		}
	}
}

func (r *rater) enqueue(l nonogram.Line) {
	if !slices.Contains(r.queue, l) {
		r.queue = append(r.queue, l)
	}
}
