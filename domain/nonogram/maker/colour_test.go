package maker_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func TestGeneratedColourPuzzlesHaveTheirColoursAndTheirLevel(t *testing.T) {
	for seed, size := range [][3]int{{5, 5, 2}, {5, 5, 4}, {10, 10, 3}, {7, 13, 5}, {15, 15, 4}, {20, 20, 8}, {65, 4, 2}} {
		for _, level := range levels {
			recipe := maker.Recipe{Width: size[0], Height: size[1], Colours: size[2], Level: level, Seed: uint64(seed)}
			picture, err := maker.Generate(t.Context(), recipe)
			if err != nil {
				t.Fatalf("%+v: %v", recipe, err)
			}
			p := nonogram.FromPicture(picture)
			verdict := solver.Solve(t.Context(), p).Verdict
			if verdict != solver.Unique || rated(t, picture).Level != level || p.Paints().String() != "abcdefgh"[:recipe.Colours] {
				t.Errorf("%+v gave %q, which is %s", recipe, picture.Strings(), verdict)
			}
			if again, _ := maker.Generate(t.Context(), recipe); !slices.Equal(again.Strings(), picture.Strings()) {
				t.Errorf("%+v gave two pictures", recipe)
			}
			followHints(t, picture, checkTold(t))
		}
	}
}

func TestGenerateRefusesColoursThatItCannotGive(t *testing.T) {
	for recipe, want := range map[maker.Recipe]string{
		{Width: 9, Height: 9, Colours: 9, Level: solver.Easy}:  "maker.colours",
		{Width: 9, Height: 9, Colours: -1, Level: solver.Easy}: "maker.colours",
		{Width: 2, Height: 2, Colours: 5, Level: solver.Easy}:  "maker.none_in_colour",
		{Width: 2, Height: 4, Colours: 8, Level: solver.Hard}:  "maker.none_in_colour",
		{Width: 2, Height: 1, Colours: 2, Level: solver.Easy}:  "",
		{Width: 4, Height: 2, Colours: 8, Level: solver.Easy}:  "",
	} {
		if _, err := maker.Generate(t.Context(), recipe); refusalKey(err) != want {
			t.Errorf("%+v: got %v, want %q", recipe, err, want)
		}
	}
}

func TestReviewInColourMarksTheCellsThatOtherSolutionsChange(t *testing.T) {
	const side = 3
	solutions := map[string][]nonogram.Grid{}
	for code := range 19_683 { // 3 to the 9th
		picture := nonogram.NewGrid(side, side)
		for i := range side * side {
			picture[i/side][i%side] = [...]nonogram.Cell{nonogram.Blank, nonogram.Letter(0), nonogram.Letter(1)}[code%3]
			code /= 3
		}
		p := nonogram.FromPicture(picture)
		clues := fmt.Sprintf("%q %q %q %q", p.Rows, p.Cols, p.RowColours, p.ColColours)
		solutions[clues] = append(solutions[clues], picture)
	}
	for _, alike := range solutions {
		var want []domain.Point
		for i := range side * side {
			at := domain.Point{X: i % side, Y: i / side}
			if slices.ContainsFunc(alike, func(other nonogram.Grid) bool { return other.At(at) != alike[0].At(at) }) {
				want = append(want, at)
			}
		}
		if len(want) == 0 && alike[0][0][0].IsPaint() {
			continue // a third of the unique pictures is plenty
		}
		got, err := maker.Review(t.Context(), alike[0])
		if err != nil || !slices.Equal(got.Ambiguous, want) || (got.Verdict == solver.Unique) != (len(want) == 0) {
			t.Fatalf("%q: got %+v, %v; want %v", alike[0].Strings(), got, err, want)
		}
	}
}

func TestChangesMakeAColourPictureUnique(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	repaired, changed := 0, 0
	for range 40 {
		side := 6 + r.IntN(9)
		picture := nonogram.NewGrid(side, side)
		for colour := range 2 + r.IntN(2) {
			for y, row := range doodle(r, side, 2+r.IntN(5)) {
				for x, cell := range row {
					if cell.IsPaint() {
						picture[y][x] = nonogram.Letter(colour)
					}
				}
			}
		}
		mended, before := picture.Clone(), nonogram.FromPicture(picture)
		changes, err := maker.Changes(t.Context(), picture)
		for _, c := range changes {
			if mended[c.At.Y][c.At.X] = c.Cell; c.Cell == picture.At(c.At) || !before.Allows(c.Cell) {
				t.Fatalf("%q: %+v changes nothing, or to a new colour", picture.Strings(), c)
			}
		}
		wasUnique := solver.Solve(t.Context(), before).Verdict == solver.Unique
		if after := solver.Solve(t.Context(), nonogram.FromPicture(mended)).Verdict; err != nil || after != solver.Unique || wasUnique != (len(changes) == 0) {
			t.Fatalf("%q: %v leaves it %s: %v", picture.Strings(), changes, after, err)
		}
		if !wasUnique {
			repaired, changed = repaired+1, changed+len(changes)
		}
	}
	if repaired < 20 || changed > 4*repaired {
		t.Errorf("%d repairs changed %d cells", repaired, changed)
	}
}

func TestAPictureOfBothLettersAndPlainPaintIsRefused(t *testing.T) {
	if _, err := maker.Review(t.Context(), nonogram.Grid{{nonogram.Painted, nonogram.Letter(0)}}); refusalKey(err) != "nonogram.unknown_colour" {
		t.Errorf("got %v", err)
	}
}
