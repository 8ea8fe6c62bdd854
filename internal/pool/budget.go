package pool

import (
	"context"
	"net/netip"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Budget lends bytes of memory to callers, in the order that they ask. One network can have only a share of them.
type Budget struct {
	total, share int64
	all          *semaphore.Weighted

	mu       sync.Mutex
	accounts map[netip.Prefix]*account
}

type account struct {
	*semaphore.Weighted
	callers int
}

// NewBudget returns a budget of total bytes. Work that is no network's, in the sense of [From], may have them all.
func NewBudget(total, share int64) *Budget {
	return &Budget{total: total, share: share, all: semaphore.NewWeighted(total), accounts: map[netip.Prefix]*account{}}
}

// Take waits for so many bytes, which the caller releases. More than a whole share counts as one.
func (b *Budget) Take(ctx context.Context, bytes int64) (release func(), err error) {
	return b.take(NetworkOf(ctx), bytes, func(from *semaphore.Weighted, bytes int64) error { return from.Acquire(ctx, bytes) })
}

// TryTake is Take for a caller that has the memory already, and so cannot wait. It reports [ErrBusy] instead.
func (b *Budget) TryTake(ctx context.Context, bytes int64) (release func(), err error) {
	return b.take(NetworkOf(ctx), bytes, func(from *semaphore.Weighted, bytes int64) error {
		if !from.TryAcquire(bytes) {
			return ErrBusy
		}
		return nil
	})
}

func (b *Budget) take(network netip.Prefix, bytes int64, acquire func(*semaphore.Weighted, int64) error) (release func(), err error) {
	bytes = min(bytes, b.share)
	own := b.enter(network)
	if err := acquire(own.Weighted, bytes); err != nil {
		b.leave(network, own)
		return nil, err
	}
	releaseOwn := func() {
		own.Release(bytes)
		b.leave(network, own)
	}
	if err := acquire(b.all, bytes); err != nil {
		releaseOwn()
		return nil, err
	}
	return func() {
		b.all.Release(bytes)
		releaseOwn()
	}, nil
}

func (b *Budget) enter(network netip.Prefix) *account {
	b.mu.Lock()
	defer b.mu.Unlock()
	own := b.accounts[network]
	if own == nil {
		size := b.share
		if !network.IsValid() {
			size = b.total
		}
		own = &account{Weighted: semaphore.NewWeighted(size)}
		b.accounts[network] = own
	}
	own.callers++
	return own
}

func (b *Budget) leave(network netip.Prefix, own *account) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if own.callers--; own.callers == 0 {
		delete(b.accounts, network)
	}
}
