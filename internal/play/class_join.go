package play

import (
	"context"
	"errors"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

// ErrNoClass says that no class has a code.
var ErrNoClass = notFound("class.no_code")

// Entrance is what a class's code shows.
type Entrance struct {
	Code   string
	Title  domain.Message
	Closed bool
	// Student is whom this browser is signed in as, if anybody.
	Student Student

	class class.Class
}

// Student is one who has joined a class. Key and Ref are set only for those who may know them.
type Student struct {
	ID   int64
	Name string
	Key  string
	Ref  Ref // their own page
}

func studentOf(s class.Student) Student {
	if s.ID == 0 {
		return Student{}
	}
	return Student{s.ID, s.Name, s.Key, classRef(s.Link)}
}

// Entrance returns the way into the class with that code, or [ErrNoClass].
func (s *Service) Entrance(ctx context.Context, v Visitor, code string) (Entrance, error) {
	c, err := stored(s.store.ClassWithCode(ctx, class.CleanCode(code)))
	if errors.Is(err, room.ErrNotFound) {
		err = ErrNoClass
	}
	if err != nil {
		return Entrance{}, err
	}
	student, err := stored(s.store.SignedIn(ctx, c.ID, v.ID))
	return Entrance{Code: c.Code, Title: c.Title(), Closed: c.Closed, Student: studentOf(student), class: c}, err
}

// Join signs the visitor's browser in as a student of a class, in place of any other, and returns the student's own link.
// A new name makes a new student. A name in use needs its key, unless the browser is that student already.
func (s *Service) Join(ctx context.Context, v Visitor, e Entrance, typedName, typedKey string) (Ref, error) {
	name, err := class.ParseName(typedName)
	if err != nil {
		return Ref{}, err
	}
	key := class.CleanCode(typedKey)
	student, err := stored(s.store.StudentNamed(ctx, e.class.ID, name))
	switch {
	case err == nil:
		return s.signIn(ctx, v, e.class, student, key)
	case !errors.Is(err, room.ErrNotFound):
		return Ref{}, err
	case key != "": // a mistyped name must not make a second student
		return Ref{}, domain.Refuse("class.no_such_name", "Name", name.Shown)
	}
	if _, err := s.tasksOf(ctx, e.class); err != nil { // which folds any that needs it
		return Ref{}, err
	}
	student, err = s.store.Join(ctx, e.class.ID, name, v.ID)
	if errors.Is(err, class.ErrNameTaken) { // just now: by somebody else, or by this browser's other click
		return s.Join(ctx, v, e, typedName, typedKey)
	}
	return stored(classRef(student.Link), err)
}

func (s *Service) signIn(ctx context.Context, v Visitor, c class.Class, student class.Student, key string) (Ref, error) {
	current, err := stored(s.store.SignedIn(ctx, c.ID, v.ID))
	switch {
	case err != nil || current.ID == student.ID:
		return classRef(student.Link), err
	case key == "":
		return Ref{}, domain.Refuse("class.name_taken", "Name", student.Name)
	}
	switch right, err := s.store.SignIn(ctx, c.ID, student.ID, key, v.ID, s.Now()); {
	case errors.Is(err, class.ErrTooManyGuesses):
		return Ref{}, err
	case err == nil && !right:
		return Ref{}, domain.Refuse("class.wrong_key", "Name", student.Name)
	default:
		return stored(classRef(student.Link), err)
	}
}

// SignIn is [Service.Join] for a browser that came by one of a student's links, which a [KeyError] refused.
func (s *Service) SignIn(ctx context.Context, v Visitor, asked *KeyError, typedKey string) error {
	key := class.CleanCode(typedKey)
	if key == "" {
		return domain.Refuse("class.no_key")
	}
	_, err := s.signIn(ctx, v, asked.class, asked.student, key)
	return err
}
