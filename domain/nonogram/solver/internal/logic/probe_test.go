package logic

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// probeSlowly is probing as it is defined, with no shortcut. It returns false on a contradiction.
func probeSlowly(b *Board) bool {
	for at := 0; at < b.Width*b.Height; at++ {
		x, y, before := at%b.Width, at/b.Width, len(b.trail)
		options, fitting, found := b.Known(y).Options(x), 0, map[exclusion]int{}
		for ink := range options.All() {
			if b.putAll(x, y, options&^line.Only(ink)); b.Propagate() {
				fitting++
				for _, e := range b.trail[before:] {
					found[e]++
				}
			}
			b.undo(before)
		}
		for e, count := range found {
			if count == fitting {
				b.put(e)
				at = -1
			}
		}
		if fitting == 0 || !b.Propagate() {
			return false
		}
	}
	return true
}

func TestProbingInColourEqualsItsDefinition(t *testing.T) {
	r, gained := rand.New(rand.NewPCG(1, 1)), 0
	for range 150 {
		picture, colours := nonogram.NewGrid(6+r.IntN(8), 6+r.IntN(8)), 2+r.IntN(2)
		for _, row := range picture {
			for x := range row {
				if r.IntN(5) < 2 {
					row[x] = nonogram.Letter(r.IntN(colours))
				}
			}
		}
		p := nonogram.FromPicture(picture)
		if r.IntN(3) == 0 {
			p.Rows[1], p.Rows[2], p.RowColours[1], p.RowColours[2] = p.Rows[2], p.Rows[1], p.RowColours[2], p.RowColours[1]
		}
		slow, fast := NewBoard(p), NewBoard(p)
		fits := slow.Propagate()
		byLine := len(slow.trail)
		fits = fits && probeSlowly(slow)
		if err := fast.Probe(t.Context()); (err == nil) != fits || fits && !slices.Equal(fast.known, slow.known) {
			t.Fatalf("%+v: got %q and %v, want %q", p, fast.Grid().Strings(), err, slow.Grid().Strings())
		}
		if len(slow.trail) > byLine {
			gained++
		}
	}
	if gained < 30 {
		t.Errorf("probing found something in only %d puzzles", gained)
	}
}
