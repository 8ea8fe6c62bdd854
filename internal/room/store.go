package room

import (
	"context"
	"errors"
	"time"
)

// Errors that a [Store] reports.
var (
	ErrNotFound = errors.New("no such room")
	ErrConflict = errors.New("the room already has that version")
	ErrRepeated = errors.New("the room already has that move")
	ErrFull     = errors.New("the disk is full")
)

// Header is the part of a room that no move changes.
type Header struct {
	ID      int64
	Kind    string
	Play    string // the secret of the play link
	Watch   string // the secret of the watch link
	Creator string // a browser's ID, which is new at each request for a client that keeps no cookie. A copy of a task has none
	Setup   string
	Created time.Time
	Role    Role
	Copy    int64 // unless the room is Ordinary, the ID of the copy that it is, or is a fork of
}

// Role says whose work a room is. Package class knows the rest about a room that is a student's.
type Role int

// The roles.
const (
	Ordinary Role = iota
	TaskCopy      // a student's copy of a task
	TaskFork      // made by a student from their copy. Once that is erased, it is ordinary
)

// Event is one entry of a room's log: what happened, not what was asked for.
type Event struct {
	Version int64 // 1 for a room's first event
	At      time.Time
	Actor   string // a short public tag of who played; empty for the server, and for a client that keeps no cookie
	Text    string
	MoveID  string // what its sender called the move, if anything. It is stored, but not replayed
	Helps   int    // see [Outcome]. It is not replayed either
	// Passed holds the moves of the same batch that left no event just before this one, by their IDs. It is not replayed either.
	Passed map[string]PastMove
}

// PastMove is what became of a move that has had its turn.
type PastMove struct {
	Version int64  // of its event, or 0 if it left none
	Refusal string // its reason as JSON, if it was refused
}

// Snapshot is a [Restorable] game after some event, with what the room knew by then.
type Snapshot struct {
	Build    string // of the program that took it
	Version  int64
	At       time.Time // of that event
	LogBytes int64
	State    []byte
}

// Achievement is something done that can be listed without opening its room: a
// solved puzzle, a finished run. It is written with the event that settles it.
// A later Achievement with the same room and Key replaces it, unless At has passed.
type Achievement struct {
	Key   string
	Topic string    // what achievements are compared by, such as a puzzle's fingerprint
	At    time.Time // when it is achieved: in the future for a running simulation, zero for a paused one
	Data  string
	// Players are the actors for whom it is also kept among the [Records], each with Data of their own.
	Players map[string]string
}

// Store keeps rooms durably. Times are kept to the millisecond, and all text is UTF-8 without NUL.
// Every call has a time limit, and a write that has begun is seen through even if its context ends.
type Store interface {
	// Create stores a room with the start of its log, whole or not at all, and returns it with its ID. If a
	// request of that name, other than "", created a room in the last few seconds, it returns that room instead.
	// It reports ErrNotFound for the fork of a copy that is gone.
	Create(ctx context.Context, header Header, log []Event, request string) (Header, error)
	// Find returns the room that has link as its play or watch secret.
	Find(ctx context.Context, link string) (Header, error)
	// Replay calls apply, in order, for each event after the given version; apply must not
	// use the store. It reports ErrNotFound if the room is gone.
	Replay(ctx context.Context, id, after int64, apply func(Event) error) error
	// Append returns once the event and the achievements are on disk, all or none.
	// It reports ErrConflict if the version is taken, ErrRepeated if the move's ID is,
	// and ErrNotFound if the room is gone. After any other error, the event may or may not be stored.
	Append(ctx context.Context, id int64, event Event, achievements []Achievement) error
	// PastMoves returns those of the moves that the room has stored, as events or as passed, by their IDs.
	PastMoves(ctx context.Context, id int64, moveIDs []string) (map[string]PastMove, error)
	// Delete ends a room at once. Most of a long log is left to Erase.
	Delete(ctx context.Context, id int64) error
	// Erase erases a few of the rows of what has been deleted, and calls gone for each room among them.
	// It reports whether there may be more.
	Erase(ctx context.Context, gone func(id int64)) (more bool, err error)
	// DeleteIdle deletes the rooms and classes that nobody has played in or opened for the given time, and calls deleted for each room.
	DeleteIdle(ctx context.Context, idle time.Duration, deleted func(id int64)) error
	// MarkOpened notes that the room is open now.
	MarkOpened(ctx context.Context, id int64) error

	// Note returns what SetNote kept, or "" if there is none. A note is a text that
	// belongs to a room but not to its log. It may be the only copy, as of an uploaded image.
	Note(ctx context.Context, id int64, name string) (string, error)
	SetNote(ctx context.Context, id int64, name, text string) error

	// Snapshot returns the room's latest, or the zero Snapshot unless that build took it.
	Snapshot(ctx context.Context, id int64, build string) (Snapshot, error)
	SetSnapshot(ctx context.Context, id int64, snapshot Snapshot) error

	// Now returns the time by the clock that all users of the database share. It does no I/O.
	Now() time.Time
	// Shared reports whether other processes may write to the same database.
	Shared() bool
	// Listen passes on other processes' signals until ctx ends, reconnecting as needed.
	Listen(ctx context.Context, receive func(Signal))
	// Announce tells other processes, with no guarantee, how many viewers a room has in this one.
	// It does not wait.
	Announce(id int64, viewers int)
}

// Signal is word from another process. It only wakes this one: the log is the truth.
type Signal struct {
	Type    SignalType
	Room    int64
	Process string // for ViewersChanged: who speaks
	Viewers int    // for ViewersChanged: how many it has
	Err     error  // for HearingChanged: why no signals come, or nil now that they do again
}

// SignalType says what a [Signal] is about.
type SignalType int

// The types of signal.
const (
	LogChanged     SignalType = iota // the room has a new event, or was deleted
	ViewersChanged                   // see [Store.Announce]
	Reconnected                      // signals about any room may have been lost; it also comes now and then
	HearingChanged                   // signals have stopped coming, or have started again. Meanwhile Reconnected comes often
)

// ListedAchievement is an [Achievement] with the way back to its room.
type ListedAchievement struct {
	Achievement
	Room int64 // set among the [Records]
	Kind string
	Link string // the play secret if the visitor has ever used it, else the watch secret
}

// Query selects the achievements, achieved by now, of the rooms in which Visitor has used the play link.
type Query struct {
	Visitor string
	Kinds   []string
	Topic   string // empty for any
	Watched bool   // also those of the rooms that Visitor has only watched
	Limit   int
}

// Journal keeps what each visitor has seen and done.
type Journal interface {
	// Visit adds a room to the visitor's recent ones, or moves it to the front.
	Visit(ctx context.Context, visitor string, id int64, plays bool, title string) error
	// Achievements returns the achievements that the query selects, latest first.
	Achievements(ctx context.Context, query Query) ([]ListedAchievement, error)
}
