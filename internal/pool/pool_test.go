package pool

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// occupy starts n calls whose work lasts until the test ends, and returns when all are at work or waiting.
func occupy(t *testing.T, n int, call func(context.Context, func() error) error) {
	for range n {
		go func() {
			_ = call(t.Context(), func() error {
				<-t.Context().Done()
				return nil
			})
		}()
	}
	synctest.Wait()
}

func TestBackgroundWorkLeavesHalfTheWorkersToPeople(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(4)
		occupy(t, 10, p.Background)
		if p.Busy() != 2 {
			t.Errorf("background work has %d of 4 workers", p.Busy())
		}
		own := errors.New("the work's own error")
		if err := p.Do(t.Context(), func() error { return own }); !errors.Is(err, own) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAFullQueueRefusesAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2)
		occupy(t, 2+maxWaitingOne, p.Do)
		if p.Busy() != 2 || p.Waiting() != maxWaitingOne {
			t.Errorf("%d at work and %d waiting", p.Busy(), p.Waiting())
		}
		if err := p.Do(t.Context(), nil); !errors.Is(err, ErrBusy) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOneNetworksQueueDelaysAnotherLittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, start := New(2), time.Now()
		var flood sync.WaitGroup
		defer flood.Wait()
		for range 2 + maxWaitingOne {
			flood.Go(func() {
				_ = p.Do(t.Context(), func() error { time.Sleep(time.Second); return nil })
			})
		}
		synctest.Wait()
		err := p.Do(From(t.Context(), netip.MustParsePrefix("192.0.2.1/32")), func() error { return nil })
		if waited := time.Since(start); err != nil || waited > time.Second {
			t.Errorf("got %v after %v", err, waited)
		}
	})
}

func TestWhoeverGivesUpLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(2)
		occupy(t, 2, p.Do)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := p.Do(ctx, nil); !errors.Is(err, context.DeadlineExceeded) || p.Waiting() != 0 {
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
	_ = p.Do(t.Context(), func() error { panic("a fault") })
}
