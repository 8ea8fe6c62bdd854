package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
)

const (
	maxEvents    = 500_000
	maxLogBytes  = 128 << 20
	eventBytes   = 32               // what the store keeps of an event beside its text
	storeTimeout = 10 * time.Second // counted from before the lock, so a queue of moves fails together
	maxRaces     = 50               // how often a move is resolved again after other processes got in first
)

// Room is one game in progress. Whoever gets one from the [Hub] releases it.
type Room struct {
	Record
	hub *Hub

	residence
	logBytes atomic.Int64
	behind   atomic.Bool // a goroutine is on its way to catch up

	mu       sync.Mutex
	game     Game // nil until the log has been replayed, and never replaced
	stamp    Stamp
	latest   time.Time // of the last event
	stale    bool      // the store may hold events that the game has not seen
	gone     bool
	changes  changes
	viewers  map[*Viewer]struct{}
	frames   map[frameKey][]byte // rendered for the current beat
	woken    time.Time           // when the viewers were last woken for an event, or are about to be
	ticker   *time.Timer
	presence presence
	jobs     map[string]*job
}

// Game returns the room's game. Its state may be touched only inside
// [Room.Read], [Room.Commit], [Room.Amend] and [Viewer.Frame].
func (r *Room) Game() Game { return r.game }

// Size returns about how many bytes the room's setup and log take in the store.
func (r *Room) Size() int { return len(r.Setup) + int(r.logBytes.Load()) }

// Read calls read while the game stands still.
func (r *Room) Read(read func(Stamp)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.advance(r.now())
	read(r.stamp)
}

// Amend lets amend give the game something derived, such as a verdict, which no
// event records. Viewers then get the part [Aside].
func (r *Room) Amend(amend func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	amend()
	r.touch(change{parts: []Part{Aside}})
}

// Commit plays a move: it locks the room, resolves, stores the event, applies
// it, wakes the viewers and, if answer is not nil, lets it render what was touched.
// So what is answered is on disk, and an error from resolve changes nothing.
//
// resolve must not change the game, and runs again if another process stores an event first.
func (r *Room) Commit(ctx context.Context, actor string, resolve func(now time.Time) (Outcome, error), answer func(Frame)) error {
	// A move counts even if its sender leaves the page at once.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()

	touched, err := r.attempt(ctx, actor, resolve)
	for races := 0; errors.Is(err, ErrConflict) && races < maxRaces; races++ {
		touched, err = r.attempt(ctx, actor, resolve)
	}
	if err == nil && answer != nil {
		answer(Frame{Stamp: r.stamp, Parts: distinct(touched)})
	}
	return err
}

func (r *Room) attempt(ctx context.Context, actor string, resolve func(time.Time) (Outcome, error)) ([]Part, error) {
	if err := r.catchUp(ctx); err != nil {
		return nil, err
	}
	now := r.now()
	r.advance(now)
	outcome, err := resolve(now)
	if err != nil || outcome.Event == "" {
		return nil, err
	}
	if err := r.admit(outcome.Event); err != nil {
		return nil, err
	}
	event := Event{Version: r.stamp.Version + 1, At: now, Actor: actor, Text: outcome.Event}
	if err := r.hub.store.Append(ctx, r.ID, event, outcome.Results); err != nil {
		r.stale = true // even a write that failed may have landed
		return nil, r.storeFailed(err)
	}
	touched, err := r.apply(r.game, event)
	if err != nil {
		return nil, err
	}
	return append(touched, r.publish(touched, now)...), nil
}

func (r *Room) admit(event string) error {
	if r.stamp.Version >= maxEvents || int(r.logBytes.Load())+len(event) > maxLogBytes {
		return domain.Refuse("room.log_full", "Events", maxEvents, "Megabytes", maxLogBytes>>20)
	}
	return checkText(event)
}

func checkText(text string) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return domain.Refuse("room.not_text")
	}
	return nil
}

