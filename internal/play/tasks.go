package play

// What each kind of room becomes when a teacher sets it.

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/game/simulation"
)

// task keeps the title of a file for the win, as it does a hidden one.
func (p Puzzle) task(ctx context.Context, rules taskRules) (class.Task, error) {
	setup := read(p.Room, func() puzzle.Setup { return p.game.AsTask(rules.help) })
	if err := p.takeBackMistakes(ctx, &setup.Puzzle); err != nil {
		return class.Task{}, err
	}
	if (rules.hideTitle || len(p.game.Siblings) > 0) && setup.Puzzle.Title != "" {
		setup.Subject, setup.Puzzle.Title = new(domain.Say("puzzle.titled", "Title", setup.Puzzle.Title)), ""
	}
	return newTask(PuzzleKind, setup)
}

// takeBackMistakes returns each wrong mark of a task to what its cell began with, so that the task can be finished.
// If those marks were all that kept the puzzle from being solved, it takes back every mark.
func (p Puzzle) takeBackMistakes(ctx context.Context, task *nonogram.Puzzle) error {
	began := p.game.Puzzle.StartGrid()
	if slices.EqualFunc(task.StartGrid(), began, slices.Equal) {
		return nil
	}
	return p.service.compute(ctx, solveTimeout, func(ctx context.Context) error {
		mistakes, _ := solver.Mistakes(ctx, p.game.Puzzle, task.Start) // with no solution in sight, no mark is known to be wrong
		for _, at := range mistakes {
			task.Start[at.Y][at.X] = began.At(at)
		}
		board, err := nonogram.NewBoard(*task)
		if err == nil && board.Solved() {
			task.Start = began
		}
		return err
	})
}

// task is the draft's puzzle, to solve. A blank draft stays one, for each student to draw their own.
func (e PuzzleEditor) task(_ context.Context, rules taskRules) (class.Task, error) {
	draft := e.current()
	if draft.Blank() {
		if draft.Credits.Secret {
			draft.Credits = puzzleeditor.Credits{}
		}
		return newTask(PuzzleEditorKind, draft)
	}
	setup := puzzleOf(draft)
	setup.Task = &puzzle.Task{NoHelp: !rules.help}
	return newTask(PuzzleKind, setup)
}

func (r Simulation) task(_ context.Context, rules taskRules) (class.Task, error) {
	return robotsTask(r.setup(), rules)
}

func robotsTask(setup simulation.Setup, rules taskRules) (class.Task, error) {
	setup, err := setup.AsTask(rules.help, rules.sense)
	if err != nil {
		return class.Task{}, err
	}
	return newTask(SimulationKind, setup)
}

// task is the board to clean. One that cannot be cleaned yet stays in the editor, for each student to finish.
func (e BoardEditor) task(ctx context.Context, rules taskRules) (class.Task, error) {
	board := e.Board()
	if board.Validate() != nil {
		return newTask(BoardEditorKind, boardeditor.Setup{Board: board})
	}
	return e.service.boardTask(ctx, NewBoard{Recipe: robots.Recipe{Layout: board}}, rules)
}

// NewBoard is a robots' board that is made to be a task.
type NewBoard struct {
	Recipe robots.Recipe
	Seed   uint64
}

// boardTask plans a run only for its lower bound.
func (s *Service) boardTask(ctx context.Context, board NewBoard, rules taskRules) (class.Task, error) {
	greedy, _ := simulation.Strategies("") // the default
	setup, err := s.plan(ctx, simulation.Order{Recipe: board.Recipe, Seed: board.Seed, Strategies: greedy})
	if err != nil {
		return class.Task{}, err
	}
	return robotsTask(setup, rules)
}

// task is the experiment's settings. Each copy measures the same runs again.
func (e Experiment) task(context.Context, taskRules) (class.Task, error) {
	return newTask(ExperimentKind, e.game.Sweep)
}

// task is the drawing's figures, without the steps that made them.
func (c Console) task(context.Context, taskRules) (class.Task, error) {
	return newTask(ConsoleKind, read(c.Room, c.game.AsTask))
}

// NewDrawing is a blank screen that is made to be a task.
type NewDrawing struct {
	Width, Height int
	Diagram       bool // it opens with the tools for diagrams
}

func drawingTask(drawing NewDrawing) (class.Task, error) {
	return newTask(ConsoleKind, console.Setup{Width: drawing.Width, Height: drawing.Height, Diagram: drawing.Diagram})
}

func pictureTask(id string, rules taskRules) (class.Task, error) {
	p, err := findPicture(id)
	if err != nil {
		return class.Task{}, err
	}
	setup := p.setup(p.name())
	setup.Task = &puzzle.Task{NoHelp: !rules.help}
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
	Title         domain.Message
	Width, Height int
	Level         solver.Level
}

// TaskPacks returns the whole gallery, with what each picture is.
func TaskPacks() (all []TaskPack) {
	for _, pack := range packs() {
		offered := TaskPack{Title: pack.Title}
		for _, p := range pack.Pictures {
			offered.Pictures = append(offered.Pictures, TaskPicture{p.ID, p.Title, p.Grid.Width(), p.Grid.Height(), p.Level})
		}
		all = append(all, offered)
	}
	return all
}

// PaintingOf returns the gallery's picture with that ID, as it looks once it is solved.
func PaintingOf(id string) (*maker.Painting, error) {
	p, err := findPicture(id)
	return &p.Painting, err
}

func (r Simulation) race(ctx context.Context, v Visitor, rooms []*Room, names []string) (ref Ref, err error) {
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
	return r.service.startRuns(ctx, v, setup, true)
}
