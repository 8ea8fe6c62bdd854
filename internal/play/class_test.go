package play

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/room"
)

var teacher = Visitor{ID: "teacher", Returning: true, Lang: locale.English}

// startRow starts a puzzle of one row with three cells to paint, the first of them given.
func startRow(t *testing.T, s *Service) Ref {
	ref, err := s.StartPuzzleFile(t.Context(), teacher, File{Data: []byte(`init([[3]], [[1],[1],[1]], [["#",_,_]]).`)}, 1)
	must(t, err)
	return ref
}

func startCorridor(t *testing.T, s *Service) Ref {
	board, err := robots.Read([]byte("R.*.*"))
	must(t, err)
	order := simulation.Order{Recipe: robots.Recipe{Layout: board}}
	order.Strategies, _ = simulation.Strategies("greedy")
	ref, err := s.StartSimulation(t.Context(), teacher, order, false)
	must(t, err)
	return ref
}

func linksTo(refs ...Ref) (links []TypedLink) {
	for _, ref := range refs {
		links = append(links, TypedLink{ref.Link, ref})
	}
	return links
}

func startClass(t *testing.T, s *Service, help bool, refs ...Ref) Class {
	t.Helper()
	ref, err := s.StartClass(t.Context(), teacher, "3º B", help, TaskChoice{Links: linksTo(refs...)})
	must(t, err)
	return openClass(t, s, teacher, ref)
}

func openClass(t *testing.T, s *Service, v Visitor, ref Ref) Class {
	t.Helper()
	c, err := s.OpenClass(t.Context(), v, ref.Link)
	must(t, err)
	return c
}

// play plays one move, and opens the class again.
func (c *Class) play(t *testing.T, move ClassMove) error {
	t.Helper()
	refusals, err := c.PlayAll(t.Context(), []ClassMove{move})
	if err != nil {
		return err
	}
	*c = openClass(t, c.service, c.visitor, c.Ref())
	return refusals[0]
}

func (c *Class) move(t *testing.T, words ...any) error {
	t.Helper()
	return c.play(t, ClassMove{Text: fmt.Sprintln(words...)})
}

func (c Class) state(t *testing.T) (state ClassState) {
	t.Helper()
	data, err := c.State(t.Context(), urlOf)
	must(t, errors.Join(err, json.Unmarshal(data, &state)))
	return state
}

func ownTasks(t *testing.T, s *Service, v Visitor, own Ref) OwnTasks {
	t.Helper()
	page, err := s.OpenStudent(t.Context(), v, own.Link)
	must(t, err)
	tasks, err := page.Tasks(t.Context())
	must(t, err)
	return tasks
}

func (c Class) join(v Visitor, name string) (Ref, error) {
	entrance, err := c.service.Entrance(context.Background(), v, strings.ToLower(c.Code()))
	if err != nil {
		return Ref{}, err
	}
	return c.service.Join(context.Background(), v, entrance, name, "")
}

// enter joins, and returns the paths of the student's page and of their tasks.
func (c Class) enter(t *testing.T, v Visitor, name string) (own Ref, tasks []Ref) {
	t.Helper()
	own, err := c.join(v, name)
	must(t, err)
	for _, task := range ownTasks(t, c.service, v, own).Own {
		tasks = append(tasks, task.Ref)
	}
	return own, tasks
}

func (c Class) csv(t *testing.T) string {
	t.Helper()
	file, err := c.Export(t.Context(), "csv")
	must(t, err)
	return strings.TrimPrefix(string(file.Data), "\ufeffstudent,task,done,progress,seconds,helps,ticks,steps\n")
}

func moves(t *testing.T, p Puzzle, moves ...string) {
	t.Helper()
	for _, move := range moves {
		must(t, p.Move(t.Context(), move, false))
	}
}

func TestWatchingAnExperimentDoesNotDoTheStudentsTask(t *testing.T) {
	s := newService(t)
	original, err := s.StartExperiment(t.Context(), teacher, sweep.Sweep{Dirt: []int{3}, Robots: []int{1}, Strategies: []string{"greedy"}, Seeds: 2})
	must(t, err)
	_, anas := startClass(t, s, true, original).enter(t, ana, "Ana")
	own := open[Experiment](t, s, ana, anas[0])
	if watched := open[Experiment](t, s, teacher, own.WatchRef()); watched.background() != nil || own.background() == nil {
		t.Error("the runs must be measured for the student, and not for whoever watches")
	}
}

