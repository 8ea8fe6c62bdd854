package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/room"
)

func TestStrokesInColour(t *testing.T) {
	for move, want := range map[string]string{
		"paint 0 0":                  "grXg.",
		"paint 0 1 with r":           "..Xg.",
		"paint 0 1 with G":           ".gXg.",
		"paint 0 0 0 4 with r":       "rrXgr",
		"paint 0 3 0 0 with r":       "rrXr.",
		"paint 0 1 with r was .":     ".rXg.",
		"paint 0 1 was r with r":     "..Xg.",
		"erase 0 0 0 4":              ".....",
		"cross 0 3 0 4 was g":        ".rXXX",
		"paint 0 0 with b":           "nonogram.unknown_colour",
		"paint 0 0 with #":           "nonogram.unknown_colour",
		"paint 0 0 with x":           "nonogram.bad_letter",
		"paint 0 0 with red":         "nonogram.bad_letter",
		"paint 0 0 with r with g":    "puzzle.usage_2",
		"paint 0 0 was . with r was": "puzzle.usage_2",
	} {
		g := newTable(t, "rrg.g", ".rXg.")
		_, err := g.try(move)
		got := g.Board.Grid().Strings()[0]
		if reason, refused := domain.Reason(err); refused {
			got = reason.Key
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", move, got, want)
		}
	}
}

func TestAnEventCannotHoldAPaintThatThePuzzleLacks(t *testing.T) {
	for picture, event := range map[string]string{"#.": "set 0 0 r", "rg": "set 0 0 #", "gr": "set 0 0 b"} {
		if _, err := newTable(t, picture, "..").Apply(room.Event{Text: event}); err == nil {
			t.Errorf("%s took %q", picture, event)
		}
	}
}

func TestTheRightShapeInTheWrongColoursDoesNotWin(t *testing.T) {
	g := newTable(t, "rg", "..")
	g.play("paint 0 0 with g", "paint 0 1 with r")
	if state, _ := g.Line(nonogram.Row(0)); g.Solved() || state != LineBroken {
		t.Errorf("the row is %s", state)
	}
	if g.play("paint 0 0 0 1 with r", "paint 0 1 with g"); !g.Solved() || len(g.wins) != 1 {
		t.Errorf("%v has the wins %v", g.Board.Grid().Strings(), g.wins)
	}
}

func TestHelpInColourIsTrueAndLeadsToTheWin(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for seed := range uint64(40) {
		picture, err := maker.Generate(t.Context(), maker.Recipe{Width: 6, Height: 5, Level: solver.Easy, Colours: 3, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		g := tableFor(t, nonogram.FromPicture(picture))
		for turn := 0; !g.Solved(); turn++ {
			move := []string{"hint", "apply"}[turn%2]
			if turn < 40 && r.IntN(3) > 0 {
				move = strings.Replace(randomMove(r, 6, 5), "solution", "check", 1)
			}
			if strings.HasPrefix(move, "paint") {
				move += " with " + nonogram.Letter(r.IntN(3)).String()
			}
			_, _ = g.try(move) // a refusal changes nothing
			if flaw := untrueInColour(g.Game, picture); flaw != "" || turn > 200 {
				t.Fatalf("%s: %+v on %v, after %v", flaw, g.Help.Hint, g.Board.Grid().Strings(), g.log)
			}
		}
		if got := g.restored(); !got.Solved() || fmt.Sprint(got.Board.Grid()) != fmt.Sprint(g.Board.Grid()) {
			t.Fatalf("a snapshot gives %v", got.Board.Grid().Strings())
		}
	}
}

// untrueInColour holds the help that shows to a puzzle's only solution.
func untrueInColour(g *Game, solution nonogram.Grid) string {
	for _, at := range g.Help.Mistakes {
		if held := g.Board.Grid().At(at); held == nonogram.Blank || held.Uncrossed() == solution.At(at) {
			return "a cell is said to be wrong, and is not"
		}
	}
	if hint := g.Help.Hint; hint != nil {
		if slices.ContainsFunc(g.following(hint), func(c change) bool { return c.Now.Uncrossed() != solution.At(c.At) }) {
			return "the hint goes against the solution"
		}
	}
	return ""
}

func TestAPaintingShowsOnlyWhileItsPictureIsSolved(t *testing.T) {
	picture := maker.Gallery()[0]
	g := tableFor(t, picture.Puzzle())
	g.Subject = &picture.Title
	for !g.Solved() {
		if g.Painting() != nil {
			t.Fatalf("it shows on %v", g.Board.Grid().Strings())
		}
		g.play("hint", "apply")
	}
	if got := g.Painting(); got == nil || !slices.Equal(got.Rows, picture.Painting.Rows) {
		t.Errorf("the win shows %v", got)
	}
	if g.play("reset"); g.Painting() != nil {
		t.Error("it outlasts a reset")
	}
}
