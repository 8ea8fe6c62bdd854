package line

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
)

// fits is the slow and obvious test of whether blocks have a placement.
func fits(blocks nonogram.Blocks, cells []nonogram.Cell) bool {
	may := func(at int, cell nonogram.Cell) bool { return cells[at] == nonogram.Blank || cells[at] == cell }
	failed := make([]bool, (len(blocks)+1)*(len(cells)+2))
	var from func(block, at int) bool
	from = func(block, at int) bool {
		if at >= len(cells) {
			return block == len(blocks)
		}
		key := at*(len(blocks)+1) + block
		if failed[key] {
			return false
		}
		failed[key] = true
		if may(at, nonogram.Crossed) && from(block, at+1) {
			return true
		}
		if block == len(blocks) {
			return false
		}
		end, gap := at+blocks[block].Length, blocks.Gap(block+1)
		for ; at < end; at++ {
			if at == len(cells) || !may(at, blocks[block].Paint) {
				return false
			}
		}
		return (gap == 0 || end == len(cells) || may(end, nonogram.Crossed)) && from(block+1, end+gap)
	}
	return from(0, 0)
}

// randomLine returns blocks with some of their cells, a few of which may be wrong.
func randomLine(r *rand.Rand, n int, palette Palette) (nonogram.Blocks, []nonogram.Cell) {
	cells := make([]nonogram.Cell, n)
	change, hidden := r.Float64()*r.Float64(), r.Float64()
	for i := range cells {
		if cells[i] = palette[r.IntN(len(palette))]; i > 0 && r.Float64() > change {
			cells[i] = cells[i-1]
		}
	}
	blocks := nonogram.BlocksOf(cells)
	for i := range cells {
		if r.Float64() < hidden {
			cells[i] = nonogram.Blank
		}
	}
	for range r.IntN(3) {
		cells[r.IntN(n)] = palette[r.IntN(len(palette))]
	}
	return blocks, cells
}

func TestSolveRulesOutExactlyWhatCannotFit(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	palettes := []Palette{{nonogram.Crossed, nonogram.Painted}, {nonogram.Crossed, nonogram.Letter(0), nonogram.Letter(7), nonogram.Letter(24)}}
	for _, n := range []int{1, 2, 3, 5, 8, 13, 30, 61, 62, 63, 64, 65, 126, 127, 128, 129, 191, 192, 193, 249, 250} {
		for round := range 20 + 4000/n {
			blocks, cells := randomLine(r, n, palettes[round%2])
			clue, palette := Alone(blocks)
			known := palette.Read(cells)
			if ok := new(Solver).Solve(clue, n, known); ok != fits(blocks, cells) || !ok && !slices.Equal(known, palette.Read(cells)) {
				t.Fatalf("%v on %v: got %v", blocks, cells, ok)
			} else if !ok {
				continue
			}
			for i := range cells {
				for ink, cell := range palette {
					tried := slices.Clone(cells)
					if tried[i] = cell; cells[i] == nonogram.Blank && fits(blocks, tried) != known.Options(i).Has(Ink(ink)) {
						t.Fatalf("%v on %v: wrong about %v in cell %d", blocks, cells, cell, i)
					}
				}
			}
		}
	}
}

func TestSolveRefusesACluePastTheEnd(t *testing.T) {
	for _, n := range []int{1, 5, 62, 63, 249} {
		for _, clue := range []nonogram.Clue{{n + 1}, {250}, {n, 1}, {250, 250}, slices.Repeat([]int{1}, 250)} {
			blocks := clue.Blocks()
			plain := Solve(blocks, make([]nonogram.Cell, n))
			if blocks[0].Paint = nonogram.Letter(0); plain || Solve(blocks, make([]nonogram.Cell, n)) {
				t.Errorf("%v fits in %d cells", clue, n)
			}
		}
	}
}

func TestASolverInUseDoesNotAllocate(t *testing.T) {
	clue, palette := Alone(nonogram.Clue{100, 3, 90}.Blocks())
	known := make(Known, len(palette))
	var s Solver
	if n := testing.AllocsPerRun(10, func() { s.Solve(clue, 250, known) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
