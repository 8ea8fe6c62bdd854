package room

import "context"

// Delete removes a room for good, and ends its streams. It replays nothing, so it works on a room that cannot be opened.
func (h *Hub) Delete(ctx context.Context, id int64) error {
	defer h.EraseSoon()
	if err := h.store.Delete(ctx, id); err != nil {
		if r, _ := h.memory.get(id); r != nil {
			r.reconcileSoon() // even a write that failed may have landed
		}
		return Unavailable(err)
	}
	h.end(id)
	return nil
}

// end tells a room that has been deleted so, if it is in memory.
func (h *Hub) end(id int64) {
	if r, _ := h.memory.get(id); r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.end()
	}
}

// EraseSoon starts erasing, in the background, the rows of all that has been deleted.
func (h *Hub) EraseSoon() {
	select {
	case h.erasing <- struct{}{}:
	default:
	}
}

// erase runs until the hub closes. After a failure it waits to be woken again, which housekeeping sees to.
func (h *Hub) erase() {
	for {
		select {
		case <-h.ctx.Done():
			return
		case <-h.erasing:
		}
		if more, err := h.store.Erase(h.ctx, h.end); err != nil && h.ctx.Err() == nil {
			h.log.Warn("cannot erase what was deleted", "error", err)
		} else if more {
			h.EraseSoon()
		}
	}
}
