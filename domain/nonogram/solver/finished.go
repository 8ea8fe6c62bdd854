package solver

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// Finished tells, for each number of a clue, whether a player can strike it:
// the line's marks leave its block one place, and it is painted there in full.
// If the marks leave the clue no place at all, fits is false and none is finished.
func Finished(clue nonogram.Clue, cells []nonogram.Cell) (finished []bool, fits bool) {
	return FinishedBlocks(clue.Blocks(), cells)
}

// FinishedBlocks is [Finished] for a clue in any colours.
func FinishedBlocks(blocks nonogram.Blocks, cells []nonogram.Cell) (finished []bool, fits bool) {
	finished = make([]bool, len(blocks))
	if !wellFormed(blocks, cells) {
		return finished, false
	}
	clue, palette := line.Alone(blocks)
	var s line.Solver
	if !s.Solve(clue, len(cells), palette.Read(cells)) {
		return finished, false
	}
	for j, block := range blocks {
		start, last := s.Starts(len(cells), j).Ends()
		finished[j] = start == last && !slices.Contains(cells[start:start+block.Length], nonogram.Blank)
	}
	return finished, true
}

// wellFormed reports whether a line that comes with no puzzle to validate is safe to solve.
func wellFormed(blocks nonogram.Blocks, cells []nonogram.Cell) bool {
	unknown := func(cell nonogram.Cell) bool { return cell.IsPaint() && cell != nonogram.Painted && !cell.IsLetter() }
	return len(cells) <= nonogram.MaxSide && !slices.ContainsFunc(cells, unknown) && !slices.ContainsFunc(blocks, func(block nonogram.Block) bool {
		return block.Length < 1 || block.Length > len(cells) || !block.Paint.IsPaint() || unknown(block.Paint)
	})
}
