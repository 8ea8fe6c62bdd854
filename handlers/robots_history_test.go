package handlers

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
)

// finishRun plays a board to its end at once.
func finishRun(c *client, fields ...string) (room string) {
	c.t.Helper()
	room = c.create("/robots", fields...)
	c.get(room)
	c.play(room, "seek "+strconv.Itoa(stateOf[simulationState](c, room).Ticks))
	return room
}

func TestTheHistoryListsFiltersAndExportsAVisitorsFinishedRuns(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	c.get("/robots/history").want(http.StatusOK, "No run has finished yet")
	finishRun(c, "board", "*..R.*....*", "seed", "1")
	finishRun(c, "board", "*..R.*....*", "seed", "2", "strategy", "optimized")
	finishRun(c, "board", "R*#R*", "seed", "3")
	c.get(c.create("/robots")) // never played
	a.restart()

	for query, want := range map[string]int{
		"": 3, "page=9": 3, "strategy=greedy": 2, "outcome=optimal": 2, "size=11×1&outcome=clean": 1, "robots=2": 1, "dirt=3": 2, "strategy=<b>": 0,
	} {
		rows := c.get("/robots/history?" + query).want(http.StatusOK).find("tbody tr").Length()
		if records := len(strings.Fields(c.get("/robots/history.csv?" + query).body)); rows != want || records != want+1 {
			t.Errorf("%q: %d rows and %d lines of CSV, want %d runs", query, rows, records, want)
		}
	}
	c.get("/robots/history.csv?robots=2").want(http.StatusOK,
		"strategy,width,height,dirt,robots,seed,ticks,steps,lower_bound,dirt_left,walls,finished\ngreedy,5,1,2,2,3,2,2,2,0,1,20")
	a.browser().get("/robots/history").want(http.StatusOK, "No run has finished yet")
}

func TestTheHistoryReplaysARunThatItsRoomHasLeftBehind(t *testing.T) {
	c := startApp(t).browser()
	room := finishRun(c, "seed", "4")
	was := stateOf[simulationState](c, room)
	c.play(room, "new 5")

	form := c.get("/robots/history").find("tbody form")
	replay := stateOf[simulationState](c, c.create(form.AttrOr("action", ""), "run", form.Find("button").AttrOr("value", "")))
	if form.Length() != 1 || replay.Board != was.Board || replay.Ticks != was.Ticks {
		t.Errorf("%+v replays as %+v", was, replay)
	}
}