func TestATaskIsACopyWhoseHelpAndFirstWinStand(t *testing.T) {
	s := newService(t)
	original := startRow(t, s)
	c := startClass(t, s, true, original)
	must(t, s.Delete(t.Context(), teacher, original))
	_, anas := c.enter(t, ana, "Ána")
	c.enter(t, ben, "=Ben;+1")
	p := open[Puzzle](t, s, ana, anas[0])
	if got := stateOf[PuzzleState](t, p.Room).Grid.Strings(); got[0] != "#.." {
		t.Errorf("the copy starts as %v", got)
	}
	moves(t, p, "reveal 0 1", "undo", "reset", "paint 0 1 0 2", "reset")
	rows := strings.Split(c.csv(t), "\n")
	if ana := strings.Split(rows[1], ","); rows[0] != "'=Ben;'+1,1. Nonogram 3×1,,,,,," || ana[0] != "Ána" || ana[2] != "true" || ana[3] != "1" || ana[5] != "1" {
		t.Errorf("the results are %q", rows)
	}
}

func TestATaskHasNoWrongMarkAndIsNotSolved(t *testing.T) {
	s := newService(t)
	for want, marks := range map[string][]string{
		"#.. ..X": {"paint 0 0", "cross 0 1", "paint 1 1", "cross 1 2"},
		"... ...": {"paint 1 1", "paint 0 0 0 2", "paint 1 0"}, // the picture and a stray cell
	} {
		original, err := s.StartPuzzleFile(t.Context(), teacher, File{Data: []byte("3x2:2/1/1/3/1")}, 1)
		must(t, err)
		moves(t, open[Puzzle](t, s, teacher, original), marks...)
		_, tasks := startClass(t, s, true, original).enter(t, ana, "Ana")
		if got := strings.Join(stateOf[PuzzleState](t, open[Puzzle](t, s, ana, tasks[0]).Room).Grid.Strings(), " "); got != want {
			t.Errorf("after %q the copy starts as %q, want %q", marks, got, want)
		}
	}
}

func TestANameLeadsOnlyItsOwnBrowserToItsWork(t *testing.T) {
	s := newService(t)
	c := startClass(t, s, true, startRow(t, s))
	own, _ := c.enter(t, ana, " José\u200b  Luis")
	if again, _ := c.enter(t, ana, "JOSE\u0301 LUIS"); again != own {
		t.Errorf("the same browser got %s, and had %s", again, own)
	}
	for name, key := range map[string]string{"josé luis": "class.name_taken", " \u202e ": "class.no_name", strings.Repeat("x", 41): "rooms.long_name"} {
		_, err := c.join(ben, name)
		wantRefusal(t, err, key)
	}
	c.enter(t, ben, "Ben")
	students := c.state(t).Students
	wantRefusal(t, c.move(t, fmt.Sprint("rename ", students[1].ID, " José luis")), "class.name_in_use")
	must(t, c.move(t, fmt.Sprint("rename ", students[0].ID, " Pepe")))
	if other, _ := c.enter(t, Visitor{ID: "third"}, "José Luis"); other == own {
		t.Error("a name that was freed led to its former student's work")
	}
}

func TestAClassThatJoinsAtOnceHasEachNameOnceAndNoMoreThanItsSize(t *testing.T) {
	s := newService(t)
	c := startClass(t, s, true, startRow(t, s))
	var joined atomic.Int32
	var joining errgroup.Group
	joining.SetLimit(20) // under the race detector, a much longer queue can outlast the store's timeout
	for i := range 2*class.MaxStudents + 20 {
		joining.Go(func() error {
			if _, err := c.join(Visitor{ID: fmt.Sprint(i)}, fmt.Sprint("Student ", i/2)); err == nil {
				joined.Add(1)
			} else if !refusedFor(err, "class.name_taken", "class.full") {
				t.Error(err)
			}
			return nil
		})
	}
	must(t, joining.Wait())
	if students := c.state(t).Students; len(students) != class.MaxStudents || joined.Load() != class.MaxStudents {
		t.Errorf("%d joined, and the class has %d", joined.Load(), len(students))
	}
}

