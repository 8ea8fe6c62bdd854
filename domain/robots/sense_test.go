package robots

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
)

func TestViewShowsTheFloorWithinTheSenses(t *testing.T) {
	board := parse("R#*.*", ".*...", "*...R")
	for radius, want := range map[int][]string{
		0:           {".????", "?????", "????."},
		1:           {".#???", ".*?..", "???.."},
		2:           {".#*.*", ".*...", "*...."},
		math.MaxInt: {".#*.*", ".*...", "*...."},
	} {
		if got := must(SimulateWithSense(board, radius)).View(); !slices.Equal(got, want) {
			t.Errorf("radius %d: got %q, want %q", radius, got, want)
		}
	}
	if got := must(Simulate(parse("R#", ".*"))).View(); !slices.Equal(got, []string{".#", ".*"}) {
		t.Errorf("with no limit it shows %q", got)
	}
	if _, err := SimulateWithSense(board, -1); refusal(err) != `robots.sense_range Got="-1"` {
		t.Errorf("a negative radius gives %v", err)
	}
}

// A robot walks at random. What was discovered, and what the stored run says was sensed, is what the views showed.
func TestARunRemembersWhatTheViewsShowed(t *testing.T) {
	board := parse("..#......", ".*#..#...", "....R....", ".#.....#.", "......*..", "*........")
	for radius := range 4 {
		s, random := must(SimulateWithSense(board, radius)), rand.New(rand.NewPCG(1, uint64(radius)))
		first := map[domain.Point]int{}
		for s.Ticks() < 40 {
			known := len(first)
			for y, row := range s.View() {
				for x, cell := range []Cell(row) {
					if _, seen := first[at(x, y)]; !seen && cell != Unknown {
						first[at(x, y)] = s.Ticks()
					}
					if cell != Unknown && (cell == Dirt) != s.Dirty(at(x, y)) {
						t.Fatalf("tick %d shows %c at %d, %d", s.Ticks(), cell, x, y)
					}
				}
			}
			stale := func(p domain.Point) bool { return first[p] != s.Ticks() }
			if got := s.Discovered(); len(got) != len(first)-known || slices.ContainsFunc(got, stale) {
				t.Fatalf("radius %d, tick %d: discovered %v", radius, s.Ticks(), got)
			}
			action := Action{s.Place(0).Add(sides[random.IntN(4)]), Wandering}
			if s.Dirty(s.Place(0)) {
				action = Action{s.Place(0), Cleaning}
			} else if board.At(action.To) == Wall {
				action = Action{s.Place(0), Bumped}
			}
			if err := s.Tick([]Action{action}); err != nil {
				t.Fatal(err)
			}
		}
		var run Run
		if err := json.Unmarshal(must(json.Marshal(s.Run("", 0, 0))), &run); err != nil || !reflect.DeepEqual(&run, s.Run("", 0, 0)) {
			t.Fatalf("radius %d is not stored: %v", radius, err)
		}
		for cell := range len(board.cells) {
			for tick := range 40 {
				p := board.point(cell)
				if since, seen := first[p]; run.Sensed(p, tick) != (seen && since <= tick) {
					t.Fatalf("radius %d: at tick %d, %v is sensed: %t", radius, tick, p, run.Sensed(p, tick))
				}
			}
		}
	}
}
