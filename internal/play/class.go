package play

import (
	"context"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/room"
)

// Class is a class as one visitor has it open: as its teacher, or by the projector's link.
type Class struct {
	service *Service
	visitor Visitor
	class   class.Class
	link    string // by which the visitor came
	own     bool   // they made it
}

// classRef returns the Ref of a class or of a student's own page.
func classRef(link string) Ref { return Ref{ClassSection, link} }

// StartClass makes a class of the chosen tasks, and returns its secret link.
func (s *Service) StartClass(ctx context.Context, v Visitor, name string, help bool, chosen TaskChoice) (Ref, error) {
	tasks, err := s.makeTasks(ctx, v, chosen, help)
	if err != nil {
		return Ref{}, err
	}
	return s.startClass(ctx, v, name, help, tasks)
}

func (s *Service) startClass(ctx context.Context, v Visitor, typedName string, help bool, tasks []class.Task) (Ref, error) {
	name, err := roomName(typedName)
	if err != nil {
		return Ref{}, err
	}
	c, err := stored(s.store.CreateClass(ctx, class.New(name, v.ID, help, s.Now()), tasks, nextCreation(ctx)))
	return classRef(c.SecretLink), err
}

// roomName reads the name of a room or a class as somebody typed it.
func roomName(typed string) (string, error) {
	name := plaintext.OneLine(typed)
	if utf8.RuneCountInString(name) > MaxName {
		return "", domain.Refuse("rooms.long_name", "Max", MaxName)
	}
	return name, nil
}

// OpenClass returns the class that has that link. It reports [room.ErrNotFound] for any other, such as a student's.
func (s *Service) OpenClass(ctx context.Context, v Visitor, link string) (c Class, err error) {
	c = Class{service: s, visitor: v, link: link}
	if c.class, err = stored(s.store.FindClass(ctx, link)); err != nil {
		return Class{}, err
	}
	if c.own, err = s.made(ctx, v, c.class.Creator); err != nil {
		return Class{}, err
	}
	if link == c.class.CookieLink && !c.own {
		return Class{}, forbidden("class.not_your_browser")
	}
	s.markUsed(ctx, c.class)
	return c, nil
}

// markUsed keeps a class whose page is open from being taken for idle. A failure is left for the next request to mend.
func (s *Service) markUsed(ctx context.Context, c class.Class) {
	if s.Now().Sub(c.Used) >= s.hub.MarkPeriod() {
		_ = s.store.MarkClassUsed(ctx, c.ID)
	}
}

// IsTeacher reports whether the visitor came by one of the teacher's links.
func (c Class) IsTeacher() bool { return c.link != c.class.ProjectorLink }

// MayTeach refuses a visitor who came by the projector's link.
func (c Class) MayTeach() error {
	if !c.IsTeacher() {
		return forbidden("error.watching")
	}
	return nil
}

// Code returns what students type to join.
func (c Class) Code() string { return c.class.Code }

// Ref returns the link by which the visitor came.
func (c Class) Ref() Ref { return classRef(c.link) }

// Shown returns the link that the visitor's pages use. In the browsers of whoever made the class, it is not the secret one.
func (c Class) Shown() Ref {
	if c.own && c.IsTeacher() {
		return classRef(c.class.CookieLink)
	}
	return c.Ref()
}

// Secret returns the secret link, to a teacher who asks for it, and the zero Ref to anybody else.
func (c Class) Secret() Ref {
	if !c.IsTeacher() {
		return Ref{}
	}
	return classRef(c.class.SecretLink)
}

// Visit puts the class first in a teacher's list. A failure is only logged: the class is still worth showing.
func (c Class) Visit(ctx context.Context) {
	if !c.IsTeacher() {
		return
	}
	if err := c.service.store.ListClass(ctx, c.class.ID, c.link, c.visitor.ID); err != nil && ctx.Err() == nil {
		c.service.log.Warn("cannot record a visit", "class", c.class.ID, "error", err)
	}
}

// Forget takes a class that somebody else made off the visitor's list.
func (c Class) Forget(ctx context.Context) error {
	return room.Unavailable(c.service.store.ForgetClass(ctx, c.class.ID, c.visitor.ID))
}

// Rename names the class.
func (c Class) Rename(ctx context.Context, typed string) error {
	if err := c.MayTeach(); err != nil {
		return err
	}
	name, err := roomName(typed)
	if err != nil {
		return err
	}
	return room.Unavailable(c.service.store.NameClass(ctx, c.class.ID, name))
}

// Relink replaces the secret link, and returns the new one.
func (c Class) Relink(ctx context.Context) (Ref, error) {
	if err := c.MayTeach(); err != nil {
		return Ref{}, err
	}
	link := room.NewLink()
	return stored(classRef(link), c.service.store.Relink(ctx, c.class.ID, c.link, link, c.visitor.ID))
}

// Reuse makes another class of the same tasks, with a code of its own and no students. admit is asked for the bytes that it stores.
func (c Class) Reuse(ctx context.Context, name string, admit func(bytes int) error) (Ref, error) {
	if err := c.MayTeach(); err != nil {
		return Ref{}, err
	}
	tasks, err := c.service.wholeTasks(ctx, c.class)
	if err == nil {
		err = admit(class.Size(tasks))
	}
	if err != nil {
		return Ref{}, err
	}
	return c.service.startClass(ctx, c.visitor, name, c.class.Help, tasks)
}

// Delete removes the class for good, with its students and their work, if the visitor made it.
func (c Class) Delete(ctx context.Context) error {
	if !c.own {
		return forbidden("error.not_creator")
	}
	defer c.service.hub.EraseSoon()
	return room.Unavailable(c.service.store.DeleteClass(ctx, c.class.ID))
}

// ClassMove is one of the moves that a teacher sends together.
type ClassMove struct {
	// ID, unless empty, is the sender's name for the move.
	ID string
	// Add is set for the move "add". Text is any other.
	Add  *TaskChoice
	Text string
}

// PlayAll is [Room.PlayAll] for a class.
func (c Class) PlayAll(ctx context.Context, moves []ClassMove) (refusals []error, err error) {
	if err := c.MayTeach(); err != nil {
		return nil, err
	}
	defer c.service.hub.EraseSoon()
	refusals = make([]error, len(moves))
	for i, move := range moves {
		refusals[i] = c.playOnce(ctx, move, moves[i+1:])
		if _, refused := domain.Reason(refusals[i]); refusals[i] != nil && !refused {
			return nil, refusals[i]
		}
	}
	return refusals, nil
}

func (c Class) playOnce(ctx context.Context, sent ClassMove, later []ClassMove) (err error) {
	if err := checkMoveID(sent.ID); err != nil {
		return err
	}
	move := class.Move{ID: sent.ID}
	for _, other := range later {
		move.Later = append(move.Later, other.ID)
	}
	if sent.Add == nil {
		move.Change, err = class.ParseMove(sent.Text)
	} else {
		// The rooms that the tasks were made from may be gone by the time that the move comes again.
		if played, err := stored(c.service.store.PlayedInClass(ctx, c.class.ID, sent.ID)); played || err != nil {
			return err
		}
		var tasks []class.Task
		tasks, err = c.service.makeTasks(ctx, c.visitor, *sent.Add, c.class.Help)
		move.Change = class.AddTasks(tasks)
	}
	if err != nil {
		return err
	}
	move.At = c.service.Now()
	return room.Unavailable(c.service.store.PlayInClass(ctx, c.class.ID, move))
}
