package handlers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/play"
)

// planFor is a plan for the board R..*, with a digit for the robot's x at each tick.
func planFor(name, xs string) string {
	return fmt.Sprintf(`{"strategy": %q, "board": ["R..*"], "robots": [{"path": [[%s, 0]]}]}`, name, strings.Join(strings.Split(xs, ""), ", 0], ["))
}

func TestAPlanIsARunLikeAnyOther(t *testing.T) {
	a := startApp(t)
	b := a.browser()
	const name = "=<b>race"
	path := b.create("/robots", "plan", planFor(name, "001233"))
	b.get(path).want(http.StatusOK, "=&lt;b&gt;race · 4×1", "5 ticks · lower bound 4")
	b.play(path, "seek 5")
	a.restart()
	b.get(path).want(http.StatusOK, "Clean in 5 ticks. No run can take fewer than 4.")
	b.get(path+"/export/csv").want(http.StatusOK, "\n'"+name+",0,5,4,1,3,1\n")
	b.get("/robots/history.csv").want(http.StatusOK, "\n'"+name+",4,1,1,1,0,5,3,4,0,0,")

	replay := b.get("/robots/history").find("tbody form")
	exported := b.get(b.create(replay.AttrOr("action", ""), "run", replay.Find("button").AttrOr("value", "")) + "/export/json").body
	race := stateOf[play.SimulationState](b, b.create("/robots", "plan", exported, "strategy", "optimized"))
	if len(race.Race) != 2 || race.Strategy != name || race.Race[0].Ticks != 5 || !race.Race[1].Optimal {
		t.Errorf("the race is %+v", race)
	}
}

func TestTheMovePlanAddsToARoomAndStrategiesLeaveItThere(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots", "board", "R..*")
	c.post(path+"/moves", "move", "plan", "plan", planFor("mine", "001233")).want(http.StatusSeeOther)
	c.play(path, "strategy explorer")
	if race := stateOf[play.SimulationState](c, path).Race; len(race) != 2 || race[0].Strategy != "mine" || race[1].Strategy != "explorer" {
		t.Errorf("the race is %+v", race)
	}
	for plan, want := range map[string]string{
		" ": "No plan was given", "R..*": "This is not a plan", strings.Replace(planFor("a", "0"), "R..*", "R.*.", 1): "for another board",
	} {
		c.post(path+"/moves", "move", "plan", "plan", plan).want(http.StatusUnprocessableEntity, want)
	}
	c.post(stateOf[play.SimulationState](c, path).WatchURL+"/moves", "move", "plan", "plan", planFor("a", "0")).want(http.StatusForbidden)
	if c.play(path, "new 1"); stateOf[play.SimulationState](c, path).Strategy != "explorer" {
		t.Error("a new board keeps the old one's plan")
	}
}

func TestABrokenPlanOpensWhereItBreaks(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots", "plan", planFor("a", "0113"), "strategy", "greedy", "play", "1")
	c.get(path+"/state.json").want(http.StatusOK, `"tick":2,"ticks":4,"playing":false`, `"fault":{"tick":3,"robot":1,"rule":"jump"}`)
	if page := c.get(path); !strings.HasPrefix(page.find("#fault-0").Text(), "Tick 3, robot 1: it jumps from (1,\u00a00) to (3,\u00a00)") || page.find("#mark-0 line").AttrOr("x2", "") != "3.5" {
		t.Errorf("the fault shows as %q", page.find("#fault-0").Text())
	}
	if facts := c.get(path).find("#facts-0").Text(); strings.Contains(facts, "ticks") || !strings.Contains(facts, "Lower bound") {
		t.Errorf("a broken plan's facts are %q, want the bound and no ticks", facts)
	}
	if c.play(path, "back"); c.get(path).find("#mark-0 *, #fault-0:not([hidden])").Length() > 0 {
		t.Error("the fault shows before its tick")
	}
}

func TestTheNewcomersPageKeepsARefusedPlanAndServesItsStarters(t *testing.T) {
	b := startApp(t).browser()
	for _, link := range b.get("/robots/agents").find("a[href*=starters]").EachIter() {
		b.get(link.AttrOr("href", "")).want(http.StatusOK, "decide(")
	}
	b.get("/robots/agents/starters/..%2Ficons.svg").want(http.StatusNotFound)
	b.post("/robots/agents", "plan", "").want(http.StatusUnprocessableEntity, "No plan was given")
	if page := b.post("/robots/agents", "plan", "{\n<b>").want(http.StatusUnprocessableEntity, "line 2"); page.find("textarea").Text() != "{\n<b>" {
		t.Errorf("the box holds %q", page.find("textarea").Text())
	}
}

func TestARaceKeepsItsEndBackAndThenNamesItsWinner(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots", "board", "*..R.*....*", "seed", "1", "strategy", "greedy optimized reactive")
	if shown := c.get(path).find("#lanes header, #timeline, #results").Text(); strings.Contains(shown, "ticks") || strings.Contains(shown, "Tick 0 of") {
		t.Errorf("before the start it shows %q", shown)
	}
	for tick, want := range map[int]string{16: "Optimized wins.", 20: "Optimized wins, 4 ticks ahead of Greedy."} {
		c.play(path, fmt.Sprint("seek ", tick))
		if page := c.get(path); strings.TrimSpace(page.find("#winner").Text()) != want || page.find("#results table").Length() != tick/10 {
			t.Errorf("at tick %d: %q, with %d tables", tick, page.find("#winner").Text(), page.find("#results table").Length())
		}
	}
}

