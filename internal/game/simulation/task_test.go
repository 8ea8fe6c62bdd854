package simulation

import (
	"encoding/json"
	"testing"

	"github.com/grilla/grilla/domain/robots/planner"
)

func (r *table) ask(names string) {
	r.t.Helper()
	order := Order{Recipe: r.Recipe, Seed: r.Seed(), Strategies: r.Rivals(must(Strategies(names))), Plans: r.Plans()}
	r.commit(r.Change(must(order.Plan(r.t.Context(), r.Board())), r.now))
}

func (r *table) wantResult(want string) {
	r.t.Helper()
	restored := must(Open(r.setup))
	if err := restored.Restore(must(r.Snapshot())); err != nil {
		r.t.Fatal(err)
	}
	for _, g := range []*Game{r.Game, restored} {
		if got := string(must(json.Marshal(g.Summary().Result))); got != want {
			r.t.Errorf("the result is %s, want %s", got, want)
		}
	}
}

func TestATaskHasNoFiguresUntilItIsStartedAndCountsEachStrategyOnce(t *testing.T) {
	r := sit(t, must(planned(t, layout(corridor), 1, "race").AsTask(true, nil)))
	r.play("speed 300")
	r.wantResult(`{}`)
	r.send("a", "02")
	r.wantResult(`{"done":false,"progress":0}`)
	r.ask("greedy")
	r.send("a", "001233")
	r.wantResult(`{"done":true,"progress":1,"helps":1,"ticks":5,"steps":3}`)
	r.ask("optimized")
	r.ask("greedy")
	r.send("Explorer", "01233")
	r.wantResult(`{"done":true,"progress":1,"helps":3,"ticks":5,"steps":3}`)
}

func TestTheRunThatAnOlderTaskOpenedWithIsNoHelp(t *testing.T) {
	setup := planned(t, layout(corridor), 1, "")
	setup.Task = Task{FixedBoard: true}
	r := sit(t, setup)
	r.wantResult(`{}`)
	r.send("a", "01233")
	r.wantRuns("greedy:4 a:4")
	r.wantResult(`{"done":true,"progress":1,"ticks":4,"steps":3}`)
}

func TestATaskSetsWhatTheExplorerSenses(t *testing.T) {
	board := planned(t, layout(corridor), 1, "")
	if _, err := board.AsTask(true, new(-1)); err == nil {
		t.Error("a negative radius was taken")
	}
	r := sit(t, must(board.AsTask(true, new(2))))
	r.ask(planner.Explorer{}.Name())
	if radius, _ := r.Runs[0].Sense(); radius != 2 || *r.Task.Sense != 2 {
		t.Errorf("the explorer senses %d", radius)
	}
}

func TestTheReplayOfATasksBestPlanTakesNoOtherRun(t *testing.T) {
	r := sit(t, must(planned(t, layout(corridor), 1, "").AsTask(true, nil)))
	if _, err := r.ReplayBest(); err == nil {
		t.Error("there is a best plan before any was sent")
	}
	r.send("a", "01233")
	r.send("a", "0001233")
	for _, setup := range []Setup{must(r.ReplayBest()), must(Recall(r.setup, r.log, achievementOf(r.work.Best).Key))} {
		replay := sit(t, setup)
		replay.wantRuns("a:4")
		for _, got := range []string{refusal(replay.offer("", "b", "01")), refusal(replay.Change(planned(t, layout(corridor), 1, ""), r.now))} {
			if got != "simulation.replay_only" {
				t.Errorf("another run got %q", got)
			}
		}
		if !must(replay.AsTask(true, nil)).Task.PlansOnly {
			t.Error("setting the replay as a task turns the strategies on")
		}
	}
}
