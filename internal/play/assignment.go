package play

// What it means for a room to be a student's work: who may open it, and what its page says of that.

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

// KeyError says that a link is a student's, and that the browser must give their key before it is that student.
type KeyError struct {
	class   class.Class
	student class.Student
}

func (e *KeyError) Error() string { return e.Reason().String() }

// Reason tells the browser what to do.
func (e *KeyError) Reason() domain.Message {
	return domain.Say("class.needs_key", "Name", e.student.Name)
}

// Name returns the student's name.
func (e *KeyError) Name() string { return e.student.Name }

// Code returns the code of their class, for somebody else who is to join it.
func (e *KeyError) Code() string { return e.class.Code }

// EndedError says that a link of a class leads nowhere any more. It is a [room.ErrNotFound].
type EndedError struct {
	Ending class.Ending // empty if that is not known
	Own    Ref          // the page of the student that the browser is in that class, if any
}

func (e *EndedError) Error() string { return e.Reason().String() }
func (e *EndedError) Unwrap() error { return room.ErrNotFound }

// Reason says what became of the link.
func (e *EndedError) Reason() domain.Message {
	if e.Ending == "" {
		return domain.Say("class.no_link")
	}
	return domain.Say("class.ended_" + string(e.Ending))
}

func (s *Service) ended(ctx context.Context, v Visitor, ending class.Ending, classID int64) error {
	student, _ := s.store.SignedIn(ctx, classID, v.ID) // without the store the page offers less
	return &EndedError{ending, studentOf(student).Ref}
}

// whyGone returns what became of a link that leads nowhere, or else unknown.
func (s *Service) whyGone(ctx context.Context, v Visitor, link string, unknown error) error {
	if ending, classID, err := s.store.EndingOf(ctx, link); err == nil {
		return s.ended(ctx, v, ending, classID)
	}
	return unknown
}

// mayWorkAs refuses a visitor who has one of a student's links, unless they are a script or that student.
func (s *Service) mayWorkAs(ctx context.Context, v Visitor, a class.Assignment) error {
	switch {
	case a.Ending() != "":
		return s.ended(ctx, v, a.Ending(), a.Class.ID)
	case !a.SignedIn && !v.Script:
		return &KeyError{a.Class, a.Student}
	}
	return nil
}

// admit refuses a visitor who may not open a room by that link. It returns whose work the room is, or nil if it is no student's.
func (s *Service) admit(ctx context.Context, v Visitor, header room.Header, ref Ref) (*class.Assignment, error) {
	if kinds[header.Kind].section != ref.Section {
		return nil, room.ErrNotFound
	}
	if header.Role == room.Ordinary {
		return nil, nil
	}
	a, err := stored(s.store.Assignment(ctx, header.ID, v.ID))
	erased := errors.Is(err, room.ErrNotFound)
	switch {
	case header.Role == room.TaskFork && (erased || a.Ending() != ""): // a fork outlives its copy
		return nil, nil
	case erased:
		return nil, s.whyGone(ctx, v, ref.Link, err)
	case err != nil:
		return nil, err
	case ref.Link == header.Play || a.Ending() != "":
		return &a, s.mayWorkAs(ctx, v, a)
	}
	return &a, nil
}

// inClosedClass reports whether the room is a copy of a task that takes no moves now.
func (r *Room) inClosedClass() bool {
	return r.shared.Role == room.TaskCopy && r.assignment.Class.Closed
}

// mayCopy refuses to make another room from a task that must be done without help, where there would be help.
func (r *Room) mayCopy() error {
	if r.shared.Role == room.TaskCopy && !r.assignment.Class.Help {
		return domain.Refuse("class.no_copies")
	}
	return nil
}

// Assignment says which task of which class a room is.
type Assignment struct {
	Class, Task  domain.Message
	Instructions string
	Number       int // of the task, for good
	Place, Tasks int // from 1
	Closed       bool
	TimeClosed   time.Duration
	ForkHelps    int
	// Teacher is the class, for the visitor who made it.
	Teacher Ref
}

// ClassMark returns the [About.ClassMark] of the room as it is now, or "" if it is no student's.
func (r *Room) ClassMark() string {
	a := r.assignment
	if a == nil {
		return ""
	}
	facts := fmt.Appendf(nil, "%q", a.Student.Name)
	if r.shared.Role == room.TaskCopy {
		facts = fmt.Append(facts, a.Class.Closed, a.Class.ClosedFor, a.ForkHelps, a.Task.Instructions)
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(facts))
}

// About is what a room's page shows around its game.
type About struct {
	room.Label
	Renamable, Deletable, Copyable bool
	// Student is whose work the room is, if anybody's. A watcher knows only their name.
	Student Student
	// ClassMark changes whenever a page that shows a student's work is out of date in what it says of the class.
	ClassMark string
	// Assignment is set in a student's copy of a task, and not in a fork of it.
	Assignment *Assignment
}

// About returns what is known of the room outside its log. Without the store that is little, and the game can still be shown.
func (r *Room) About(ctx context.Context) About {
	about := About{Renamable: !r.watching && r.shared.Role != room.TaskCopy, Copyable: r.mayCopy() == nil, ClassMark: r.ClassMark()}
	entry, _ := r.service.entry(ctx, r.shared.ID)
	about.Label = entry.Label
	about.Deletable, _ = r.service.made(ctx, r.visitor, r.shared.Creator)
	switch a := r.assignment; {
	case a == nil:
	case !r.watching:
		about.Student = Student{ID: a.Student.ID, Name: a.Student.Name, Ref: classRef(a.Student.Link)}
	case r.shared.Role == room.TaskCopy:
		about.Student = Student{ID: a.Student.ID, Name: a.Student.Name}
	}
	if r.shared.Role == room.TaskCopy {
		about.Assignment = r.describeAssignment(ctx)
	}
	return about
}

func (r *Room) describeAssignment(ctx context.Context) *Assignment {
	a := r.assignment
	tasks, _ := r.service.store.Tasks(ctx, a.Class.ID)
	described := &Assignment{
		Class: a.Class.Title(), Task: a.Task.Title, Instructions: a.Task.Instructions,
		Number: a.Task.Number, Place: class.Place(tasks, a.Task.Number) + 1, Tasks: len(tasks),
		Closed: a.Class.Closed, TimeClosed: a.Class.TimeClosed(r.service.Now()), ForkHelps: a.ForkHelps,
	}
	if teaches, _ := r.service.made(ctx, r.visitor, a.Class.Creator); teaches {
		described.Teacher = classRef(a.Class.CookieLink)
	}
	return described
}
