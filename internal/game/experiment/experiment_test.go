package experiment

import (
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/room"
)

func open(t *testing.T) *Game {
	t.Helper()
	g, err := Open(`{"recipe":{"width":5,"layout":["R*"]},"robots":[1],"strategies":["greedy","reactive"],"seed":1,"seeds":3}`)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// applier applies an outcome, if it has an event, and returns that.
func applier(t *testing.T, g *Game) func(room.Outcome, error) string {
	return func(outcome room.Outcome, err error) string {
		t.Helper()
		if err == nil && outcome.Event != "" {
			_, err = g.Apply(room.Event{Text: outcome.Event})
		}
		if err != nil {
			t.Fatal(err)
		}
		return outcome.Event
	}
}

func TestBoardsMeasuredTwiceAreLoggedOnce(t *testing.T) {
	g := open(t)
	apply := applier(t, g)
	all := []sweep.Result{{Ticks: 1}, {Ticks: 2}, {Ticks: 3}, {Ticks: 4}, {Ticks: 5}, {Ticks: 6}}
	apply(g.AddRuns(0, all[:4]))
	if event := apply(g.AddRuns(0, all[:2])); event != "" {
		t.Errorf("a board is logged again: %s", event)
	}
	apply(g.AddRuns(1, all[2:]))
	if !slices.Equal(g.Results, all) || !g.Done() || apply(g.Resolve(Stop)) != "" {
		t.Errorf("got %+v", g)
	}
}

func TestNothingIsLoggedWhileStopped(t *testing.T) {
	g := open(t)
	apply := applier(t, g)
	got := []string{
		apply(g.Resolve(Resume)), apply(g.Resolve(" Stop")), apply(g.Resolve(Stop)),
		apply(g.AddRuns(0, make([]sweep.Result, 2))), apply(g.Resolve(Resume)),
	}
	if !slices.Equal(got, []string{"", "stop", "", "", "resume"}) || !g.Running() || g.Switches != 2 {
		t.Errorf("got %q and %+v", got, g)
	}
}

func TestStoredEventsKeepTheirMeaning(t *testing.T) {
	g := open(t)
	for _, text := range []string{
		`runs [{"strategy":"greedy","width":2,"height":1,"dirt":3,"robots":4,"seed":5,"ticks":6,"steps":7,"lower_bound":8,"dirt_left":9},{}]`,
		`stop {"key":"robots.no_room"}`,
	} {
		applier(t, g)(room.Outcome{Event: text}, nil)
	}
	want := sweep.Result{Strategy: "greedy", Width: 2, Height: 1, Dirt: 3, Robots: 4, Seed: 5, Ticks: 6, Steps: 7, LowerBound: 8, DirtLeft: 9}
	if g.Results[0] != want || g.NextBoard() != 1 || g.Running() || g.Failure.Key != "robots.no_room" {
		t.Errorf("got %+v", g)
	}
}
