package handlers

import (
	"net/http"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/robots"
)

func TestAFloorPlanIsDrawnKeptAndRun(t *testing.T) {
	a := startApp(t)
	b := a.browser()
	path := b.create("/robots/boards", "width", "4", "height", "1")
	b.play(path, "robot 0 0", "dirt 3 0", "wall 1 0").want(http.StatusOK, "No robot can reach the dirt at (3,\u00a00)")
	b.get(path+"/state.json").want(http.StatusOK, `"board":["R#.*"],"unreachable":[[3,0]],"valid":false`)
	if refused := b.post(path+"/run", "strategy", "reactive").want(http.StatusUnprocessableEntity); refused.find("option[selected]").Text() != "Reactive" {
		t.Error("the chosen strategy was lost")
	}
	a.restart()
	b.play(path, "undo")
	b.get(path+"/export/txt").want(http.StatusOK, "R..*\n")

	watch := stateOf[stateHead](b, path).WatchURL
	if page := b.get(watch); page.find("[data-move], #canvas").Length() > 0 || strings.Contains(page.body, path) {
		t.Error("a watcher has controls, or the play link")
	}
	run := b.create(watch+"/run", "strategy", "race")
	if state := stateOf[simulationState](b, run); state.Board.String() != "R..*\n" || len(state.Race) != 4 {
		t.Errorf("the run is %+v", state)
	}
	b.get(b.create(run+"/edit")+"/export/txt").want(http.StatusOK, "R..*\n")
	b.post(run + "/run").want(http.StatusNotFound)
}

func TestAnImportIsOneEditAndABadOneLosesNothing(t *testing.T) {
	b := startApp(t).browser()
	path := b.create("/robots/boards", "sample", "maze")
	maze, walls := b.get(path+"/export/txt").body, b.get(path+"/export/map").body
	b.upload(path+"/moves", "maze.map", walls, "move", "import").location()
	if board := stateOf[simulationState](b, path).Board; board.Count(robots.Dirt) != 0 || board.MovingAI() != walls {
		t.Errorf("the map gives\n%s", board)
	}
	if drawn := stateOf[simulationState](b, b.create(path+"/run")); drawn.DirtLeft == 0 || drawn.Board.MovingAI() != walls {
		t.Errorf("walls alone run as\n%s", drawn.Board)
	}
	b.post(path+"/moves", "move", "import").want(http.StatusUnprocessableEntity, "Choose a file")
	if page := b.post(path+"/moves", "move", "import", "board", "R.\n*").want(http.StatusUnprocessableEntity, "rows differ in length"); page.find("textarea").Text() != "R.\n*" {
		t.Error("the pasted board was lost")
	}
	b.play(path, "undo")
	b.get(path+"/export/txt").want(http.StatusOK, maze)
	b.post("/robots/boards", "width", "65").want(http.StatusUnprocessableEntity, "64×64")
}
