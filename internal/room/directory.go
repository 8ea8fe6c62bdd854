package room

import (
	"context"
	"time"
)

// Label is what people call a room. It is no part of the log.
type Label struct {
	Name     string
	Forked   bool
	FromFile bool // the name is that of an uploaded file
}

// StoredSummary is how a room stood at a version, kept so that a list need not replay it. Its texts are JSON.
type StoredSummary struct {
	Room, Version        int64
	Title, Data, Picture string
}

// Entry is all that is known of a room without opening it.
type Entry struct {
	Header // without its setup and role
	Label
	Summary StoredSummary // with Version -1 if there is none
	Version int64         // of the log
	Moved   time.Time     // the time of the last event, or of the creation
}

// Stale reports whether the room has changed since its summary.
func (e Entry) Stale() bool { return e.Summary.Version != e.Version }

// Listing is a room that a visitor made or opened, with as much as a search needs.
type Listing struct {
	ID          int64
	Kind        string
	Plays       bool   // the visitor has its play link
	Own         bool   // they made it
	Task        bool   // it is their copy of a task, as a student
	Class       string // the name of that task's class
	Name, Title string
	At          time.Time
}

// Directory names and lists rooms without opening them. Here and in [Journal] and [Records], a visitor is
// given by the ID of one of their browsers, and a student's work is left out unless that browser is the student.
type Directory interface {
	// Listings returns the visitor's rooms, latest first. A limit of 0 is no limit.
	Listings(ctx context.Context, visitor string, limit int) ([]Listing, error)
	// Forget takes a room that the visitor did not create off their list.
	Forget(ctx context.Context, visitor string, id int64) error
	// Entries returns those of a few rooms that exist, in the order of their creation.
	Entries(ctx context.Context, ids ...int64) ([]Entry, error)
	SetLabel(ctx context.Context, id int64, label Label) error
	// SetSummaries keeps each that is later than its room has, and passes over rooms that are gone.
	SetSummaries(ctx context.Context, summaries []StoredSummary) error
}
