package play

import (
	"context"
	"errors"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
)

const (
	solveTimeout = 5 * time.Second // for the solver, while a player waits
	longTimeout  = time.Minute     // for plans, scripts and files
	slowTries    = 3               // while others keep changing the room
)

var errOvertaken = domain.Refuse("move.overtaken")

// compute runs work that a visitor waits for. The wait for a worker and the work each have the timeout.
func (s *Service) compute(ctx context.Context, timeout time.Duration, work pool.Work) error {
	return s.pool.Do(ctx, timeout, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return work(ctx)
	})
}

// A slowMove takes too long to work out with its room locked.
type slowMove struct {
	timeout time.Duration
	// revision, unless nil, counts the changes that would make the work void. The room is locked.
	revision func() int
	// copy, unless nil, takes from the game what work needs. The room is locked.
	copy func()
	// work runs in the pool, and must not touch the game.
	work pool.Work
	// resolve turns the work into the move's outcome.
	resolve resolver
}

// commitSlow plays a slow move if the state that it started from still stands. Otherwise it starts
// again, and in the end refuses: a slow move never undoes a faster one that was answered meanwhile.
func (r *Room) commitSlow(ctx context.Context, m slowMove) error {
	if err := r.MayMove(); err != nil {
		return err
	}
	if m.revision == nil {
		m.revision = func() int { return 0 }
	}
	err := errOvertaken
	for tries := 0; errors.Is(err, errOvertaken) && tries < slowTries; tries++ {
		err = r.trySlow(ctx, m)
	}
	return err
}

func (r *Room) trySlow(ctx context.Context, m slowMove) error {
	var started int
	var took time.Duration
	err := r.service.compute(ctx, m.timeout, func(ctx context.Context) error {
		r.shared.Read(func(room.Stamp) {
			if started = m.revision(); m.copy != nil {
				m.copy()
			}
		})
		defer func(began time.Time) { took = time.Since(began) }(time.Now())
		return m.work(ctx)
	})
	if err != nil {
		return err
	}
	return r.commit(ctx, func(now time.Time) (room.Outcome, error) {
		if m.revision() != started {
			return room.Outcome{}, errOvertaken
		}
		outcome, err := m.resolve(now)
		outcome.Prepared = took
		return outcome, err
	})
}
