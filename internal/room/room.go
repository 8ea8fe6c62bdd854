package room

import (
	"context"
	"errors"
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
	maxLogBytes  = 32 << 20
	eventBytes   = 32               // what the store keeps of an event beside its text
	storeTimeout = 10 * time.Second // counted from before the lock, so a queue of moves fails together
)

// Room is one game in progress. Whoever gets one from the [Hub] releases it.
type Room struct {
	Header
	hub *Hub

	residence
	logBytes atomic.Int64
	marked   atomic.Int64 // when the store was last told that the room is open, in Unix nanoseconds
	behind   atomic.Bool  // a goroutine is on its way to catch up

	reader chan struct{} // see [Room.TakeReadingTurn]

	mu       sync.Mutex
	game     Game // nil until the log has been replayed, and never replaced
	stamp    Stamp
	latest   time.Time // of the last event
	stale    bool      // the store may hold events that the game has not seen
	gone     bool
	upkeep   upkeep
	pace     pace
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

func checkText(text string) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return domain.Refuse("room.not_text")
	}
	return nil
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
	r.keepUp()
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
	return Unavailable(err)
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
	text, err := r.hub.store.Note(ctx, r.ID, name)
	return text, Unavailable(err)
}

// SetNote keeps a text with the room, such as a verdict or an uploaded image, for as long as the room lasts.
// It is no part of the log, so it has no version and [Room.Log] leaves it out.
func (r *Room) SetNote(ctx context.Context, name, text string) error {
	return Unavailable(r.hub.store.SetNote(ctx, r.ID, name, text))
}

// Log returns the room's events.
func (r *Room) Log(ctx context.Context) ([]Event, error) {
	var log []Event
	err := r.hub.store.Replay(ctx, r.ID, 0, func(event Event) error {
		log = append(log, event)
		return nil
	})
	return log, Unavailable(err)
}
