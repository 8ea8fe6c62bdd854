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
// Each network has a lane of its own, which lets only a pool's worth of its work
// through to the common queue. So one that asks for much delays the others little.
type Pool struct {
	workers    chan struct{}
	background chan struct{}

	mu      sync.Mutex
	lanes   map[netip.Prefix]*lane
	callers int // in Do, at work or waiting
}

type lane struct {
	through chan struct{}
	callers int
}

type networkKey struct{}

// From returns a context whose work counts as that network's. All other work shares one lane.
func From(ctx context.Context, network netip.Prefix) context.Context {
	return context.WithValue(ctx, networkKey{}, network)
}

// New returns a pool of that many workers, and at least two.
func New(workers int) *Pool {
	workers = max(workers, 2)
	return &Pool{workers: make(chan struct{}, workers), background: make(chan struct{}, workers/2), lanes: map[netip.Prefix]*lane{}}
}

// Do runs work that a person waits for, on the caller's goroutine, once a worker is free.
func (p *Pool) Do(ctx context.Context, work func() error) error {
	network, _ := ctx.Value(networkKey{}).(netip.Prefix)
	l := p.join(network)
	if l == nil {
		return ErrBusy
	}
	defer p.leave(network, l)
	return holding(ctx, l.through, func() error { return holding(ctx, p.workers, work) })
}

// join returns the network's lane, or nil if that or the pool is full.
func (p *Pool) join(network netip.Prefix) *lane {
	p.mu.Lock()
	defer p.mu.Unlock()
	workers, l := cap(p.workers), p.lanes[network]
	switch {
	case p.callers >= workers+maxWaiting, l != nil && l.callers >= workers+maxWaitingOne:
		return nil
	case l == nil:
		l = &lane{through: make(chan struct{}, workers)}
		p.lanes[network] = l
	}
	p.callers++
	l.callers++
	return l
}

func (p *Pool) leave(network netip.Prefix, l *lane) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.callers--
	if l.callers--; l.callers == 0 {
		delete(p.lanes, network)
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
