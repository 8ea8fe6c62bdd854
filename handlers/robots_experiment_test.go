package handlers

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/robots/sweep"
)

const experiments = "/robots/experiments"

func awaitExperiment(c *client, room string, reached func(experimentState) bool) experimentState {
	c.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if state := stateOf[experimentState](c, room); reached(state) {
			return state
		}
	}
	c.t.Fatal("the experiment never got there")
	return experimentState{}
}

func experimentRests(state experimentState) bool { return !state.Running }

func TestAnExperimentRunsAndIsKept(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	room := c.create(experiments, "width", "6", "height", "5", "dirt", "8", "robots", "1-3", "strategy", "greedy", "strategy", "reactive", "seed", "7", "seeds", "10")
	state := awaitExperiment(c, room, experimentRests)
	var want []sweep.Result
	for board := range 30 {
		results, err := state.Sweep.Measure(t.Context(), board)
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, results...)
	}
	a.restart()
	if state = stateOf[experimentState](c, room); !state.Done || !slices.Equal(state.Results, want) {
		t.Fatalf("got %+v", state)
	}

	page := c.get(state.WatchURL).want(http.StatusOK, "Experiment: robots on 6×5", "60 of 60 runs", "Robots: 1–3 · Dirt: 8 · Seeds: 10, from 7")
	if rows, dots := page.find("#summary tbody tr").Length(), page.find(".series-1 circle").Length(); rows != 6 || dots != 6 || strings.Contains(page.body, room) {
		t.Errorf("the watcher's page has %d rows and %d dots for greedy, or the play link", rows, dots)
	}
	rows := strings.Fields(c.get(room + "/export/csv").want(http.StatusOK).body)
	if len(rows) != 61 || rows[60] != strings.Join(want[59].Record(), ",") {
		t.Errorf("the CSV is %q", rows)
	}
	if runs := c.get(room + "/runs?page=2").find("#runs tbody tr").Length(); runs != 10 {
		t.Errorf("the second page has %d runs", runs)
	}

	// The last setting's last run, opened by a watcher.
	list := c.get(page.find("#summary tbody a").Last().AttrOr("href", "")).want(http.StatusOK, "10 of 60 runs")
	opened := stateOf[simulationState](c, c.create(state.WatchURL+"/runs", "run", list.find("[name=run]").Last().AttrOr("value", "")))
	if opened.Seed != 16 || opened.Strategy != "reactive" || opened.Ticks != want[59].Ticks || len(opened.Robots) != 3 {
		t.Errorf("%+v opens as %+v", want[59], opened)
	}
	c.post(room+"/runs", "run", "61").want(http.StatusUnprocessableEntity, "no run “61”")
}

func TestAnExperimentStopsResumesAndOutlivesARestart(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	room := c.create(experiments, "width", "16", "height", "16", "dirt", "100", "robots", "10", "seed", "0", "seeds", "3000")
	first := awaitExperiment(c, room, func(state experimentState) bool { return len(state.Results) > 0 })
	c.post(first.WatchURL+"/moves", "move", "stop").want(http.StatusForbidden)
	c.post(room+"/moves", "move", "faster").want(http.StatusUnprocessableEntity, "stop and resume")
	c.play(room, "stop").want(http.StatusOK, "Stopped", "Resume")
	stopped := stateOf[experimentState](c, room)
	a.restart()
	if again := stateOf[experimentState](c, room); again.Running || again.Version != stopped.Version {
		t.Fatalf("it went on from version %d to %d", stopped.Version, again.Version)
	}

	c.play(room, "resume")
	resumed := awaitExperiment(c, room, func(state experimentState) bool { return len(state.Results) > len(stopped.Results) })
	a.restart()
	version := stateOf[experimentState](c, room).Version
	last := awaitExperiment(c, room, func(state experimentState) bool { return state.Version > max(version, resumed.Version) })
	for i, result := range last.Results {
		if result.Seed != uint64(i) {
			t.Fatalf("run %d has seed %d", i, result.Seed)
		}
	}
}

func TestAnExperimentSaysWhyABoardCannotBeRun(t *testing.T) {
	c := startApp(t).browser()
	// Two robots can reach both rooms' dirt only when they are drawn one in each.
	for _, seed := range []string{"1", "2", "3", "4", "5", "6"} {
		if made := c.post(experiments, "board", "*..#..*", "robots", "2", "seed", seed, "seeds", "50"); made.status == http.StatusSeeOther {
			if state := awaitExperiment(c, made.location(), experimentRests); state.Done || len(state.Results) == 0 {
				t.Errorf("got %+v", state)
			}
			c.get(made.location()).want(http.StatusOK, "The next board cannot be run. No robot can reach")
			return
		}
	}
	t.Error("no seed gave a first board that can be run")
}

func TestTheExperimentFormExplainsMistakesInPlace(t *testing.T) {
	c := startApp(t).browser()
	for query, want := range map[string]string{
		"robots=1-3&dirt=10,20":       "Vary either",
		"robots=1-4&seeds=751":        "at most 3000 runs",
		"seeds=9223372036854775807":   "at most 3000 runs",
		"seeds=0":                     "at least 1 seed",
		"seeds=many":                  "“many”",
		"robots=1-8&dirt=10":          "dirt (10), the number of robots goes from 1 to 5",
		"robots=<b>":                  "“<b>” is not a count",
		"strategy=best":               "“best”",
		"board=R%23*&robots=&dirt=":   "No robot can reach",
		"width=17&robots=1&seeds=100": "from 3 to 16",
	} {
		form, _ := url.ParseQuery(query)
		var fields []string
		for name := range form {
			fields = append(fields, name, form.Get(name))
		}
		page := c.post(experiments, fields...).want(http.StatusUnprocessableEntity)
		if got := page.find("#notice").Text(); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", query, got)
		}
		if typed := page.find(".robots-form [name=robots]").AttrOr("value", ""); form.Has("robots") && typed != form.Get("robots") {
			t.Errorf("%s: the robots are now %q", query, typed)
		}
	}
}

func TestAnExperimentsLinkFillsTheFormAgain(t *testing.T) {
	c := startApp(t).browser()
	room := c.create(experiments, "board", "....#\n.....", "dirt", "2 4 6", "strategy", "reactive", "seed", "9", "seeds", "1")
	form := c.get(c.get(room).find("#change").AttrOr("href", "")).find(".robots-form")
	value := func(selector string) string { return form.Find(selector).AttrOr("value", "?") }
	got := []string{value("[name=dirt]"), value("[name=robots]"), value("[name=seed]"), value("[name=seeds]"), value("[checked]"), form.Find("textarea").Text()}
	if want := []string{"2-6:2", "", "9", "1", "reactive", "....#\n.....\n"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
