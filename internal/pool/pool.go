// Package pool bounds the processor time that solving and planning take from a server.
//
// Nobody knows beforehand whether a hint or a plan will be short. So all work starts on a worker for
// short work, and what outlasts [shortWork] moves to one for long work. If none of those is free and
// others are waiting, it is interrupted, and starts again when one is. Short work never waits for long work to end.
package pool

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

const (
	shortWork = 250 * time.Millisecond
	// lookAgain is how often long work on a short worker looks for one of its own, and whether it is in the way.
	lookAgain = 25 * time.Millisecond
)

var errInterrupted = errors.New("long work made way for short work")

// Pool is the workers for solving and planning. Background work has its own,
// half as many, so work that a person waits for never queues behind it.
type Pool struct{ awaited, background workers }

type workers struct{ short, long *Queue }

// Work computes something. To make way for other work its context may be cancelled, and if it then fails it is
// run again. So work that heeds its context must return an error when that ends, and be safe to repeat.
type Work = func(context.Context) error

// New returns a pool for that many processors.
func New(processors int) *Pool {
	n := max(processors, 2)
	return &Pool{workers{NewQueue(n), NewQueue(n)}, workers{NewQueue(max(n/2, 2)), NewQueue(n / 2)}}
}

// Do runs work that a person waits for, on the caller's goroutine. It waits for a worker no longer than patience.
func (p *Pool) Do(ctx context.Context, patience time.Duration, work Work) error {
	return p.awaited.run(ctx, patience, work)
}

// Background runs work that nobody waits for. Callers take turns, so very long work should come in pieces.
func (p *Pool) Background(ctx context.Context, work Work) error {
	return p.background.run(ctx, math.MaxInt64, work)
}

func (w workers) run(ctx context.Context, patience time.Duration, work Work) error {
	take := func(q *Queue) (release func(), err error) {
		waiting, stop := context.WithTimeout(ctx, patience)
		defer stop()
		return q.Take(waiting)
	}
	release, err := take(w.short)
	if err != nil {
		return err
	}
	if interrupted, err := w.try(ctx, release, work); !interrupted {
		return err
	}
	if release, err = take(w.long); err != nil {
		return err
	}
	defer release()
	return work(ctx)
}

// try runs work on the short worker that the caller has taken, and releases whichever it ends on.
func (w workers) try(ctx context.Context, release func(), work Work) (interrupted bool, err error) {
	trial, interrupt := context.WithCancelCause(ctx)
	var watcher sync.WaitGroup
	defer func() {
		interrupt(nil)
		watcher.Wait()
		release()
	}()
	watcher.Go(func() {
		for wait := shortWork; sleep(trial, wait); wait = lookAgain {
			if long := w.long.tryTake(ctx); long != nil {
				release()
				release = long
				return
			}
			if _, waiting := w.short.count(); waiting > 0 {
				interrupt(errInterrupted)
			}
		}
	})
	err = work(trial)
	return err != nil && errors.Is(context.Cause(trial), errInterrupted), err
}

// sleep waits, and reports whether ctx has outlived the wait.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Busy returns how many workers are in use.
func (p *Pool) Busy() (busy int) {
	for _, q := range []*Queue{p.awaited.short, p.awaited.long, p.background.short, p.background.long} {
		working, _ := q.count()
		busy += working
	}
	return busy
}

// Waiting returns how many callers of Do have no worker.
func (p *Pool) Waiting() int {
	_, short := p.awaited.short.count()
	_, long := p.awaited.long.count()
	return short + long
}
