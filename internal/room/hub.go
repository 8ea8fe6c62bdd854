package room

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

const (
	housekeepingPeriod = 15 * time.Second
	expiryPeriod       = time.Hour
)

// ErrUnavailable wraps a failure of the store. A move that met it may or may not be stored.
var ErrUnavailable = errors.New("the store is unavailable")

func unavailable(err error) error {
	if err == nil || errors.Is(err, ErrNotFound) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// Opener builds the game of a room that has no events yet.
type Opener func(kind, setup string) (Game, error)

// Hub holds the rooms that are in use, one [Room] for each, and drops the idle ones.
type Hub struct {
	store  Store
	open   Opener
	log    *slog.Logger
	memory *memory

	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	closing sync.Mutex // keeps work from starting while Close waits
	running sync.WaitGroup
}

// NewHub returns a running hub, which the caller closes before the store.
func NewHub(store Store, open Opener, log *slog.Logger) *Hub {
	h := &Hub{store: store, open: open, log: log, memory: newMemory()}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.every(housekeepingPeriod, h.keepHouse)
	h.running.Go(func() { store.Listen(h.ctx, h.receive) })
	return h
}

// Close stops all background work and waits for it.
func (h *Hub) Close() {
	h.closing.Lock()
	h.cancel()
	h.closing.Unlock()
	h.running.Wait()
}

// Len returns how many rooms are in memory.
func (h *Hub) Len() int { return h.memory.len() }

// Create stores a new room whose log starts with the given events, and opens it.
func (h *Hub) Create(ctx context.Context, kind, creator, setup string, log []Event) (*Room, error) {
	if err := checkText(setup); err != nil {
		return nil, err
	}
	if !h.memory.makeSpace() {
		return nil, ErrCrowded
	}
	game, err := h.open(kind, setup)
	if err != nil {
		return nil, err
	}
	r := h.newRoom(Record{
		Kind: kind, Play: newLink(), Watch: newLink(), Creator: creator, Setup: setup,
		Created: h.store.Now().Truncate(time.Millisecond),
	})
	// Nobody else has the room yet, so it needs no lock.
	for _, event := range log {
		if _, err := r.apply(game, event); err != nil {
			return nil, err
		}
	}
	r.start(game)
	if r.ID, err = h.store.Create(ctx, r.Record, log); err != nil {
		return nil, unavailable(err)
	}
	return h.memory.add(r)
}

// Open returns the room, up to date, that has link as its play or watch secret.
func (h *Hub) Open(ctx context.Context, link string) (*Room, error) {
	if len(link) != linkLength || checkText(link) != nil {
		return nil, ErrNotFound
	}
	r := h.memory.find(link)
	if r == nil {
		record, err := h.store.Find(ctx, link)
		if err != nil {
			return nil, unavailable(err)
		}
		if r, err = h.memory.add(h.newRoom(record)); err != nil {
			return nil, err
		}
	}
	opened := false
	defer func() {
		if !opened { // by an error, or a game's panic
			r.Release()
		}
	}()
	if err := r.refresh(ctx); err != nil {
		return nil, err
	}
	opened = true
	return r, nil
}

func (h *Hub) newRoom(record Record) *Room {
	return &Room{
		Record: record, hub: h, latest: record.Created,
		viewers: map[*Viewer]struct{}{}, frames: map[frameKey][]byte{}, jobs: map[string]*job{},
		presence: presence{here: map[string]int{}, elsewhere: map[string]headCount{}},
	}
}

// Release lets the hub drop the room once it is idle.
func (r *Room) Release() { r.hub.memory.release(r) }

// Delete removes the room for good, and ends its streams.
func (r *Room) Delete(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.hub.store.Delete(ctx, r.ID); err != nil {
		r.stale = true // even a write that failed may have landed
		return r.storeFailed(err)
	}
	r.end()
	return nil
}

// Expire starts deleting the rooms that nobody has played in or opened for the given time.
func (h *Hub) Expire(after time.Duration) {
	h.every(min(expiryPeriod, max(after/2, time.Second)), func() {
		deleted := 0
		err := h.store.DeleteIdle(h.ctx, after, func(id int64) {
			deleted++
			if r, _ := h.memory.get(id); r != nil {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.end()
			}
		})
		if deleted > 0 {
			h.log.Info("deleted idle rooms", "count", deleted)
		}
		if err != nil && h.ctx.Err() == nil {
			h.log.Warn("cannot delete idle rooms", "error", err)
		}
	})
}

func (h *Hub) keepHouse() {
	h.memory.dropIdle(time.Now().Add(-idleLife))
	for _, r := range h.memory.held() {
		r.renewPresence()
	}
}

// every runs a chore now, and then once in each period until the hub closes.
func (h *Hub) every(period time.Duration, chore func()) {
	h.running.Go(func() {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		for {
			chore()
			select {
			case <-h.ctx.Done():
				return
			case <-ticker.C:
			}
		}
	})
}

// goHolding runs work in a goroutine that holds the room, unless the room was dropped or the hub is closed.
func (h *Hub) goHolding(r *Room, work func()) bool {
	h.closing.Lock()
	defer h.closing.Unlock()
	if h.ctx.Err() != nil || !h.memory.hold(r) {
		return false
	}
	h.running.Go(func() {
		defer r.Release()
		work()
	})
	return true
}

// survive, when deferred, keeps one game's panic from ending every other room.
func (h *Hub) survive(doing string) {
	if cause := recover(); cause != nil {
		h.log.Error("panic", "doing", doing, "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
	}
}
