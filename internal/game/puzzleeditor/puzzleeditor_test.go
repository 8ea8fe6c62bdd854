package puzzleeditor

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

func open(t testing.TB, rows ...string) *Game {
	t.Helper()
	setup, err := json.Marshal(map[string][]string{"picture": rows})
	if err != nil {
		t.Fatal(err)
	}
	g, err := Open(string(setup))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// play makes a move that must be accepted, and returns its event and the parts that it touched.
func play(t testing.TB, g *Game, move string) (string, []room.Part) {
	t.Helper()
	outcome, err := g.Resolve(move, "")
	if err != nil {
		t.Fatalf("%s: %v", move, err)
	}
	if outcome.Event == "" {
		return "", nil
	}
	parts, err := g.Apply(room.Event{Text: outcome.Event})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Event, parts
}

func text(g *Game) string {
	return strings.TrimSpace(strings.Join(g.Picture.Strings(), "/") + " " + game.WriteColouring(g.Colouring))
}

func TestMoves(t *testing.T) {
	for move, want := range map[string][2]string{
		"paint 0 1":                 {"flip 0 1", "##./..#"},
		" PAINT  0 0 ":              {"flip 0 0", ".../..#"},
		"paint 0 1 0 0 0 1 1 1 1 2": {"flip 0 1 1 1", "##./.##"},
		"paint 0 0 0 1 1 2":         {"flip 0 0 1 2", ".../..."},
		"erase 0 1 0 0":             {"flip 0 0", ".../..#"},
		"erase 0 1":                 {"", "#../..#"},
		"resize 3 2":                {"", "#../..#"},
		"resize 2 3":                {"picture 2 3 gA==", "#./../.."},
		"shift right":               {"picture 3 2 UA==", ".#./#.."},
		"shift up":                  {"picture 3 2 MA==", "..#/#.."},
		"invert":                    {"picture 3 2 eA==", ".##/##."},
		"clear":                     {"picture 3 2 AA==", ".../..."},
	} {
		g := open(t, "#..", "..#")
		if event, _ := play(t, g, move); [2]string{event, text(g)} != want {
			t.Errorf("%s: got %q and %s, want %q", move, event, text(g), want)
		}
	}
}

func TestMovesInColour(t *testing.T) {
	g := open(t, "#..", "..#")
	for _, step := range [][3]string{
		{"colour add #d02020", "picture 3 2 hAA= a222226-bd02020", "a../..a a222226-bd02020"},
		{"paint 0 1 0 0 with B", "flip 0 1 b 0 0 b", "bb./..a a222226-bd02020"},
		{"paint 0 1 was . with b", "", "bb./..a a222226-bd02020"},
		{"paint 0 0 with b", "flip 0 0 .", ".b./..a a222226-bd02020"},
		{"paint 1 0", "flip 1 0 a", ".b./a.a a222226-bd02020"},
		{"colour a 00f", "picture 3 2 FEA= a0000ff-bd02020", ".b./a.a a0000ff-bd02020"},
		{"background #ffffff", "", ".b./a.a a0000ff-bd02020"},
		{"background #000", "picture 3 2 FEA= a0000ff-bd02020-_000000", ".b./a.a a0000ff-bd02020-_000000"},
		{"colour a remove", "picture 3 2 QA==", ".#./..."},
		{"undo", "undo", ".b./a.a a0000ff-bd02020-_000000"},
	} {
		if event, _ := play(t, g, step[0]); [3]string{step[0], event, text(g)} != step {
			t.Fatalf("got %q and %s, want %q", event, text(g), step)
		}
	}
	if play(t, g, "erase 0 1"); g.Puzzle().Coloured() || g.Solution().Strings()[1] != "#.#" {
		t.Errorf("a picture of one colour makes %+v", g.Puzzle())
	}
	for range nonogram.MaxColours - 2 {
		play(t, g, "colour add")
	}
	play(t, g, "paint 0 0 with z")
	play(t, g, "shift right")
	if _, err := g.Resolve("colour add", ""); err == nil || !strings.HasPrefix(text(g), ".z./aa. ") {
		t.Errorf("with a full palette: %v, and %s", err, text(g))
	}
}

func TestRefusals(t *testing.T) {
	for move, want := range map[string]string{
		"":                   "draft.unknown_move",
		"cross 0 0":          "draft.unknown_move",
		"clear all":          "draft.unknown_move",
		"paint":              "draft.usage_stroke",
		"paint 0 0 1":        "draft.usage_stroke",
		"erase a b":          "draft.usage_stroke",
		"paint 0 0 2 0":      "nonogram.outside",
		"paint 0 -1":         "nonogram.outside",
		"resize 5":           "draft.usage_resize",
		"resize 251 1":       "nonogram.size",
		"paint 0 0 with r":   "nonogram.no_colours",
		"colour a #fff":      "draft.usage_colour",
		"colour add red":     "nonogram.bad_rgb",
		"colour add #222226": "draft.same_colour",
		"background #fff":    "draft.usage_background",
		"shift north":        "draft.usage_shift",
		"undo":               "move.nothing_to_undo",
		"redo":               "move.nothing_to_redo",
	} {
		_, err := open(t, "#..", "..#").Resolve(move, "")
		if reason, _ := domain.Reason(err); reason.Key != want {
			t.Errorf("%q: got %v, want %s", move, err, want)
		}
	}
}

func TestForeignEventsAreErrors(t *testing.T) {
	for _, event := range []string{"", "flip", "flip 9 9", "flip 0 0 a", "picture 3 2 AA== a000-b111", "picture 3 2 AA== x000", "picture 3 2 !", "picture 9 9 AA==", "picture 0 0 A", "undo", "redo", "credits [", "published"} {
		g := open(t, "#..", "..#")
		if _, err := g.Apply(room.Event{Text: event}); err == nil || text(g) != "#../..#" || g.CanUndo() {
			t.Errorf("%q: got %v and %s", event, err, text(g))
		}
	}
}

func randomMove(r *rand.Rand, g *Game) string {
	switch r.IntN(30) {
	case 0:
		return fmt.Sprint("resize ", 1+r.IntN(16), 1+r.IntN(16))
	case 1:
		if g.Coloured() {
			return []string{"background #123", "clear", "shift left", "shift down"}[r.IntN(4)]
		}
		return []string{"invert", "clear", "shift left", "shift down"}[r.IntN(4)]
	case 2, 3, 4, 5:
		if g.CanUndo() {
			return "undo"
		}
	case 9:
		if paints := g.Paints(); g.Coloured() && r.IntN(2) == 0 {
			return "colour " + paints[r.IntN(len(paints))].String() + " remove"
		}
		return "colour add"
	case 6, 7, 8:
		if g.CanRedo() {
			return "redo"
		}
	}
	move := []string{"paint", "paint", "erase"}[r.IntN(3)]
	for range 1 + r.IntN(8) {
		move += fmt.Sprint(" ", r.IntN(g.Picture.Height()), r.IntN(g.Picture.Width()))
	}
	return move + " with " + g.Paints()[r.IntN(len(g.Paints()))].String()
}

// The model of undo is a list of every picture. That of a page is the picture that it last drew.
func TestRandomDrawing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		g := open(t, nonogram.NewGrid(12, 12).Strings()...)
		pictures, at := []string{text(g)}, 0
		for range 200 {
			before, move := g.Picture.Clone(), randomMove(r, g)
			rows, columns := g.ClueSpace()
			event, parts := play(t, g, move)
			switch event {
			case "":
			case "undo":
				at--
			case "redo":
				at++
			default:
				pictures, at = append(pictures[:at+1], text(g)), at+1
			}
			if text(g) != pictures[at] {
				t.Fatalf("after %s: got %s, want %s", move, text(g), pictures[at])
			}
			if slices.Contains(parts, room.Whole) {
				rows, columns = g.ClueSpace()
			} else {
				checkTouched(t, before, g.Picture, parts)
			}
			checkCluesFit(t, g, rows, columns)
		}
	}
}

