package maker_test

import (
	"crypto/sha256"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
		if !slices.Contains([]solver.HintKind{solver.HintLine, solver.HintNotes, solver.HintProbe}, hint.Kind) || steps > p.Width()*p.Height() {
			t.Fatalf("%q: hint %d is %+v", picture.Strings(), steps, hint)
		}
		visit(board.Grid(), hint)
		for i, at := range hint.Paint {
			board.Set(hint.PaintAt(i), at)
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

var untold = regexp.MustCompile(`hint\.|gallery\.|colour\.name|[{}]|<no value>`)

// The numbers of pictures, from ID 01 up, in the first release and in the latest.
const firstRelease, released = 36, 411

func TestGalleryPicturesAreUniqueAndAtTheirLevel(t *testing.T) {
	for _, picture := range maker.Gallery() {
		if result := solver.Solve(t.Context(), picture.Puzzle()); result.Verdict != solver.Unique || result.Logic == solver.BySearch {
			t.Errorf("picture %s is %s by %s", picture.ID, result.Verdict, result.Logic)
		}
		if rating, err := solver.Rate(t.Context(), picture.Puzzle()); err != nil || rating.Level != picture.Level {
			t.Errorf("picture %s is stored as %s, and rated %s (%v)", picture.ID, picture.Level, rating.Level, err)
		}
	}
}

func TestGalleryPicturesNeedNoGuessing(t *testing.T) {
	const mostProbes = 10 // more of them make a chore
	told := checkTold(t)
	for _, picture := range maker.Gallery() {
		if number, _ := strconv.Atoi(picture.ID); picture.Level != solver.Hard && number > firstRelease {
			continue // line logic solves it, and hints for the whole gallery take seconds
		}
		probes := 0
		followHints(t, picture.Grid, func(board nonogram.Grid, hint solver.Hint) {
			told(board, hint)
			if hint.Kind == solver.HintProbe {
				probes++
			}
		})
		if probes > mostProbes {
			t.Errorf("picture %s takes %d probes", picture.ID, probes)
		}
	}
}

func TestGalleryHasEverySizeAndLevel(t *testing.T) {
	gallery, count := blackAndWhitePictures(), map[string]int{}
	for _, picture := range maker.Gallery() {
		if width, height := picture.Grid.Width(), picture.Grid.Height(); min(width, height) < 5 || max(width, height) > 30 {
			t.Errorf("picture %s is %d×%d", picture.ID, width, height)
		}
	}
	for _, picture := range gallery {
		width, height := picture.Grid.Width(), picture.Grid.Height()
		size, _ := slices.BinarySearch([]int{8 * 8, 150, 17 * 17}, cellsOf(picture))
		count[[]string{"tiny", "near 10×10", "near 15×15", "large"}[size]]++
		count[string(picture.Level)]++
		if width != height {
			count["oblong"]++
		}
	}
	for kind, least := range map[string]int{
		"tiny": 25, "near 10×10": 100, "near 15×15": 120, "large": 95, "oblong": 100,
		"easy": len(gallery) / 3, "medium": len(gallery) * 3 / 10, "hard": 20,
	} {
		if count[kind] < least {
			t.Errorf("%d pictures are %s, want at least %d", count[kind], kind, least)
		}
	}
	if !slices.IsSortedFunc(maker.Gallery(), func(a, b maker.Picture) int { return cellsOf(a) - cellsOf(b) }) {
		t.Error("the gallery does not go from small to large")
	}
}

func cellsOf(p maker.Picture) int { return p.Grid.Width() * p.Grid.Height() }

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

// Records find a picture by its clues, and rooms name it by its ID and the key of its title.
func TestGalleryKeepsItsReleasedPictures(t *testing.T) {
	const want = "24fda1d6faac40d1"
	lines := make([]string, released)
	for _, picture := range maker.Gallery() {
		if number, _ := strconv.Atoi(picture.ID); number <= released {
			lines[number-1] = fmt.Sprintln(picture.ID, picture.Title.Key, picture.Grid.Strings())
		}
	}
	if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(lines, "")))); got != want {
		t.Errorf("one of the first %d pictures has changed: their hash is %s, want %s", released, got, want)
	}
}

