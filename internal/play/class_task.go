package play

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game/class"
	"github.com/grilla/grilla/internal/room"
)

// TaskChoice names what a teacher sets: rooms, and gallery pictures by their IDs.
type TaskChoice struct {
	Links    []TypedLink
	Pictures []string
}

// TypedLink is what somebody gave as a link, and where it leads.
type TypedLink struct {
	Text string
	Ref  Ref
}

func (s *Service) tasks(ctx context.Context, v Visitor, chosen TaskChoice, help bool) (tasks []class.Task, err error) {
	if err := class.Check(make([]class.Task, len(chosen.Links)+len(chosen.Pictures))); err != nil {
		return nil, err
	}
	for _, link := range chosen.Links {
		task, err := s.taskAt(ctx, v, link, help)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, task)
	}
	for _, id := range chosen.Pictures {
		task, err := pictureTask(id, help)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, task)
	}
	return tasks, class.Check(tasks)
}

// OfferedTask is a room as a class would get it.
type OfferedTask struct {
	class.Task
	Link string
}

// OfferTasks returns what those of the links that lead to rooms would become, and the visitor's latest other rooms.
func (s *Service) OfferTasks(ctx context.Context, v Visitor, links []TypedLink, limit int) (given []OfferedTask, others []ListedRoom) {
	for _, link := range links[:min(len(links), class.MaxTasks)] {
		if task, err := s.taskAt(ctx, v, link, true); err == nil { // setting it says what is wrong
			given = append(given, OfferedTask{task, link.Text})
		}
	}
	others = s.latest(ctx, v, searchedRooms, limit, func(l room.Listing) bool { return SectionOf(l.Kind) != ClassSection })
	return given, slices.DeleteFunc(others, func(r ListedRoom) bool {
		return slices.ContainsFunc(links, func(link TypedLink) bool { return link.Ref == r.Ref })
	})
}

// taskAt copies the room that a link names.
func (s *Service) taskAt(ctx context.Context, v Visitor, link TypedLink, help bool) (class.Task, error) {
	r, err := s.Open(ctx, v, link.Ref)
	if errors.Is(err, room.ErrNotFound) {
		err = domain.Refuse("class.no_room_at", "Link", link.Text)
	}
	if err != nil {
		return class.Task{}, err
	}
	defer r.Close()
	if err := r.mayCopy(); err != nil {
		return class.Task{}, err
	}
	task, err := r.kind.task(ctx, help)
	if err != nil {
		return task, err
	}
	entry, err := s.entry(ctx, r.shared.ID)
	if entry.Name != "" {
		task.Title = domain.Say("rooms.named", "Name", entry.Name)
	}
	return task, err
}

// task is the room with its whole log, unless its kind knows better.
func (r *Room) task(ctx context.Context, _ bool) (class.Task, error) {
	log, err := r.shared.Log(ctx)
	if err != nil {
		return class.Task{}, err
	}
	events := make([]string, len(log))
	for i, event := range log {
		events[i] = event.Text
	}
	return newTask(r.shared.Kind, json.RawMessage(r.shared.Setup), events...)
}

// newTask makes a task of a room's start, which it plays through once for its title and picture.
func newTask(kind string, setup any, events ...string) (task class.Task, err error) {
	task = class.Task{Kind: kind, Log: events}
	if task.Setup, err = json.Marshal(setup); err == nil {
		err = class.Check([]class.Task{task})
	}
	if err != nil {
		return task, err
	}
	g, err := openGame(kind, string(task.Setup))
	for _, event := range logOf(task, time.Time{}) {
		if err == nil {
			_, err = g.Apply(event)
		}
	}
	if err == nil {
		task.Title, task.Picture = g.(Game).Title(), g.(Game).Summary().Picture
	}
	return task, err
}

func logOf(task class.Task, now time.Time) []room.Event {
	log := make([]room.Event, len(task.Log))
	for i, text := range task.Log {
		log[i] = room.Event{Version: int64(i + 1), At: now.Truncate(time.Millisecond), Text: text}
	}
	return log
}

// copiesOf returns a student's copy of each task, in order. It makes those that
// are missing, so a handout that a kill cut short is finished at the next call.
func (s *Service) copiesOf(ctx context.Context, student room.Record, classLink string, tasks []class.Task) ([]room.Entry, error) {
	copies, err := s.store.Children(ctx, student.ID)
	if err != nil {
		return nil, err
	}
	ordered, missing := make([]room.Entry, len(tasks)), false
	for i, task := range tasks {
		if at := slices.IndexFunc(copies, func(e room.Entry) bool { return e.Handle == task.Handle() }); at >= 0 {
			ordered[i] = copies[at]
			continue
		}
		missing = true
		family := room.Family{Parent: student.ID, Root: student.Root, RootLink: classLink, Handle: task.Handle()}
		start := room.Start{Family: family, Kind: task.Kind, Creator: student.Creator, Setup: string(task.Setup), Log: logOf(task, s.Now())}
		switch made, _, err := s.hub.Create(ctx, start); {
		case err == nil:
			made.Release()
		case !errors.Is(err, room.ErrTaken): // else another request has just made it
			return nil, err
		}
	}
	if missing {
		return s.copiesOf(ctx, student, classLink, tasks)
	}
	return ordered, nil
}
