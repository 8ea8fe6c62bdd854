package room

import (
	"context"
	"errors"
	"time"
)

// receive acts on word from another process. A room that nobody holds needs no
// catching up: the next to open it does that.
func (h *Hub) receive(signal Signal) {
	if signal.Type == HearingChanged {
		h.setHearing(signal.Err)
		return
	}
	if signal.Type == Reconnected {
		for _, r := range h.memory.held() {
			r.reconcileSoon()
		}
		return
	}
	switch r, held := h.memory.get(signal.Room); {
	case r != nil && signal.Type == ViewersChanged:
		r.hear(signal.Process, signal.Viewers)
	case held:
		r.reconcileSoon()
	}
}

func (h *Hub) setHearing(fault error) {
	if h.deaf.Store(fault != nil); fault != nil {
		h.log.Warn("cannot listen to the database, so other replicas' moves will show a few seconds late", "error", fault)
	} else {
		h.log.Info("listening to the database again")
	}
}

// Deaf reports whether other processes' signals fail to come, so that their moves reach viewers late.
func (h *Hub) Deaf() bool { return h.deaf.Load() }

// reconcileSoon catches up with the log in the background. Signals that come while it waits for the lock count as one.
func (r *Room) reconcileSoon() {
	if !r.behind.Swap(true) && !r.hub.goHolding(r, r.reconcile) {
		r.behind.Store(false)
	}
}

// reconcile insists for a few seconds: no second signal may come to make up for a failure.
func (r *Room) reconcile() {
	defer r.hub.survive("reconcile")
	for pause := 100 * time.Millisecond; ; pause *= 2 {
		err := r.catchUpOnce()
		if err == nil || errors.Is(err, ErrNotFound) {
			return
		}
		if pause > 2*time.Second {
			r.hub.log.Warn("cannot catch up", "room", r.ID, "error", err)
			return
		}
		select {
		case <-time.After(pause):
		case <-r.hub.ctx.Done():
			return
		}
	}
}

func (r *Room) catchUpOnce() error {
	ctx, cancel := context.WithTimeout(r.hub.ctx, storeTimeout)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.behind.Store(false)
	r.stale = true
	return r.catchUp(ctx)
}
