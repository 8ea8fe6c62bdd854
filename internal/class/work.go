package class

import (
	"cmp"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

const (
	// idleAfter is how long a student may think before the wall says that they have stopped.
	idleAfter = 2 * time.Minute
	// awayAfter is when it no longer says so: that lesson is over.
	awayAfter = time.Hour
)

// Copy is the room in which one student works on one task.
type Copy struct {
	room.Entry
	Student, Task int64
	// Start is the version at which the student got it.
	Start int64
	// ForkHelps counts the help that the student took in rooms that they made from it.
	ForkHelps int
}

// Started reports whether the student has made a move in it.
func (c Copy) Started() bool { return c.Version > c.Start }

// Work is how far a student has got with a task. Every page and download shows these figures, and no others.
type Work struct {
	game.Summary
	Started bool
	Idle    time.Duration // since the last move, if the student has stopped on a task that they could go on with; else 0
}

// Awaited reports whether the student still has the task to do. One that has no end, such as a drawing, is not come back to.
func (w Work) Awaited() bool { return !w.Result.Finished() && (w.Result.Done != nil || !w.Started) }

// WorkOn returns the work in a copy of a task. summary is the copy's, and is not needed unless it was started.
func (c Class) WorkOn(task Task, copied Copy, summary game.Summary, now time.Time) Work {
	work := Work{Summary: summary, Started: copied.Started()}
	if !work.Started {
		work.Summary = game.Summary{State: domain.Say("class.not_started"), Picture: task.Picture}
	}
	if copied.ForkHelps > 0 {
		work.Result.Helps = new(*cmp.Or(work.Result.Helps, new(0)) + copied.ForkHelps)
	}
	still := min(now.Sub(copied.Moved), awayAfter)
	if still < awayAfter && c.ClosedFor > 0 { // nobody could move before the class was reopened
		still = min(still, now.Sub(c.Switched))
	}
	if still >= idleAfter && still < awayAfter && !c.Closed && work.Started && !work.Result.Finished() {
		work.Idle = still
	}
	return work
}

// Rank orders the things whose work has a score, the best first, and gives each its place from 1. Equal scores share a place.
func Rank[T any](all []T, work func(T) Work) (ranked []T, places []int) {
	ranked = slices.DeleteFunc(slices.Clone(all), func(one T) bool { return len(work(one).Score) == 0 })
	compare := func(a, b T) int { return slices.Compare(work(a).Score, work(b).Score) }
	slices.SortStableFunc(ranked, compare)
	for i := range ranked {
		if places = append(places, i+1); i > 0 && compare(ranked[i-1], ranked[i]) == 0 {
			places[i] = places[i-1]
		}
	}
	return ranked, places
}

// Assignment says whose work a room is: their copy of a task, or a fork that they made of it.
type Assignment struct {
	Copy      int64 // the ID of the copy's room
	Class     Class
	Student   Student
	Task      Task // without its picture and setup
	Withdrawn bool
	ForkHelps int  // see [Copy]
	SignedIn  bool // the browser that asks is that student
	// OwnCopy is the copy of the same task that belongs to the student whom that browser is, or 0.
	OwnCopy int64
}

// Ending says why a link of a class leads nowhere any more. It is stored.
type Ending string

// The ways in which a student's link ends.
const (
	TaskWithdrawn  Ending = "withdrawn"
	StudentRemoved Ending = "removed"
	ClassDeleted   Ending = "deleted"
)

// Ending returns why the work is gone, or "" if it is not.
func (a Assignment) Ending() Ending {
	switch {
	case a.Class.Deleted:
		return ClassDeleted
	case a.Student.Removed:
		return StudentRemoved
	case a.Withdrawn:
		return TaskWithdrawn
	}
	return ""
}
