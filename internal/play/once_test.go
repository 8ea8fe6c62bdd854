package play

import (
	"context"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/pool"
)

func TestOnlyPuzzlesWithTheSameCluesAndStartShareAVerdict(t *testing.T) {
	s := newService(t)
	diagonals := nonogram.FromPicture(nonogram.Grid{{nonogram.Painted, nonogram.Blank}, {nonogram.Blank, nonogram.Painted}})
	first, err := s.judge(t.Context(), diagonals)
	must(t, err)

	diagonals.Title = "Another name"
	s.pool = nil // any more solving would panic
	again, err := s.judge(t.Context(), diagonals)
	must(t, err)

	s.pool = pool.New(2)
	diagonals.Start[0][0] = nonogram.Painted
	started, err := s.judge(t.Context(), diagonals)
	must(t, err)
	if first.Solutions != solver.Multiple || again.Solutions != solver.Multiple || started.Solutions != solver.Unique {
		t.Errorf("got %v, %v and %v", first, again, started)
	}
}

func TestARequestThatCreatesSeveralRoomsGetsEachOfThemAgain(t *testing.T) {
	s := newService(t)
	createTwo := func(ctx context.Context) (paths [2]string) {
		for i := range paths {
			var err error
			paths[i], err = s.StartPuzzleEditor(ctx, ana, 2, 2)
			must(t, err)
		}
		return paths
	}
	first, again := createTwo(Once(t.Context(), "a")), createTwo(Once(t.Context(), "a"))
	if first[0] == first[1] || again != first {
		t.Errorf("got %v, and then %v", first, again)
	}
}
