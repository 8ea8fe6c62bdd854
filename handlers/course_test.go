package handlers

import (
	"net/http"
	"strings"
	"testing"
)

func TestAnyNonogramRoomHasTheSuiteForItsPuzzle(t *testing.T) {
	c := startApp(t).browser()
	puzzle := c.create("/nonogram", "puzzle", "##.\n.#.")
	for _, room := range []string{puzzle, stateOf[stateHead](c, puzzle).WatchURL, newDraft(c, "3", "2", "paint 0 0 0 1 1 1")} {
		link := room + "/export/plunit"
		if c.get(room).find(`a[href="`+link+`"]`).Length() > 0 {
			t.Errorf("%s offers the suite to every player", room)
		}
		suite := c.get(link).want(http.StatusOK, "begin_tests(put)", "[[2], [1]], [[1], [2], []]")
		if name := suite.header.Get("Content-Disposition"); !strings.Contains(name, "put_tests.pl") {
			t.Errorf("it is sent as %s", name)
		}
	}
}

func TestCommandsAreRightForTheVisitorsSystem(t *testing.T) {
	a := startApp(t)
	for agent, want := range map[string][]string{
		"Mozilla/5.0 (X11; Linux x86_64)":                 {"./grilla ", " python3 agent.py", "each submission is confined"},
		"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)": {"./grilla ", " python3 agent.py", "--unconfined"},
		"Mozilla/5.0 (Windows NT 10.0; Win64; x64)":       {`.\grilla `, " py agent.py", "--unconfined"},
	} {
		c := a.browser().with("User-Agent", agent)
		c.get("/course").want(http.StatusOK, want[2])
		for page, id := range map[string]string{"/course": "mark-robots", "/robots/agents": "Python", c.create("/robots"): "Python"} {
			if line := c.get(page).find("#command-" + id).Text(); !strings.HasPrefix(line, want[0]) || !strings.HasSuffix(line, want[1]) {
				t.Errorf("%s shows %q to %s", page, line, agent)
			}
		}
	}
}