func (r *Room) apply(game Game, event Event) ([]Part, error) {
	touched, err := game.Apply(event)
	if err != nil {
		// Not wrapped: a game that refuses its own event is a fault, not a refusal to show.
		return nil, fmt.Errorf("room %d cannot apply event %d: %s", r.ID, event.Version, err.Error())
	}
	r.stamp.Version, r.latest = event.Version, event.At
	r.logBytes.Add(int64(eventBytes + len(event.Text)))
	return touched, nil
}

// publish tells the viewers of a new version, as it stands at the given time.
// It returns what the clock touched besides.
func (r *Room) publish(touched []Part, now time.Time) []Part {
	ticked := r.tick(now)
	r.record(change{parts: append(slices.Clip(ticked), touched...)})
	r.wakeSoon()
	return ticked
}

// start adopts a game that has the whole log applied.
func (r *Room) start(game Game) {
	r.game, r.stale = game, false
	r.tick(r.now())
	r.changes.floor = r.stamp
}

// load replays the log into a new game.
func (r *Room) load(ctx context.Context) error {
	game, err := r.hub.open(r.Kind, r.Setup)
	if err != nil {
		return fmt.Errorf("room %d cannot be set up: %s", r.ID, err.Error())
	}
	r.stamp, r.latest = Stamp{}, r.Created
	r.logBytes.Store(0)
	var fault error
	err = r.hub.store.Replay(ctx, r.ID, 0, func(event Event) error {
		_, fault = r.apply(game, event)
		return fault
	})
	if err != nil {
		return cmp.Or(fault, r.storeFailed(err))
	}
	r.start(game)
	r.hub.memory.weigh(r)
	return nil
}

// catchUp applies the events that the room has not seen, if it may have missed any.
func (r *Room) catchUp(ctx context.Context) error {
	switch {
	case r.gone:
		return ErrNotFound
	case r.game == nil:
		return r.load(ctx)
	case !r.stale:
		return nil
	}
	err := r.hub.store.Replay(ctx, r.ID, r.stamp.Version, func(event Event) error {
		touched, err := r.apply(r.game, event)
		if err == nil {
			r.publish(touched, r.now())
		}
		return err
	})
	if err != nil {
		return r.storeFailed(err)
	}
	r.stale = false
	return nil
}

// refresh brings the room up to the store, which other processes may have written to.
func (r *Room) refresh(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stale = r.stale || r.hub.store.Shared()
	return r.catchUp(ctx)
}

func (r *Room) storeFailed(err error) error {
	if errors.Is(err, ErrNotFound) {
		r.end()
	}
	return unavailable(err)
}

// end marks the room as deleted, and lets its viewers and jobs know.
func (r *Room) end() {
	r.gone = true
	for _, job := range r.jobs {
		job.cancel()
	}
	r.touch(change{})
}

// now is the shared clock, held back from ever running behind the log.
func (r *Room) now() time.Time {
	now := r.hub.store.Now().Truncate(time.Millisecond)
	if now.Before(r.latest) {
		return r.latest
	}
	return now
}

// Note returns what [Room.SetNote] kept under that name, or "".
func (r *Room) Note(ctx context.Context, name string) (string, error) {
	return r.hub.store.Note(ctx, r.ID, name)
}

// SetNote keeps a text with the room, such as a verdict or an uploaded image, for as long as the room lasts.
// It is no part of the log, so it has no version and [Room.Log] leaves it out.
func (r *Room) SetNote(ctx context.Context, name, text string) error {
	return r.hub.store.SetNote(ctx, r.ID, name, text)
}

// Log returns the room's events.
func (r *Room) Log(ctx context.Context) ([]Event, error) {
	var log []Event
	err := r.hub.store.Replay(ctx, r.ID, 0, func(event Event) error {
		log = append(log, event)
		return nil
	})
	return log, unavailable(err)
}
