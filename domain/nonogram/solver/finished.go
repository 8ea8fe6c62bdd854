package solver

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// A line solver is too large for the stack of every goroutine that draws a clue.
var lineSolvers = sync.Pool{New: func() any { return new(line.Solver) }}

// Finished tells, for each number of a clue, whether a player can strike it:
// the line's marks leave its block one place, and it is painted there in full.
// If the marks leave the clue no place at all, fits is false and none is finished.
func Finished(clue nonogram.Clue, cells []nonogram.Cell) (finished []bool, fits bool) {
	finished = make([]bool, len(clue))
	if len(cells) > nonogram.MaxSide || slices.ContainsFunc(clue, func(run int) bool { return run < 1 || run > len(cells) }) {
		return finished, false
	}
	known := line.Read(cells)
	s := lineSolvers.Get().(*line.Solver)
	defer lineSolvers.Put(s)
	if !s.Solve(clue, len(cells), &known) {
		return finished, false
	}
	for j, run := range clue {
		start, certain := onlyPlace(s.Starts(len(cells), j))
		finished[j] = certain && !slices.Contains(cells[start:start+run], nonogram.Blank)
	}
	return finished, true
}

func onlyPlace(places line.Mask) (place int, only bool) {
	count := 0
	for i, word := range places.Words() {
		if word != 0 {
			place, count = 64*i+bits.TrailingZeros64(word), count+bits.OnesCount64(word)
		}
	}
	return place, count == 1
}
