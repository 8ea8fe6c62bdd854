package simulation

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/room"
)

const corridor = "R..*"

// walk is a plan for the corridor, with a digit for the robot's x at each tick.
func walk(name, xs string) *robots.Run {
	path := "[" + strings.Join(strings.Split(xs, ""), ",0],[") + ",0]"
	return must(robots.ReadPlan(fmt.Appendf(nil, `{"strategy":%q,"board":[%q],"robots":[{"path":[%s]}]}`, name, corridor, path)))
}

func (r *table) offer(sender, name, xs string) (room.Outcome, error) {
	plan := walk(name, xs)
	return r.AddPlan(plan, NewSent(plan, []byte(xs), sender), r.now)
}

func (r *table) send(name, xs string) { r.commit(r.offer("", name, xs)) }

func (r *table) wantRuns(want string) {
	r.t.Helper()
	var got []string
	for _, run := range r.Runs {
		got = append(got, fmt.Sprint(run.Strategy(), ":", run.Ticks()))
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("the runs are %v, want %s", got, want)
	}
}

func refusal(_ room.Outcome, err error) string {
	reason, _ := domain.Reason(err)
	return reason.Key
}

func TestPlansJoinARoomAndReplaceTheirNamesakes(t *testing.T) {
	r := sit(t, planned(t, layout(corridor), 9, ""))
	r.send("a", "001233")
	r.send("greedy", "01233")
	r.send("a", "0001233")
	r.wantRuns("greedy:4 a:6 greedy:4")
	if plan := r.Runs[2]; plan.Seed() != 9 || !plan.Optimal() {
		t.Errorf("a plan has the seed %d and the bound %d", plan.Seed(), plan.LowerBound())
	}
	for _, name := range []string{"b", "c", "d"} {
		r.send(name, "01")
	}
	r.play("drop 1")
	r.wantRuns("greedy:4 b:1 c:1 d:1")
	if got := refusal(r.Resolve("drop 5", r.now)); got != "simulation.cannot_drop" {
		t.Errorf("dropping a fifth run got %q", got)
	}
	dropB := DropMove(r.Runs[1])
	r.play(dropB)
	for _, stale := range []string{dropB, "drop strategy greedy"} { // the greedy that is left is a plan
		if got := refusal(r.Resolve(stale, r.now)); got != "simulation.not_racing" {
			t.Errorf("%q got %q", stale, got)
		}
	}
	r.play("drop plan d")
	r.wantRuns("greedy:4 c:1")
	if got := refusal(sit(t, planned(t, layout("R.*."), 1, "")).offer("", "a", "0")); got != "plan.other_board" {
		t.Errorf("a plan for another board got %q", got)
	}
}

func TestPlansThatDifferOnlyInTheirPathsAreTwoResults(t *testing.T) {
	if achievementOf(walk("a", "001233")).Key == achievementOf(walk("a", "011233")).Key {
		t.Error("they have one key")
	}
}

func TestABrokenPlanIsShownWhereItBreaksAndItsRepairPlays(t *testing.T) {
	r := sit(t, planned(t, layout(corridor), 1, ""))
	r.play("play")
	if r.send("a", "0113"); r.Tick != 2 || r.Playing {
		t.Errorf("tick %d, playing %v", r.Tick, r.Playing)
	}
	if r.send("a", "0113"); r.Tick != 2 || r.Playing || r.TextToMend("anybody") != "0113" || len(r.results) != 2 {
		t.Errorf("sent again: tick %d, playing %v, text %q, results %v", r.Tick, r.Playing, r.TextToMend("anybody"), r.results)
	}
	if r.send("a", "01233"); r.TextToMend("") != "" || r.Tick != 0 || !r.Playing {
		t.Errorf("once mended: tick %d, playing %v", r.Tick, r.Playing)
	}
	if alone := sit(t, must(RaceOf(walk("a", "0113")))); alone.Playback.From != 2 {
		t.Errorf("alone, it opens at tick %d", alone.Playback.From)
	}
}

func TestATaskKeepsItsBoardItsSecretsAndTheBestPlan(t *testing.T) {
	teacher := sit(t, planned(t, layout(corridor), 1, ""))
	teacher.send("key", "01233")
	sit(t, must(teacher.AsTask(true, nil))).wantRuns(":0")

	r := sit(t, must(teacher.AsTask(false, nil)))
	if _, ok := r.Best(); ok || !r.Bare() || r.Done() || r.LowerBound() != 4 || strings.Contains(r.setup, "EEE") {
		t.Errorf("the task is %s", r.setup)
	}
	for _, try := range [][2]string{{"a", "012"}, {"b", "0101233"}, {"b", "0001233"}, {"b", "00001233"}, {"b", "02"}} {
		r.send(try[0], try[1])
	}
	for want, got := range map[string]string{
		"simulation.fixed_board": refusal(r.Change(planned(t, layout("R*"), 1, ""), r.now)),
		"simulation.plans_only":  refusal(r.Change(planned(t, layout(corridor), 1, ""), r.now)),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := refusal(r.offer("", "Optimized", "01233")); got != "simulation.plans_only" {
		t.Errorf("a strategy sent as a plan got %q", got)
	}

	restored := must(Open(r.setup))
	if err := restored.Restore(must(r.Snapshot())); err != nil {
		t.Fatal(err)
	}
	restored.Advance(r.now)
	for _, g := range []*Game{r.Game, restored} {
		if best, _ := g.Best(); best.Ticks() != 6 || best.Travelled(6) != 3 {
			t.Errorf("the best plan is %s", must(json.Marshal(best)))
		}
	}
	if !reflect.DeepEqual(parts(restored), parts(r.Game)) || restored.Task != r.Task {
		t.Error("the snapshot gives another game")
	}
}

func TestStandingsComeAsRunsEnd(t *testing.T) {
	r := sit(t, must(RaceOf(walk("slow", "00001233"), walk("short", "012"), walk("long", "0101233"), walk("straight", "0001233"), walk("twin", "0111233"), walk("broken", "013"))))
	for tick, want := range map[int]string{
		0: "",
		2: "short 0 {0} broken 0 {0} ",
		6: "straight 1 {0} twin 1 {steps2} long 3 {0} short 0 {0} broken 0 {0} ",
		7: "straight 1 {0} twin 1 {steps2} long 3 {ticks1} slow 4 {dirt1} short 5 {0} broken 0 {0} ",
	} {
		r.play(fmt.Sprint("seek ", tick))
		got := ""
		for _, s := range r.Standings() {
			got += fmt.Sprintf("%s %d {%s%d} ", s.Strategy(), s.Place, s.Margin.Unit, s.Margin.Count)
		}
		if got != want {
			t.Errorf("at tick %d: %q, want %q", tick, got, want)
		}
	}
}
