package room

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
)

// maxRaces is how often a move is resolved again after other processes got in first.
const maxRaces = 50

// Sender says where a move comes from. The zero Sender is the server.
type Sender struct {
	Actor  string // see [Event]
	MoveID string // a room stores at most one event with it
}

// Commit plays a move: it locks the room, resolves, stores the event, applies it, wakes the
// viewers, and returns the parts that it touched. So what is answered is on disk, and an error from
// resolve changes nothing. If the room has a move with the sender's ID, it reports [ErrRepeated].
//
// resolve must not change the game, and runs again if another process stores an event first.
func (r *Room) Commit(ctx context.Context, sender Sender, resolve func(now time.Time) (Outcome, error)) ([]Part, error) {
	// A move counts even if its sender leaves the page at once.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	r.mu.Lock()
	defer r.mu.Unlock()

	touched, err := r.attempt(ctx, sender, resolve)
	for races := 0; errors.Is(err, ErrConflict) && races < maxRaces; races++ {
		touched, err = r.attempt(ctx, sender, resolve)
	}
	return touched, err
}

func (r *Room) attempt(ctx context.Context, sender Sender, resolve func(time.Time) (Outcome, error)) ([]Part, error) {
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
	event := Event{Version: r.stamp.Version + 1, At: now, Actor: sender.Actor, Text: outcome.Event, MoveID: sender.MoveID}
	if err := r.hub.store.Append(ctx, r.ID, event, outcome.Results); err != nil {
		r.stale = true // even a write that failed may have landed
		return nil, r.storeFailed(err)
	}
	event.MoveID = "" // as replay gives it
	touched, err := r.apply(r.game, event)
	if err != nil {
		return nil, err
	}
	touched = append(touched, r.publish(touched, now)...)
	r.upkeep.cost += outcome.Prepared
	r.keepUp()
	return touched, nil
}

func (r *Room) admit(event string) error {
	if r.stamp.Version >= maxEvents || int(r.logBytes.Load())+len(event) > maxLogBytes {
		return domain.Refuse("room.log_full", "Events", maxEvents, "Megabytes", maxLogBytes>>20)
	}
	return checkText(event)
}

// Played takes the IDs of moves that were sent in that order. It returns how many of them have been
// played, and the parts touched since the first. One that changed nothing left no event, so all
// before the last that is stored count as played.
func (r *Room) Played(ctx context.Context, moveIDs ...string) (played int, touched []Part, err error) {
	named := slices.DeleteFunc(slices.Clone(moveIDs), func(id string) bool { return id == "" || checkText(id) != nil })
	if len(named) == 0 {
		return 0, nil, nil
	}
	versions, err := r.hub.store.Versions(ctx, r.ID, named)
	if err != nil || len(versions) == 0 {
		return 0, nil, unavailable(err)
	}
	for i, id := range moveIDs {
		if versions[id] > 0 {
			played = i + 1
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stale = r.stale || r.hub.store.Shared()
	if err := r.catchUp(ctx); err != nil {
		return 0, nil, err
	}
	first := slices.Min(slices.Collect(maps.Values(versions)))
	return played, r.changes.afterStamp(Stamp{Version: first - 1, Tick: math.MaxInt}), nil
}

// Show calls render, while the game stands still, with the frame of the parts that moves have touched.
func (r *Room) Show(touched []Part, render func(Frame)) {
	r.Read(func(stamp Stamp) { render(Frame{Stamp: stamp, Parts: distinct(touched)}) })
}
