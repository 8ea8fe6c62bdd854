package play

import (
	"context"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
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
	createTwo := func(ctx context.Context) (refs [2]Ref) {
		for i := range refs {
			var err error
			refs[i], err = s.StartPuzzleEditor(ctx, ana, 2, 2)
			must(t, err)
		}
		return refs
	}
	first, again := createTwo(Once(t.Context(), "a")), createTwo(Once(t.Context(), "a"))
	if first[0] == first[1] || again != first {
		t.Errorf("got %v, and then %v", first, again)
	}
}

type testMove struct {
	id   string
	play func() error
}

func (m testMove) ID() string  { return m.id }
func (m testMove) Play() error { return m.play() }

func TestAMoveThatItsTwinOvertakesShowsWhatTheTwinDid(t *testing.T) {
	// Played a second time, the first changes nothing, the second is refused, and the third makes an event.
	for _, move := range []string{"clear", "undo", "scatter 3 1"} {
		s, ctx := newService(t), t.Context()
		board, err := robots.NewBoard(9, 9)
		must(t, err)
		ref, err := s.StartBoardEditor(ctx, ana, board)
		must(t, err)
		must(t, open[BoardEditor](t, s, ana, ref).Move(ctx, "wall 0 0"))
		send := func(meanwhile func()) {
			e := open[BoardEditor](t, s, ana, ref)
			refusals, err := e.PlayAll(ctx, []Move{testMove{"a", func() error { meanwhile(); return e.Move(ctx, move) }}})
			must(t, err)
			e.ViewTouched(func(_ Game, frame room.Frame) {
				if refusals[0] != nil || frame.Stamp.Version != 2 || len(frame.Parts) == 0 {
					t.Errorf("%s: got %v and %+v", move, refusals[0], frame)
				}
			})
		}
		send(func() { send(func() {}) })
	}
}