func TestWithoutHelpNothingLeadsToTheAnswer(t *testing.T) {
	s := newService(t)
	c := startClass(t, s, false, startRow(t, s), startCorridor(t, s))
	_, tasks := c.enter(t, ana, "Ana")
	p, r := open[Puzzle](t, s, ana, tasks[0]), open[Simulation](t, s, ana, tasks[1])
	for _, move := range []string{"hint", "check", "reveal 0 1", "solution"} {
		wantRefusal(t, p.Move(t.Context(), move, false), "class.no_help")
	}
	_, err := p.Export(t.Context(), "pbm")
	wantRefusal(t, err, "class.no_help")
	wantRefusal(t, r.Move(t.Context(), "strategy greedy"), "simulation.plans_only")
	for _, makeRoom := range []func(context.Context) (Ref, error){
		p.Fork, open[Puzzle](t, s, ben, p.WatchRef()).Fork, p.Publish, r.Fork, r.Edit,
		func(ctx context.Context) (Ref, error) {
			return s.StartClass(ctx, ana, "", true, TaskChoice{Links: linksTo(tasks[0])})
		},
	} {
		_, err := makeRoom(t.Context())
		wantRefusal(t, err, "class.no_copies")
	}
	if ticks := stateOf[SimulationState](t, r.Room).Ticks; ticks != 0 {
		t.Errorf("the task holds a run of %d ticks", ticks)
	}
}

func TestAClosedClassTakesNobodyAndNoMove(t *testing.T) {
	s := newService(t)
	c := startClass(t, s, true, startRow(t, s))
	own, tasks := c.enter(t, ana, "Ana")
	must(t, c.move(t, "close"))
	_, err := c.join(ben, "Ben")
	wantRefusal(t, err, "class.closed_to_join")
	wantRefusal(t, open[Puzzle](t, s, ana, tasks[0]).Move(t.Context(), "paint 0 1", false), "class.closed")
	if again, _ := c.enter(t, ana, "Ana"); again != own {
		t.Error("a student cannot come back to see their work")
	}
	must(t, c.move(t, "open"))
	moves(t, open[Puzzle](t, s, ana, tasks[0]), "paint 0 1")
}

func TestOnlyTheTeacherSeesWorkOrDeletesIt(t *testing.T) {
	s := newService(t)
	c := startClass(t, s, true, startRow(t, s))
	own, tasks := c.enter(t, ana, "Ana")
	_, bens := c.enter(t, ben, "Ben")
	projector := openClass(t, s, ben, classRef(c.class.ProjectorLink))
	if shown := projector.state(t).Students[0]; shown.Name != "Ana" || shown.URL != "" || shown.Tasks != nil {
		t.Errorf("the projector knows %+v", shown)
	}
	_, err := projector.Export(t.Context(), "csv")
	wantForbidden(t, err, "error.watching")
	wantForbidden(t, projector.move(t, "remove 1"), "error.watching")
	wantForbidden(t, s.Delete(t.Context(), ana, tasks[0]), "class.teacher_deletes")

	gone := func(ref Ref) bool {
		script := Visitor{Script: true}
		_, err := s.OpenStudent(t.Context(), script, ref.Link)
		if ref.Section != ClassSection {
			var r *Room
			if r, err = s.Open(t.Context(), script, ref); err == nil {
				r.Close()
			}
		}
		return errors.Is(err, room.ErrNotFound)
	}
	must(t, c.move(t, fmt.Sprint("remove ", c.state(t).Students[0].ID)))
	if !gone(own) || !gone(tasks[0]) || gone(bens[0]) {
		t.Error("removing a student should delete their rooms, and no others")
	}
	if must(t, c.Delete(t.Context())); !gone(bens[0]) {
		t.Error("a student's room outlived the class")
	}
}

