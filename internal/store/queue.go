package store

import (
	"context"
	"errors"
	"sync"
)

// maxGroup bounds how long the first job of a group waits for the others.
const maxGroup = 512

var errClosed = errors.New("the database is closed")

// queue does jobs in groups: those that arrive while its workers wait for the disk or the
// network share the next transaction, or the next round trip. Nothing waits for a group to fill.
type queue[Job any] struct {
	// do does all of a group or none. If it fails, it says whether that may be one job's fault.
	do       func([]Job) (onesFault bool, err error)
	tickets  chan ticket[Job]
	stopping chan struct{}
	workers  sync.WaitGroup
	once     sync.Once
}

type ticket[Job any] struct {
	job  Job
	done chan error
}

func startQueue[Job any](workers int, do func([]Job) (onesFault bool, err error)) *queue[Job] {
	q := &queue[Job]{do: do, tickets: make(chan ticket[Job]), stopping: make(chan struct{})}
	for range workers {
		q.workers.Go(q.work)
	}
	return q
}

// submit returns once the job is done. One that a worker has taken is seen through even if ctx ends.
func (q *queue[Job]) submit(ctx context.Context, job Job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t := ticket[Job]{job, make(chan error, 1)}
	select {
	case q.tickets <- t:
		return <-t.done
	case <-q.stopping:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// stop waits for the jobs under way, and refuses any more.
func (q *queue[Job]) stop() {
	q.once.Do(func() { close(q.stopping) })
	q.workers.Wait()
}

func (q *queue[Job]) work() {
	for {
		select {
		case first := <-q.tickets:
			q.answer(q.gather(first))
		case <-q.stopping:
			return
		}
	}
}

// gather returns first and the tickets that are already waiting.
func (q *queue[Job]) gather(first ticket[Job]) []ticket[Job] {
	group := []ticket[Job]{first}
	for len(group) < maxGroup {
		select {
		case next := <-q.tickets:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

// answer tries the halves of a group that fails apart, until the job at fault stands alone. Savepoints
// would cost every write something, and would not tell whose fault it is when a commit finds the disk full.
func (q *queue[Job]) answer(group []ticket[Job]) {
	jobs := make([]Job, len(group))
	for i, t := range group {
		jobs[i] = t.job
	}
	onesFault, err := q.do(jobs)
	if err != nil && onesFault && len(group) > 1 {
		q.answer(group[:len(group)/2])
		q.answer(group[len(group)/2:])
		return
	}
	for _, t := range group {
		t.done <- err
	}
}
