package maker_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// doodle returns pen strokes that wander over a square, as a hand would leave them.
func doodle(r *rand.Rand, side, strokes int) nonogram.Grid {
	picture := nonogram.NewGrid(side, side)
	for range strokes {
		at, heading := domain.Point{X: r.IntN(side), Y: r.IntN(side)}, domain.Point{X: 1}
		for step := 0; step < side && at.In(side, side); step++ {
			picture[at.Y][at.X] = nonogram.Painted
			if step%4 == 0 {
				heading = domain.Point{X: r.IntN(3) - 1, Y: r.IntN(3) - 1}
			}
			at = at.Add(heading)
		}
	}
	return picture
}

func inverted(picture nonogram.Grid, cells ...domain.Point) nonogram.Grid {
	picture = picture.Clone()
	for _, at := range cells {
		picture[at.Y][at.X] ^= nonogram.Painted
	}
	return picture
}

func TestReviewMarksTheCellsThatOtherSolutionsChange(t *testing.T) {
	const width, height = 4, 4
	pictureOf := func(bits int) nonogram.Grid {
		picture := nonogram.NewGrid(width, height)
		for i := range width * height {
			picture[i/width][i%width] = nonogram.Cell(bits >> i & 1)
		}
		return picture
	}
	cluesOf := func(bits int) string {
		p := nonogram.FromPicture(pictureOf(bits))
		return fmt.Sprintf("%q %q", p.Rows, p.Cols)
	}
	solutions := map[string][]int{}
	for bits := range 1 << (width * height) {
		clues := cluesOf(bits)
		solutions[clues] = append(solutions[clues], bits)
	}
	for bits := 0; bits < 1<<(width*height); bits += 29 {
		var want []domain.Point
		for i := range width * height {
			if slices.ContainsFunc(solutions[cluesOf(bits)], func(other int) bool { return (other^bits)>>i&1 == 1 }) {
				want = append(want, domain.Point{X: i % width, Y: i / width})
			}
		}
		got, err := maker.Review(t.Context(), pictureOf(bits))
		unique := len(want) == 0
		if err != nil || !slices.Equal(got.Ambiguous, want) || (got.Verdict == solver.Unique) != unique || (got.Level != "") != unique {
			t.Fatalf("%q: got %+v, %v; want %v", pictureOf(bits).Strings(), got, err, want)
		}
	}
}

func TestRepairMakesAPictureUniqueWithFewChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	repaired, changed := 0, 0
	for range 80 {
		picture := doodle(r, 5+r.IntN(10), 2+r.IntN(12))
		before := picture.Strings()
		changes, err := maker.Repair(t.Context(), picture)
		wasUnique := solver.Solve(t.Context(), nonogram.FromPicture(picture)).Verdict == solver.Unique
		after := solver.Solve(t.Context(), nonogram.FromPicture(inverted(picture, changes...))).Verdict
		if err != nil || after != solver.Unique || wasUnique != (len(changes) == 0) || !slices.Equal(picture.Strings(), before) {
			t.Fatalf("%q: %v leaves it %s: %v", before, changes, after, err)
		}
		for _, at := range changes {
			if len(changes) > 1 && solver.Solve(t.Context(), nonogram.FromPicture(inverted(picture, at))).Logic != solver.BySearch {
				t.Fatalf("%q: %v alone would do, of %v", before, at, changes)
			}
		}
		if !wasUnique {
			repaired, changed = repaired+1, changed+len(changes)
		}
	}
	if repaired < 20 || changed > 3*repaired {
		t.Errorf("%d repairs changed %d cells", repaired, changed)
	}
}

func TestReviewAndRepairStop(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	diagonal := nonogram.Grid{{nonogram.Painted, nonogram.Blank}, {nonogram.Blank, nonogram.Painted}}
	if report, err := maker.Review(ended, diagonal); err != nil || report.Verdict != solver.Unknown {
		t.Errorf("got %+v, %v", report, err)
	}
	if _, err := maker.Repair(ended, diagonal); !errors.Is(err, context.Canceled) || refusalKey(err) != "maker.repair_too_slow" {
		t.Errorf("got %v", err)
	}
	for want, picture := range map[string]nonogram.Grid{"nonogram.size": nil, "nonogram.ragged_grid": {{0, 0}, {0}}} {
		if _, err := maker.Repair(t.Context(), picture); refusalKey(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
