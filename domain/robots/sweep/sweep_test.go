package sweep_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/domain/robots/sweep"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func board(t *testing.T, s sweep.Sweep, number int) robots.Board {
	t.Helper()
	recipe, seed, err := s.Trial(number)
	if err != nil {
		t.Fatal(err)
	}
	return must(recipe.Draw(seed))
}

func TestEveryResultRepeatsFromItsOwnRow(t *testing.T) {
	s := sweep.Sweep{
		Recipe: robots.Recipe{Width: new(6), Height: new(5)},
		Dirt:   []int{6, 8}, Robots: []int{1, 2, 3}, Strategies: []string{"reactive", "greedy"}, Seed: 40, Seeds: 2,
	}
	seen := map[string]bool{}
	for number := range s.Boards() {
		for _, r := range must(s.Measure(t.Context(), number)) {
			board := must(robots.Recipe{Width: &r.Width, Height: &r.Height, Dirt: &r.Dirt, Robots: &r.Robots}.Draw(r.Seed))
			if again := sweep.ResultOf(must(planner.Plan(t.Context(), must(planner.Named(r.Strategy)), board, r.Seed))); again != r {
				t.Errorf("%+v repeats as %+v", r, again)
			}
			seen[fmt.Sprint(r.Strategy, r.Dirt, r.Robots, r.Seed)] = true
		}
	}
	if len(seen) != 24 || s.Runs() != 24 {
		t.Errorf("%d different runs of %d, want 24", len(seen), s.Runs())
	}
}

func TestBoardsOfASeedDifferOnlyInWhatIsVaried(t *testing.T) {
	for _, layout := range []robots.Board{{}, must(robots.NewBoard(20, 4)), must(robots.ParseBoard("R*.*......", "..........", ".......*.."))} {
		byRobots := sweep.Sweep{Recipe: robots.Recipe{Layout: layout}, Robots: []int{1, 9}, Seeds: 20}
		byDirt := sweep.Sweep{Recipe: robots.Recipe{Layout: layout}, Dirt: []int{8, 20}, Seeds: 20}
		for number := 0; number < 40; number += 2 {
			if a, b := board(t, byRobots, number), board(t, byRobots, number+1); !slices.Equal(a.Places(robots.Dirt), b.Places(robots.Dirt)) {
				t.Fatalf("more robots move the dirt:\n%s\n%s", a, b)
			}
			if a, b := board(t, byDirt, number), board(t, byDirt, number+1); !slices.Equal(a.Places(robots.Robot), b.Places(robots.Robot)) {
				t.Fatalf("more dirt moves the robots:\n%s\n%s", a, b)
			}
		}
	}
}

func TestValidate(t *testing.T) {
	greedy := []string{"greedy"}
	for want, s := range map[string]sweep.Sweep{
		"":                         {Strategies: greedy, Seeds: sweep.MaxRuns},
		"robots.sweep.no_seeds":    {Strategies: greedy},
		"robots.sweep.no_strategy": {Seeds: 1},
		"robots.sweep.too_large":   {Strategies: greedy, Seeds: math.MaxInt, Robots: []int{1, 2}},
		"robots.sweep.repeated":    {Strategies: []string{"greedy", "Greedy"}, Seeds: 1},
		"robots.unknown_strategy":  {Strategies: []string{"best"}, Seeds: 1},
		"robots.dirt_range":        {Strategies: greedy, Seeds: 1, Dirt: []int{10, 50}},
		"robots.robots_for_dirt":   {Strategies: greedy, Seeds: 1, Dirt: []int{4, 20}, Robots: []int{1, 3}},
	} {
		if got, _ := domain.Reason(s.Validate()); got.Key != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSummarize(t *testing.T) {
	s := sweep.Sweep{Robots: []int{1, 2}, Strategies: []string{"reactive", "greedy"}}
	got := s.Summarize([]sweep.Result{
		{Strategy: "greedy", Robots: 2, Dirt: 5, Ticks: 2, Steps: 1, LowerBound: 2},
		{Strategy: "greedy", Robots: 2, Dirt: 6, Ticks: 4, Steps: 1, LowerBound: 2},
		{Strategy: "greedy", Robots: 2, Dirt: 7, Ticks: 6, Steps: 1, LowerBound: 2},
		{Strategy: "reactive", Robots: 2, Ticks: 9, LowerBound: 9, DirtLeft: 1},
		{Strategy: "greedy", Robots: 1, Ticks: 7},
	})
	want := []sweep.Summary{
		{Setting: sweep.Setting{Robots: 1, Strategy: "greedy"}, Runs: 1, Ticks: sweep.Spread{Mean: 7}},
		{Setting: sweep.Setting{Robots: 2, Strategy: "reactive"}, Runs: 1, Unfinished: 1, Ticks: sweep.Spread{Mean: 9}, LowerBound: sweep.Spread{Mean: 9}},
		{
			Setting: sweep.Setting{Robots: 2, Strategy: "greedy"}, Runs: 3, Optimal: 1,
			Ticks: sweep.Spread{Mean: 4, SD: 2}, Steps: sweep.Spread{Mean: 1}, LowerBound: sweep.Spread{Mean: 2},
		},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestParseCounts(t *testing.T) {
	for text, want := range map[string][]int{
		"": nil, "7": {7}, "8, 2;4 2": {2, 4, 8}, "1-3,6": {1, 2, 3, 6}, "1 – 3": {1, 2, 3}, "10..35:10": {10, 20, 30},
	} {
		if got, err := sweep.ParseCounts(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"x", "-1", "5-2", "1-9:0", "1.5", "1-201", "99999999999999999999"} {
		if got, err := sweep.ParseCounts(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func FuzzParseCounts(f *testing.F) {
	f.Add("1-8:2, 20")
	f.Fuzz(func(t *testing.T, text string) {
		counts, err := sweep.ParseCounts(text)
		if _, refused := domain.Reason(err); err != nil && !refused || len(counts) > sweep.MaxCounts || !slices.IsSorted(counts) {
			t.Errorf("got %v, %v", counts, err)
		}
	})
}

func Example() {
	s := sweep.Sweep{Dirt: []int{12}, Robots: []int{1, 2, 4}, Strategies: []string{"greedy"}, Seed: 1, Seeds: 10}
	if err := s.Validate(); err != nil {
		log.Fatal(err)
	}
	var results []sweep.Result
	for number := range s.Boards() {
		more, err := s.Measure(context.Background(), number)
		if err != nil {
			log.Fatal(err)
		}
		results = append(results, more...)
	}
	for _, summary := range s.Summarize(results) {
		fmt.Printf("%d robots: %.1f ± %.1f ticks\n", summary.Robots, summary.Ticks.Mean, summary.Ticks.SD)
	}
	// Output:
	// 1 robots: 48.8 ± 6.2 ticks
	// 2 robots: 26.0 ± 2.5 ticks
	// 4 robots: 15.2 ± 2.9 ticks
}
