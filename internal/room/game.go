// Package room keeps games in progress. A room is a stored setup and an
// append-only log of events; its state is what replaying the log gives.
//
// All concurrency lives here, so a [Game] is plain sequential code. The package
// knows no game, no HTML and no SQL.
package room

import (
	"cmp"
	"fmt"
	"strconv"
	"time"
)

// Game is the state of one room. All the memory that it points to counts as the room's.
type Game interface {
	// Apply changes the state by an event and returns the parts that it touched.
	// It depends on the event alone: no solver, planner, clock or randomness.
	Apply(Event) ([]Part, error)
}

// Clocked is a [Game] that also moves with time, and writes nothing as it does.
type Clocked interface {
	// Advance brings the state to the given time. It returns the tick that now
	// shows, which never falls between two events, the parts touched on the way,
	// and when the next tick is due, or zero if none is.
	Advance(now time.Time) (tick int, touched []Part, next time.Time)
}

// Restorable is a [Game] whose log can be slow to replay. The room keeps a snapshot of it, and replays
// only what follows. A snapshot is a cache that no other build reads, so its format may change freely.
type Restorable interface {
	// Snapshot returns all the state that Apply has built. It runs with the room locked.
	Snapshot() ([]byte, error)
	// Restore gives that state to a game that has just been set up.
	Restore(snapshot []byte) error
}

// Recalling is a [Restorable] game that keeps the text of its events. Its snapshot leaves that out, so as not to grow with the log.
type Recalling interface {
	// Recall is given each event up to the snapshot, in order, before Restore. It must be quick.
	Recall(Event)
}

// Outcome is what a move comes to. With an empty Event, nothing is recorded.
type Outcome struct {
	Event        string
	Achievements []Achievement
	// Helps counts what the move shows of the answer. In the fork of a task it counts against the student.
	Helps int
	// Prepared is how long was spent on the move beforehand. Replay may have to do that work again.
	Prepared time.Duration
}

// Part names a piece of a game that is rendered on its own, such as {"cell", 2, 3}.
type Part struct {
	Name string
	X, Y int
}

// The parts that every game has.
var (
	// Whole is all of the game. In a [Frame] it stands for every other part of it.
	Whole = Part{Name: "whole"}
	// Aside is what is derived from the game in the background: see [Room.Amend].
	Aside = Part{Name: "aside"}
)

// Stamp orders the states of a room, in every process alike.
type Stamp struct {
	Version int64
	Tick    int
}

// ParseStamp reads what [Stamp.String] writes, or a bare version.
func ParseStamp(text string) (s Stamp, ok bool) {
	n, _ := fmt.Sscanf(text, "%d-%d", &s.Version, &s.Tick) // n tells how far it got
	return s, n > 0
}

func (s Stamp) String() string { return strconv.FormatInt(s.Version, 10) + "-" + strconv.Itoa(s.Tick) }

func (s Stamp) compare(other Stamp) int {
	return cmp.Or(cmp.Compare(s.Version, other.Version), cmp.Compare(s.Tick, other.Tick))
}

// Frame says what to render so that a page reaches Stamp.
type Frame struct {
	Stamp  Stamp
	Parts  []Part // each once, in the order they were first touched
	People int    // how many are in the room, or 0 if the page already knows
}
