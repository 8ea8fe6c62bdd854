package solver

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/explain"
)

// LineHint returns the easiest step in one line, from its clue and cells alone. There is
// none if the clue forces no blank cell, or does not fit the marks. The line names it in the hint.
func LineHint(l nonogram.Line, clue nonogram.Clue, cells []nonogram.Cell) (Hint, bool) {
	if len(cells) > nonogram.MaxSide || slices.ContainsFunc(clue, func(run int) bool { return run < 1 || run > len(cells) }) {
		return Hint{}, false
	}
	step, ok := new(explain.Finder).Easiest(clue, cells)
	if !ok {
		return Hint{}, false
	}
	return stepHint(l, clue, step), true
}

// lineHint takes the easiest rule that applies anywhere, where it settles the most cells.
func lineHint(p nonogram.Puzzle, board nonogram.Grid) (Hint, bool) {
	var finder explain.Finder
	var best explain.Step
	var where nonogram.Line
	for l := range p.Lines() {
		step, ok := finder.Easiest(p.Clue(l), board.Cells(l))
		if ok && (best.Size() == 0 || step.Rank < best.Rank || step.Rank == best.Rank && step.Size() > best.Size()) {
			best, where = step, l
		}
	}
	return stepHint(where, p.Clue(where), best), best.Size() > 0
}

func stepHint(l nonogram.Line, clue nonogram.Clue, step explain.Step) Hint {
	hint := Hint{Kind: HintLine, Line: l, Why: step.Why(l, clue)}
	for _, i := range step.Paint {
		hint.Paint = append(hint.Paint, l.At(i))
	}
	for _, i := range step.Cross {
		hint.Cross = append(hint.Cross, l.At(i))
	}
	return hint
}
