package robotsview

import (
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/robots"
)

func TestAnAreaIsAsFewRectanglesAsItsRowsAllow(t *testing.T) {
	board, _ := robots.ParseBoard("##.#", "##..", "##.#", "#..#")
	if got, want := floorArea(board.Places(robots.Wall)), "M0 0h2v3h-2zM3 0h1v1h-1zM3 2h1v2h-1zM0 3h1v1h-1z"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALegJoinsStepsInOneDirection(t *testing.T) {
	path := strings.ReplaceAll("0,0 1,0 1,0 2,0 1,0 1,1 1,2 0,2", " ", "],[")
	run, err := robots.ReadPlan([]byte(`{"board": ["R..", "...", "..*"], "robots": [{"path": [[` + path + `]]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := floorLeg(run, 0, 0, 7), "M0.5 0.5h2h-1v2h-1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
