package explain

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

func applied(step Step, cells []nonogram.Cell) []nonogram.Cell {
	cells = slices.Clone(cells)
	for _, i := range step.Paint {
		cells[i] = nonogram.Painted
	}
	for _, i := range step.Cross {
		cells[i] = nonogram.Crossed
	}
	return cells
}

func TestEachRuleGivesItsReason(t *testing.T) {
	for _, c := range []struct {
		reason        string
		clue          nonogram.Clue
		before, after string
	}{
		{"empty", nonogram.Clue{}, "...", "XXX"},
		{"finished", nonogram.Clue{1, 2}, ".#.##.", "X#X##X"},
		{"exact", nonogram.Clue{1, 2}, "X....", "X#X##"},
		{"exact_block", nonogram.Clue{3}, "...", "###"},
		{"room", nonogram.Clue{1, 2}, ".XX..", "#XX##"},
		{"edge", nonogram.Clue{1, 3}, "#X#.....", "#X###X.."},
		{"closed", nonogram.Clue{1, 2, 1}, "....##....", "...X##X..."},
		{"overlap", nonogram.Clue{4}, "......", "..##.."},
		{"gap", nonogram.Clue{2}, "...X.X...", "...XXX..."},
		{"near_edge", nonogram.Clue{4}, ".#........", ".###......"},
		{"near_edge", nonogram.Clue{4}, "........#.", "......###."},
		{"join", nonogram.Clue{4}, "....#.#....", "....###...."},
		{"last_reach", nonogram.Clue{2}, "...#...", "XX.#.XX"},
		{"too_long", nonogram.Clue{2, 2}, "...#.#...", "...#X#..."},
		{"narrowed", nonogram.Clue{3, 1}, "....X..X..", ".##.X..X.."},
		{"placed", nonogram.Clue{3, 1}, "..X...X..", "..X###X.."},
		{"no_longer", nonogram.Clue{1, 1, 4}, "..#............", ".X#X..........."},
		{"wall", nonogram.Clue{3, 3}, "......X#.........", "......X###......."},
		{"unusable_gap", nonogram.Clue{2, 2, 1}, "..X.X......X.", "..XXX......X."},
		{"reach", nonogram.Clue{2, 2}, "..#.....#..", "X.#.XXX.#.X"},
		{"must_cross", nonogram.Clue{2, 1}, "..XXX..#X.", "..XXXX.#X."},
	} {
		grid, err := nonogram.ParseGrid(c.before)
		if err != nil {
			t.Fatal(err)
		}
		step, _ := new(Finder).Easiest(c.clue, grid[0])
		if got := (nonogram.Grid{applied(step, grid[0])}).Strings()[0]; step.reason != c.reason || got != c.after {
			t.Errorf("%v on %s: got %s by %q, want %s by %q", c.clue, c.before, got, step.reason, c.after, c.reason)
		}
	}
}

func TestStepsAddUpToTheLineSolver(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		cells := make([]nonogram.Cell, 1+r.IntN(1+r.IntN(90)))
		for i := range cells {
			cells[i] = nonogram.Cell(1 + r.IntN(2))
			if i > 0 && r.IntN(3) == 0 {
				cells[i] = cells[i-1]
			}
		}
		clue := nonogram.Runs(cells)
		for range r.IntN(3 * len(cells)) {
			cells[r.IntN(len(cells))] = nonogram.Blank
		}
		start, want := slices.Clone(cells), slices.Clone(cells)
		line.Solve(clue, want)
		for step, ok := new(Finder).Easiest(clue, cells); ok; step, ok = new(Finder).Easiest(clue, cells) {
			cells = applied(step, cells)
		}
		if !slices.Equal(cells, want) {
			t.Fatalf("%v on %v: got %v, want %v", clue, start, cells, want)
		}
	}
}
