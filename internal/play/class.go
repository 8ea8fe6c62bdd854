package play

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/class"
	"github.com/grilla/grilla/internal/room"
)

// Class is a room in which a teacher sets tasks. Its play link is the teacher's. Its watch
// link is for a projector: it shows the code and the names, and nobody's work.
type Class struct {
	*Room
	game *class.Game
}

// StartClass makes a class of the chosen tasks.
func (s *Service) StartClass(ctx context.Context, v Visitor, title string, help bool, chosen TaskChoice) (ref Ref, err error) {
	tasks, err := s.tasks(ctx, v, chosen, help)
	if err == nil && len(tasks) == 0 {
		err = domain.Refuse("class.no_tasks")
	}
	if err != nil {
		return Ref{}, err
	}
	return s.startClass(ctx, v, title, class.Setup{Help: help, Tasks: tasks})
}

func (s *Service) startClass(ctx context.Context, v Visitor, title string, setup class.Setup) (ref Ref, err error) {
	if title = oneLine(title); utf8.RuneCountInString(title) > MaxName {
		return Ref{}, domain.Refuse("rooms.long_name", "Max", MaxName)
	}
	for err = room.ErrTaken; errors.Is(err, room.ErrTaken); {
		ref, err = s.createIn(ctx, v, room.Family{Handle: newCode()}, ClassKind, setup, nil, func(r *Room) error {
			return r.Rename(context.WithoutCancel(ctx), title)
		})
	}
	return ref, err
}

// Code returns what students type to join.
func (c Class) Code() string { return c.shared.Handle }

// current returns a copy of the class that can be read unlocked.
func (c Class) current() *class.Game {
	return read(c.Room, func() *class.Game { return new(*c.game) })
}

// Move plays "rename STUDENT NAME", "remove STUDENT", or one of the class's own moves.
func (c Class) Move(ctx context.Context, text string) error {
	if err := c.MayMove(); err != nil {
		return err
	}
	verb, words := game.Split(text)
	switch {
	case verb == "rename" && len(words) > 0:
		return c.renameStudent(ctx, words[0], strings.Join(words[1:], " "))
	case verb == "remove" && len(words) == 1:
		return c.removeStudent(ctx, words[0])
	}
	err := c.commit(ctx, func(time.Time) (room.Outcome, error) { return c.game.Resolve(text) })
	if err != nil || verb != "drop" {
		return err
	}
	copies, err := c.service.store.Grandchildren(ctx, c.shared.ID, words[0])
	for _, dropped := range copies {
		err = errors.Join(err, c.service.hub.Delete(context.WithoutCancel(ctx), dropped.ID))
	}
	return err
}

// Add adds tasks, and gives each student their copies.
func (c Class) Add(ctx context.Context, chosen TaskChoice) error {
	if err := c.MayMove(); err != nil {
		return err
	}
	tasks, err := c.service.tasks(ctx, c.visitor, chosen, c.game.Help)
	if err == nil {
		err = c.commit(ctx, func(time.Time) (room.Outcome, error) { return c.game.Add(tasks) })
	}
	if err != nil {
		return err
	}
	return c.handOut(ctx)
}

// handOut gives every student the copies that they lack, even if the teacher does not wait for it.
func (c Class) handOut(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	students, err := c.service.store.Children(ctx, c.shared.ID)
	tasks := c.current().Tasks
	for _, student := range students {
		if _, failed := c.service.copiesOf(ctx, student.Record, c.shared.Play, tasks); !errors.Is(failed, room.ErrNotFound) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

// student returns the student with that ID, if the class has one.
func (c Class) student(ctx context.Context, id string) (student room.Entry, ok bool, err error) {
	students, err := c.service.store.Children(ctx, c.shared.ID)
	if i := slices.IndexFunc(students, func(e room.Entry) bool { return strconv.FormatInt(e.ID, 10) == id }); i >= 0 {
		return students[i], true, nil
	}
	return student, false, err
}

func (c Class) renameStudent(ctx context.Context, id, name string) error {
	student, ok, err := c.student(ctx, id)
	if err == nil && !ok {
		err = domain.Refuse("class.no_such_student")
	}
	if err != nil {
		return err
	}
	name, handle, err := studentName(name)
	if err == nil {
		err = c.service.store.SetLabel(ctx, student.ID, room.Label{Name: name}, handle)
	}
	if errors.Is(err, room.ErrTaken) {
		return domain.Refuse("class.name_in_use", "Name", name)
	}
	return err
}

// removeStudent deletes a student's name and work. One who is gone already is no error.
func (c Class) removeStudent(ctx context.Context, id string) error {
	student, ok, err := c.student(ctx, id)
	if !ok {
		return err
	}
	return c.service.hub.Delete(ctx, student.ID)
}

// Reuse makes another class of the same tasks, with a code of its own and no students.
func (c Class) Reuse(ctx context.Context, title string) (ref Ref, err error) {
	if err := c.MayMove(); err != nil {
		return Ref{}, err
	}
	return c.service.startClass(ctx, c.visitor, title, c.current().Setup)
}

func (c Class) fork(ctx context.Context) (Ref, error) { return c.Reuse(ctx, "") }

func (c Class) task(context.Context, bool) (class.Task, error) {
	return class.Task{}, domain.Refuse("class.no_task")
}

// Classes returns the visitor's latest classes, as their teacher.
func (s *Service) Classes(ctx context.Context, v Visitor) []ListedRoom {
	return s.latest(ctx, v, searchedRooms, roomsPerPage, func(l room.Listing) bool { return l.Kind == ClassKind && l.Plays })
}
