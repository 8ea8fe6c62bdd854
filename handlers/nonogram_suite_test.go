package handlers

import (
	"net/http"
	"strings"
	"testing"
)

func TestAnyNonogramRoomOffersTheSuiteForItsPuzzle(t *testing.T) {
	c := startApp(t).browser()
	puzzle := c.create("/nonogram", "puzzle", "##.\n.#.")
	for _, room := range []string{puzzle, stateOf[stateHead](c, puzzle).WatchURL, newDraft(c, "3", "2", "paint 0 0 0 1 1 1")} {
		link := room + "/export/plunit"
		if label := c.get(room).find(`a[href="` + link + `"]`).Text(); !strings.Contains(label, "put/8") {
			t.Errorf("%s offers %q", room, label)
		}
		suite := c.get(link).want(http.StatusOK, "begin_tests(put)", "[[2],[1]], [[1],[2],[]]")
		if name := suite.header.Get("Content-Disposition"); !strings.Contains(name, "put_tests.pl") {
			t.Errorf("it is sent as %s", name)
		}
	}
}
