package cli

import "testing"

func TestPutTakesItsGoalAsAnArgumentOrOnStandardInput(t *testing.T) {
	const goal = `put("#", [0,1], [[2]], [[1],[]], [["#",_]], G, R, C)`
	want := outcome{0, "G = [[\"#\", \"#\"]],\nR = 1,\nC = 0.\n", ""}
	for _, got := range []outcome{grilla(t, "", "nonogram", "put", goal), grilla(t, goal+".\r\n", "nonogram", "put", "-")} {
		if got != want {
			t.Errorf("got %+v", got)
		}
	}
}

func TestPutRefusesACellOffTheBoard(t *testing.T) {
	want := outcome{1, "", "Line 1, character 10: Cell 0, 1 is off the board: rows go from 0 to 0 and columns from 0 to 0.\n"}
	if got := grilla(t, "", "nonogram", "put", `put("#", [0,1], [[1]], [[1]], [[_]], G, R, C)`); got != want {
		t.Errorf("got %+v", got)
	}
}
