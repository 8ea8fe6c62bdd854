package play

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game/class"
	"github.com/grilla/grilla/internal/game/student"
	"github.com/grilla/grilla/internal/room"
)

const (
	// codeAlphabet has no two characters that look alike, and no vowels to spell a word with.
	codeAlphabet = "CDFHJKMPRTWX3479"
	codeLength   = 6

	// MaxStudents is the size of the largest class.
	MaxStudents = 300
	// MaxStudentName is the most characters in a student's name.
	MaxStudentName = 40
)

// ErrNoClass says that no class has a code.
var ErrNoClass = notFound("class.no_code")

func newCode() string {
	code := make([]byte, codeLength)
	rand.Read(code)
	for i, random := range code {
		code[i] = codeAlphabet[int(random)%len(codeAlphabet)]
	}
	return string(code)
}

// CleanCode returns a code as it is stored, however it was typed: in any case, and with spaces or dashes.
func CleanCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, typed)
}

// studentName returns a name as it shows, and the handle by which two that differ only in case are one.
func studentName(typed string) (name, handle string, err error) {
	switch name = oneLine(typed); {
	case name == "":
		err = domain.Refuse("class.no_name")
	case utf8.RuneCountInString(name) > MaxStudentName:
		err = domain.Refuse("rooms.long_name", "Max", MaxStudentName)
	}
	return name, strings.ToLower(name), err
}

// Entrance is what a class's code shows.
type Entrance struct {
	Code   string
	Title  domain.Message
	Closed bool
	Size   int       // about how many bytes joining stores
	Own    []Student // whom this visitor has joined as

	class    room.Entry
	students []room.Entry
}

// Student is one who has joined a class.
type Student struct {
	ID   int64
	Name string
	Ref  Ref // their own secret link
}

func newStudent(entry room.Entry) Student {
	return Student{entry.ID, cmp.Or(entry.Name, entry.Handle), RefTo(StudentKind, entry.Play)}
}

func classTitle(entry room.Entry) domain.Message {
	if entry.Name == "" {
		return domain.Say("class.untitled")
	}
	return domain.Say("rooms.named", "Name", entry.Name)
}

// classAt returns a copy of the class that has that play link.
func (s *Service) classAt(ctx context.Context, link string) (g *class.Game, err error) {
	shared, err := s.hub.Open(ctx, link)
	if err != nil {
		return nil, err
	}
	defer shared.Release()
	shared.Read(func(room.Stamp) { g = new(*shared.Game().(*class.Game)) })
	return g, nil
}

// Entrance returns the way into the class with that code, or [ErrNoClass].
func (s *Service) Entrance(ctx context.Context, v Visitor, code string) (e Entrance, err error) {
	var g *class.Game
	if e.class, err = first(s.store.WithHandle(ctx, CleanCode(code))); err == nil {
		g, err = s.classAt(ctx, e.class.Play)
	}
	if errors.Is(err, room.ErrNotFound) {
		err = ErrNoClass
	}
	if err != nil {
		return e, err
	}
	e.Code, e.Title, e.Closed, e.Size = e.class.Handle, classTitle(e.class), g.Closed, class.Size(g.Tasks)
	e.students, err = s.store.Children(ctx, e.class.ID)
	for _, entry := range e.students {
		if entry.Creator == v.ID {
			e.Own = append(e.Own, newStudent(entry))
		}
	}
	return e, err
}

// Join makes the visitor a student of a class, and returns their own link. Under a name that they already have there, they get that one's.
func (s *Service) Join(ctx context.Context, v Visitor, e Entrance, typedName string) (ref Ref, err error) {
	name, handle, err := studentName(typedName)
	namesake := slices.IndexFunc(e.students, func(other room.Entry) bool { return other.Handle == handle })
	switch {
	case namesake >= 0 && e.students[namesake].Creator == v.ID:
		return newStudent(e.students[namesake]).Ref, nil
	case e.Closed:
		return Ref{}, domain.Refuse("class.closed_to_join")
	case err != nil:
		return Ref{}, err
	case namesake >= 0:
		return Ref{}, domain.Refuse("class.name_taken", "Name", name)
	case len(e.students) >= MaxStudents:
		return Ref{}, domain.Refuse("class.full", "Max", MaxStudents)
	}
	family := room.Family{Parent: e.class.ID, Root: e.class.ID, RootLink: e.class.Play, Handle: handle}
	setup := student.Game{Class: e.Title}
	ref, err = s.createIn(ctx, v, family, StudentKind, setup, nil, func(r *Room) error { return s.enrol(context.WithoutCancel(ctx), r, name) })
	if errors.Is(err, room.ErrTaken) { // just now: by somebody else, or by this visitor's other click
		if e, err = s.Entrance(ctx, v, e.Code); err == nil {
			return s.Join(ctx, v, e, typedName)
		}
	}
	return ref, err
}

// enrol gives a new student their name and tasks, unless others have filled the class meanwhile.
// Only a count taken after the student is stored can tell, as joins on several replicas share no lock.
func (s *Service) enrol(ctx context.Context, r *Room, name string) error {
	students, err := s.store.Children(ctx, r.shared.Parent)
	if err == nil && len(students) > MaxStudents && r.shared.ID > students[MaxStudents-1].ID {
		return errors.Join(domain.Refuse("class.full", "Max", MaxStudents), s.hub.Delete(ctx, r.shared.ID))
	}
	if err = cmp.Or(err, s.store.SetLabel(ctx, r.shared.ID, room.Label{Name: name}, "")); err != nil {
		return err
	}
	g, err := s.classAt(ctx, r.shared.RootLink) // afresh, so that a task added meanwhile is not missed
	if err == nil {
		_, err = s.copiesOf(ctx, r.shared.Record, r.shared.RootLink, g.Tasks)
	}
	return err
}
