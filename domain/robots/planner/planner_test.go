package planner

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

func planGreedily(t *testing.T, rows ...string) *robots.Run {
	t.Helper()
	return must(Plan(t.Context(), Greedy{}, parse(rows...), 1))
}

func points(coordinates ...int) (places []domain.Point) {
	for pair := range slices.Chunk(coordinates, 2) {
		places = append(places, domain.Point{X: pair[0], Y: pair[1]})
	}
	return places
}

func reasons(run *robots.Run, robot int) string {
	var letters []byte
	for tick := range run.Ticks() {
		letters = append(letters, byte(run.Robot(robot, tick).Reason))
	}
	return string(letters)
}

func TestGreedyDealsTheNearestDirtInTurns(t *testing.T) {
	run := planGreedily(t,
		".*...*",
		"*R..R.",
		"..*..*")
	for robot, want := range [][]domain.Point{points(1, 0, 0, 1, 2, 2), points(5, 0, 5, 2)} {
		if got := run.Assigned(robot); !slices.Equal(got, want) {
			t.Errorf("robot %d is dealt %v, want %v", robot, got, want)
		}
	}
}

func TestGreedyTakesTheLongerAxisFirstAndXOnATie(t *testing.T) {
	got := planGreedily(t, "R..", "...", "...", "..*").Path(0)
	if want := points(0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 2, 3); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGreedyMeasuresDistanceRoundWalls(t *testing.T) {
	got := planGreedily(t, "*#R..*", ".#.###", "...###").Assigned(0)
	if want := points(5, 0, 0, 0); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGreedyGivesItsReasons(t *testing.T) {
	for name, test := range map[string]struct {
		rows []string
		want []string
	}{
		"takes over what it is nearer to": {[]string{"R....*R"}, []string{"ii", "tc"}},
		"stays still with nothing to do":  {[]string{"R*...R"}, []string{"hc", "ii"}},
		"takes over once it is relieved":  {[]string{"R.....*.R..*R"}, []string{"iii", "thc", "tci"}},
		"is walled off":                   {[]string{"R#R*.*"}, []string{"iiiii", "hchhc"}},
	} {
		run := planGreedily(t, test.rows...)
		for robot, want := range test.want {
			if got := reasons(run, robot); got != want {
				t.Errorf("%s: robot %d has reasons %q, want %q", name, robot, got, want)
			}
		}
	}
}

func TestGreedyFinishes(t *testing.T) {
	for seed := range uint64(1000) {
		clean(t, Greedy{}, plainBoard(seed))
		clean(t, Greedy{}, walledBoard(seed, 14, 60))
	}
}

func checkOptimized(tb testing.TB, board robots.Board) {
	tb.Helper()
	greedy, optimized := scoreOf(clean(tb, Greedy{}, board)), scoreOf(clean(tb, Optimized{}, board))
	if bound := must(LowerBound(tb.Context(), board)); greedy.beats(optimized) || optimized.ticks < bound {
		tb.Fatalf("greedy takes %v, optimized %v, and the bound is %d on\n%s", greedy, optimized, bound, board)
	}
}

func TestOptimizedLiesBetweenTheBoundAndGreedy(t *testing.T) {
	for seed := range uint64(60) {
		checkOptimized(t, walledBoard(seed, 12, 12))
	}
}

func TestOptimizedIsProvenOptimalOnMostSmallBoards(t *testing.T) {
	proven := 0
	for seed := range uint64(10) {
		board := must(robots.Recipe{Dirt: new(18), Robots: new(3)}.Draw(seed))
		if must(Plan(t.Context(), Optimized{}, board, seed)).Optimal() {
			proven++
		}
	}
	if proven < 9 {
		t.Errorf("%d of 10 runs meet their bound", proven)
	}
}

func TestReactiveStopsAtItsLimit(t *testing.T) {
	board := must(robots.Recipe{Layout: must(robots.NewBoard(64, 64)), Dirt: new(500), Robots: new(1)}.Draw(1))
	run := must(Plan(t.Context(), Reactive{}, board, 1))
	if left := run.DirtLeft(run.Ticks()); run.Ticks() != ReactiveTickLimit || run.Complete() || left == 0 || left == 500 {
		t.Errorf("it stops after %d ticks with %d dirt left", run.Ticks(), left)
	}
}

func TestReactiveWalksByItsSeed(t *testing.T) {
	board := parse("R...*", ".....", "*...R")
	one, other := must(Plan(t.Context(), Reactive{}, board, 1)), must(Plan(t.Context(), Reactive{}, board, 2))
	if !one.Complete() || !other.Complete() || slices.Equal(one.Path(0), other.Path(0)) {
		t.Errorf("the walks are %v and %v", one.Path(0), other.Path(0))
	}
}

func TestEveryStrategyRepeatsAndSurvivesStorage(t *testing.T) {
	board := must(robots.Recipe{Dirt: new(14), Robots: new(5)}.Draw(4))
	for _, strategy := range Strategies() {
		var stored robots.Run
		if err := json.Unmarshal(must(json.Marshal(must(Plan(t.Context(), strategy, board, 9)))), &stored); err != nil {
			t.Fatal(err)
		}
		if again := must(Plan(t.Context(), strategy, board, 9)); !reflect.DeepEqual(again, &stored) {
			t.Errorf("%s gives another run the second time", strategy.Name())
		}
	}
}

func TestEveryStrategyObeysItsContextAndRefusesInvalidBoards(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, strategy := range Strategies() {
		if _, err := Plan(cancelled, strategy, plainBoard(1), 1); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v once cancelled", strategy.Name(), err)
		}
		_, err := Plan(t.Context(), strategy, parse("R#*"), 1)
		if reason, _ := domain.Reason(err); reason.Key != "robots.unreachable" {
			t.Errorf("%s: got %v for unreachable dirt", strategy.Name(), err)
		}
	}
}

func TestNamed(t *testing.T) {
	for name, want := range map[string]Strategy{"": Greedy{}, "Optimized": Optimized{}, "reactive": Reactive{}, "best": nil} {
		if got, err := Named(name); got != want || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v", name, got, err)
		}
	}
}
