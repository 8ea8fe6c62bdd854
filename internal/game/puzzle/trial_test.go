package puzzle

import (
	"fmt"
	"strings"
	"testing"
)

func TestATrialSupposesItsFirstGuessAndNothingThatTheSolverGave(t *testing.T) {
	for moves, want := range map[string]string{
		"paint 0 0, paint 0 2, erase 0 0, undo":             "#.#.. supposes 0, discards to .....",
		"paint 0 0, paint 0 2, erase 0 0, undo, redo":       "..#.. supposes 2, discards to .....",
		"paint 0 0, paint 0 2, erase 0 0, undo, redo, undo": "#.#.. supposes 0, discards to .....",
		"reveal 0 1":                       ".#... supposes -1, discards to .#...",
		"reveal 0 1, paint 0 4":            ".#..# supposes 4, discards to .#...",
		"reveal 0 1, undo, redo":           ".#... supposes -1, discards to .#...",
		"reveal 0 1, undo":                 "..... supposes -1, discards to .....",
		"reveal 0 1, cross 0 1":            ".X... supposes 1, discards to .#...",
		"paint 0 1, paint 0 4, reveal 0 1": ".#..# supposes 4, discards to .#...",
		"paint 0 0, reveal 0 0":            "X.... supposes -1, discards to X....",
		"paint 0 0, reveal 0 0, undo":      "#.... supposes 0, discards to .....",
		"paint 0 0, hint, apply":           "X.... supposes -1, discards to X....",
	} {
		g := newTable(t, ".###.", "")
		g.play("try")
		g.play(strings.Split(moves, ", ")...)
		g = g.restored()
		board := g.Board.Grid().Strings()[0]
		supposed, _ := g.Supposed()
		g.play("discard")
		if got := fmt.Sprintf("%s supposes %d, discards to %s", board, supposed.X, g.Board.Grid().Strings()[0]); got != want {
			t.Errorf("after %s: got %s, want %s", moves, got, want)
		}
	}
}
