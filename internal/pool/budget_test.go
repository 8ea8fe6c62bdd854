package pool

import (
	"context"
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneNetworkGetsOnlyItsShareOfABudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := NewBudget(10, 6)
		school, home := From(t.Context(), netip.MustParsePrefix("192.0.2.1/32")), From(t.Context(), netip.MustParsePrefix("192.0.2.2/32"))
		take := func(ctx context.Context, bytes int64, want error) func() {
			t.Helper()
			ctx, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			release, err := b.Take(ctx, bytes)
			if !errors.Is(err, want) {
				t.Fatalf("%d bytes: got %v, want %v", bytes, err, want)
			}
			return release
		}
		whole := take(school, 99, nil)
		take(school, 1, context.DeadlineExceeded)
		take(home, 5, context.DeadlineExceeded)
		rest := take(home, 4, nil)
		if _, err := b.TryTake(home, 1); !errors.Is(err, ErrBusy) {
			t.Errorf("with nothing left: %v", err)
		}
		time.AfterFunc(time.Second, whole)
		take(school, 6, nil)()
		if rest(); len(b.accounts) > 0 || !b.all.TryAcquire(10) {
			t.Errorf("something is still lent: %v", b.accounts)
		}
	})
}
