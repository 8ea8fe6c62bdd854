package room

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/pool"
)

const housekeepingPeriod = 15 * time.Second

// ErrUnavailable wraps a failure of the store. A move that met it may or may not be stored.
var ErrUnavailable = errors.New("the store is unavailable")

// Unavailable wraps an error of the store in [ErrUnavailable], unless it is a refusal or says that something is missing.
func Unavailable(err error) error {
	if _, refused := domain.Reason(err); refused || err == nil || errors.Is(err, ErrNotFound) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// Opener builds the game of a room that has no events yet.
type Opener func(kind, setup string) (Game, error)

// Hub holds the rooms that are in use, one [Room] for each, and drops the idle ones.
type Hub struct {
	store     Store
	open      Opener
	log       *slog.Logger
	memory    *memory
	builders  builders
	readers   *pool.Queue // of heavy rooms
	slowMoves *pool.Queue
	build     string // see [thisBuild]

	markEvery atomic.Int64 // nanoseconds: see [Room.markOpened]
	deaf      atomic.Bool
	erasing   chan struct{} // wakes [Hub.erase]

	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	closing sync.Mutex // keeps work from starting while Close waits
	running sync.WaitGroup
}

// NewHub returns a running hub, which the caller closes before the store.
func NewHub(store Store, open Opener, log *slog.Logger) *Hub {
	h := &Hub{
		store: store, open: open, log: log, memory: newMemory(), build: thisBuild(),
		erasing: make(chan struct{}, 1), builders: newBuilders(), readers: pool.NewQueue(heavyReads), slowMoves: newSlowMoves(),
	}
	h.markEvery.Store(int64(expiryPeriod))
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.every(housekeepingPeriod, h.keepHouse)
	h.running.Go(h.erase)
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

// Start is what a new room is made from.
type Start struct {
	Kind, Creator, Setup string
	Log                  []Event
	// ForkOf, unless 0, is the copy of a task from which its student makes the room.
	ForkOf int64
	// Request, unless empty, names what was asked for. Asked again within a few seconds, it gives the same room.
	Request string
}

// Create stores a new room and opens it. fresh is false if the same request had just created it.
func (h *Hub) Create(ctx context.Context, start Start) (r *Room, fresh bool, err error) {
	if err := checkText(start.Setup); err != nil {
		return nil, false, err
	}
	if !h.memory.makeSpace() {
		return nil, false, ErrCrowded
	}
	size := len(start.Setup)
	for _, event := range start.Log {
		size += eventBytes + len(event.Text)
	}
	turn, err := h.builders.take(ctx, size)
	defer turn.end()
	if err != nil {
		return nil, false, err
	}
	game, err := h.open(start.Kind, start.Setup)
	if err != nil {
		return nil, false, err
	}
	r = h.newRoom(Header{
		Kind: start.Kind, Play: NewLink(), Watch: NewLink(), Creator: start.Creator, Setup: start.Setup,
		Created: h.store.Now().Truncate(time.Millisecond),
	})
	if start.ForkOf != 0 {
		r.Role, r.Copy = TaskFork, start.ForkOf
	}
	// Nobody else has the room yet, so it needs no lock.
	for _, event := range start.Log {
		if _, err := r.apply(game, event); err != nil {
			return nil, false, err
		}
	}
	r.start(game)
	if r.weight, r.payer = r.weigh(), pool.NetworkOf(ctx); !h.memory.hasSpaceFor(r) {
		return nil, false, ErrCrowded
	}
	r.marked.Store(time.Now().UnixNano())
	stored, err := h.store.Create(ctx, r.Header, start.Log, start.Request)
	if err != nil {
		return nil, false, Unavailable(err)
	}
	if stored.Play != r.Play {
		turn.end() // opening takes one of its own
		r, err = h.Open(ctx, stored.Play)
		return r, false, err
	}
	r.ID = stored.ID
	if r, err = h.memory.add(r, r.payer); err != nil {
		return nil, false, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.game != nil { // a repeated request may have added the room first, and be about to load it
		r.keepUp()
	}
	return r, true, nil
}

// Find returns the header of the room that has link as its play or watch secret. It replays nothing.
func (h *Hub) Find(ctx context.Context, link string) (Header, error) {
	if len(link) != linkLength || checkText(link) != nil {
		return Header{}, ErrNotFound
	}
	header, err := h.store.Find(ctx, link)
	return header, Unavailable(err)
}

// Open returns the room, up to date, that has link as its play or watch secret.
func (h *Hub) Open(ctx context.Context, link string) (*Room, error) {
	r, err := h.Peek(ctx, link)
	if err == nil {
		r.markOpened(ctx)
	}
	return r, err
}

// Peek is [Hub.Open] for the server's own purposes. It writes nothing, and does not keep the room from being taken for idle.
func (h *Hub) Peek(ctx context.Context, link string) (*Room, error) {
	r := h.memory.find(link, pool.NetworkOf(ctx))
	if r == nil {
		header, err := h.Find(ctx, link)
		if err != nil {
			return nil, err
		}
		if r, err = h.memory.add(h.newRoom(header), pool.NetworkOf(ctx)); err != nil {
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
	if !h.memory.admit(r, 0) {
		return nil, ErrCrowded
	}
	opened = true
	return r, nil
}

func (h *Hub) newRoom(header Header) *Room {
	return &Room{
		Header: header, hub: h, latest: header.Created, reader: make(chan struct{}, 1),
		viewers: map[*Viewer]struct{}{}, frames: map[frameKey][]byte{}, jobs: map[string]*job{},
		presence: presence{here: map[string]int{}, elsewhere: map[string]headCount{}},
	}
}

// Release lets the hub drop the room once it is idle.
func (r *Room) Release() { r.hub.memory.release(r) }

func (h *Hub) keepHouse() {
	h.memory.dropIdle(time.Now().Add(-idleLife))
	for _, r := range h.memory.held() {
		r.renewPresence()
	}
	h.markHeld()
	h.EraseSoon() // what a fault or another replica has left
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
