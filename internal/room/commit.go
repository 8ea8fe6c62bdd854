package room

import (
	"context"
	"errors"
	"time"

	"github.com/grilla/grilla/domain"
)

const (
	// maxRaces is how often a move is resolved again after other processes got in first.
	maxRaces = 50
	// growthPerByte is the memory that a room must have space for, for each byte of a new event.
	growthPerByte = 8
)

// Sender says where a move comes from. The zero Sender is the server.
type Sender struct {
	Actor  string // see [Event]
	MoveID string // a room stores at most one event with it
	Batch  *Batch // that the move is part of, if any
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
	end, err := r.awaitMove(ctx)
	if err != nil {
		return nil, err
	}
	defer end()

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
	began, cost := time.Now(), r.upkeep.cost
	outcome, err := resolve(now)
	resolving := time.Since(began)
	defer func() { r.pace.note(resolving + r.upkeep.cost - cost) }()
	if err != nil || outcome.Event == "" {
		return nil, err
	}
	if err := r.admit(outcome.Event); err != nil {
		return nil, err
	}
	event := Event{Version: r.stamp.Version + 1, At: now, Actor: sender.Actor, Text: outcome.Event, MoveID: sender.MoveID, Helps: outcome.Helps}
	if sender.Batch != nil {
		if err := sender.Batch.claim(ctx, &event); err != nil {
			return nil, err
		}
	}
	if err := r.hub.store.Append(ctx, r.ID, event, outcome.Achievements); err != nil {
		r.stale = true // even a write that failed may have landed
		return nil, r.storeFailed(err)
	}
	if sender.Batch != nil {
		sender.Batch.stored(event)
	}
	event.MoveID, event.Passed, event.Helps = "", nil, 0 // as replay gives it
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
	if !r.hub.memory.admit(r, len(event)*growthPerByte) {
		return ErrCrowded
	}
	return checkText(event)
}

// Show calls render, while the game stands still, with the frame of the parts that moves have touched.
func (r *Room) Show(touched []Part, render func(Frame)) {
	r.Read(func(stamp Stamp) { render(Frame{Stamp: stamp, Parts: distinct(touched)}) })
}
