package pool

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// lasting is work that takes so long, unless it is interrupted.
func lasting(d time.Duration) Work {
	return func(ctx context.Context) error {
		sleep(ctx, d)
		return ctx.Err()
	}
}

// awaitedAllDay is Do for somebody who would wait all day.
func (p *Pool) awaitedAllDay(ctx context.Context, work Work) error {
	return p.Do(ctx, 24*time.Hour, work)
}

// occupy starts n calls whose work lasts until the test ends, and returns when all are at work or waiting.
func occupy(t *testing.T, n int, call func(context.Context, Work) error) {
	for range n {
		go func() { _ = call(t.Context(), lasting(time.Hour)) }()
	}
	synctest.Wait()
}

func TestPeopleNeverWaitForBackgroundWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, start := New(4), time.Now()
		occupy(t, 10, p.Background)
		if p.Busy() != 2 {
			t.Errorf("background work has %d workers on 4 processors", p.Busy())
		}
		own := errors.New("the work's own error")
		if err := p.awaitedAllDay(t.Context(), func(context.Context) error { return own }); !errors.Is(err, own) || time.Since(start) > 0 {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
	})
}

func TestShortWorkPassesABurstOfAnyLengthFromItsOwnNetwork(t *testing.T) {
	for name, call := range map[string]func(*Pool, context.Context, Work) error{"awaited": (*Pool).awaitedAllDay, "background": (*Pool).Background} {
		for _, length := range []time.Duration{shortWork - time.Millisecond, time.Second, 10 * time.Second} {
			synctest.Test(t, func(t *testing.T) {
				p := New(2)
				var burst sync.WaitGroup
				var whole atomic.Int32
				for range 60 {
					burst.Go(func() {
						if call(p, t.Context(), lasting(length)) == nil {
							whole.Add(1)
						}
					})
				}
				for range 20 {
					time.Sleep(length / 3)
					start := time.Now()
					var class sync.WaitGroup
					for range 30 {
						class.Go(func() { _ = call(p, t.Context(), lasting(5*time.Millisecond)) })
					}
					if class.Wait(); time.Since(start) > 2*shortWork {
						t.Errorf("%s: behind work of %v, a class's hints took %v", name, length, time.Since(start))
					}
				}
				if burst.Wait(); whole.Load() != 60 || p.Busy() != 0 {
					t.Errorf("%s: %d of 60 ran to their end, and %d workers are still in use", name, whole.Load(), p.Busy())
				}
			})
		}
	}
}

func TestLongWorkThatIsInNobodysWayRunsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2)
		var runs atomic.Int32
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() {
				_ = p.awaitedAllDay(t.Context(), func(ctx context.Context) error { runs.Add(1); return lasting(time.Minute)(ctx) })
			})
		}
		if calls.Wait(); runs.Load() != 4 {
			t.Errorf("4 calls ran %d times", runs.Load())
		}
	})
}

func TestAFullQueueRefusesAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2)
		occupy(t, 2+maxWaitingOne, p.awaitedAllDay)
		if p.Busy() != 2 || p.Waiting() != maxWaitingOne {
			t.Errorf("%d at work and %d waiting", p.Busy(), p.Waiting())
		}
		if err := p.awaitedAllDay(t.Context(), nil); !errors.Is(err, ErrBusy) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOneNetworksQueueDelaysAnotherLittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, start := NewQueue(2), time.Now()
		var flood sync.WaitGroup
		defer flood.Wait()
		for i := range 2 + maxWaitingOne {
			flood.Go(func() {
				time.Sleep(time.Duration(i) * time.Millisecond) // so the other network is neither the oldest nor the newest
				_ = q.Do(t.Context(), func() error { time.Sleep(time.Second); return nil })
			})
		}
		time.Sleep(100 * time.Millisecond)
		err := q.Do(From(t.Context(), netip.MustParsePrefix("192.0.2.1/32")), func() error { return nil })
		if waited := time.Since(start); err != nil || waited > time.Second {
			t.Errorf("got %v after %v", err, waited)
		}
	})
}

func TestWhoeverGivesUpLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2)
		occupy(t, 2, p.awaitedAllDay)
		if err := p.Do(t.Context(), shortWork/2, nil); !errors.Is(err, context.DeadlineExceeded) || p.Waiting() != 0 {
			t.Errorf("got %v, with %d waiting", err, p.Waiting())
		}
	})
}

func TestAPanicFreesItsWorker(t *testing.T) {
	p := New(2)
	defer func() {
		if recover() == nil || p.Busy() != 0 || p.Waiting() != 0 {
			t.Errorf("%d at work and %d waiting", p.Busy(), p.Waiting())
		}
	}()
	_ = p.awaitedAllDay(t.Context(), func(context.Context) error { panic("a fault") })
}
