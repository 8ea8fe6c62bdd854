package explain

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

func applied(step Step, cells []nonogram.Cell) []nonogram.Cell {
	cells = slices.Clone(cells)
	for k, i := range step.Paint {
		cells[i] = step.With[k]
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
		step, _ := new(Finder).Easiest(c.clue.Blocks(), grid[0], nil)
		if got := (nonogram.Grid{applied(step, grid[0])}).Strings()[0]; step.Rule != c.reason || got != c.after {
			t.Errorf("%v on %s: got %s by %q, want %s by %q", c.clue, c.before, got, step.Rule, c.after, c.reason)
		}
	}
}

func TestColourChangesTheRules(t *testing.T) {
	row := func(text string) []nonogram.Cell {
		grid, err := nonogram.ParseGrid(text)
		if err != nil {
			t.Fatal(err)
		}
		return grid[0]
	}
	for _, c := range []struct{ rule, picture, crossing, before, after string }{
		{"touching", "rrg.g", "", ".....", "rrgXg"},
		{"exact", "rr.r", "", "....", "rrXr"},
		{"room", "r.gg", "", ".X..", "rXgg"},
		{"overlap", "rrrg.", "", ".....", ".rr.."},
		{"edge", "rrg....", "", "r......", "rr....."},
		{"edge", "rr.r...", "", "r......", "rrX...."},
		{"edge", "rgg.b....", "", "rg.......", "rgg......"},
		{"closed", "..g.rr..r..", "", "....rr.....", "....rrX...."},
		{"join", ".g..rrr..g.", "", "....r.r....", "....rrr...."},
		{"wall", "ggg...rggg.r.ggg....r......", "", "........rg.................", "........rggg..............."},
		{"crossing", ".r...", "g,rg,r,,r", ".....", "X..X."},
		{"crossing_room", ".r.g.", "g,rg,g,g,g", ".....", ".r..."},
		{"crossing_paint", ".rr..g", "rg,r,r,g,rg,g", "......", ".r...."},
	} {
		var crossing []Colours
		for left := range strings.SplitSeq(c.crossing, ",") {
			if c.crossing != "" {
				crossing = append(crossing, Left(nonogram.BlocksOf(row(left)), nil))
			}
		}
		step, _ := new(Finder).Easiest(nonogram.BlocksOf(row(c.picture)), row(c.before), crossing)
		if got := nonogram.Paints(applied(step, row(c.before))).String(); step.Rule != c.rule || got != c.after {
			t.Errorf("%s from %s: got %s by %q, want %s by %q", c.picture, c.before, got, step.Rule, c.after, c.rule)
		}
	}
}

func TestStepsAddUpToTheLineSolver(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	palettes := [][]nonogram.Cell{{nonogram.Crossed, nonogram.Painted}, {nonogram.Crossed, nonogram.Crossed, nonogram.Letter(0), nonogram.Letter(1), nonogram.Letter(2)}}
	for round := range 10_000 {
		palette := palettes[round%2]
		cells := make([]nonogram.Cell, 1+r.IntN(1+r.IntN(90)))
		for i := range cells {
			cells[i] = palette[r.IntN(len(palette))]
			if i > 0 && r.IntN(3) == 0 {
				cells[i] = cells[i-1]
			}
		}
		clue := nonogram.BlocksOf(cells)
		for range r.IntN(3 * len(cells)) {
			cells[r.IntN(len(cells))] = nonogram.Blank
		}
		start, want := slices.Clone(cells), slices.Clone(cells)
		line.Solve(clue, want)
		for step, ok := new(Finder).Easiest(clue, cells, nil); ok; step, ok = new(Finder).Easiest(clue, cells, nil) {
			cells = applied(step, cells)
		}
		if !slices.Equal(cells, want) {
			t.Fatalf("%v on %v: got %v, want %v", clue, start, cells, want)
		}
	}
}
