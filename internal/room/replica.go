package room

import (
	"context"
	"errors"
)

// receive acts on word from another process. A room that nobody holds needs no
// catching up: the next to open it does that.
func (h *Hub) receive(signal Signal) {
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

// reconcileSoon catches up with the log in the background. Signals that come while it waits for the lock count as one.
func (r *Room) reconcileSoon() {
	if !r.behind.Swap(true) && !r.hub.goHolding(r, r.reconcile) {
		r.behind.Store(false)
	}
}

func (r *Room) reconcile() {
	defer r.hub.survive("reconcile")
	ctx, cancel := context.WithTimeout(r.hub.ctx, storeTimeout)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.behind.Store(false)
	r.stale = true
	if err := r.catchUp(ctx); err != nil && !errors.Is(err, ErrNotFound) && r.hub.ctx.Err() == nil {
		r.hub.log.Warn("cannot catch up", "room", r.ID, "error", err)
	}
}
