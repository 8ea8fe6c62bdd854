package robots_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

var arrows = map[rune]domain.Point{'^': {Y: -1}, 'v': {Y: 1}, '<': {X: -1}, '>': {X: 1}, '.': {}}

// steered plays a word of arrows for each tick, on rows that slashes part.
func steered(t testing.TB, rows string, ticks ...string) *robots.Run {
	t.Helper()
	board, err := robots.ParseBoard(strings.Split(rows, "/")...)
	if err != nil {
		t.Fatal(err)
	}
	s, err := robots.Simulate(board)
	for _, tick := range ticks {
		var steps []domain.Point
		for _, arrow := range tick {
			steps = append(steps, arrows[arrow])
		}
		if err == nil {
			err = s.Steer(steps)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s.Run("", 0, 0)
}

func TestSteeringSettlesEveryConflict(t *testing.T) {
	for name, c := range map[string]struct{ board, ticks, reasons string }{
		"a wall and the edge":              {"R#R/..*", ">>", "bb"},
		"following":                        {"RRR.*", ">>>", "sss"},
		"a line behind one that waits":     {"RRR.*", ">>.", "bbs"},
		"a swap, and one behind it":        {"RRR.*", ">><", "bbb"},
		"the lowest number goes":           {".R./R.R/..*", "v><", "sbb"},
		"behind the loser":                 {"R.RR*", "><<", "sbb"},
		"a ring turns":                     {"RR./RR*", ">v^<", "ssss"},
		"dirt holds a robot and its queue": {"RR**", ">> >>", "bc"},
	} {
		run := steered(t, c.board, strings.Fields(c.ticks)...)
		var reasons []byte
		for robot := range run.Robots() {
			reasons = append(reasons, byte(run.Robot(robot, run.Ticks()-1).Reason))
		}
		if string(reasons) != c.reasons {
			t.Errorf("%s: the reasons are %s, want %s", name, reasons, c.reasons)
		}
	}
}

// anySteeredRun is a crowd that steps at random.
func anySteeredRun(t *rapid.T) *robots.Run {
	recipe := robots.Recipe{Width: new(5), Height: new(4), Dirt: new(9), Robots: new(4)}
	board, err := recipe.Draw(rapid.Uint64().Draw(t, "seed"))
	if err != nil {
		t.Fatal(err)
	}
	s, _ := robots.SimulateWithSense(board, 1)
	step := rapid.SampledFrom([]domain.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {}})
	for _, steps := range rapid.SliceOfN(rapid.SliceOfN(step, 4, 4), 5, 40).Draw(t, "steps") {
		if s.DirtLeft() > 0 {
			if err := s.Steer(steps); err != nil {
				t.Fatal(err)
			}
		}
	}
	return s.Run("", 0, 0).AsPlan("mine", 7, 0)
}

func TestAnySteeredRunComesBackFromItsPlan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written := robots.WritePlan(anySteeredRun(t))
		read, err := robots.ReadPlan(written)
		if err != nil {
			t.Fatal(err)
		}
		if again := robots.WritePlan(read); !slices.Equal(again, written) {
			t.Fatalf("%s came back as %s", written, again)
		}
	})
}
