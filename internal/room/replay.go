package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

// loader builds a room's game from the store. Its waits for a turn end with asked, but
// its work goes on for as long as the hub does: whoever asks next would only start again.
type loader struct {
	*Room
	asked, working context.Context
	turn           *turn
}

var errEnough = errors.New("the reader of a log stopped it")

// load builds the game from its snapshot, if it has one, and the events that follow.
func (r *Room) load(ctx context.Context) error {
	turn, err := r.hub.builders.take(ctx, len(r.Setup))
	defer turn.end()
	if err != nil {
		return err
	}
	l := loader{r, ctx, r.hub.ctx, turn}
	game, snapshot, err := l.restore()
	if err != nil {
		return err
	}
	r.stamp, r.latest, r.upkeep = Stamp{Version: snapshot.Version}, cmp.Or(snapshot.At, r.Created), upkeep{}
	r.logBytes.Store(snapshot.LogBytes)
	err = l.read(snapshot.Version, math.MaxInt64, func(event Event) error {
		_, err := r.apply(game, event)
		return err
	})
	if err != nil {
		return err
	}
	r.start(game)
	r.keepUp()
	return nil
}

// read passes on the events after one version and up to another. It goes on after a failure
// that came part of the way, so a log that outlasts the store's time limit opens all the same.
func (l loader) read(after, upTo int64, use func(Event) error) error {
	for {
		var fault error
		from, began := after, time.Now()
		err := l.hub.store.Replay(l.working, l.ID, after, func(event Event) error {
			if fault = use(event); fault != nil {
				return fault
			}
			if after = event.Version; after == upTo || !l.turn.heavy && time.Since(began) > lightCost {
				return errEnough // which frees the store's connection for the wait
			}
			return nil
		})
		switch {
		case after == upTo:
			return nil
		case err == nil || fault != nil || after == from:
			return cmp.Or(fault, l.storeFailed(err))
		}
		if err := l.turn.beHeavy(l.asked); err != nil {
			return err
		}
	}
}

// restore returns the game as its snapshot has it or, with the zero snapshot, as it was set up.
func (l loader) restore() (Game, Snapshot, error) {
	game, err := l.setUp()
	restorable, ok := game.(Restorable)
	if err != nil || !ok {
		return game, Snapshot{}, err
	}
	snapshot, err := l.hub.store.Snapshot(l.working, l.ID, l.hub.build)
	if err != nil || snapshot.Version == 0 {
		return game, Snapshot{}, Unavailable(err)
	}
	if err := l.turn.beHeavy(l.asked); err != nil { // only a slow room has a snapshot
		return nil, Snapshot{}, err
	}
	if recalling, ok := game.(Recalling); ok {
		if err := l.read(0, snapshot.Version, func(event Event) error { recalling.Recall(event); return nil }); err != nil {
			return nil, Snapshot{}, err
		}
	}
	state, err := inflate(snapshot.State)
	if err == nil {
		err = restorable.Restore(state)
	}
	if err != nil {
		l.hub.log.Warn("cannot restore a snapshot, so the whole log is replayed", "room", l.ID, "error", err)
		game, err = l.setUp()
		return game, Snapshot{}, err
	}
	return game, snapshot, nil
}

func (r *Room) setUp() (Game, error) {
	game, err := r.hub.open(r.Kind, r.Setup)
	if err != nil {
		// Not wrapped, here and below: a game that refuses what is stored is a fault, not a refusal to show.
		return nil, fmt.Errorf("room %d cannot be set up: %s", r.ID, err.Error())
	}
	return game, nil
}

func (r *Room) apply(game Game, event Event) ([]Part, error) {
	began := time.Now()
	touched, err := game.Apply(event)
	if err != nil {
		return nil, fmt.Errorf("room %d cannot apply event %d: %s", r.ID, event.Version, err.Error())
	}
	r.stamp.Version, r.latest = event.Version, event.At
	r.logBytes.Add(int64(eventBytes + len(event.Text)))
	r.upkeep.cost += time.Since(began) + readingAnEvent + time.Duration(len(event.Text))*readingAByte
	return touched, nil
}
