package nonogram_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

type clues = []nonogram.Clue

// key returns the key of a refusal, and "" for nil.
func key(err error) string {
	reason, _ := domain.Reason(err)
	return reason.Key
}

func TestAPictureSolvesItsOwnPuzzle(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		picture := randomGrid(r, 1+r.IntN(20), 1+r.IntN(20))
		p := nonogram.FromPicture(picture)
		if flaw, ok := p.Flaw(); ok {
			t.Fatalf("%q: %v", picture.Strings(), flaw)
		}
		if p.Start = picture; !board(t, p).Solved() {
			t.Fatalf("%q does not solve %v", picture.Strings(), p)
		}
	}
}

func TestValidateAndFlaw(t *testing.T) {
	for _, c := range []struct {
		puzzle        nonogram.Puzzle
		refusal, flaw string
	}{
		{nonogram.Puzzle{Rows: clues{nil}, Cols: clues{nil}}, "", ""},
		{nonogram.Puzzle{Rows: make(clues, 250), Cols: make(clues, 250)}, "", ""},
		{nonogram.Puzzle{Rows: clues{{1}}, Cols: clues{nil}}, "", "nonogram.unequal_sums"},
		{nonogram.Puzzle{Rows: clues{{1, 1}}, Cols: clues{{1}, {1}}}, "", "nonogram.clue_overflows"},
		{nonogram.Puzzle{Rows: clues{nil}}, "nonogram.size", ""},
		{nonogram.Puzzle{Rows: make(clues, 251), Cols: clues{nil}}, "nonogram.size", ""},
		{nonogram.Puzzle{Rows: clues{{0}}, Cols: clues{nil}}, "nonogram.bad_run", ""},
		{nonogram.Puzzle{Rows: clues{nil}, Cols: clues{{251}}}, "nonogram.bad_run", ""},
		{nonogram.Puzzle{Rows: clues{slices.Repeat([]int{1}, 251)}, Cols: clues{nil}}, "nonogram.long_clue", ""},
		{nonogram.Puzzle{Rows: clues{nil}, Cols: clues{nil}, Start: nonogram.NewGrid(1, 2)}, "nonogram.grid_height", ""},
		{nonogram.Puzzle{Rows: clues{nil}, Cols: clues{nil}, Start: nonogram.NewGrid(2, 1)}, "nonogram.ragged_grid", ""},
	} {
		_, err := nonogram.NewBoard(c.puzzle)
		if key(err) != c.refusal {
			t.Errorf("%v: got %v, want %q", c.puzzle, err, c.refusal)
		}
		if flaw, ok := c.puzzle.Flaw(); err == nil && (flaw.Key != c.flaw || ok != (c.flaw != "")) {
			t.Errorf("%v: got %v, want %q", c.puzzle, flaw, c.flaw)
		}
	}
}

func TestParseGridRefusals(t *testing.T) {
	for second, want := range map[string]string{"#": "nonogram.ragged_grid", "#é": "nonogram.bad_mark"} {
		if _, err := nonogram.ParseGrid("#.", second); key(err) != want {
			t.Errorf("%q: got %v, want %s", second, err, want)
		}
	}
}

func TestPuzzleAsJSON(t *testing.T) {
	const want = `{"rows":[[1]],"cols":[[1],[]],"grid":["#X"],"title":"Dot"}`
	p := nonogram.Puzzle{Rows: clues{{1}}, Cols: clues{{1}, nil}, Start: grid(t, "#X"), Title: "Dot"}
	if got, err := json.Marshal(p); string(got) != want || err != nil {
		t.Errorf("got %s and %v", got, err)
	}
	var back nonogram.Puzzle
	p.Cols[1] = nonogram.Clue{}
	if err := json.Unmarshal([]byte(want), &back); err != nil || !reflect.DeepEqual(back, p) {
		t.Errorf("got %v and %v", back, err)
	}
}
