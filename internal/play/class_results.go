package play

import (
	"context"
	"slices"
	"strconv"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// ClassInfo is what any page of a class may show. It holds no secret.
type ClassInfo struct {
	Title                 domain.Message
	Name, Code            string
	Closed, Help, Ranking bool
	Tasks                 []class.Task
}

func infoOf(c class.Class, tasks []class.Task) ClassInfo {
	return ClassInfo{c.Title(), c.Name, c.Code, c.Closed, c.Help, c.Ranking, tasks}
}

// Roster is a class with its students, and their work on some of its tasks.
type Roster struct {
	ClassInfo
	Ref, Projector Ref // Ref is [Class.Shown]
	Deletable      bool
	Rows           []Row // in the order of joining
}

// Row is a student with their work on each of some tasks.
type Row struct {
	Student
	Work []Work
}

// Work is a student's copy of a task.
type Work struct {
	class.Work
	Watch Ref

	play Ref
}

// Roster returns the class and its students, without their work. By the projector's link, a student is only a name.
func (c Class) Roster(ctx context.Context) (Roster, error) {
	tasks, err := c.service.tasksOf(ctx, c.class)
	if err != nil {
		return Roster{}, err
	}
	rows, err := c.service.rowsOf(ctx, c.class)
	if !c.IsTeacher() {
		for i, row := range rows {
			rows[i].Student = Student{ID: row.ID, Name: row.Name}
		}
	}
	return Roster{infoOf(c.class, tasks), c.Shown(), classRef(c.class.ProjectorLink), c.own, rows}, err
}

func (s *Service) rowsOf(ctx context.Context, c class.Class) ([]Row, error) {
	students, err := stored(s.store.Students(ctx, c.ID))
	rows := make([]Row, len(students))
	for i, student := range students {
		rows[i].Student = studentOf(student)
	}
	return rows, err
}

// Results returns every student's work on every task, without its pictures. Such calls take turns, as a full class has 9,000 copies.
func (c Class) Results(ctx context.Context) (roster Roster, err error) {
	if err := c.MayTeach(); err != nil {
		return Roster{}, err
	}
	err = c.service.wholeClasses.Do(ctx, func() (err error) {
		if roster, err = c.Roster(ctx); err == nil {
			roster.Rows, err = c.service.withWork(ctx, c.class, roster.Rows, roster.Tasks, class.CopyQuery{Class: c.class.ID})
		}
		return err
	})
	return roster, err
}

// withWork gives each row its work on the tasks, from the copies that a query selects.
// A student who was removed meanwhile is left out.
func (s *Service) withWork(ctx context.Context, c class.Class, rows []Row, tasks []class.Task, query class.CopyQuery) ([]Row, error) {
	copies, err := stored(s.store.Copies(ctx, query))
	if err == nil {
		err = s.refreshCopies(ctx, copies)
	}
	if err != nil {
		return nil, err
	}
	now, byStudent := s.Now(), map[int64][]Work{}
	for _, copied := range copies {
		column := slices.IndexFunc(tasks, func(task class.Task) bool { return task.ID == copied.Task })
		if column < 0 {
			continue
		}
		if byStudent[copied.Student] == nil {
			byStudent[copied.Student] = make([]Work, len(tasks))
		}
		byStudent[copied.Student][column] = Work{c.WorkOn(tasks[column], copied, summaryOf(copied.Entry), now), RefTo(copied.Kind, copied.Watch), RefTo(copied.Kind, copied.Play)}
	}
	for i := range rows {
		rows[i].Work = byStudent[rows[i].ID]
	}
	return slices.DeleteFunc(rows, func(row Row) bool { return len(row.Work) < len(tasks) }), nil
}

// SortByName orders the rows as the visitor's language does.
func (r Roster) SortByName(v Visitor) {
	alphabet := collate.New(language.Make(string(v.Lang)), collate.Numeric)
	slices.SortStableFunc(r.Rows, func(a, b Row) int { return alphabet.CompareString(a.Name, b.Name) })
}

// Wall is every student's work on one task, by name.
type Wall struct {
	Roster
	Task          class.Task // with no Number if the class has none
	Done, Stopped int
	Places        []Place // if the task is ranked
}

// Wall returns the work on the task with that number, on the "last", or else on the first.
func (c Class) Wall(ctx context.Context, number string) (wall Wall, err error) {
	if err := c.MayTeach(); err != nil {
		return wall, err
	}
	if wall.Roster, err = c.Roster(ctx); err != nil || len(wall.Tasks) == 0 {
		return wall, err
	}
	asked, _ := strconv.Atoi(number) // anything else is no task's
	if wall.Task = wall.Tasks[max(class.Place(wall.Tasks, asked), 0)]; number == "last" {
		wall.Task = wall.Tasks[len(wall.Tasks)-1]
	}
	wall.Rows, err = c.service.withWork(ctx, c.class, wall.Rows, []class.Task{wall.Task}, class.CopyQuery{Task: wall.Task.ID, Pictures: true})
	wall.SortByName(c.visitor)
	for _, row := range wall.Rows {
		if row.Work[0].Result.Finished() {
			wall.Done++
		} else if row.Work[0].Idle > 0 {
			wall.Stopped++
		}
	}
	wall.Places = rank(wall.Rows)
	return wall, err
}

// Place is a student in a ranking. Equal scores share a place.
type Place struct {
	Place   int
	Student int64
	Name    string
	Result  game.Result
	Watch   Ref
}

// rank ranks the rows' first task.
func rank(rows []Row) (ranking []Place) {
	ranked, places := class.Rank(rows, func(row Row) class.Work { return row.Work[0].Work })
	for i, row := range ranked {
		ranking = append(ranking, Place{places[i], row.ID, row.Name, row.Work[0].Result, row.Work[0].Watch})
	}
	return ranking
}

// MaxRacers is the most students in one race.
const MaxRacers = 4

// racer is a kind of room whose best results can be raced.
type racer interface {
	// race makes the visitor a room in which the results of rooms like this one race, each under its name.
	race(ctx context.Context, v Visitor, rooms []*Room, names []string) (Ref, error)
}

// Race makes a room in which some students' best results on a task race. With one student, it replays theirs.
func (c Class) Race(ctx context.Context, task string, students []string) (Ref, error) {
	wall, err := c.Wall(ctx, task)
	if err != nil {
		return Ref{}, err
	}
	chosen := slices.DeleteFunc(wall.Rows, func(row Row) bool {
		return len(row.Work) == 0 || len(row.Work[0].Score) == 0 || !slices.Contains(students, strconv.FormatInt(row.ID, 10))
	})
	if len(chosen) == 0 || len(chosen) > MaxRacers {
		return Ref{}, domain.Refuse("class.choose_racers", "Max", MaxRacers)
	}
	var rooms []*Room
	var names []string
	for _, row := range chosen {
		r, err := c.service.Open(ctx, c.visitor, row.Work[0].Watch)
		if err != nil {
			return Ref{}, err
		}
		defer r.Close()
		rooms, names = append(rooms, r), append(names, row.Name)
	}
	return rooms[0].kind.(racer).race(ctx, c.visitor, rooms, names)
}

// Student returns one of the class's students, with their key and link, to a teacher who asks.
func (c Class) Student(ctx context.Context, id string) (Roster, Student, error) {
	if err := c.MayTeach(); err != nil {
		return Roster{}, Student{}, err
	}
	roster, err := c.Roster(ctx)
	if i := slices.IndexFunc(roster.Rows, func(row Row) bool { return strconv.FormatInt(row.ID, 10) == id }); i >= 0 {
		return roster, roster.Rows[i].Student, err
	}
	if err == nil {
		err = notFound("class.no_such_student")
	}
	return Roster{}, Student{}, err
}

// stored says that the store has failed, if a call to it did for any reason but a refusal or something missing.
func stored[T any](value T, err error) (T, error) { return value, room.Unavailable(err) }