func TestTasksAreAddedDroppedAndReused(t *testing.T) {
	s := newService(t)
	c := startClass(t, s, true, startRow(t, s))
	_, first := c.enter(t, ana, "Ana")
	drawing, err := s.StartConsole(t.Context(), teacher, 4, 1, "new a 0 0 2 1")
	must(t, err)
	must(t, c.play(t, ClassMove{Add: &TaskChoice{Links: linksTo(drawing), Pictures: []string{"01"}}}))
	wantRefusal(t, c.play(t, ClassMove{Add: &TaskChoice{Links: linksTo(Ref{"nonogram", "nothing"})}}), "class.no_room_at")
	wantRefusal(t, c.play(t, ClassMove{Add: &TaskChoice{Links: linksTo(c.Ref())}}), "class.no_task")
	wantRefusal(t, c.play(t, ClassMove{Add: &TaskChoice{Pictures: slices.Repeat([]string{"01"}, 28)}}), "class.too_many_tasks")
	if got := c.csv(t); !strings.Contains(got, "Ana,2. Drawing 4×1,,,,,,\nAna,3. Picture 01,,,,,,\n") {
		t.Errorf("the results are\n%s", got)
	}
	p := open[Puzzle](t, s, ana, first[0])
	_, tasks := c.enter(t, ana, "Ana")
	if next, err := p.NextTask(t.Context()); next != tasks[1] || open[Console](t, s, ana, next).screen().String() != "aa--\n" {
		t.Errorf("the next task is %s, %v", next, err)
	}
	must(t, c.move(t, "drop 1"))
	again, err := c.Reuse(t.Context(), "3º C", func(int) error { return nil })
	must(t, err)
	if got := openClass(t, s, teacher, again).state(t); got.Title != "3º C" || len(got.Tasks) != 2 || len(got.Students) != 0 || got.Code == c.Code() {
		t.Errorf("the other class is %+v", got)
	}
	if _, err := s.Open(t.Context(), ana, p.Ref()); !errors.Is(err, room.ErrNotFound) {
		t.Errorf("opening a withdrawn task: %v", err)
	}
}

func TestPlansAreRankedAndRaced(t *testing.T) {
	s := newService(t)
	c := startClass(t, s, true, startCorridor(t, s))
	send := func(name string, paths ...string) (own Ref) {
		v := Visitor{ID: name}
		own, tasks := c.enter(t, v, name)
		for _, path := range paths {
			_, err := open[Simulation](t, s, v, tasks[0]).AddPlan(t.Context(), []byte(`{"board": ["R.*.*"], "robots": [{"path": `+path+`}]}`), "")
			must(t, err)
		}
		return own
	}
	const half, whole, slow = "[[0,0],[1,0],[2,0],[2,0]]", "[[0,0],[1,0],[2,0],[2,0],[3,0],[4,0],[4,0]]", "[[0,0],[0,0],[1,0],[2,0],[2,0],[3,0],[4,0],[4,0]]"
	own := send("Ana", half)
	send("Ben", whole, slow)
	send("Cai", slow)
	send("Dee")
	send("Eve", whole)
	wall, err := c.Wall(t.Context(), "")
	must(t, err)
	var places, ids []string
	for _, place := range wall.Places {
		places, ids = append(places, fmt.Sprint(place.Place, place.Name, *place.Result.Ticks)), append(ids, fmt.Sprint(place.Student))
	}
	if got := strings.Join(places, " "); got != "1Ben6 1Eve6 3Cai7 4Ana3" || *wall.Task.Ranked != 6 || wall.Done != 3 {
		t.Errorf("the ranking is %s, with %d done", got, wall.Done)
	}
	_, err = c.Race(t.Context(), "1", nil)
	wantRefusal(t, err, "class.choose_racers")
	race, err := c.Race(t.Context(), "1", ids[1:3])
	must(t, err)
	if got := open[Simulation](t, s, teacher, race).setup().Runs; len(got) != 2 || got[0].Strategy() != "Cai" || got[1].Ticks() != 6 {
		t.Errorf("the race is %v", got)
	}
	for move, want := range map[string]int{"ranking on": 4, "ranking off": 0} {
		must(t, c.move(t, move))
		if places := ownTasks(t, s, Visitor{ID: "Ana"}, own).Own[0].Places; len(places) != want || want > 0 && !places[0].Watch.IsZero() {
			t.Errorf("after %s, a student sees %+v", move, places)
		}
	}
}
