package play

// What each kind of room becomes when a teacher sets it. An experiment is copied with its log.

import (
	"context"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game/class"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/game/simulation"
)

func (p Puzzle) task(_ context.Context, help bool) (class.Task, error) {
	return newTask(PuzzleKind, read(p.Room, func() puzzle.Setup { return p.game.AsTask(help) }))
}

// task is the draft's puzzle, to solve. A blank draft stays one, for each student to draw their own.
func (e PuzzleEditor) task(_ context.Context, help bool) (class.Task, error) {
	draft := e.current()
	if draft.Blank() {
		return newTask(PuzzleEditorKind, draft)
	}
	setup := puzzleOf(draft)
	setup.Task = &puzzle.Task{NoHelp: !help}
	return newTask(PuzzleKind, setup)
}

func (r Simulation) task(_ context.Context, help bool) (class.Task, error) {
	return robotsTask(r.setup(), help)
}

func robotsTask(setup simulation.Setup, help bool) (class.Task, error) {
	setup, err := setup.AsTask(help, nil)
	if err != nil {
		return class.Task{}, err
	}
	return newTask(SimulationKind, setup)
}

// task is the board to clean. One that cannot be cleaned yet stays in the editor, for each student to finish.
func (e BoardEditor) task(ctx context.Context, help bool) (class.Task, error) {
	board := e.Board()
	if board.Validate() != nil {
		return e.Room.task(ctx, help)
	}
	greedy, _ := simulation.Strategies("") // the default
	setup, err := e.service.plan(ctx, simulation.Order{Recipe: robots.Recipe{Layout: board}, Strategies: greedy})
	if err != nil {
		return class.Task{}, err
	}
	return robotsTask(setup, help)
}

// task is the drawing's figures, without the steps that made them.
func (c Console) task(context.Context, bool) (class.Task, error) {
	return newTask(ConsoleKind, read(c.Room, c.game.AsTask))
}

func pictureTask(id string, help bool) (class.Task, error) {
	p, err := findPicture(id)
	if err != nil {
		return class.Task{}, err
	}
	setup := p.setup(p.name())
	setup.Task = &puzzle.Task{NoHelp: !help}
	return newTask(PuzzleKind, setup)
}

// TaskPack is a pack of the gallery as a teacher picks from it.
type TaskPack struct {
	Title    domain.Message
	Pictures []TaskPicture
}

// TaskPicture is one of a [TaskPack].
type TaskPicture struct {
	ID            string
	Name          domain.Message
	Width, Height int
	Level         solver.Level
	Picture       *maker.Painting // nil unless it is shown
}

// TaskPacks returns the whole gallery. Players can open it too, so it tells and shows what a picture is only if asked to.
func TaskPacks(shown bool) (all []TaskPack) {
	for _, pack := range packs() {
		offered := TaskPack{Title: pack.Title}
		for _, p := range pack.Pictures {
			choice := TaskPicture{ID: p.ID, Name: picture{Picture: p}.name(), Width: p.Grid.Width(), Height: p.Grid.Height(), Level: p.Level}
			if shown {
				choice.Name, choice.Picture = p.Title, &p.Painting
			}
			offered.Pictures = append(offered.Pictures, choice)
		}
		all = append(all, offered)
	}
	return all
}

func (r Simulation) race(ctx context.Context, rooms []*Room, names []string) (ref Ref, err error) {
	plans := make([]*robots.Run, len(rooms))
	for i, other := range rooms {
		best := read(other, func() *robots.Run {
			best, _ := other.kind.(Simulation).game.Best() // it has a score
			return best
		})
		plans[i] = best.AsPlan(names[i], best.Seed(), best.LowerBound())
	}
	setup, err := simulation.RaceOf(plans[0], plans[1:]...)
	if err != nil {
		return Ref{}, err
	}
	return r.service.startRuns(ctx, r.visitor, setup, true)
}
