package puzzle

import (
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// LineState is how a line's cells meet its clue.
type LineState string

// The states of a line.
const (
	LineOpen      LineState = "open"
	LineSatisfied LineState = "satisfied"
	LineBroken    LineState = "broken" // no way to finish it fits the clue
)

// Line returns a line's state, and which numbers of its clue are finished.
func (g *Game) Line(line nonogram.Line) (state LineState, finished []bool) {
	return JudgeLine(g.Puzzle.Blocks(line), g.Board.Grid().Cells(line))
}

// JudgeLine is [Game.Line] for any cells.
func JudgeLine(blocks nonogram.Blocks, cells []nonogram.Cell) (state LineState, finished []bool) {
	finished, fits := solver.FinishedBlocks(blocks, cells)
	switch {
	case !fits:
		return LineBroken, finished
	case blocks.Satisfied(cells):
		return LineSatisfied, finished
	}
	return LineOpen, finished
}
