package room

import (
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"time"
)

// A room adds up what replaying its events costs: the time that its game took to apply each, and
// an estimate for reading it. That tells when a snapshot is due, and when the game may have grown.
const (
	readingAnEvent = 3 * time.Microsecond
	readingAByte   = 3 * time.Nanosecond
	// snapshotEvery is the most replay that opening a room should take, unless its snapshots are large.
	snapshotEvery = 200 * time.Millisecond
	// keepingAByte is the replay that each byte of a snapshot must save. It keeps a large state from being written often.
	keepingAByte = 50 * time.Nanosecond
	// maxSnapshotBytes, once compressed, is as much as one write may hold the store up for.
	maxSnapshotBytes = 4 << 20
)

// upkeep is measured in that cost.
type upkeep struct {
	cost          time.Duration // of the events applied since the room came into memory
	snapshotAt    time.Duration // the cost at the last snapshot
	snapshotBytes int           // and its size
	nextWeighAt   time.Duration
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

// keepUp weighs the room and takes a snapshot, if either is due. The room is locked and held.
func (r *Room) keepUp() {
	u := &r.upkeep
	if u.cost >= u.nextWeighAt {
		r.hub.memory.setWeight(r, r.weigh())
	}
	if game, ok := r.game.(Restorable); ok && u.cost-u.snapshotAt >= max(snapshotEvery, time.Duration(u.snapshotBytes)*keepingAByte) {
		r.takeSnapshot(game)
	}
}

// weigh returns the bytes of memory that the room takes, and sets when to look again.
func (r *Room) weigh() int {
	began := time.Now()
	weight := len(r.Setup) + weigh(r.game) + weigh(r.changes)
	// A game cannot grow much in little time, and weighing stays a small share of its work.
	r.upkeep.nextWeighAt = r.upkeep.cost + max(4*time.Since(began), time.Millisecond)
	return weight
}

// takeSnapshot stores it in the background. One that fails, or is too large, only leaves more to replay.
func (r *Room) takeSnapshot(game Restorable) {
	state, err := game.Snapshot()
	r.upkeep.snapshotAt, r.upkeep.snapshotBytes = r.upkeep.cost, len(state)
	snapshot := Snapshot{Build: r.hub.build, Version: r.stamp.Version, At: r.latest, LogBytes: r.logBytes.Load()}
	r.hub.goHolding(r, func() {
		if err == nil {
			snapshot.State, err = deflate(state)
		}
		if err == nil && len(snapshot.State) <= maxSnapshotBytes {
			err = r.hub.store.SetSnapshot(context.WithoutCancel(r.hub.ctx), r.ID, snapshot)
		}
		if err != nil {
			r.hub.log.Warn("cannot keep a snapshot", "room", r.ID, "error", err)
		}
	})
}

// deflate shrinks a state that repeats itself, as the undo stack of a large board does.
func deflate(state []byte) ([]byte, error) {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed) // the level is valid
	_, err := packer.Write(state)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func inflate(packed []byte) ([]byte, error) {
	return io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
}
