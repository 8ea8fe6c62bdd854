// Package pool bounds the processor time that solving and planning take from a server.
package pool

import (
	"context"
	"errors"
	"net/netip"
	"sync"
)

const (
	maxWaiting    = 4096
	maxWaitingOne = 512 // from one network: more than a school's largest class
)

// ErrBusy says that too much work is waiting already.
var ErrBusy = errors.New("too much work is waiting")

// Pool lets a fixed number of computations run at once. Background work may take
// only half of the workers, so work that a person waits for never queues behind it.
//
// Each network has a queue of its own, which lets only a pool's worth of its work
// through to the common queue. So one that asks for much delays the others little.
type Pool struct {
	workers    chan struct{}
	background chan struct{}

	mu      sync.Mutex
	queues  map[netip.Prefix]*queue
	callers int // in Do, at work or waiting
}

type queue struct {
	through chan struct{}
	callers int
}

type networkKey struct{}

// From returns a context whose work counts as that network's. All other work shares one queue.
func From(ctx context.Context, network netip.Prefix) context.Context {
	return context.WithValue(ctx, networkKey{}, network)
}

// New returns a pool of that many workers, and at least two.
func New(workers int) *Pool {
	workers = max(workers, 2)
	return &Pool{workers: make(chan struct{}, workers), background: make(chan struct{}, workers/2), queues: map[netip.Prefix]*queue{}}
}

// Do runs work that a person waits for, on the caller's goroutine, once a worker is free.
func (p *Pool) Do(ctx context.Context, work func() error) error {
	network, _ := ctx.Value(networkKey{}).(netip.Prefix)
	q := p.join(network)
	if q == nil {
		return ErrBusy
	}
	defer p.leave(network, q)
	return holding(ctx, q.through, func() error { return holding(ctx, p.workers, work) })
}

// join returns the network's queue, or nil if that or the pool is full.
func (p *Pool) join(network netip.Prefix) *queue {
	p.mu.Lock()
	defer p.mu.Unlock()
	workers, q := cap(p.workers), p.queues[network]
	switch {
	case p.callers >= workers+maxWaiting, q != nil && q.callers >= workers+maxWaitingOne:
		return nil
	case q == nil:
		q = &queue{through: make(chan struct{}, workers)}
		p.queues[network] = q
	}
	p.callers++
	q.callers++
	return q
}

func (p *Pool) leave(network netip.Prefix, q *queue) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.callers--
	if q.callers--; q.callers == 0 {
		delete(p.queues, network)
	}
}

// Background runs work that nobody waits for. Callers take turns, so long work should come in pieces.
func (p *Pool) Background(ctx context.Context, work func() error) error {
	return holding(ctx, p.background, func() error { return holding(ctx, p.workers, work) })
}

// Busy returns how many workers are in use.
func (p *Pool) Busy() int { return len(p.workers) }

// Waiting returns about how many callers of Do have no worker yet.
func (p *Pool) Waiting() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(p.callers-p.Busy(), 0)
}

func holding(ctx context.Context, slots chan struct{}, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
