package class

import (
	"context"
	"errors"
	"time"
)

// Errors that a [Store] reports, beside those of package room.
var (
	ErrNameTaken      = errors.New("another student has that name")
	ErrTooManyGuesses = errors.New("too many wrong keys were tried for that name")
)

// Store keeps classes. Each call that writes is one transaction: after a kill, or on a full disk, it has happened wholly or
// not at all. What is withdrawn, removed or deleted is gone at once, and its rows wait for [room.Store.Erase].
type Store interface {
	Classes
	Students
}

// Classes is the teacher's side of a [Store].
type Classes interface {
	// CreateClass stores a class and its tasks, with another code if that one is taken. If a request
	// of that name, other than "", created a class in the last few seconds, it returns that class instead.
	CreateClass(ctx context.Context, c Class, tasks []Task, request string) (Class, error)
	// FindClass returns the class that has that link as one of its three.
	FindClass(ctx context.Context, link string) (Class, error)
	ClassWithCode(ctx context.Context, code string) (Class, error)
	// PlayInClass plays a move, unless it has been played. One that breaks a rule is refused.
	PlayInClass(ctx context.Context, class int64, move Move) error
	// PlayedInClass reports whether the class has played a move with that ID.
	PlayedInClass(ctx context.Context, class int64, moveID string) (bool, error)
	NameClass(ctx context.Context, class int64, name string) error
	// Relink replaces the secret link, for a browser that came by the link from. It takes the class off the list of every other but its creator.
	Relink(ctx context.Context, class int64, from, to, browser string) error
	DeleteClass(ctx context.Context, class int64) error

	// Tasks returns a class's tasks in order, without their setups.
	Tasks(ctx context.Context, class int64) ([]Task, error)
	// WholeTasks returns them with their setups.
	WholeTasks(ctx context.Context, class int64) ([]Task, error)
	// FoldTask stores a task's new setup in place of its History.
	FoldTask(ctx context.Context, task Task) error

	// MarkClassUsed keeps a class from being taken for idle.
	MarkClassUsed(ctx context.Context, class int64) error
	// ListClass puts a class first in the list of a browser that came by one of the teacher's links.
	ListClass(ctx context.Context, class int64, link, browser string) error
	// ForgetClass takes a class that the visitor did not make off their list.
	ForgetClass(ctx context.Context, class int64, browser string) error
	// ClassListings returns the classes that a browser's visitor teaches, and those in which the browser is signed in.
	ClassListings(ctx context.Context, browser string) ([]Listing, error)
}

// Students is the students' side of a [Store].
type Students interface {
	// Join stores a student with a copy of each task, and signs the browser in as them.
	// It reports [ErrNameTaken], and refuses as [Class.MayJoin] does.
	Join(ctx context.Context, class int64, name Name, browser string) (Student, error)
	// Students returns a class's students, in the order of joining.
	Students(ctx context.Context, class int64) ([]Student, error)
	StudentNamed(ctx context.Context, class int64, name Name) (Student, error)
	// FindStudent returns the student who has that link, even one just removed, and their class.
	FindStudent(ctx context.Context, link string) (Student, Class, error)

	// SignedIn returns the student that a browser is in a class, or the zero Student.
	SignedIn(ctx context.Context, class int64, browser string) (Student, error)
	// SignIn makes a browser that student, in place of any other of the class, if the key is theirs. It reports [ErrTooManyGuesses].
	SignIn(ctx context.Context, class, student int64, key, browser string, now time.Time) (right bool, err error)
	// SignOutStudent makes a browser no longer that student, if it is.
	SignOutStudent(ctx context.Context, student int64, browser string) error
	// ListStudent puts a student's page first in the list of a browser that is signed in as them, or takes it off.
	ListStudent(ctx context.Context, student int64, browser string, listed bool) error

	// Copies returns the copies that a query selects.
	Copies(ctx context.Context, query CopyQuery) ([]Copy, error)
	// Assignment returns whose work a room is, as a browser sees it.
	Assignment(ctx context.Context, room int64, browser string) (Assignment, error)
	// EndingOf returns why a student's link, or that of a copy, was erased in the last months, and in which class.
	EndingOf(ctx context.Context, link string) (ending Ending, class int64, err error)
}

// CopyQuery selects the copies of a class: of one student or task, where those are not 0.
type CopyQuery struct {
	Class, Student, Task int64
	Pictures             bool // the summaries have their pictures
}

// Listing is a class in a visitor's list.
type Listing struct {
	Class       Class
	StudentLink string // of the student whom the browser is signed in as; empty for a teacher
	Own         bool   // the visitor made the class
	Tasks       int
	At          time.Time
}
