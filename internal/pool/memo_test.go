package pool

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// doubler takes a second to double a number, and refuses 0.
type doubler struct {
	Memo[int, int]
	runs atomic.Int32
}

func (d *doubler) double(ctx context.Context, n int) (int, error) {
	return d.Do(ctx, n, func() (int, error) {
		if d.runs.Add(1); !sleep(ctx, time.Second) || n == 0 {
			return 0, errors.New("no answer")
		}
		return 2 * n, nil
	})
}

func TestEqualWorkIsDoneOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d doubler
		var callers sync.WaitGroup
		for i := range 60 {
			callers.Go(func() {
				if got, err := d.double(t.Context(), i%3); got != 2*(i%3) || (err != nil) != (i%3 == 0) {
					t.Errorf("twice %d is %d, %v", i%3, got, err)
				}
			})
		}
		if callers.Wait(); d.runs.Load() != 3 || len(d.calls) != 0 {
			t.Errorf("%d runs, %d answers kept", d.runs.Load(), len(d.calls))
		}
	})
}

func TestOnlyTheLatestAnswersAreKeptAndNoFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d doubler
		d.Keep = 2
		for _, step := range []struct{ n, runs int32 }{{1, 1}, {2, 2}, {1, 2}, {0, 3}, {0, 4}, {3, 5}, {2, 5}, {1, 6}} {
			if _, _ = d.double(t.Context(), int(step.n)); d.runs.Load() != step.runs {
				t.Fatalf("%d runs at %+v", d.runs.Load(), step)
			}
		}
	})
}

func TestAnotherCallerTakesOverFromOneThatGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d doubler
		hasty, cancel := context.WithTimeout(t.Context(), time.Second/2)
		defer cancel()
		go func() { _, _ = d.double(hasty, 4) }()
		synctest.Wait()
		if got, err := d.double(t.Context(), 4); got != 8 || err != nil {
			t.Errorf("got %d, %v", got, err)
		}
	})
}