func checkTouched(t *testing.T, before, after nonogram.Grid, parts []room.Part) {
	t.Helper()
	for y, row := range after {
		for x, cell := range row {
			for _, part := range []room.Part{{Name: game.CellPart, X: x, Y: y}, {Name: game.RowPart, Y: y}, {Name: game.ColumnPart, X: x}} {
				if cell != before[y][x] && !slices.Contains(parts, part) {
					t.Fatalf("%v changed, and is not in %v", part, parts)
				}
			}
		}
	}
}

func checkCluesFit(t *testing.T, g *Game, rows, columns int) {
	t.Helper()
	p := g.Puzzle()
	for line := range p.Lines() {
		if runs := len(p.Clue(line)); line.Column && runs > columns || !line.Column && runs > rows {
			t.Fatalf("%s: %v does not fit in room for %d and %d numbers", text(g), line, rows, columns)
		}
	}
}

func TestAReviewIsKeptOnlyForItsOwnPicture(t *testing.T) {
	g := open(t, "#.", ".#")
	first := Review{Revision: g.Revision, Final: true}
	play(t, g, "paint 0 1")
	if g.SetReview(first); g.Review != nil {
		t.Error("a late review was kept")
	}
	g.SetReview(Review{Revision: g.Revision, Final: true})
	if g.SetReview(Review{Revision: g.Revision}); !g.Settled() {
		t.Error("a final review was replaced")
	}
	if play(t, g, "undo"); g.Reviewed() {
		t.Error("the review outlived its picture")
	}
	if play(t, g, "resize 1 1"); g.Review != nil {
		t.Error("marks for another size are still there")
	}
}

func TestADraftThatChangedMeanwhileIsNotPublished(t *testing.T) {
	g := open(t, "#.")
	draft := g.Draft()
	play(t, g, "invert")
	if _, err := g.Publish("link", draft, draft.Credits); err == nil {
		t.Error("it was published")
	}
}

func BenchmarkReplay100000Strokes(b *testing.B) {
	blank := nonogram.NewGrid(30, 30).Strings()
	r, log := rand.New(rand.NewPCG(1, 1)), make([]room.Event, 100_000)
	for i := range log {
		log[i].Text = fmt.Sprint("flip ", r.IntN(30), r.IntN(30))
	}
	for b.Loop() {
		g := open(b, blank...)
		for _, event := range log {
			if _, err := g.Apply(event); err != nil {
				b.Fatal(err)
			}
		}
	}
}
