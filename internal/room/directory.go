package room

import (
	"context"
	"errors"
	"time"
)

// ErrTaken says that another room has that handle.
var ErrTaken = errors.New("the handle is taken")

// Family places a room under another, with which it is deleted and retained.
type Family struct {
	Parent, Root int64  // 0 for a room that belongs to no other
	RootLink     string // the root's play secret
	// Handle, unless empty, finds the room among its parent's, or among those that have no parent.
	Handle string
}

// Label is what people call a room. It is no part of the log.
type Label struct {
	Name   string
	Forked bool
}

// Summary is how a room stood at a version, kept so that a list need not replay it. Its texts are JSON.
type Summary struct {
	Room, Version int64
	Title, Data   string
}

// Entry is all that is known of a room without opening it.
type Entry struct {
	Record // without its setup and RootLink
	Label
	Summary Summary   // with Version -1 if there is none
	Version int64     // of the log
	Moved   time.Time // the time of the last event, or of the creation
}

// Stale reports whether the room has changed since its summary.
func (e Entry) Stale() bool { return e.Summary.Version != e.Version }

// Listing is a room that a visitor made or opened, with as much as a search needs.
type Listing struct {
	ID          int64
	Kind        string
	Plays       bool // the visitor has its play link
	Name, Title string
	At          time.Time
}

// Directory finds, names and lists rooms without opening them.
type Directory interface {
	// Listings returns the visitor's rooms, latest first. A limit of 0 is no limit.
	Listings(ctx context.Context, visitor string, limit int) ([]Listing, error)
	// Forget takes a room that the visitor did not create off their list.
	Forget(ctx context.Context, visitor string, id int64) error

	// Entries returns those of a few rooms that exist, in the order of their creation, as do the next three.
	Entries(ctx context.Context, ids ...int64) ([]Entry, error)
	Children(ctx context.Context, parent int64) ([]Entry, error)
	// Grandchildren returns those that have the handle, or all if that is empty.
	Grandchildren(ctx context.Context, root int64, handle string) ([]Entry, error)
	// WithHandle returns the room, if any, that has no parent and that handle.
	WithHandle(ctx context.Context, handle string) ([]Entry, error)

	// SetLabel also gives the room a new handle, unless that is empty. It reports ErrTaken.
	SetLabel(ctx context.Context, id int64, label Label, handle string) error
	// SetSummaries keeps each that is later than its room has, and passes over rooms that are gone.
	SetSummaries(ctx context.Context, summaries []Summary) error

	// Invitation returns the secret that makes another browser this visitor. With renew, it replaces the last.
	Invitation(ctx context.Context, visitor string, renew bool) (secret string, err error)
	// Inviter returns whose secret that is, or ErrNotFound.
	Inviter(ctx context.Context, secret string) (visitor string, err error)
	// Merge gives one visitor all that another has made, opened and earned.
	Merge(ctx context.Context, from, into string) error
}
