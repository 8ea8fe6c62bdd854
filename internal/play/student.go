package play

import (
	"cmp"
	"context"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/class"
	"github.com/grilla/grilla/internal/room"
)

// StudentRoom is a student's own page of a class.
type StudentRoom struct{ *Room }

// Tasks is what a student sees of their class.
type Tasks struct {
	*class.Game
	Class   domain.Message
	Student Student
	Own     []OwnTask
	Done    int
	Next    Ref // the first task that is not done, if any
}

// OwnTask is a student's copy of a task.
type OwnTask struct {
	Work
	Title   domain.Message
	Ref     Ref
	Ranking Ranking // if the teacher shows it
}

// Tasks returns the student's tasks. Nobody is given a student's watch link, so that shows nothing.
func (r StudentRoom) Tasks(ctx context.Context) (Tasks, error) {
	if r.watching {
		return Tasks{}, room.ErrNotFound
	}
	tasks, err := r.tasksOf(ctx, r.shared.ID)
	for i, own := range tasks.Own {
		if tasks.Ranking && own.Bound != nil && err == nil {
			var all Results
			all, err = r.service.results(ctx, r.shared.Root, r.class, r.class.Tasks[i:i+1])
			tasks.Own[i].Ranking = rank(all.Rows)
		}
	}
	return tasks, err
}

func (r *Room) tasksOf(ctx context.Context, id int64) (Tasks, error) {
	family, err := r.service.store.Entries(ctx, r.shared.Root, id)
	if len(family) < 2 {
		return Tasks{}, cmp.Or(err, room.ErrNotFound)
	}
	tasks := Tasks{Game: r.class, Class: classTitle(family[0]), Student: newStudent(family[1])}
	copies, err := r.service.copiesOf(ctx, family[1].Record, r.shared.RootLink, r.class.Tasks)
	if err = cmp.Or(err, r.service.catchUp(ctx, copies, true)); err != nil {
		return Tasks{}, err
	}
	for i, copied := range copies {
		own := OwnTask{Work: r.service.workIn(r.class, copied), Title: r.class.Tasks[i].Title, Ref: RefTo(copied.Kind, copied.Play)}
		if tasks.Own = append(tasks.Own, own); own.Result.Finished() {
			tasks.Done++
		} else if tasks.Next.IsZero() && (own.Result.Done != nil || !own.Started) {
			tasks.Next = own.Ref
		}
	}
	return tasks, nil
}

// NextTask returns where a student goes on from this task: the next that is not done, or else their own page.
func (r *Room) NextTask(ctx context.Context) (ref Ref, err error) {
	if r.class == nil || r.shared.Parent == r.shared.Root || r.watching {
		return Ref{}, notFound("error.no_page")
	}
	tasks, err := r.tasksOf(ctx, r.shared.Parent)
	if err != nil {
		return Ref{}, err
	}
	here := r.class.Place(r.shared.Handle)
	for i, own := range slices.Concat(tasks.Own[here+1:], tasks.Own[:max(here, 0)]) {
		// A task with no end, such as a drawing, is not come back to.
		if !own.Result.Finished() && (own.Result.Done != nil || !own.Started || here+1+i < len(tasks.Own)) {
			return own.Ref, nil
		}
	}
	return tasks.Student.Ref, nil
}

// Assignment says which task of which class a room is.
type Assignment struct {
	Class, Task  domain.Message
	Student      Student // with no Ref for a watcher
	Place, Tasks int     // from 1
	Closed       bool
	Teacher      Ref    // the class, for the visitor who made it
	Number       string // of the task
}

// About is what a room's page shows around its game.
type About struct {
	room.Label
	Renamable, Deletable, Copyable bool
	Assignment                     *Assignment
}

// About returns what is known of the room outside its log. Without the store that is little, and the game can still be shown.
func (r *Room) About(ctx context.Context) About {
	about := About{Renamable: !r.watching && r.shared.Parent == 0, Copyable: r.mayCopy() == nil}
	entries, err := r.service.store.Entries(ctx, r.shared.Root, r.shared.Parent, r.shared.ID)
	if err != nil || len(entries) == 0 {
		return about
	}
	own := entries[len(entries)-1]
	about.Label, about.Deletable = own.Label, r.visitor.mayDelete(own.Record)
	if len(entries) == 3 {
		about.Assignment = &Assignment{Class: classTitle(entries[0]), Student: newStudent(entries[1]), Tasks: len(r.class.Tasks), Closed: r.class.Closed}
		if place := r.class.Place(own.Handle); place >= 0 {
			about.Assignment.Task, about.Assignment.Place = r.class.Tasks[place].Title, place+1
		}
		if r.watching {
			about.Assignment.Student.Ref = Ref{}
		}
		if r.visitor.mayDelete(entries[0].Record) {
			about.Assignment.Teacher, about.Assignment.Number = RefTo(ClassKind, entries[0].Play), own.Handle
		}
	}
	return about
}

// mayCopy refuses to make another room from a task that must be done without help, where there would be help.
func (r *Room) mayCopy() error {
	if r.class != nil && !r.class.Help {
		return domain.Refuse("class.no_copies")
	}
	return nil
}

// StudentState is the state.json of a student's own link.
type StudentState struct {
	Version int64          `json:"version"`
	Class   string         `json:"class"`
	Name    string         `json:"name"`
	Open    bool           `json:"open"`
	Tasks   []ownTaskState `json:"tasks"`
}

type ownTaskState struct {
	URL  string `json:"url"`
	Name string `json:"name"`
	game.Result
}

func (r StudentRoom) fetchState(ctx context.Context, head StateHead) (any, error) {
	tasks, err := r.Tasks(ctx)
	if err != nil {
		return nil, err
	}
	state := StudentState{head.Version, r.visitor.Lang.Tell(tasks.Class), tasks.Student.Name, !tasks.Closed, []ownTaskState{}}
	for _, own := range tasks.Own {
		state.Tasks = append(state.Tasks, ownTaskState{head.urlOf(own.Ref), r.visitor.Lang.Tell(own.Title), own.Result})
	}
	return state, nil
}

func (StudentRoom) export(_ context.Context, format string) (File, error) {
	return File{}, unknownFormat(format)
}

func (StudentRoom) fork(context.Context) (Ref, error) { return Ref{}, notFound("error.no_page") }

func (StudentRoom) task(context.Context, bool) (class.Task, error) {
	return class.Task{}, domain.Refuse("class.no_task")
}
