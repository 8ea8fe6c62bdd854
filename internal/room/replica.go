package room

import (
	"context"
	"errors"
)

// receive acts on word from another process, about the rooms that are in memory here.
func (h *Hub) receive(signal Signal) {
	if signal.Type == Reconnected {
		for _, r := range h.rooms() {
			h.goHolding(r, r.reconcile)
		}
		return
	}
	h.mu.Lock()
	r := h.byID[signal.Room]
	h.mu.Unlock()
	switch {
	case r == nil:
	case signal.Type == ViewersChanged:
		r.hear(signal.Process, signal.Viewers)
	default:
		h.goHolding(r, r.reconcile)
	}
}

// reconcile catches up with the log. Where that brings nothing new, the room may have been deleted.
func (r *Room) reconcile() {
	defer r.hub.survive("reconcile")
	ctx, cancel := context.WithTimeout(r.hub.ctx, storeTimeout)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.stamp.Version
	r.stale = true
	err := r.catchUp(ctx)
	if err == nil && r.stamp.Version == before {
		_, err = r.hub.store.Find(ctx, r.Play)
		err = r.storeFailed(err)
	}
	if err != nil && !errors.Is(err, ErrNotFound) && r.hub.ctx.Err() == nil {
		r.hub.log.Warn("cannot catch up", "room", r.ID, "error", err)
	}
}
