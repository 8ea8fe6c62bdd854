package solver

// Any picture that fits the clues wins, so a mark is judged against the
// solution nearest to the board and not against a stored one. That solution is
// found by keeping marks, in order, for as long as some solution has them all.
// Halving the list finds d marks to drop in about d·log n searches.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/explain"
)

// Solution returns a solution, of painted and Blank cells, that agrees with
// all of a player's board but its [Mistakes]. The starting cells count only as
// far as they are still on the board, since a player can change them.
//
// The error is a [domain.Refusal] that explains why the clues have no solution,
// or that time ran out; in that case it wraps the context's error too.
func Solution(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (nonogram.Grid, error) {
	ahead, err := complete(ctx, solveFirst, p, board)
	if err != nil {
		return nil, err
	}
	if ahead.Verdict != None {
		return ahead.Solutions[0], nil
	}
	solution, _, err := nearest(ctx, p, board)
	return solution, err
}

// Mistakes returns the painted and crossed cells that must change for the board
// to be finished, in reading order. Without them it can be, and with any one of
// them put back it cannot. It refuses what [Solution] does.
func Mistakes(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) ([]domain.Point, error) {
	solution, err := Solution(ctx, p, board)
	if err != nil {
		return nil, err
	}
	var cells []domain.Point
	for _, m := range disagreeing(marksOf(board), solution) {
		cells = append(cells, m.At)
	}
	return cells, nil
}

// Reveal returns what a cell holds in the board's [Solution]: its paint, or Crossed.
func Reveal(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid, at domain.Point) (nonogram.Cell, error) {
	bounds, err := nonogram.NewBoard(p)
	if err != nil {
		return nonogram.Blank, err
	}
	if err := bounds.Check(at); err != nil {
		return nonogram.Blank, err
	}
	solution, err := Solution(ctx, p, board)
	if err != nil {
		return nonogram.Blank, err
	}
	return crossedOut(solution).At(at), nil
}

// complete solves the puzzle from a board. Unless its verdict is None, the result holds a solution.
func complete(ctx context.Context, solve func(context.Context, nonogram.Puzzle) Result, p nonogram.Puzzle, board nonogram.Grid) (Result, error) {
	if err := p.Validate(); err != nil {
		return Result{}, err
	}
	if board.Height() != p.Height() {
		return Result{}, domain.Refuse("nonogram.grid_height", "Count", board.Height(), "Want", p.Height())
	}
	p.Start = board
	if err := p.Validate(); err != nil {
		return Result{}, err
	}
	if ctx.Err() != nil {
		return Result{}, outOfTime(ctx)
	}
	result := solve(ctx, p)
	if result.Verdict == Unknown && len(result.Solutions) == 0 {
		return Result{}, outOfTime(ctx)
	}
	return result, nil
}

func outOfTime(ctx context.Context) error {
	return errors.Join(domain.Refuse("hint.too_hard"), ctx.Err())
}

// nearest returns the [Solution] of a board that holds a mistake, and whether the clues have no other.
func nearest(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (solution nonogram.Grid, unique bool, err error) {
	if flaw, flawed := p.Flaw(); flawed {
		return nil, false, domain.Refuse("hint.flawed", "Cause", flaw)
	}
	clues, err := complete(ctx, Solve, p, nonogram.NewGrid(p.Width(), p.Height()))
	switch {
	case err != nil:
		return nil, false, err
	case clues.Verdict == None:
		return nil, false, domain.Refuse("hint.no_solution")
	case clues.Verdict == Unique:
		return clues.Solutions[0], true, nil
	}

	// The puzzle's own starting cells are the last to be blamed.
	marks, start := marksOf(board), p.StartGrid()
	given := func(m explain.Mark) bool { return start.At(m.At) == m.Cell }
	marks = slices.Concat(where(marks, given), slices.DeleteFunc(slices.Clone(marks), given))
	first, err := keepMost(ctx, p, clues.Solutions[0], marks)
	if err != nil {
		return nil, false, err
	}
	// One early slip can put the blame on many later marks, so those get a turn at going first.
	blamed := disagreeing(marks, first)
	if len(blamed) == 1 {
		return first, false, nil
	}
	second, err := keepMost(ctx, p, first, slices.Concat(blamed, agreeing(marks, first)))
	if err == nil && len(disagreeing(marks, second)) < len(blamed) {
		return second, false, nil
	}
	return first, false, nil
}

// keepMost returns a solution that has every mark that can join the ones kept before it.
func keepMost(ctx context.Context, p nonogram.Puzzle, solution nonogram.Grid, marks []explain.Mark) (nonogram.Grid, error) {
	kept := nonogram.NewGrid(p.Width(), p.Height())
	var keep func([]explain.Mark) error
	keep = func(marks []explain.Mark) error {
		tried := withMarks(kept, marks...)
		if len(disagreeing(marks, solution)) == 0 {
			kept = tried
			return nil
		}
		result, err := complete(ctx, solveFirst, p, tried)
		switch half := len(marks) / 2; {
		case err != nil:
			return err
		case result.Verdict != None:
			kept, solution = tried, result.Solutions[0]
		case half > 0:
			return cmp.Or(keep(marks[:half]), keep(marks[half:]))
		}
		return nil
	}
	err := keep(marks)
	return solution, err
}

// marksOf returns the cells that are not blank, in reading order.
func marksOf(board nonogram.Grid) []explain.Mark {
	var marks []explain.Mark
	for y, row := range board {
		for x, cell := range row {
			if cell != nonogram.Blank {
				marks = append(marks, explain.Mark{At: domain.Point{X: x, Y: y}, Cell: cell})
			}
		}
	}
	return marks
}

func withMarks(board nonogram.Grid, marks ...explain.Mark) nonogram.Grid {
	board = board.Clone()
	for _, m := range marks {
		board[m.At.Y][m.At.X] = m.Cell
	}
	return board
}

// crossedOut returns a solution with a cross in every cell that is not painted.
func crossedOut(solution nonogram.Grid) nonogram.Grid {
	board := solution.Clone()
	for _, row := range board {
		for x, cell := range row {
			row[x] = cmp.Or(cell, nonogram.Crossed)
		}
	}
	return board
}

func agreeing(marks []explain.Mark, solution nonogram.Grid) []explain.Mark {
	return where(marks, func(m explain.Mark) bool { return m.Cell.Uncrossed() == solution.At(m.At) })
}

func disagreeing(marks []explain.Mark, solution nonogram.Grid) []explain.Mark {
	return where(marks, func(m explain.Mark) bool { return m.Cell.Uncrossed() != solution.At(m.At) })
}

func where(marks []explain.Mark, test func(explain.Mark) bool) []explain.Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m explain.Mark) bool { return !test(m) })
}
