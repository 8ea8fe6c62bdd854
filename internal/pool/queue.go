package pool

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
)

const (
	maxWaiting    = 4096
	maxWaitingOne = 512 // from one network: more than a school's largest class
)

// ErrBusy says that too much work is waiting already.
var ErrBusy = errors.New("too much work is waiting")

type networkKey struct{}

// From returns a context whose work counts as that network's. All other work counts as one network's.
func From(ctx context.Context, network netip.Prefix) context.Context {
	return context.WithValue(ctx, networkKey{}, network)
}

// NetworkOf returns what [From] was given, or else the zero Prefix.
func NetworkOf(ctx context.Context) netip.Prefix {
	network, _ := ctx.Value(networkKey{}).(netip.Prefix)
	return network
}

// Queue lets a fixed number of calls work at once.
//
// A free worker goes to the network that has the fewest, so one that asks for much delays the others
// little. Within it, half the workers take the oldest caller, so that all get their turn, and half
// take the newest, so that a burst does not hold up whoever comes after it.
type Queue struct {
	workers int

	mu      sync.Mutex
	free    []int     // the workers' numbers
	waiting []*caller // the oldest first
	shares  map[netip.Prefix]*share
}

// share is what one network has of a queue.
type share struct{ working, waiting int }

type caller struct {
	network netip.Prefix
	share   *share
	worker  chan int
}

// NewQueue returns a queue with that many workers.
func NewQueue(workers int) *Queue {
	q := &Queue{workers: workers, shares: map[netip.Prefix]*share{}}
	for worker := range workers {
		q.free = append(q.free, worker)
	}
	return q
}

// Do runs work on the caller's goroutine, once a worker is free.
func (q *Queue) Do(ctx context.Context, work func() error) error {
	release, err := q.Take(ctx)
	if err != nil {
		return err
	}
	defer release()
	return work()
}

// Take waits for a worker, which the caller releases.
func (q *Queue) Take(ctx context.Context) (release func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c := q.join(ctx, maxWaiting)
	if c == nil {
		return nil, ErrBusy
	}
	select {
	case worker := <-c.worker:
		return func() { q.release(c, worker) }, nil
	case <-ctx.Done():
		if !q.leave(c) {
			q.release(c, <-c.worker)
		}
		return nil, ctx.Err()
	}
}

// tryTake is Take if a worker is free, and otherwise returns nil.
func (q *Queue) tryTake(ctx context.Context) (release func()) {
	c := q.join(ctx, 0)
	if c == nil {
		return nil
	}
	return func() { q.release(c, <-c.worker) }
}

// join adds a caller, or returns nil if it would have to wait and so many do already.
func (q *Queue) join(ctx context.Context, most int) *caller {
	network := NetworkOf(ctx)
	q.mu.Lock()
	defer q.mu.Unlock()
	s := q.shares[network]
	if s == nil {
		s = &share{}
	}
	if len(q.free) == 0 && (len(q.waiting) >= most || s.waiting >= maxWaitingOne) {
		return nil
	}
	c := &caller{network, s, make(chan int, 1)}
	q.shares[network], q.waiting = s, append(q.waiting, c)
	s.waiting++
	q.assign()
	return c
}

// leave removes a caller that gives up, and reports false if it got a worker just before.
func (q *Queue) leave(c *caller) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	place := slices.Index(q.waiting, c)
	if place < 0 {
		return false
	}
	q.waiting = slices.Delete(q.waiting, place, place+1)
	c.share.waiting--
	q.forgetIfGone(c)
	return true
}

func (q *Queue) release(c *caller, worker int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.free = append(q.free, worker)
	c.share.working--
	q.forgetIfGone(c)
	q.assign()
}

func (q *Queue) forgetIfGone(c *caller) {
	if *c.share == (share{}) {
		delete(q.shares, c.network)
	}
}

// assign gives a free worker, if there is one, to the caller whose turn it is.
func (q *Queue) assign() {
	if len(q.free) == 0 || len(q.waiting) == 0 {
		return
	}
	worker, place := q.free[len(q.free)-1], 0
	takesNewest := worker%2 == 1
	for i, c := range q.waiting {
		if fewest := q.waiting[place].share.working; c.share.working < fewest || c.share.working == fewest && takesNewest {
			place = i
		}
	}
	c := q.waiting[place]
	q.free, q.waiting = q.free[:len(q.free)-1], slices.Delete(q.waiting, place, place+1)
	c.share.waiting--
	c.share.working++
	c.worker <- worker
}

func (q *Queue) count() (working, waiting int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.workers - len(q.free), len(q.waiting)
}
