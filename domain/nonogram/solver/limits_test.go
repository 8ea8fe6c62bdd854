package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/search"
)

// dominoPuzzle is Josh Greifer's n-Dom pattern: it has one solution, and
// clause learning takes a time exponential in n to rule out a second.
func dominoPuzzle(n int) nonogram.Puzzle {
	rows := []nonogram.Clue{{3}, {1}}
	for range n - 1 {
		rows = append(rows, nonogram.Clue{3, 1}, nonogram.Clue{1})
	}
	p := nonogram.Puzzle{Rows: append(rows, nonogram.Clue{1})}
	for _, clue := range slices.Backward(p.Rows) {
		p.Cols = append(p.Cols, slices.Clone(clue))
		slices.Reverse(p.Cols[len(p.Cols)-1])
	}
	return p
}

// fuse is a context that ends once it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestAnEarlyEndIsUnknownAndNeverAGuess(t *testing.T) {
	p := dominoPuzzle(7)
	keptFirst := false
	for asks := 0; ; asks += 1 + asks/8 {
		ctx := &fuse{t.Context(), asks}
		got := Solve(ctx, p)
		checkSolutions(t, p, got.Solutions, min(len(got.Solutions), 1))
		if ctx.left < -10 {
			t.Errorf("asked %d more times after the end", -ctx.left)
		}
		if got.Verdict != Unknown {
			if got.Verdict != Unique || got.Logic != BySearch || !keptFirst {
				t.Errorf("after %d asks: %+v; a first solution was kept: %v", asks, got, keptFirst)
			}
			return
		}
		keptFirst = keptFirst || len(got.Solutions) == 1
	}
}

func TestCountingSettlesWhatClausesCannot(t *testing.T) {
	if got := Solve(&fuse{t.Context(), 200_000}, dominoPuzzle(24)); got.Verdict != Unique {
		t.Errorf("got %s", got.Verdict)
	}
}

func TestPastItsMemoryTheVerdictIsUnknown(t *testing.T) {
	plan := search.Tuned()
	plan.Memory = 1 << 10
	if got := solve(t.Context(), dominoPuzzle(7), plan); got.Verdict != Unknown || got.Logic != BySearch {
		t.Errorf("got %+v", got)
	}
}

func TestSolveFirstLeavesUniquenessOpen(t *testing.T) {
	p := dominoPuzzle(7)
	got := solveFirst(t.Context(), p)
	checkSolutions(t, p, got.Solutions, 1)
	if got.Verdict != Unknown {
		t.Errorf("got %s", got.Verdict)
	}
}

func TestLargeAmbiguousPuzzlesGiveTheSameTwoSolutionsEachTime(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for _, size := range [][2]int{{30, 30}, {nonogram.MaxSide, 5}, {5, nonogram.MaxSide}, {70, 20}} {
		p := nonogram.FromPicture(noisePicture(r, size[0], size[1], 0.45))
		got := Solve(t.Context(), p)
		checkSolutions(t, p, got.Solutions, 2)
		if again := Solve(t.Context(), p); !reflect.DeepEqual(got, again) {
			t.Errorf("%v: two answers", size)
		}
	}
}

func TestInvalidPuzzlesHaveNoSolution(t *testing.T) {
	one := []nonogram.Clue{{1}}
	for _, p := range []nonogram.Puzzle{
		{},
		{Rows: []nonogram.Clue{{0}}, Cols: []nonogram.Clue{{0}}},
		{Rows: one, Cols: one, Start: nonogram.NewGrid(2, 2)},
		nonogram.FromPicture(nonogram.NewGrid(nonogram.MaxSide+1, 1)),
	} {
		if got := Solve(t.Context(), p); got.Verdict != None {
			t.Errorf("%+v: got %s", p, got.Verdict)
		}
		if _, err := Deduce(t.Context(), p, ByLine); err == nil || errors.Is(err, ErrContradiction) {
			t.Errorf("%+v: got %v", p, err)
		}
	}
}
