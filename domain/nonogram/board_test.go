package nonogram_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// model is the rules at their most obvious: text for cells, and every line judged afresh.
type model struct {
	puzzle nonogram.Puzzle
	rows   []string
}

func (m model) put(mark string, at domain.Point) {
	row := m.rows[at.Y]
	if row[at.X:at.X+1] == mark {
		mark = "."
	}
	m.rows[at.Y] = row[:at.X] + mark + row[at.X+1:]
}

func (m model) satisfied(line nonogram.Line) bool {
	var text []byte
	for y, row := range m.rows {
		for x := range row {
			if line == nonogram.Row(y) || line == nonogram.Col(x) {
				text = append(text, row[x])
			}
		}
	}
	runs := strings.FieldsFunc(string(text), func(r rune) bool { return r != '#' })
	return slices.EqualFunc(runs, m.puzzle.Clue(line), func(run string, length int) bool { return len(run) == length })
}

func (m model) check(t *testing.T, b *nonogram.Board) {
	t.Helper()
	unsatisfied := 0
	for line := range m.puzzle.Lines() {
		want := m.satisfied(line)
		if !want {
			unsatisfied++
		}
		if b.Satisfied(line) != want {
			t.Fatalf("%v on %q: %v should be satisfied: %v", m.puzzle, m.rows, line, want)
		}
	}
	if !slices.Equal(b.Grid().Strings(), m.rows) || b.Unsatisfied() != unsatisfied || b.Solved() != (unsatisfied == 0) {
		t.Fatalf("%v: got %q with %d unsatisfied, want %q with %d", m.puzzle, b.Grid().Strings(), b.Unsatisfied(), m.rows, unsatisfied)
	}
}

func randomGrid(r *rand.Rand, width, height int) nonogram.Grid {
	g := nonogram.NewGrid(width, height)
	for _, row := range g {
		for x := range row {
			row[x] = nonogram.Cell(r.IntN(3))
		}
	}
	return g
}

func grid(t testing.TB, rows ...string) nonogram.Grid {
	t.Helper()
	g, err := nonogram.ParseGrid(rows...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func board(t testing.TB, p nonogram.Puzzle) *nonogram.Board {
	t.Helper()
	b, err := nonogram.NewBoard(p)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestPlayAgreesWithTheModel(t *testing.T) {
	r, wins := rand.New(rand.NewPCG(1, 1)), 0
	for range 400 {
		width, height := 1+r.IntN(5), 1+r.IntN(5)
		p := nonogram.FromPicture(randomGrid(r, width, height))
		p.Start = randomGrid(r, width, height)
		b, m, start := board(t, p), model{p, p.Start.Strings()}, p.Start.Strings()
		m.check(t, b)
		for range 40 {
			content, at := nonogram.Cell(1+r.IntN(2)), domain.Point{X: r.IntN(width), Y: r.IntN(height)}
			m.put(content.String(), at)
			if r.IntN(2) == 0 { // as a stroke does: several changes before anyone asks
				b.Set(b.Toggled(content, at), at)
				continue
			}
			row, col, err := b.Put(content, at)
			if err != nil || row != m.satisfied(nonogram.Row(at.Y)) || col != m.satisfied(nonogram.Col(at.X)) {
				t.Fatalf("%v on %q: Put at %v gave %v, %v, %v", p, m.rows, at, row, col, err)
			}
			if m.check(t, b); b.Solved() {
				wins++
			}
		}
		if !slices.Equal(p.Start.Strings(), start) {
			t.Fatalf("play changed the puzzle's starting cells to %q", p.Start.Strings())
		}
	}
	if wins < 100 {
		t.Errorf("only %d wins were checked", wins)
	}
}

func TestAnyValidPictureWins(t *testing.T) {
	p := nonogram.FromPicture(grid(t, "#.", ".#"))
	for rows, want := range map[[2]string]bool{{"#.", ".#"}: true, {"X#", "#X"}: true, {"#.", "#."}: false, {"##", "##"}: false} {
		if p.Start = grid(t, rows[:]...); board(t, p).Solved() != want {
			t.Errorf("%q should win: %v", rows, want)
		}
	}
}

func TestPutOffTheBoardChangesNothing(t *testing.T) {
	b := board(t, nonogram.FromPicture(grid(t, "##.", "...")))
	for _, at := range []domain.Point{{X: -1}, {Y: -1}, {X: 3}, {Y: 2}} {
		if _, _, err := b.Put(nonogram.Painted, at); key(err) != "nonogram.outside" {
			t.Errorf("%v: got %v", at, err)
		}
	}
	if got := b.Grid().Strings(); !slices.Equal(got, []string{"...", "..."}) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkPut(b *testing.B) {
	for _, side := range []int{10, 30, nonogram.MaxSide} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			board := board(b, nonogram.FromPicture(randomGrid(rand.New(rand.NewPCG(1, 1)), side, side)))
			for i := 0; b.Loop(); i++ {
				if _, _, err := board.Put(nonogram.Painted, domain.Point{X: i % side, Y: i / side % side}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