func TestGalleryTitlesAreDistinctInBothLanguages(t *testing.T) {
	for _, lang := range []locale.Language{locale.English, locale.Spanish} {
		seen := map[string]bool{}
		check := func(id, title string) {
			if title == "" || untold.MatchString(title) || seen[title] {
				t.Errorf("in %s, the title %q of %s is missing or taken", lang, title, id)
			}
			seen[title] = true
		}
		for _, pack := range maker.Packs() {
			check(pack.ID, lang.Tell(pack.Title))
			for _, picture := range pack.Pictures {
				check(picture.ID, lang.Tell(picture.Title))
			}
		}
	}
}

func TestGalleryPacksAreFullAndTheFirstIsEasy(t *testing.T) {
	for i, pack := range maker.Packs() {
		if len(pack.Pictures) < 12 {
			t.Errorf("the pack %s has only %d pictures", pack.ID, len(pack.Pictures))
		}
		for _, picture := range pack.Pictures {
			if picture.Pack != pack.ID || i == 0 && picture.Level != solver.Easy {
				t.Errorf("the pack %s holds picture %s, which is %s and of the pack %s", pack.ID, picture.ID, picture.Level, picture.Pack)
			}
		}
	}
}

func TestGalleryHoldsNoCopies(t *testing.T) {
	gallery := blackAndWhitePictures()
	shapes := make([]shape, len(gallery))
	for i, picture := range gallery {
		shapes[i] = shapeOf(picture.Grid)
		for j := range i {
			if shapes[i].copies(shapes[j]) {
				t.Errorf("picture %s is a copy of %s", picture.ID, gallery[j].ID)
			}
		}
	}
}

func TestGalleryCopiesWouldBeFound(t *testing.T) {
	for _, picture := range blackAndWhitePictures() {
		width, height := picture.Grid.Width(), picture.Grid.Height()
		mirroredDoubledAndShifted := nonogram.NewGrid(2*width+3, 2*height+1)
		for y := range 2 * height {
			for x := range 2 * width {
				mirroredDoubledAndShifted[y+1][x+3] = picture.Grid[y/2][width-1-x/2]
			}
		}
		if !shapeOf(mirroredDoubledAndShifted).copies(shapeOf(picture.Grid)) {
			t.Errorf("a copy of picture %s passes for another picture", picture.ID)
		}
	}
}

const shapeSide = 32

// shape is a picture without its margins, stretched to a square. A row has a bit for each painted cell.
type shape [shapeSide]uint32

func shapeOf(picture nonogram.Grid) (s shape) {
	left, top, right, bottom := picture.Width(), picture.Height(), 0, 0
	for y, row := range picture {
		for x, cell := range row {
			if cell == nonogram.Painted {
				left, top, right, bottom = min(left, x), min(top, y), max(right, x+1), max(bottom, y+1)
			}
		}
	}
	middle := func(i, from, to int) int { return from + (2*i+1)*(to-from)/(2*shapeSide) }
	for y := range shapeSide {
		for x := range shapeSide {
			if picture[middle(y, top, bottom)][middle(x, left, right)] == nonogram.Painted {
				s[y] |= 1 << x
			}
		}
	}
	return s
}

// copies reports whether the shapes agree on 95% of their cells, as they are or with one mirrored either way.
func (s shape) copies(other shape) bool {
	var plain, mirrored, upsideDown int
	for y, row := range s {
		plain += bits.OnesCount32(row ^ other[y])
		mirrored += bits.OnesCount32(row ^ bits.Reverse32(other[y]))
		upsideDown += bits.OnesCount32(row ^ other[shapeSide-1-y])
	}
	return min(plain, mirrored, upsideDown) <= shapeSide*shapeSide/20
}
