package line

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
)

// fits is the slow and obvious test of whether a clue has a placement.
func fits(clue nonogram.Clue, cells []nonogram.Cell) bool {
	failed := make([]bool, (len(clue)+1)*(len(cells)+2))
	var from func(block, at int) bool
	from = func(block, at int) bool {
		if at >= len(cells) {
			return block == len(clue)
		}
		key := at*(len(clue)+1) + block
		if failed[key] {
			return false
		}
		failed[key] = true
		if cells[at] != nonogram.Painted && from(block, at+1) {
			return true
		}
		if block == len(clue) {
			return false
		}
		end := at + clue[block]
		return end <= len(cells) && !slices.Contains(cells[at:end], nonogram.Crossed) &&
			(end == len(cells) || cells[end] != nonogram.Painted) && from(block+1, end+1)
	}
	return from(0, 0)
}

// forced tries both values of every open cell.
func forced(clue nonogram.Clue, cells []nonogram.Cell) []nonogram.Cell {
	want := slices.Clone(cells)
	for i := range want {
		if want[i] != nonogram.Blank {
			continue
		}
		if want[i] = nonogram.Painted; !fits(clue, want) {
			want[i] = nonogram.Crossed
		} else if want[i] = nonogram.Crossed; !fits(clue, want) {
			want[i] = nonogram.Painted
		} else {
			want[i] = nonogram.Blank
		}
	}
	return want
}

// randomLine returns a clue with some of its cells, a few of which may be wrong.
func randomLine(r *rand.Rand, n int) (nonogram.Clue, []nonogram.Cell) {
	cells := make([]nonogram.Cell, n)
	change, hidden := r.Float64()*r.Float64(), r.Float64()
	cell := nonogram.Painted + nonogram.Cell(r.IntN(2))
	for i := range cells {
		if r.Float64() < change {
			cell ^= nonogram.Painted ^ nonogram.Crossed
		}
		cells[i] = cell
	}
	clue := nonogram.Runs(cells)
	for i := range cells {
		if r.Float64() < hidden {
			cells[i] = nonogram.Blank
		}
	}
	for range r.IntN(3) {
		cells[r.IntN(n)] = nonogram.Cell(r.IntN(3))
	}
	return clue, cells
}

func TestSolveFindsExactlyTheForcedCells(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 3, 5, 8, 13, 30, 61, 62, 63, 64, 65, 126, 127, 128, 129, 191, 192, 193, 249, 250} {
		for range 20 + 4000/n {
			clue, cells := randomLine(r, n)
			want, possible := cells, fits(clue, cells)
			if possible {
				want = forced(clue, cells)
			}
			got := slices.Clone(cells)
			if ok := Solve(clue, got); ok != possible || !slices.Equal(got, want) {
				t.Fatalf("clue %v on %v:\n got %v %v\nwant %v %v", clue, cells, ok, got, possible, want)
			}
		}
	}
}

func TestSolveRefusesACluePastTheEnd(t *testing.T) {
	for _, n := range []int{1, 5, 62, 63, 249} {
		for _, clue := range []nonogram.Clue{{n + 1}, {250}, {n, 1}, {250, 250}, slices.Repeat([]int{1}, 250)} {
			if Solve(clue, make([]nonogram.Cell, n)) {
				t.Errorf("%v fits in %d cells", clue, n)
			}
		}
	}
}

func TestSolveDoesNotAllocate(t *testing.T) {
	clue, cells := nonogram.Clue{100, 3, 90}, make([]nonogram.Cell, 250)
	if n := testing.AllocsPerRun(10, func() { Solve(clue, cells) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
