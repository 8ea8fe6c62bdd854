package play

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store/pgtest"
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

// A twin of the batch runs at each moment of the first: before any move of it, on this replica or on another.
func TestABatchInFlightTwiceEndsAsItWouldOnce(t *testing.T) {
	texts := []string{"erase 0 0 was .", "undo", "paint 0 0 was .", "paint 0 1", "redo", "undo", "redo"}
	url := pgtest.URL(t)
	here, there := newServiceOn(t, url), newServiceOn(t, url)
	send := func(s *Service, ref Ref, texts []string, before func(i int)) string {
		p := open[Puzzle](t, s, ana, ref)
		var moves []Move
		for i, text := range texts {
			moves = append(moves, testMove{fmt.Sprint(i), func() error { before(i); return p.Move(t.Context(), text, false) }})
		}
		refusals, err := p.PlayAll(t.Context(), moves)
		must(t, err)
		return fmt.Sprint(refusals)
	}
	play := func(batch func(Ref) string) string {
		ref, err := here.StartClues(t.Context(), ana, "3", "1\n1\n1")
		must(t, err)
		outcomes := batch(ref)
		state := stateOf[PuzzleState](t, open[Puzzle](t, here, ana, ref).Room)
		return fmt.Sprint(outcomes, state.Version, state.Grid)
	}
	want := play(func(ref Ref) string { return send(here, ref, texts, func(int) {}) })
	if strings.Count(want, "nothing_to") != 2 {
		t.Fatalf("sent once: %s", want)
	}
	for _, twin := range []*Service{here, there} {
		for moment := range texts {
			for reach := range texts {
				got := play(func(ref Ref) string {
					return send(here, ref, texts, func(i int) {
						if i == moment {
							send(twin, ref, texts[:reach+1], func(int) {})
						}
					})
				})
				if got != want {
					t.Errorf("with a twin of %d moves before move %d:\ngot  %s\nwant %s", reach+1, moment, got, want)
				}
			}
		}
		again := play(func(ref Ref) string {
			send(here, ref, texts, func(int) {})
			return send(twin, ref, texts, func(int) {})
		})
		if again != want {
			t.Errorf("sent again:\ngot  %s\nwant %s", again, want)
		}
	}
}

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
