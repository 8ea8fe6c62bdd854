package play

import (
	"context"
	"errors"
	"time"

	"github.com/grilla/grilla/internal/room"
)

// retryAfter is how long background work waits out a fault of the store or a full pool.
const retryAfter = time.Second

// A job is the next piece of the work that a room needs and nobody waits for. It follows
// from the game's state alone, so whoever opens the room, on any replica, takes it up.
type job struct {
	// goal names the state that the work is for. A job with another goal cancels this one.
	goal string
	// work is nil while the job is paused.
	work func(context.Context) error
}

func (r *Room) background() *job { return nil }

// startBackground makes sure that the room's jobs are under way. The room must not be locked.
func (r *Room) startBackground() {
	if next := r.kind.background(); next != nil {
		r.shared.StartJob("background", next.goal, r.runJobs)
	}
}

func (r *Room) runJobs(ctx context.Context) error {
	for next := r.kind.background(); next != nil && next.work != nil && ctx.Err() == nil; next = r.kind.background() {
		switch err := next.work(ctx); {
		case errors.Is(err, room.ErrUnavailable), Busy(err):
			select {
			case <-time.After(retryAfter):
			case <-ctx.Done():
			}
		case err != nil:
			return err
		}
	}
	return nil
}
