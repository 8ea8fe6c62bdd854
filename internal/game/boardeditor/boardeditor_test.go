package boardeditor

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/room"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func blank(width, height int) *Game {
	return must(Open(string(must(json.Marshal(Setup{must(robots.NewBoard(width, height))})))))
}

// play reports whether the move changed anything.
func play(g *Game, move string) (bool, error) {
	outcome, err := g.Resolve(move, 1)
	if outcome.Event != "" {
		must(g.Apply(room.Event{Text: outcome.Event}))
	}
	return outcome.Event != "", err
}

func TestMoves(t *testing.T) {
	g := blank(3, 2)
	for _, step := range [][2]string{
		{"wall 1 0 1 1 1 0", ".#./.#."},
		{" Robot  0 0", "R#./.#."},
		{"dirt 2 1 1 1", "R#./.**"},
		{"erase 1 0", "R../.**"},
		{"resize 2 3", "R./.*/.."},
		{"clear", "../../.."},
		{"undo", "R./.*/.."},
		{"undo", "R../.**"},
		{"redo", "R./.*/.."},
	} {
		if _, err := play(g, step[0]); err != nil || writeRows(g.Board()) != step[1] {
			t.Fatalf("%q gives %s, %v; want %s", step[0], writeRows(g.Board()), err, step[1])
		}
	}
	must(play(g, "scatter 3 2"))
	if board := g.Board(); board.Count(robots.Dirt) != 3 || board.Count(robots.Robot) != 2 {
		t.Errorf("scatter gives\n%s", board)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	crowd := "robot"
	for i := range robots.MaxRobots + 1 {
		crowd += fmt.Sprint(" ", i%20, i/20)
	}
	g := blank(20, 20)
	for move, want := range map[string]string{
		"": "floorplan.unknown_move", "clear all": "floorplan.unknown_move", "undo": "move.nothing_to_undo", "redo": "move.nothing_to_redo",
		"wall": "floorplan.needs_places", "wall 1 1 2": "floorplan.needs_places", "wall 0 0 20 0": "floorplan.off_board", "dirt a 1": "floorplan.off_board",
		"resize 5": "floorplan.needs_numbers_resize", "resize 65 5": "robots.size", "resize 0 5": "robots.size",
		"scatter x 1": "floorplan.needs_numbers_scatter", "scatter 400 1": "robots.dirt_range", crowd: "floorplan.too_many_robots",
	} {
		changed, err := play(g, move)
		if reason, _ := domain.Reason(err); reason.Key != want || changed {
			t.Errorf("%.30q: %v, changed %v; want %s", move, err, changed, want)
		}
	}
	for _, event := range []string{"", "undo", "put x 0 0", "put # 20 0", "board ../.", "board "} {
		if _, err := g.Apply(room.Event{Text: event}); err == nil {
			t.Errorf("the event %q was applied", event)
		}
	}
}

func TestUndoAndRedoPassThroughEveryBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	g := blank(5, 5)
	boards, at := []robots.Board{g.Board()}, 0
	for range 3000 {
		number := func() int { return random.IntN(5) }
		stroke := fmt.Sprint(Tools[random.IntN(len(Tools))].Name, " ", number(), number(), number(), number())
		move := []string{stroke, stroke, stroke, "undo", "undo", "redo", "clear", "scatter 2 1", fmt.Sprint("resize ", 3+number(), 3+number())}[random.IntN(9)]
		switch changed, _ := play(g, move); {
		case !changed:
		case move == "undo":
			at--
		case move == "redo":
			at++
		default:
			boards, at = append(boards[:at+1], g.Board()), at+1
		}
		if g.Board() != boards[at] {
			t.Fatalf("%q gives\n%swant\n%s", move, g.Board(), boards[at])
		}
	}
}

func TestEverySampleCanBeRun(t *testing.T) {
	for _, sample := range Samples() {
		if err := must(SampleNamed(sample.Name)).Validate(); err != nil {
			t.Errorf("%s: %v", sample.Name, err)
		}
	}
	if _, err := SampleNamed("../x"); err == nil || !strings.Contains(err.Error(), "maze") {
		t.Errorf("an unknown sample: %v", err)
	}
}

func FuzzMove(f *testing.F) {
	for _, move := range []string{"wall 1 1 2 2", "resize 64 1", "scatter 3 2", "clear"} {
		f.Add(move)
	}
	f.Fuzz(func(t *testing.T, move string) {
		g := blank(4, 4)
		before := g.Board()
		if changed, _ := play(g, move); changed {
			must(play(g, "undo"))
		}
		if g.Board() != before {
			t.Errorf("%q cannot be taken back", move)
		}
	})
}

func BenchmarkReplayOf100000Events(b *testing.B) {
	for b.Loop() {
		g := blank(robots.MaxSide, robots.MaxSide)
		for i := range 100_000 {
			must(g.Apply(room.Event{Text: []string{"put # 10 20 11 20 12 20", "put . 10 20"}[i%2]}))
		}
	}
}
