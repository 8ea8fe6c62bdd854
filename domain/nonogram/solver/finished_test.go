package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func ExampleFinished() {
	lines, _ := nonogram.ParseGrid("..X#X..", "#X.....", "##.....")
	for _, cells := range lines {
		fmt.Println(solver.Finished(nonogram.Clue{1, 1}, cells))
	}
	// Output:
	// [false false] true
	// [true false] true
	// [false false] false
}

func TestFinishedOnALongLine(t *testing.T) {
	lines, _ := nonogram.ParseGrid(strings.Repeat(".", 247) + "###")
	if got, fits := solver.Finished(nonogram.Clue{100, 3}, lines[0]); !fits || !slices.Equal(got, []bool{false, true}) {
		t.Errorf("got %v, %t", got, fits)
	}
}

// blockStarts lists where the blocks start in every way to finish the line.
func blockStarts(clue nonogram.Clue, cells []nonogram.Cell) (ways [][]int) {
	for painted := range 1 << len(cells) {
		full, agrees, starts := make([]nonogram.Cell, len(cells)), true, []int{}
		for i, cell := range cells {
			full[i] = nonogram.Cell(painted >> i & 1)
			agrees = agrees && (cell == nonogram.Blank || cell&nonogram.Painted == full[i])
			if full[i] == nonogram.Painted && (i == 0 || full[i-1] == nonogram.Blank) {
				starts = append(starts, i)
			}
		}
		if agrees && clue.Satisfied(full) {
			ways = append(ways, starts)
		}
	}
	return ways
}

func TestFinishedAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range 2000 {
		n := 1 + r.IntN(8)
		picture, cells := make([]nonogram.Cell, n), make([]nonogram.Cell, n)
		for i := range n {
			picture[i], cells[i] = nonogram.Cell(r.IntN(2)), nonogram.Cell(r.IntN(2)*r.IntN(3))
		}
		clue := nonogram.Runs(picture)
		ways := blockStarts(clue, cells)
		want := make([]bool, len(clue))
		for j, run := range clue {
			want[j] = len(ways) > 0 && !slices.ContainsFunc(ways, func(starts []int) bool {
				return starts[j] != ways[0][j] || slices.Contains(cells[starts[j]:starts[j]+run], nonogram.Blank)
			})
		}
		if got, fits := solver.Finished(clue, cells); fits != (len(ways) > 0) || !slices.Equal(got, want) {
			t.Fatalf("%v on %v: got %v, %t; want %v of %d ways", clue, cells, got, fits, want, len(ways))
		}
	}
}
