package solver

import (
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

// smallPuzzle returns a puzzle that may have swapped clues, and starting cells that may be wrong.
func smallPuzzle(r *rand.Rand) nonogram.Puzzle {
	width, height := 1+max(r.IntN(8), r.IntN(8)), 1+max(r.IntN(8), r.IntN(8))
	picture := noisePicture(r, width, height, 0.25+0.3*r.Float64())
	p := nonogram.FromPicture(picture)
	if r.IntN(2) == 0 {
		a, b := r.IntN(height), r.IntN(height)
		p.Rows[a], p.Rows[b] = p.Rows[b], p.Rows[a]
	}
	for range r.IntN(2) * r.IntN(4) {
		x, y := r.IntN(width), r.IntN(height)
		p.Start[y][x] = nonogram.Crossed
		if (picture[y][x] == nonogram.Painted) != (r.IntN(4) == 0) {
			p.Start[y][x] = nonogram.Painted
		}
	}
	return p
}

// bruteForce counts solutions, up to two, by trying both values of every cell in turn.
func bruteForce(p nonogram.Puzzle) int {
	g := nonogram.NewGrid(p.Width(), p.Height())
	// begins reports whether a line whose first cells are set can still spell its clue.
	begins := func(line nonogram.Line, set int) bool {
		cells, clue := g.Cells(line)[:set], p.Clue(line)
		runs := nonogram.Runs(cells)
		last := len(runs) - 1
		if set < p.Length(line) && cells[set-1] == nonogram.Painted {
			return last < len(clue) && slices.Equal(runs[:last], clue[:last]) && runs[last] <= clue[last]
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
		for _, cell := range []nonogram.Cell{nonogram.Painted, nonogram.Crossed} {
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
			if !p.Clue(line).Satisfied(solution.Cells(line)) {
				t.Fatalf("%+v: %v breaks %v", p, solution, line)
			}
		}
		for y, row := range p.Start {
			for x, given := range row {
				if given != nonogram.Blank && (given == nonogram.Painted) != (solution[y][x] == nonogram.Painted) {
					t.Fatalf("%+v: %v changes the starting cell %d,%d", p, solution, y, x)
				}
			}
		}
	}
}

func TestVerdictsEqualBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	seen := map[string]int{}
	for range 3000 {
		p := smallPuzzle(r)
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
