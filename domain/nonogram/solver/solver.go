// Package solver says whether a nonogram has no solution, one or several, and
// what logic it takes to tell.
//
// Everything here starts from the puzzle's starting cells, taking both the
// painted and the crossed ones as true, and gives the same answer every time.
package solver

import (
	"context"
	"errors"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/search"
)

// Verdict says how many solutions a puzzle has.
type Verdict string

// The verdicts. Unknown means that time or memory ran out first.
const (
	Unique   Verdict = "unique"
	Multiple Verdict = "multiple"
	None     Verdict = "none"
	Unknown  Verdict = "unknown"
)

// Logic is a kind of reasoning. Each includes the ones before it.
type Logic string

const (
	// ByLine looks at one row or column at a time. In colour it keeps, for each
	// cell, the colours that are not yet ruled out.
	ByLine Logic = "line"
	// ByProbe also tries each value of one cell, follows it by line logic,
	// and keeps what those that do not fail agree on.
	ByProbe Logic = "probe"
	// BySearch supposes any number of cells at once.
	BySearch Logic = "search"
)

// Result is what [Solve] found.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Logic is the simplest that reaches the verdict, and so always BySearch
	// for Multiple. For Unknown it is the one that was under way.
	Logic Logic `json:"logic"`
	// Solutions holds pictures of painted and Blank cells: one for Unique, two
	// for Multiple, and for Unknown the first if it was found in time.
	Solutions []nonogram.Grid `json:"solutions"`
}

// ErrContradiction is how [Deduce] says that the puzzle has no solution.
var ErrContradiction = logic.ErrContradiction

// Solve returns the puzzle's verdict, which is Unknown if ctx ends first or if
// the search would hold more than 220 MB. That bound is for each call.
// A puzzle that [nonogram.Puzzle.Validate] refuses has no solution.
func Solve(ctx context.Context, p nonogram.Puzzle) Result { return solve(ctx, p, search.Tuned()) }

// solveFirst is Solve without the search for a second solution. Where that
// would have been needed, it returns Unknown with the first.
func solveFirst(ctx context.Context, p nonogram.Puzzle) Result {
	plan := search.Tuned()
	plan.FirstOnly = true
	return solve(ctx, p, plan)
}

func solve(ctx context.Context, p nonogram.Puzzle, plan search.Plan) Result {
	if p.Validate() != nil {
		return settled(ByLine)
	}
	if _, flawed := p.Flaw(); flawed {
		return settled(ByLine)
	}
	board := logic.NewBoard(p)
	switch {
	case !board.Propagate():
		return settled(ByLine)
	case board.Solved():
		return settled(ByLine, board.Picture())
	}
	switch err := board.Probe(ctx); {
	case errors.Is(err, ErrContradiction):
		return settled(ByProbe)
	case err != nil:
		return unsettled(ByProbe)
	case board.Solved():
		return settled(ByProbe, board.Picture())
	}
	found, err := search.Solutions(ctx, board, plan)
	if err != nil || plan.FirstOnly && len(found) > 0 {
		return unsettled(BySearch, found...)
	}
	return settled(BySearch, found...)
}

// Deduce returns the cells that line logic (ByLine), or line logic and probing
// (any other Logic), can prove: painted or Crossed, and Blank where they stall.
// The error is [ErrContradiction], the context's, or that of [nonogram.Puzzle.Validate].
func Deduce(ctx context.Context, p nonogram.Puzzle, upTo Logic) (nonogram.Grid, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	board := logic.NewBoard(p)
	if !board.Propagate() {
		return nil, ErrContradiction
	}
	if upTo != ByLine {
		if err := board.Probe(ctx); err != nil {
			return nil, err
		}
	}
	return board.Grid(), nil
}

// settled returns the result for a puzzle that has these solutions and, unless there are two, no other.
func settled(by Logic, solutions ...nonogram.Grid) Result {
	result := unsettled(by, solutions...)
	result.Verdict = [...]Verdict{None, Unique, Multiple}[len(solutions)]
	return result
}

func unsettled(by Logic, solutions ...nonogram.Grid) Result {
	return Result{Verdict: Unknown, Logic: by, Solutions: append([]nonogram.Grid{}, solutions...)}
}
