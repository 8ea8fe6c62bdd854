package room

import (
	"context"
	"errors"
)

type job struct {
	goal   string
	cancel context.CancelFunc
}

// StartJob runs work in the background, and keeps the room in memory meanwhile. A
// room has one job of each name. If that job is already after the same goal, nothing
// happens; if it is after another, it is cancelled. Its context also ends when the
// room is deleted or the hub closes. StartJob must not be called with the room locked.
func (r *Room) StartJob(name, goal string, work func(context.Context) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	running := r.jobs[name]
	if r.gone || running != nil && running.goal == goal {
		return
	}
	if running != nil {
		running.cancel()
	}
	ctx, cancel := context.WithCancel(r.hub.ctx)
	current := &job{goal, cancel}
	started := r.hub.goHolding(r, func() {
		defer r.finish(name, current)
		defer r.hub.survive(name)
		if err := work(ctx); err != nil && ctx.Err() == nil && !errors.Is(err, ErrNotFound) {
			r.hub.log.Error("background work failed", "room", r.ID, "job", name, "error", err)
		}
	})
	if !started {
		cancel()
		return
	}
	r.jobs[name] = current
}

func (r *Room) finish(name string, done *job) {
	done.cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.jobs[name] == done {
		delete(r.jobs, name)
	}
}
