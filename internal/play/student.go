package play

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// StudentPage is a student's own page of a class, as a visitor who may act as them has it open.
type StudentPage struct {
	service *Service
	visitor Visitor
	class   class.Class
	student class.Student
}

// OpenStudent returns the page of the student who has that link.
func (s *Service) OpenStudent(ctx context.Context, v Visitor, link string) (StudentPage, error) {
	student, c, err := s.store.FindStudent(ctx, link)
	if errors.Is(err, room.ErrNotFound) {
		return StudentPage{}, s.whyGone(ctx, v, link, &EndedError{})
	}
	if err != nil {
		return StudentPage{}, room.Unavailable(err)
	}
	current, err := stored(s.store.SignedIn(ctx, c.ID, v.ID))
	if err == nil {
		err = s.mayWorkAs(ctx, v, class.Assignment{Class: c, Student: student, SignedIn: current.ID == student.ID})
	}
	if err != nil {
		return StudentPage{}, err
	}
	s.markUsed(ctx, c)
	return StudentPage{s, v, c, student}, nil
}

// Ref returns the student's own link.
func (p StudentPage) Ref() Ref { return classRef(p.student.Link) }

// Visit puts the page first in the browser's list. A failure is only logged: the page is still worth showing.
func (p StudentPage) Visit(ctx context.Context) {
	if err := p.service.store.ListStudent(ctx, p.student.ID, p.visitor.ID, true); err != nil && ctx.Err() == nil {
		p.service.log.Warn("cannot record a visit", "class", p.class.ID, "error", err)
	}
}

// Forget takes the page off the browser's list, until it is opened again.
func (p StudentPage) Forget(ctx context.Context) error {
	return room.Unavailable(p.service.store.ListStudent(ctx, p.student.ID, p.visitor.ID, false))
}

// SignOutStudent makes the visitor's browser no longer the student who has that link, if it is. It returns the code of their class.
func (s *Service) SignOutStudent(ctx context.Context, v Visitor, link string) (code string, err error) {
	student, c, err := s.store.FindStudent(ctx, link)
	if errors.Is(err, room.ErrNotFound) { // they are gone, and so signed out
		return "", nil
	}
	if err == nil {
		err = s.store.SignOutStudent(ctx, student.ID, v.ID)
	}
	return stored(c.Code, err)
}

// OwnTasks is what a student sees of their class.
type OwnTasks struct {
	ClassInfo
	Student Student
	Own     []OwnTask // one for each of Tasks
	Done    int
	Next    Ref // the first task that is not done, if any
}

// OwnTask is a student's copy of a task.
type OwnTask struct {
	class.Work
	Ref    Ref
	Ranked bool    // the task has a ranking, and the teacher shows it
	Places []Place // without their links
}

// Tasks returns the student's tasks.
func (p StudentPage) Tasks(ctx context.Context) (OwnTasks, error) {
	own, err := p.service.ownTasks(ctx, p.class, p.student)
	for i, task := range own.Tasks {
		if own.Ranking && task.Ranked != nil && err == nil {
			own.Own[i].Ranked = true
			own.Own[i].Places, err = p.ranking(ctx, task)
		}
	}
	return own, err
}

func (p StudentPage) ranking(ctx context.Context, task class.Task) ([]Place, error) {
	rows, err := p.service.rowsOf(ctx, p.class)
	if err == nil {
		rows, err = p.service.withWork(ctx, p.class, rows, []class.Task{task}, class.CopyQuery{Task: task.ID})
	}
	places := rank(rows)
	for i := range places {
		places[i].Watch = Ref{}
	}
	return places, err
}

func (s *Service) ownTasks(ctx context.Context, c class.Class, student class.Student) (OwnTasks, error) {
	tasks, err := s.tasksOf(ctx, c)
	if err != nil {
		return OwnTasks{}, err
	}
	rows, err := s.withWork(ctx, c, []Row{{Student: studentOf(student)}}, tasks, class.CopyQuery{Student: student.ID, Pictures: true})
	if err == nil && len(rows) == 0 {
		err = &EndedError{Ending: class.StudentRemoved}
	}
	if err != nil {
		return OwnTasks{}, err
	}
	own := OwnTasks{ClassInfo: infoOf(c, tasks), Student: rows[0].Student}
	for _, work := range rows[0].Work {
		if own.Own = append(own.Own, OwnTask{Work: work.Work, Ref: work.play}); work.Result.Finished() {
			own.Done++
		} else if own.Next.IsZero() && work.Awaited() {
			own.Next = work.play
		}
	}
	return own, nil
}

// NextTask returns where a student goes on from this task: the next that is not done, or else their own page.
func (r *Room) NextTask(ctx context.Context) (Ref, error) {
	if r.shared.Role != room.TaskCopy || r.watching {
		return Ref{}, notFound("error.no_page")
	}
	tasks, err := r.service.ownTasks(ctx, r.assignment.Class, r.assignment.Student)
	if err != nil {
		return Ref{}, err
	}
	here := class.Place(tasks.Tasks, r.assignment.Task.Number)
	for i, own := range slices.Concat(tasks.Own[here+1:], tasks.Own[:max(here, 0)]) {
		if later := here+1+i < len(tasks.Own); own.Awaited() || later && !own.Result.Finished() {
			return own.Ref, nil
		}
	}
	return tasks.Student.Ref, nil
}

// StudentState is the state.json of a student's own link.
type StudentState struct {
	Version int64          `json:"version"`
	Class   string         `json:"class"`
	Name    string         `json:"name"`
	Key     string         `json:"key"`
	Open    bool           `json:"open"`
	Tasks   []ownTaskState `json:"tasks"`
}

type ownTaskState struct {
	URL          string `json:"url"`
	Name         string `json:"name"`
	Instructions string `json:"instructions,omitempty"`
	game.Result
}

// State is [Room.State] for a student's own link.
func (p StudentPage) State(ctx context.Context, urlOf func(Ref) string) ([]byte, error) {
	tasks, err := p.service.ownTasks(ctx, p.class, p.student)
	if err != nil {
		return nil, err
	}
	tell := p.visitor.Lang.Tell
	state := StudentState{Class: tell(tasks.Title), Name: p.student.Name, Key: p.student.Key, Open: !tasks.Closed, Tasks: []ownTaskState{}}
	for i, own := range tasks.Own {
		state.Tasks = append(state.Tasks, ownTaskState{urlOf(own.Ref), tell(tasks.Tasks[i].Title), tasks.Tasks[i].Instructions, own.Result})
	}
	return json.Marshal(state)
}
