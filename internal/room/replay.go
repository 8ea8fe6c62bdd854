package room

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"time"
)

// A room adds up what replaying its events costs: the time that its game took to apply each, and
// an estimate for reading it. That tells when a snapshot is due, and when the game may have grown.
const (
	readingAnEvent = 3 * time.Microsecond
	readingAByte   = 3 * time.Nanosecond
	// snapshotEvery is the most replay that opening a room should take.
	snapshotEvery = 200 * time.Millisecond
)

// upkeep is measured in that cost.
type upkeep struct {
	cost        time.Duration // of the events applied since the room came into memory
	snapshotAt  time.Duration // the cost at the last snapshot
	nextWeighAt time.Duration
}

// thisBuild tells this program from any other, whose snapshots may mean something else.
func thisBuild() string {
	var version string
	var size int64 // a build from uncommitted code has no version of its own
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	if path, err := os.Executable(); err == nil {
		if file, err := os.Stat(path); err == nil {
			size = file.Size()
		}
	}
	return fmt.Sprint(version, " ", size)
}

// load builds the game from its snapshot, if it has one, and the events that follow.
func (r *Room) load(ctx context.Context) error {
	// Whoever asks next would only start again.
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(r.hub.ctx, cancel)()

	game, snapshot, err := r.restore(ctx)
	if err != nil {
		return err
	}
	r.stamp, r.latest, r.upkeep = Stamp{Version: snapshot.Version}, cmp.Or(snapshot.At, r.Created), upkeep{}
	r.logBytes.Store(snapshot.LogBytes)
	if err := r.replay(ctx, game); err != nil {
		return err
	}
	r.start(game)
	r.keepUp()
	return nil
}

// replay applies the rest of the log. It goes on after a failure that came part of the
// way, so a log that outlasts the store's time limit opens all the same.
func (r *Room) replay(ctx context.Context, game Game) error {
	for {
		var fault error
		from := r.stamp.Version
		err := r.hub.store.Replay(ctx, r.ID, from, func(event Event) error {
			_, fault = r.apply(game, event)
			return fault
		})
		if err == nil || fault != nil || r.stamp.Version == from {
			return cmp.Or(fault, r.storeFailed(err))
		}
	}
}

// restore returns the game as its snapshot has it or, with the zero snapshot, as it was set up.
func (r *Room) restore(ctx context.Context) (Game, Snapshot, error) {
	game, err := r.setUp()
	restorable, ok := game.(Restorable)
	if err != nil || !ok {
		return game, Snapshot{}, err
	}
	snapshot, err := r.hub.store.Snapshot(ctx, r.ID, r.hub.build)
	if err != nil || snapshot.Version == 0 {
		return game, Snapshot{}, unavailable(err)
	}
	if err := restorable.Restore(snapshot.State); err != nil {
		r.hub.log.Warn("cannot restore a snapshot, so the whole log is replayed", "room", r.ID, "error", err)
		game, err = r.setUp()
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

// keepUp weighs the room and takes a snapshot, if either is due. The room is locked and held.
func (r *Room) keepUp() {
	u := &r.upkeep
	if u.cost >= u.nextWeighAt {
		began := time.Now()
		r.hub.memory.setWeight(r, len(r.Setup)+weigh(r.game)+weigh(r.changes))
		// A game cannot grow much in little time, and weighing stays a small share of its work.
		u.nextWeighAt = u.cost + max(4*time.Since(began), time.Millisecond)
	}
	if game, ok := r.game.(Restorable); ok && u.cost-u.snapshotAt >= snapshotEvery {
		u.snapshotAt = u.cost
		r.takeSnapshot(game)
	}
}

// takeSnapshot stores it in the background. One that fails only leaves more to replay.
func (r *Room) takeSnapshot(game Restorable) {
	state, err := game.Snapshot()
	snapshot := Snapshot{Build: r.hub.build, Version: r.stamp.Version, At: r.latest, LogBytes: r.logBytes.Load(), State: state}
	r.hub.goHolding(r, func() {
		if err == nil {
			err = r.hub.store.SetSnapshot(context.WithoutCancel(r.hub.ctx), r.ID, snapshot)
		}
		if err != nil {
			r.hub.log.Warn("cannot keep a snapshot", "room", r.ID, "error", err)
		}
	})
}
