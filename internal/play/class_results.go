package play

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/class"
	"github.com/grilla/grilla/internal/room"
)

const (
	// idleAfter is how long a student may think before the wall says that they have stopped.
	idleAfter = 2 * time.Minute
	// awayAfter is when it no longer says so: that lesson is over.
	awayAfter = time.Hour
)

// Work is a student's copy of a task.
type Work struct {
	game.Summary
	WatchRef Ref // zero while the copy is still to be made
	Started  bool
	Idle     time.Duration // since the last move, if the student has stopped on a task that they could go on with; else 0
}

func (s *Service) workIn(g *class.Game, entry room.Entry) Work {
	work := Work{Summary: summaryOf(entry), WatchRef: RefTo(entry.Kind, entry.Watch), Started: entry.Moved.After(entry.Created)}
	if still := s.Now().Sub(entry.Moved); still >= idleAfter && still < awayAfter && !g.Closed && work.Started && !work.Result.Finished() {
		work.Idle = still
	}
	return work
}

// Row is a student with their work on each of some tasks.
type Row struct {
	Student
	Work []Work
}

// Results is a class as it stands.
type Results struct {
	*class.Game
	Title domain.Message
	Code  string
	Rows  []Row // in the order of joining
}

// Roster returns the class and its students' names, without their links or work. A projector may show it.
func (c Class) Roster(ctx context.Context) (Results, error) {
	results, err := c.service.results(ctx, c.shared.ID, c.current(), nil)
	for i := range results.Rows {
		results.Rows[i].Ref = Ref{}
	}
	return results, err
}

// Results returns every student's work on every task.
func (c Class) Results(ctx context.Context) (Results, error) {
	if err := c.MayMove(); err != nil {
		return Results{}, err
	}
	g := c.current()
	return c.service.results(ctx, c.shared.ID, g, g.Tasks)
}

func (s *Service) results(ctx context.Context, id int64, g *class.Game, tasks []class.Task) (Results, error) {
	entry, err := s.entry(ctx, id)
	if err != nil {
		return Results{}, err
	}
	students, err := s.store.Children(ctx, id)
	if err != nil {
		return Results{}, err
	}
	results, rows := Results{Game: g, Title: classTitle(entry), Code: entry.Handle}, map[int64]int{}
	for i, student := range students {
		results.Rows, rows[student.ID] = append(results.Rows, Row{newStudent(student), make([]Work, len(tasks))}), i
	}
	for column, task := range tasks {
		copies, err := s.store.Grandchildren(ctx, id, task.Handle())
		if err = cmp.Or(err, s.catchUp(ctx, copies, true)); err != nil {
			return Results{}, err
		}
		for _, copied := range copies {
			if row, ok := rows[copied.Parent]; ok {
				results.Rows[row].Work[column] = s.workIn(g, copied)
			}
		}
	}
	return results, nil
}

// SortByName orders the rows as the visitor's language does.
func (r Results) SortByName(v Visitor) {
	alphabet := collate.New(language.Make(string(v.Lang)), collate.Numeric)
	slices.SortStableFunc(r.Rows, func(a, b Row) int { return alphabet.CompareString(a.Name, b.Name) })
}

// Wall is every student's work on one task, by name.
type Wall struct {
	Results
	Task          class.Task // with no Number if the class has none
	Done, Stopped int
	Ranking       Ranking
}

// Wall returns the work on the task with that number, on the "last", or else on the first.
func (c Class) Wall(ctx context.Context, number string) (wall Wall, err error) {
	if err := c.MayMove(); err != nil {
		return wall, err
	}
	g := c.current()
	var tasks []class.Task
	if len(g.Tasks) > 0 {
		if wall.Task = g.Tasks[max(g.Place(number), 0)]; number == "last" {
			wall.Task = g.Tasks[len(g.Tasks)-1]
		}
		tasks = append(tasks, wall.Task)
	}
	if wall.Results, err = c.service.results(ctx, c.shared.ID, g, tasks); err != nil || len(tasks) == 0 {
		return wall, err
	}
	wall.SortByName(c.visitor)
	for _, row := range wall.Rows {
		if row.Work[0].Result.Finished() {
			wall.Done++
		} else if row.Work[0].Idle > 0 {
			wall.Stopped++
		}
	}
	wall.Ranking = rank(wall.Rows)
	return wall, nil
}

// Ranking orders the students who have a score on one task. Bound is nil if the task has no ranking.
type Ranking struct {
	Bound  *int
	Places []Place
}

// Place is a student in a ranking. Equal scores share a place.
type Place struct {
	Place   int
	Student int64
	Name    string
	Result  game.Result
}

// rank ranks the rows' first task.
func rank(rows []Row) (ranking Ranking) {
	var scored []Row
	for _, row := range rows {
		if ranking.Bound = cmp.Or(ranking.Bound, row.Work[0].Bound); len(row.Work[0].Score) > 0 {
			scored = append(scored, row)
		}
	}
	compare := func(a, b Row) int { return slices.Compare(a.Work[0].Score, b.Work[0].Score) }
	slices.SortStableFunc(scored, compare)
	for i, row := range scored {
		place := Place{i + 1, row.ID, row.Name, row.Work[0].Result}
		if i > 0 && compare(scored[i-1], row) == 0 {
			place.Place = ranking.Places[i-1].Place
		}
		ranking.Places = append(ranking.Places, place)
	}
	return ranking
}

// racer is a kind of room whose best results can be raced.
type racer interface {
	// race makes a room in which the results of rooms like this one race, each under its name.
	race(ctx context.Context, rooms []*Room, names []string) (ref Ref, err error)
}

// Race makes a room in which some students' best results on a task race.
func (c Class) Race(ctx context.Context, task string, students []string) (ref Ref, err error) {
	wall, err := c.Wall(ctx, task)
	if err != nil {
		return Ref{}, err
	}
	var rooms []*Room
	var names []string
	for _, row := range wall.Rows {
		if slices.Contains(students, strconv.FormatInt(row.ID, 10)) && len(row.Work) > 0 && len(row.Work[0].Score) > 0 {
			r, err := c.service.Open(ctx, c.visitor, row.Work[0].WatchRef)
			if err != nil {
				return Ref{}, err
			}
			defer r.Close()
			rooms, names = append(rooms, r), append(names, row.Name)
		}
	}
	if len(rooms) < 2 || len(rooms) > maxRacers {
		return Ref{}, domain.Refuse("class.choose_racers", "Max", maxRacers)
	}
	return rooms[0].kind.(racer).race(ctx, rooms, names)
}

const maxRacers = 4
