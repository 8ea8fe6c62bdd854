package room

import (
	"context"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/pool"
)

func TestOnlyRoomsWithSlowMovesTakeTurns(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.slowMoves = pool.NewQueue(1)
		slow, quick := b.create("tally"), b.create("words")
		b.play(slow, "a", "b")
		b.play(quick, "a", "b")
		release, err := b.slowMoves.Take(t.Context())
		same(t, err, nil)
		same(t, []error{b.try(quick, "c"), b.try(slow, "c")}, []error{nil, context.DeadlineExceeded})
		release()
		b.play(slow, "c")
	})
}

func TestAReaderWhoLeavesGivesUpItsPlace(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r := b.create("words")
		end, err := r.TakeReadingTurn(t.Context())
		same(t, err, nil)
		impatient, leave := context.WithTimeout(t.Context(), time.Second)
		defer leave()
		_, err = r.TakeReadingTurn(impatient)
		same(t, err, context.DeadlineExceeded)
		b.play(r, "a move does not wait for readers' turns")
		time.AfterFunc(time.Second, end)
		end, err = r.TakeReadingTurn(t.Context())
		same(t, err, nil)
		end()
	})
}