func TestThePageDimsWhatHasNotBeenSensed(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots", "plan", `{"sense": 1,`+planFor("a", "01233")[1:])
	for _, want := range []string{"M2 0h2v1h-2z", "M3 0h1v1h-1z", ""} {
		if got := c.get(path).find(".floor-unsensed").AttrOr("d", ""); got != want {
			t.Errorf("%q is dimmed, want %q", got, want)
		}
		c.play(path, "step")
	}
}

func TestThePagesFormTakesABoardAsGiven(t *testing.T) {
	c := startApp(t).curl()
	const board = "R.*.\n.*..\n"
	c.get(c.create("/robots", "as_given", "1", "board", board, "dirt", "30", "robots", "3")+"/export/txt").want(http.StatusOK, board)
	c.get(c.create("/robots/boards", "as_given", "1", "board", board, "dirt", "30", "seed", "3")+"/export/txt").want(http.StatusOK, board)
	if bare := stateOf[play.SimulationState](c, c.create("/robots", "as_given", "1", "board", "..#\n...", "dirt", "3")); bare.DirtLeft != 3 {
		t.Errorf("walls alone got %d dirt", bare.DirtLeft)
	}
}

func TestTheEditorOpensOnWhatTheFormDescribes(t *testing.T) {
	b := startApp(t).browser()
	fields := []string{"width", "6", "height", "5", "dirt", "8", "robots", "2", "seed", "3", "strategy", "explorer"}
	editor := b.post("/robots/boards", fields...).location()
	path, _, _ := strings.Cut(editor, "?")
	b.get(path+"/export/txt").want(http.StatusOK, b.get(b.create("/robots", fields...)+"/export/txt").body)
	if chosen := b.get(editor).find("option[selected]").Text(); chosen != "Explorer" {
		t.Errorf("the strategy is %q", chosen)
	}
	if large := b.get(b.create("/robots/boards", "width", "30", "dirt", "7") + "/export/txt").body; strings.Count(large, "*") != 7 || len(large) != 310 {
		t.Errorf("a larger board is\n%s", large)
	}
}

func TestTheSuggestedScatterAlwaysFits(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots/boards", "width", "40", "height", "40")
	for _, edit := range []string{"resize 3 3", "clear", "resize 20 1", "clear", "wall 2 0 5 0 8 0 11 0 14 0 17 0", "resize 64 64"} {
		c.play(path, edit)
		move := "scatter"
		for _, count := range c.get(path).find("#scatter input").EachIter() {
			move += " " + count.AttrOr("value", "")
		}
		c.play(path, move, "undo")
	}
}

func TestTheHistoryListsARunOnceWithItsDateAndForWatchersToo(t *testing.T) {
	a := startApp(t)
	b, watcher := a.browser(), a.browser()
	path := finishRun(b, "board", "R.*", "seed", "1")
	finishRun(b, "board", "R.*", "seed", "1")
	fork := b.create(path + "/fork")
	b.get(fork)
	b.play(fork, "seek 0", "seek 3")
	watcher.get(stateOf[play.SimulationState](b, path).WatchURL)
	for _, visitor := range []*client{b, watcher} {
		if when := visitor.get("/robots/history").find("tbody time"); when.Length() != 1 || !strings.HasPrefix(when.Text(), when.AttrOr("datetime", "")[:10]) {
			t.Errorf("%d runs, finished %q", when.Length(), when.Text())
		}
	}
	if strings.Contains(watcher.get("/robots/history").body, path) {
		t.Error("a watcher is shown the play link")
	}
}

func TestAnExperimentNeedsATickAndDownloadsWhatItLists(t *testing.T) {
	b := startApp(t).browser()
	b.post("/robots/experiments", "ticked", "1").want(http.StatusUnprocessableEntity, "Tick at least one strategy")
	path := b.create("/robots/experiments", "dirt", "6", "robots", "1-2", "seeds", "3", "strategy", "explorer")
	if !eventually(func() bool { return stateOf[play.ExperimentState](b, path).Done }) {
		t.Fatal("it never finished")
	}
	if table := b.get(b.get(path+"/runs?robots=2").find("#csv").AttrOr("href", "")).body; strings.Count(table, "\nexplorer,10,10,6,2,") != 3 || strings.Count(table, "\n") != 4 {
		t.Errorf("got\n%s", table)
	}
}

// warehouseMap is a floor of 340×164 with rows of shelves.
func warehouseMap() string {
	aisle, shelves := strings.Repeat(".", 340)+"\n", strings.Repeat(".", 50)+strings.Repeat(".##########.", 20)+strings.Repeat(".", 50)+"\n"
	return strings.Repeat(aisle+shelves+shelves+aisle, 41)
}

func TestAMapIsLightToShowAndStaysOutOfTheEditor(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots", "board", warehouseMap(), "dirt", "60", "robots", "40", "seed", "1", "strategy", "explorer")
	state := stateOf[play.SimulationState](c, path)
	c.play(path, fmt.Sprint("seek ", state.Ticks/2))
	tick := c.htmx().post(path+"/moves", "move", "step").want(http.StatusOK, `id="robots-0"`)
	c.play(path, fmt.Sprint("seek ", state.Ticks))
	page := c.get(path)
	if elements := page.find("*").Length(); len(page.body) > 250_000 || elements > 3500 || len(tick.body) > 25_000 || state.Board.Count(robots.Robot) != 40 {
		t.Errorf("the page has %d bytes and %d elements, and a tick %d bytes", len(page.body), elements, len(tick.body))
	}
	c.post(path+"/edit").want(http.StatusUnprocessableEntity, "up to 64×64")
	c.post(c.create("/robots/boards")+"/moves", "move", "import", "board", warehouseMap()).want(http.StatusUnprocessableEntity, "up to 64×64")
}
