package play

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
)

// TaskChoice names what a teacher sets: rooms, gallery pictures by their IDs, and what is made for the purpose.
type TaskChoice struct {
	Links    []TypedLink
	Pictures []string
	Board    *NewBoard
	Drawing  *NewDrawing

	// Instructions go with each of the tasks, as they were typed.
	Instructions string
	// Sense, unless nil, is the radius that agents sense in each of the robots' tasks.
	Sense *int
}

// TypedLink is what somebody gave as a link, and where it leads.
type TypedLink struct {
	Text string
	Ref  Ref
}

// taskRules is how a room is set as a task.
type taskRules struct {
	help  bool
	sense *int
	// hideTitle says that the room goes by a name, its file's or a typed one. The title behind that may give its picture away.
	hideTitle bool
}

// makeTasks returns the chosen tasks, of which there must be one at least.
func (s *Service) makeTasks(ctx context.Context, v Visitor, chosen TaskChoice, help bool) (tasks []class.Task, err error) {
	instructions, err := class.ParseInstructions(chosen.Instructions)
	if err != nil {
		return nil, err
	}
	rules := taskRules{help: help, sense: chosen.Sense}
	var makers []func() (class.Task, error)
	for _, link := range chosen.Links {
		makers = append(makers, func() (class.Task, error) { return s.taskAt(ctx, v, link, rules) })
	}
	for _, id := range chosen.Pictures {
		makers = append(makers, func() (class.Task, error) { return pictureTask(id, rules) })
	}
	if chosen.Board != nil {
		makers = append(makers, func() (class.Task, error) { return s.boardTask(ctx, *chosen.Board, rules) })
	}
	if chosen.Drawing != nil {
		makers = append(makers, func() (class.Task, error) { return drawingTask(*chosen.Drawing) })
	}
	if len(makers) == 0 {
		return nil, domain.Refuse("class.no_tasks")
	}
	for _, makeTask := range makers {
		if err := class.CheckTasks(len(makers), class.Size(tasks)); err != nil {
			return nil, err
		}
		task, err := makeTask()
		if err != nil {
			return nil, err
		}
		task.Instructions = instructions
		tasks = append(tasks, task)
	}
	return tasks, nil
}

// OfferedTask is a room as a class would get it.
type OfferedTask struct {
	class.Task
	Link string
}

// OfferTasks returns what those of the links that lead to rooms would become, and the visitor's latest other rooms.
func (s *Service) OfferTasks(ctx context.Context, v Visitor, links []TypedLink, limit int) (given []OfferedTask, others []ListedRoom) {
	for _, link := range links[:min(len(links), class.MaxTasks)] {
		if task, err := s.taskAt(ctx, v, link, taskRules{help: true}); err == nil { // setting it says what is wrong
			given = append(given, OfferedTask{task, link.Text})
		}
	}
	others = s.latest(ctx, v, searchedRooms, limit, func(l listing) bool { return l.class == nil && !l.Task })
	return given, slices.DeleteFunc(others, func(r ListedRoom) bool {
		return slices.ContainsFunc(links, func(link TypedLink) bool { return link.Ref == r.Ref })
	})
}

// taskAt makes a task of the room that a link names.
func (s *Service) taskAt(ctx context.Context, v Visitor, link TypedLink, rules taskRules) (class.Task, error) {
	if link.Ref.Section == ClassSection {
		return class.Task{}, domain.Refuse("class.no_task")
	}
	r, err := s.Open(ctx, v, link.Ref)
	if key, ok := errors.AsType[*KeyError](err); ok {
		err = domain.Refuse("class.students_room", "Name", key.Name())
	} else if errors.Is(err, room.ErrNotFound) {
		err = domain.Refuse("class.no_room_at", "Link", link.Text)
	}
	if err != nil {
		return class.Task{}, err
	}
	defer r.Close()
	if err := r.mayCopy(); err != nil {
		return class.Task{}, err
	}
	if r.visitor.workingOn != 0 { // help in a class of their own would not count
		return class.Task{}, domain.Refuse("class.students_room", "Name", r.assignment.Student.Name)
	}
	entry, err := s.entry(ctx, r.shared.ID)
	if err != nil {
		return class.Task{}, err
	}
	rules.hideTitle = entry.Name != ""
	task, err := r.kind.task(ctx, rules)
	if entry.Name != "" && !entry.FromFile {
		task.Title = domain.Say("rooms.named", "Name", entry.Name)
	}
	return task, err
}

// newTask makes a task of a setup, which it opens once for its title and picture.
func newTask(kind string, setup any) (class.Task, error) {
	text, err := json.Marshal(setup)
	if err == nil {
		err = class.CheckTasks(1, len(text))
	}
	if err != nil {
		return class.Task{}, err
	}
	g, err := openGame(kind, string(text))
	if err != nil {
		return class.Task{}, err
	}
	summary := g.(Game).Summary()
	return class.Task{Kind: kind, Setup: string(text), Title: g.(Game).Title(), Picture: summary.Picture, Ranked: summary.Bound}, nil
}

// tasksOf returns a class's tasks. They may lack their setups, and none has a history.
func (s *Service) tasksOf(ctx context.Context, c class.Class) ([]class.Task, error) {
	tasks, err := stored(s.store.Tasks(ctx, c.ID))
	if slices.ContainsFunc(tasks, func(task class.Task) bool { return task.History != nil }) {
		return s.wholeTasks(ctx, c)
	}
	return tasks, err
}

// wholeTasks returns a class's tasks with their setups. It finishes the migration of any that was stored with a history.
func (s *Service) wholeTasks(ctx context.Context, c class.Class) ([]class.Task, error) {
	tasks, err := stored(s.store.WholeTasks(ctx, c.ID))
	for i := 0; i < len(tasks) && err == nil; i++ {
		if tasks[i].History != nil {
			if tasks[i], err = foldTask(tasks[i], c.Help); err == nil {
				err = room.Unavailable(s.store.FoldTask(ctx, tasks[i]))
			}
		}
	}
	return tasks, err
}

// foldTask returns a task whose setup is what its setup and its history came to.
func foldTask(task class.Task, help bool) (class.Task, error) {
	opened, err := openGame(task.Kind, task.Setup)
	for i := 0; i < len(task.History) && err == nil; i++ {
		_, err = opened.Apply(room.Event{Version: int64(i + 1), Text: task.History[i]})
	}
	if task.History = nil; err != nil {
		return task, err
	}
	var setup any
	switch g := opened.(type) {
	case *console.Game:
		setup = g.AsTask()
	case *boardeditor.Game:
		setup = boardeditor.Setup{Board: g.Board()}
	case *simulation.Game:
		task.Ranked = g.Summary().Bound
		if setup, err = g.AsTask(help, nil); err != nil {
			return task, err
		}
	default: // its setup is all that it needs
		return task, nil
	}
	text, err := json.Marshal(setup)
	task.Setup = string(text)
	return task, err
}
