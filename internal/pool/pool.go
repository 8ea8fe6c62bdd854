// Package pool bounds the processor time that solving and planning take from a server.
package pool

import (
	"context"
	"errors"
	"sync/atomic"
)

// maxWaiting is how many people may wait for a worker: more than a school's largest class.
const maxWaiting = 512

// ErrBusy says that too much work is waiting already.
var ErrBusy = errors.New("too much work is waiting")

// Pool lets a fixed number of computations run at once. Background work may take
// only half of the workers, so work that a person waits for never queues behind it.
type Pool struct {
	workers    chan struct{}
	background chan struct{}
	callers    atomic.Int64 // in Do, at work or waiting
}

// New returns a pool of that many workers, and at least two.
func New(workers int) *Pool {
	workers = max(workers, 2)
	return &Pool{workers: make(chan struct{}, workers), background: make(chan struct{}, workers/2)}
}

// Do runs work that a person waits for, on the caller's goroutine, once a worker is free.
func (p *Pool) Do(ctx context.Context, work func() error) error {
	defer p.callers.Add(-1)
	if p.callers.Add(1) > int64(maxWaiting+cap(p.workers)) {
		return ErrBusy
	}
	return holding(ctx, p.workers, work)
}

// Background runs work that nobody waits for. Callers take turns, so long work should come in pieces.
func (p *Pool) Background(ctx context.Context, work func() error) error {
	return holding(ctx, p.background, func() error { return holding(ctx, p.workers, work) })
}

// Busy returns how many workers are in use.
func (p *Pool) Busy() int { return len(p.workers) }

// Waiting returns about how many callers of Do have no worker yet.
func (p *Pool) Waiting() int { return max(int(p.callers.Load())-p.Busy(), 0) }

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
