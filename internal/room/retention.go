package room

import (
	"context"
	"time"
)

// expiryPeriod is how often idle rooms are looked for, and how often a room in use is marked as
// opened. Both shrink with a short retention.
const expiryPeriod = time.Hour

// Expire starts deleting the rooms that nobody has played in, opened or kept open for the given time.
func (h *Hub) Expire(after time.Duration) {
	period := min(expiryPeriod, max(after/10, 100*time.Millisecond))
	h.markEvery.Store(int64(period))
	h.every(period, func() {
		h.markHeld()
		deleted := 0
		// A mark may be a period older than the opening that it stands for.
		err := h.store.DeleteIdle(h.ctx, after+period, func(id int64) {
			deleted++
			h.end(id)
		})
		if h.EraseSoon(); deleted > 0 {
			h.log.Info("deleted idle rooms", "count", deleted)
		}
		if err != nil && h.ctx.Err() == nil {
			h.log.Warn("cannot delete idle rooms", "error", err)
		}
	})
}

// MarkPeriod returns how often what is in use must be marked so, to be safe from [Hub.Expire].
func (h *Hub) MarkPeriod() time.Duration { return time.Duration(h.markEvery.Load()) }

func (h *Hub) markHeld() {
	for _, r := range h.memory.held() {
		r.markOpened(h.ctx)
	}
}

// markOpened keeps the room from being taken for idle. It is recorded even while nothing
// expires, for the day that something does. A failure is left for the next opening to mend.
func (r *Room) markOpened(ctx context.Context) {
	now, last := time.Now().UnixNano(), r.marked.Load()
	if now-last >= r.hub.markEvery.Load() && r.marked.CompareAndSwap(last, now) && r.hub.store.MarkOpened(ctx, r.ID) != nil {
		r.marked.Store(last)
	}
}
