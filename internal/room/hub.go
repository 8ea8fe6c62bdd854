package room

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	linkLength         = 22 // base32 characters: 110 random bits
	housekeepingPeriod = 15 * time.Second
	idleLife           = time.Minute // how long a room that nobody holds stays in memory
)

// ErrUnavailable wraps a failure of the store. The move that met it was not answered.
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
	store Store
	open  Opener
	log   *slog.Logger

	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex // may be taken while a room is locked, never the other way round
	byID   map[int64]*Room
	byLink map[string]*Room
}

// NewHub returns a running hub, which the caller closes before the store.
func NewHub(store Store, open Opener, log *slog.Logger) *Hub {
	h := &Hub{store: store, open: open, log: log, byID: map[int64]*Room{}, byLink: map[string]*Room{}}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.running.Go(h.keepHouse)
	h.running.Go(func() { store.Listen(h.ctx, h.receive) })
	return h
}

// Close stops all background work and waits for it.
func (h *Hub) Close() {
	h.mu.Lock()
	h.cancel()
	h.mu.Unlock()
	h.running.Wait()
}

// Create stores a new room whose log starts with the given events, and opens it.
func (h *Hub) Create(ctx context.Context, kind, creator, setup string, log []Event) (*Room, error) {
	if err := checkText(setup); err != nil {
		return nil, err
	}
	if _, err := h.open(kind, setup); err != nil {
		return nil, err
	}
	record := Record{
		Kind: kind, Play: newLink(), Watch: newLink(), Creator: creator, Setup: setup,
		Created: h.store.Now().Truncate(time.Millisecond),
	}
	var err error
	if record.ID, err = h.store.Create(ctx, record, log, nil); err != nil {
		return nil, unavailable(err)
	}
	return h.adopt(record).opened(ctx)
}

// Open returns the room, up to date, that has link as its play or watch secret.
func (h *Hub) Open(ctx context.Context, link string) (*Room, error) {
	if len(link) != linkLength || checkText(link) != nil {
		return nil, ErrNotFound
	}
	h.mu.Lock()
	r := h.byLink[link]
	if r != nil {
		r.holders++
	}
	h.mu.Unlock()
	if r == nil {
		record, err := h.store.Find(ctx, link)
		if err != nil {
			return nil, unavailable(err)
		}
		r = h.adopt(record)
	}
	return r.opened(ctx)
}

func (r *Room) opened(ctx context.Context) (*Room, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if err := r.refresh(ctx); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// Release lets the hub drop the room once it is idle.
func (r *Room) Release() {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	r.holders--
	r.released = time.Now()
}

// Delete removes the room for good, and ends its streams.
func (r *Room) Delete(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.hub.store.Delete(ctx, r.ID); err != nil {
		return r.storeFailed(err)
	}
	r.end()
	return nil
}

// adopt returns the one Room of a record, held.
func (h *Hub) adopt(record Record) *Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.byID[record.ID]
	if r == nil {
		r = &Room{
			Record: record, hub: h,
			viewers: map[*Viewer]struct{}{}, frames: map[frameKey][]byte{}, jobs: map[string]*job{},
			presence: presence{here: map[string]int{}, elsewhere: map[string]headCount{}},
		}
		h.byID[r.ID], h.byLink[r.Play], h.byLink[r.Watch] = r, r, r
	}
	r.holders++
	return r
}

// goHolding runs work in a goroutine that holds the room, unless the hub is closed.
func (h *Hub) goHolding(r *Room, work func()) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		return false
	}
	r.holders++
	h.running.Go(func() {
		defer r.Release()
		work()
	})
	return true
}

func (h *Hub) rooms() []*Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.byID))
}

func (h *Hub) keepHouse() {
	ticker := time.NewTicker(housekeepingPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-h.ctx.Done():
			return
		case <-ticker.C:
		}
		h.dropIdle()
		for _, r := range h.rooms() {
			r.renewPresence()
		}
	}
}

func (h *Hub) dropIdle() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.byID {
		if r.holders == 0 && time.Since(r.released) > idleLife {
			delete(h.byID, r.ID)
			delete(h.byLink, r.Play)
			delete(h.byLink, r.Watch)
		}
	}
}

// survive, when deferred, keeps one game's panic from ending every other room.
func (h *Hub) survive(doing string) {
	if cause := recover(); cause != nil {
		h.log.Error("panic", "doing", doing, "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
	}
}

func newLink() string { return strings.ToLower(rand.Text()[:linkLength]) }
