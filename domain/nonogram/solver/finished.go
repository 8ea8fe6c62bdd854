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
	finished = make([]bool, len(clue))
	if len(cells) > nonogram.MaxSide || slices.ContainsFunc(clue, func(run int) bool { return run < 1 || run > len(cells) }) {
		return finished, false
	}
	known := line.Read(cells)
	var s line.Solver
	if !s.Solve(clue, len(cells), &known) {
		return finished, false
	}
	for j, run := range clue {
		start, last := s.Starts(len(cells), j).Ends()
		finished[j] = start == last && !slices.Contains(cells[start:start+run], nonogram.Blank)
	}
	return finished, true
}
