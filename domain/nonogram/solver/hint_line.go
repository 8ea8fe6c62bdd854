package solver

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/explain"
)

// LineHint returns the easiest step in one line, from its clue and cells alone. There is
// none if the clue forces no blank cell, or does not fit the marks. The line names it in the hint.
func LineHint(l nonogram.Line, clue nonogram.Clue, cells []nonogram.Cell) (Hint, bool) {
	return BlocksHint(l, nonogram.Colouring{}, clue.Blocks(), cells)
}

// BlocksHint is [LineHint] for a clue in any colours.
func BlocksHint(l nonogram.Line, colours nonogram.Colouring, blocks nonogram.Blocks, cells []nonogram.Cell) (Hint, bool) {
	return loneHint(l, blocks, cells, colours, nil)
}

// LineHintIn is [BlocksHint] for a line of a valid puzzle, on a board of its size.
// In colour it also goes by which colours the crossing lines have left.
func LineHintIn(p nonogram.Puzzle, board nonogram.Grid, l nonogram.Line) (Hint, bool) {
	return loneHint(l, p.Blocks(l), board.Cells(l), p.Colouring, explain.NewStock(p, board).Crossing(l))
}

func loneHint(l nonogram.Line, blocks nonogram.Blocks, cells []nonogram.Cell, colours nonogram.Colouring, crossing []explain.Colours) (Hint, bool) {
	if !wellFormed(blocks, cells) {
		return Hint{}, false
	}
	step, ok := new(explain.Finder).Easiest(blocks, cells, crossing)
	if !ok {
		return Hint{}, false
	}
	return stepHint(HintLine, l, step, step.Why(l, blocks, colours)), true
}

// lineHint takes the easiest rule that applies anywhere, where it settles the most cells.
func lineHint(p nonogram.Puzzle, board nonogram.Grid) (Hint, bool) {
	var finder explain.Finder
	var best explain.Step
	var where nonogram.Line
	stock := explain.NewStock(p, board)
	for l := range p.Lines() {
		step, ok := finder.Easiest(p.Blocks(l), board.Cells(l), stock.Crossing(l))
		if ok && (best.Size() == 0 || step.Rank < best.Rank || step.Rank == best.Rank && step.Size() > best.Size()) {
			best, where = step, l
		}
	}
	return stepHint(HintLine, where, best, best.Why(where, p.Blocks(where), p.Colouring)), best.Size() > 0
}

// notesHint takes what notes of the colours that each cell can still have settle soonest.
func notesHint(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (Hint, bool) {
	_, noted, ok := explain.Notes(ctx, p, board)
	if !ok {
		return Hint{}, false
	}
	return notedHint(p, noted), true
}

func notedHint(p nonogram.Puzzle, noted explain.Noted) Hint {
	key := "hint.notes_"
	if noted.Sources == nil {
		key = "hint.long_notes_"
	}
	why := domain.Say(key+"cross", "Cause", noted.Line.Name(), "Count", noted.Size())
	if len(noted.Paint) > 0 {
		why.Key, why.Args["Colour"] = key+"paint", p.ColourName(noted.Colour)
	}
	hint := stepHint(HintNotes, noted.Line, noted.Step, why)
	if noted.Sources != nil {
		hint.Chain = slices.Concat(noted.Sources, []nonogram.Line{noted.Line})
	}
	return hint
}

func stepHint(kind HintKind, l nonogram.Line, step explain.Step, why domain.Message) Hint {
	hint := Hint{Kind: kind, Line: l, Why: why}
	for k, i := range step.Paint {
		hint.add(explain.Mark{At: l.At(i), Cell: step.With[k]})
	}
	for _, i := range step.Cross {
		hint.add(explain.Mark{At: l.At(i), Cell: nonogram.Crossed})
	}
	return hint
}
