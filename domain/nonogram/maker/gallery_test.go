package maker_test

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/locale"
)

// followHints plays a picture's puzzle by hints alone, and calls visit before each.
func followHints(t testing.TB, picture nonogram.Grid, visit func(nonogram.Grid, solver.Hint)) {
	t.Helper()
	p := nonogram.FromPicture(picture)
	board, err := nonogram.NewBoard(p)
	for steps := 0; err == nil && !board.Solved(); steps++ {
		var hint solver.Hint
		if hint, err = solver.NextHint(t.Context(), p, board.Grid()); err != nil {
			break
		}
		if hint.Kind != solver.HintLine && hint.Kind != solver.HintProbe || steps > p.Width()*p.Height() {
			t.Fatalf("%q: hint %d is %+v", picture.Strings(), steps, hint)
		}
		visit(board.Grid(), hint)
		for _, at := range hint.Paint {
			board.Set(nonogram.Painted, at)
		}
		for _, at := range hint.Cross {
			board.Set(nonogram.Crossed, at)
		}
	}
	if err != nil {
		t.Fatalf("%q: %v", picture.Strings(), err)
	}
}

// checkTold fails unless a hint has its words in both languages.
func checkTold(t *testing.T) func(nonogram.Grid, solver.Hint) {
	return func(_ nonogram.Grid, hint solver.Hint) {
		for _, lang := range []locale.Language{locale.English, locale.Spanish} {
			if text := lang.Tell(hint.Nudge()) + lang.Tell(hint.Why); untold.MatchString(text) {
				t.Fatalf("in %s: %s", lang, text)
			}
		}
	}
}

var untold = regexp.MustCompile(`hint\.|gallery\.|<no value>`)

func TestGalleryPicturesNeedNoGuessing(t *testing.T) {
	gallery := maker.Gallery()
	if len(gallery) < 30 {
		t.Errorf("the gallery has %d pictures", len(gallery))
	}
	for _, picture := range gallery {
		width, height := picture.Grid.Width(), picture.Grid.Height()
		result := solver.Solve(t.Context(), picture.Puzzle())
		if result.Verdict != solver.Unique || result.Logic != solver.ByLine || min(width, height) < 5 || max(width, height) > 25 {
			t.Errorf("%s is %d×%d, and %s by %s", picture.Title, width, height, result.Verdict, result.Logic)
		}
		if untold.MatchString(locale.English.Tell(picture.Title)) {
			t.Errorf("%s has no title", picture.Title)
		}
		followHints(t, picture.Grid, checkTold(t))
	}
}

func TestGalleryIDsAreDistinctNumbers(t *testing.T) {
	seen := map[int]bool{}
	for _, picture := range maker.Gallery() {
		number, err := strconv.Atoi(picture.ID)
		if err != nil || seen[number] {
			t.Errorf("the ID %q of %s is taken, or is no number", picture.ID, picture.Title)
		}
		seen[number] = true
	}
}
