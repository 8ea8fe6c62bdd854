package solver

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
)

func noisePicture(r *rand.Rand, width, height int, density float64) nonogram.Grid {
	g := nonogram.NewGrid(width, height)
	for _, row := range g {
		for x := range row {
			if r.Float64() < density {
				row[x] = nonogram.Painted
			}
		}
	}
	return g
}

// colourNoise is noisePicture in so many colours, where 0 is black and white.
func colourNoise(r *rand.Rand, width, height int, density float64, colours int) nonogram.Grid {
	g := noisePicture(r, width, height, density)
	for _, row := range g {
		for x, cell := range row {
			if cell.IsPaint() && colours > 0 {
				row[x] = nonogram.Letter(r.IntN(colours))
			}
		}
	}
	return g
}

// inEachKind runs a test in black and white, and in colour. The test draws each picture's count of colours.
func inEachKind(t *testing.T, test func(t *testing.T, colours func(*rand.Rand) int)) {
	t.Run("black and white", func(t *testing.T) { test(t, func(*rand.Rand) int { return 0 }) })
	t.Run("colour", func(t *testing.T) {
		test(t, func(r *rand.Rand) int { return []int{1, 2, 2, 2, 2, 3, 3, 5}[r.IntN(8)] })
	})
}

// values returns what a settled cell of a puzzle can hold.
func values(p nonogram.Puzzle) []nonogram.Cell { return append(p.Paints(), nonogram.Crossed) }

func swapRows(r *rand.Rand, p nonogram.Puzzle) {
	a, b := r.IntN(p.Height()), r.IntN(p.Height())
	if p.Rows[a], p.Rows[b] = p.Rows[b], p.Rows[a]; p.Coloured() {
		p.RowColours[a], p.RowColours[b] = p.RowColours[b], p.RowColours[a]
	}
}

// smallPuzzle returns a puzzle that may have swapped clues, and starting cells that may be wrong.
func smallPuzzle(r *rand.Rand, colours int) nonogram.Puzzle {
	width, height := 1+max(r.IntN(8), r.IntN(8)), 1+max(r.IntN(8), r.IntN(8))
	picture := colourNoise(r, width, height, 0.25+0.3*r.Float64(), colours)
	p := nonogram.FromPicture(picture)
	if r.IntN(2) == 0 {
		swapRows(r, p)
	}
	for range r.IntN(2) * r.IntN(4) {
		x, y := r.IntN(width), r.IntN(height)
		if p.Start[y][x] = cmp.Or(picture[y][x], nonogram.Crossed); r.IntN(4) == 0 {
			p.Start[y][x] = values(p)[r.IntN(len(values(p)))]
		}
	}
	return p
}

// bruteForce counts solutions, up to two, by trying every value of every cell in turn.
func bruteForce(p nonogram.Puzzle) int {
	g, cells := nonogram.NewGrid(p.Width(), p.Height()), values(p)
	// begins reports whether a line whose first cells are set can still spell its clue.
	begins := func(line nonogram.Line, set int) bool {
		cells, clue := g.Cells(line)[:set], p.Blocks(line)
		runs := nonogram.BlocksOf(cells)
		last := len(runs) - 1
		if set < p.Length(line) && cells[set-1].IsPaint() {
			return last < len(clue) && slices.Equal(runs[:last], clue[:last]) && runs[last].Paint == clue[last].Paint && runs[last].Length <= clue[last].Length
		}
		return last < len(clue) && slices.Equal(runs, clue[:last+1]) && clue[last+1:].Span() <= p.Length(line)-set
	}
	var count func(at int) int
	count = func(at int) int {
		x, y := at%p.Width(), at/p.Width()
		if y == p.Height() {
			return 1
		}
		found := 0
		for _, cell := range cells {
			g[y][x] = cell
			allowed := p.Start[y][x] == nonogram.Blank || p.Start[y][x] == cell
			if found < 2 && allowed && begins(nonogram.Row(y), x+1) && begins(nonogram.Col(x), y+1) {
				found += count(at + 1)
			}
		}
		return min(found, 2)
	}
	return count(0)
}

// checkSolutions fails unless there are count different solutions, each true to the clues and the starting cells.
func checkSolutions(t *testing.T, p nonogram.Puzzle, solutions []nonogram.Grid, count int) {
	t.Helper()
	if len(solutions) != count || count == 2 && slices.Equal(solutions[0].Strings(), solutions[1].Strings()) {
		t.Fatalf("%+v has %d solutions, got %v", p, count, solutions)
	}
	for _, solution := range solutions {
		for line := range p.Lines() {
			if !p.Satisfied(line, solution.Cells(line)) {
				t.Fatalf("%+v: %v breaks %v", p, solution, line)
			}
		}
		for y, row := range p.Start {
			for x, given := range row {
				if given != nonogram.Blank && given.Uncrossed() != solution[y][x].Uncrossed() {
					t.Fatalf("%+v: %v changes the starting cell %d,%d", p, solution, y, x)
				}
			}
		}
	}
}

func TestVerdictsEqualBruteForce(t *testing.T) { inEachKind(t, testVerdictsEqualBruteForce) }

func testVerdictsEqualBruteForce(t *testing.T, colours func(*rand.Rand) int) {
	r := rand.New(rand.NewPCG(1, 1))
	seen := map[string]int{}
	for range 3000 {
		p := smallPuzzle(r, colours(r))
		count, got := bruteForce(p), Solve(t.Context(), p)
		if want := []Verdict{None, Unique, Multiple}[count]; got.Verdict != want {
			t.Fatalf("%+v: got %s, want %s", p, got.Verdict, want)
		}
		checkSolutions(t, p, got.Solutions, count)
		seen[string(got.Verdict)+" by "+string(got.Logic)]++
	}
	for _, kind := range []string{"none by line", "none by probe", "unique by line", "unique by probe", "multiple by search"} {
		if seen[kind] == 0 {
			t.Errorf("no puzzle was %s: %v", kind, seen)
		}
	}
}
