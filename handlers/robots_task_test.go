package handlers

import (
	"net/http"
	"testing"

	"github.com/grilla/grilla/internal/play"
)

func TestTheBestPlanOfATaskIsReplayedInAClosedClassWithoutHelp(t *testing.T) {
	c := startApp(t).curl()
	class := c.create("/classes", "task", c.create("/robots", "board", "R..*"), "help", "off")
	own := c.create("/join/"+stateOf[play.ClassState](c, class).Code, "name", "Ana")
	task := stateOf[play.StudentState](c, own).Tasks[0].URL
	c.post(task+"/replay", "run", "best").want(http.StatusUnprocessableEntity, "No plan")
	c.create(task+"/moves", "move", "plan", "plan", planFor("a", "01233"))
	c.create(task+"/moves", "move", "plan", "plan", planFor("a", "0001233"))
	c.play(class, "close")

	before := stateOf[simulationState](c, task)
	for _, link := range []string{task, before.WatchURL} {
		c.get(link).want(http.StatusOK, `id="replay-best"`, "Clean in 4 ticks")
		replay := c.create(link+"/replay", "run", "best")
		if state := stateOf[simulationState](c, replay); state.Ticks != 4 || state.Strategy != "a" {
			t.Errorf("the replay is %+v", state)
		}
		for _, copied := range []string{replay, c.create(replay + "/fork")} {
			c.post(copied+"/moves", "move", "strategy greedy").want(http.StatusUnprocessableEntity, "only replays")
			c.post(copied + "/edit").want(http.StatusUnprocessableEntity)
		}
	}
	if after := stateOf[simulationState](c, task); after.Version != before.Version {
		t.Error("a replay was a move in the task")
	}
}
