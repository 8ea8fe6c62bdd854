package handlers

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/play"
)

func TestAPlanNeverPassesForAStrategy(t *testing.T) {
	b := startApp(t).browser()
	path := b.create("/robots", "plan", planFor("greedy", "001233"), "strategy", "greedy")
	b.create(path+"/moves", "move", "plan", "plan", planFor("Voraz", "0001233"))
	b.play(path, "seek 6")
	b.get(path).want(http.StatusOK, "Greedy wins, 1 tick ahead of greedy (plan).", "Drop greedy (plan)")
	b.with("Accept-Language", "es").get(path).want(http.StatusOK, "Voraz (plan)")
	for _, route := range []string{path + "/state.json", path + "/export/csv", "/robots/history.csv"} {
		b.get(route).want(http.StatusOK, "greedy (plan)")
	}
}

func TestAPlanIsKeptForItsSenderThroughANewBoardAndARestart(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	path := c.create("/robots", "board", "R..*", "seed", "1")
	for _, sent := range [][2]string{{"ana", "agent"}, {"ben", "agent (2)"}, {"ben", "agent (2)"}} {
		answer := c.post(path+"/moves", "move", "plan", "sender", sent[0], "plan", planFor("agent", "01233")).want(http.StatusSeeOther)
		if got := answer.header.Get(planNameHeader); got != url.QueryEscape(sent[1]) {
			t.Errorf("%s's plan is called %q", sent[0], got)
		}
	}
	c.play(path, "new 2")
	a.restart()
	c.get(path+"/state.json").want(http.StatusOK, `"earlier_plans":[{"number":1,"strategy":"agent","seed":1,"ticks":4},{"number":2,"strategy":"agent (2)"`)
	c.play(path, "restore 2", "restore 1")
	c.post(path+"/moves", "move", "restore 1").want(http.StatusUnprocessableEntity, "brought it back already")
	if state := stateOf[simulationState](c, path); state.Board.String() != "R..*\n" || len(state.Race) != 3 || len(state.Earlier) != 0 {
		t.Errorf("the room is %+v", state)
	}
}

func TestTheHistoryLeavesOutBrokenPlansAndKeepsARunsFirstDate(t *testing.T) {
	b := startApp(t).browser()
	broken := b.create("/robots", "plan", planFor("broken", "0113"))
	b.get(broken)
	b.play(broken, "seek 0", "seek 2")
	path := finishRun(b, "board", "R.*", "seed", "1")
	fork := b.create(path + "/fork")
	b.get(fork)
	b.play(fork, "seek 0", "seek 3")
	if rows := b.get("/robots/history").find("tbody tr"); rows.Length() != 1 || rows.Find("a").AttrOr("href", "") != path {
		t.Errorf("%d runs, the first in %q", rows.Length(), rows.Find("a").AttrOr("href", ""))
	}
}

func TestAnExperimentKeepsAnImportedBoardsOwnUnlessToldOtherwise(t *testing.T) {
	c := startApp(t).curl()
	for asGiven, want := range map[string]int{"1": 0, "": 2} {
		path := c.create("/robots/experiments", "as_given", asGiven, "board", "R..*\n....", "dirt", "3", "robots", "1-2", "seeds", "1")
		if got := stateOf[play.ExperimentState](c, path).Sweep; len(got.Robots) != want || len(got.Dirt) != want/2 {
			t.Errorf("with as_given=%q: %+v", asGiven, got)
		}
	}
}

func TestAMapWithBlankCountsGetsLittleDirt(t *testing.T) {
	c := startApp(t).curl()
	path := c.create("/robots", "board", strings.Repeat(strings.Repeat(".", 200)+"\n", 120), "seed", "1")
	if dirt := stateOf[simulationState](c, path).Board.Count(robots.Dirt); dirt != robots.MapDirt {
		t.Errorf("it has %d pieces of dirt", dirt)
	}
}

func TestEveryTableOfRunsDownloadsAsAWorkbook(t *testing.T) {
	b := startApp(t).browser()
	path := b.create("/robots", "plan", planFor("=Íñigo", "01233"))
	b.get(path)
	b.play(path, "seek 4")
	sweep := b.create("/robots/experiments", "dirt", "6", "robots", "1", "seeds", "1")
	if !eventually(func() bool { return stateOf[play.ExperimentState](b, sweep).Done }) {
		t.Fatal("it never finished")
	}
	for route, want := range map[string]string{
		path + "/export/xlsx": "=Íñigo", b.get("/robots/history").find("#xlsx").AttrOr("href", ""): "=Íñigo",
		sweep + "/export/xlsx": "greedy", b.get(sweep+"/runs").find("#xlsx").AttrOr("href", ""): "greedy",
	} {
		book, err := excelize.OpenReader(strings.NewReader(b.get(route).want(http.StatusOK).body))
		mustDo(t, err)
		if rows, err := book.GetRows(book.GetSheetName(0)); err != nil || len(rows) != 2 || rows[0][0] != "strategy" || rows[1][0] != want {
			t.Errorf("%s holds %q: %v", route, rows, err)
		}
	}
}
