package play

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
)

// pickedSeeds has few enough digits to copy from a projector.
const pickedSeeds = 1_000_000

// ReadSeed reads a seed as a person types it, and picks one if the text is blank.
func ReadSeed(text string) (uint64, error) {
	if text = strings.TrimSpace(text); text == "" {
		return pickSeed(), nil
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, domain.Refuse("form.bad_seed", "Text", text, "Max", uint64(math.MaxUint64))
	}
	return seed, nil
}

func pickSeed() uint64 { return rand.Uint64N(pickedSeeds) }

// ReadBoardSeed is [ReadSeed] for a recipe's board.
func ReadBoardSeed(text string, recipe robots.Recipe) (uint64, error) {
	if strings.TrimSpace(text) == "" {
		return recipe.PickSeed(pickSeed), nil
	}
	return ReadSeed(text)
}

// Simulation is a room in which cleaning robots are watched.
type Simulation struct {
	*Room
	game *simulation.Game
}

// StartSimulation plans an order, and makes a room of its runs.
func (s *Service) StartSimulation(ctx context.Context, v Visitor, order simulation.Order, playing bool) (ref Ref, err error) {
	setup, err := s.plan(ctx, order)
	if err != nil {
		return Ref{}, err
	}
	return s.startRuns(ctx, v, setup, playing)
}

// planQuestion is an order with its strategies' names, which their JSON lacks.
type planQuestion struct {
	Order simulation.Order
	Names []string
}

// plan runs the planner once for a class that asks for the same runs at the same time.
func (s *Service) plan(ctx context.Context, order simulation.Order) (simulation.Setup, error) {
	board, err := order.Recipe.Draw(order.Seed)
	if err != nil {
		return simulation.Setup{}, err
	}
	question := planQuestion{Order: order}
	for _, strategy := range order.Strategies {
		question.Names = append(question.Names, strategy.Name())
	}
	return s.plans.Do(ctx, question, func() (setup simulation.Setup, err error) {
		err = s.compute(ctx, longTimeout, func(ctx context.Context) (err error) {
			setup, err = order.Plan(ctx, board)
			return err
		})
		return setup, err
	})
}

func (s *Service) startRuns(ctx context.Context, v Visitor, setup simulation.Setup, playing bool) (Ref, error) {
	if !playing || setup.Broken() {
		return s.create(ctx, v, SimulationKind, setup, nil)
	}
	return s.createThen(ctx, v, SimulationKind, setup, nil, func(r *Room) error { return r.kind.(Simulation).Move(ctx, "play") })
}

// Move plays a move of the playback, or "new SEED", "strategy NAMES" or "restore N", which bring other runs.
func (r Simulation) Move(ctx context.Context, text string) error {
	switch verb, words := game.Split(text); verb {
	case "new":
		return r.changeBoard(ctx, strings.Join(words, " "))
	case "restore":
		return r.restore(ctx, strings.Join(words, " "))
	case "strategy":
		return r.changeStrategies(ctx, strings.Join(words, " "))
	}
	return r.commit(ctx, func(now time.Time) (room.Outcome, error) { return r.game.Resolve(text, now) })
}

// changeBoard changes to a new board of the same recipe.
func (r Simulation) changeBoard(ctx context.Context, seedText string) error {
	seed, err := ReadBoardSeed(seedText, r.setup().Recipe)
	if err != nil {
		return err
	}
	return r.change(ctx, func(ctx context.Context, from simulation.Setup) (_ simulation.Setup, err error) {
		var board robots.Board
		order, err := from.Reorder(seed)
		if err == nil {
			board, err = order.Recipe.Draw(seed)
		}
		if err != nil {
			return from, err
		}
		return order.Plan(ctx, board)
	})
}

// changeStrategies changes to other strategies on the same board, beside its plans.
func (r Simulation) changeStrategies(ctx context.Context, names string) error {
	strategies, err := simulation.Strategies(names)
	if err != nil {
		return err
	}
	return r.change(ctx, func(ctx context.Context, from simulation.Setup) (simulation.Setup, error) {
		return simulation.Order{Recipe: from.Recipe, Seed: from.Seed(), Strategies: from.Rivals(strategies), Plans: from.Plans()}.Plan(ctx, from.Board())
	})
}

// change replaces the room's runs by those that plan makes from them.
func (r Simulation) change(ctx context.Context, plan func(context.Context, simulation.Setup) (simulation.Setup, error)) error {
	var setup simulation.Setup
	return r.commitSlow(ctx, slowMove{
		timeout:  longTimeout,
		revision: func() int { return r.game.Revision },
		copy:     func() { setup = r.game.Setup },
		work: func(ctx context.Context) (err error) {
			setup, err = plan(ctx, setup)
			return err
		},
		resolve: func(now time.Time) (room.Outcome, error) { return r.game.Change(setup, now) },
	})
}

// setup returns the runs that the room has now. They never change, so they can be read unlocked.
func (r Simulation) setup() simulation.Setup {
	return read(r.Room, func() simulation.Setup { return r.game.Setup })
}

func (r Simulation) fork(ctx context.Context) (Ref, error) {
	return r.forkThen(ctx, json.RawMessage(r.shared.Setup), func(copied *Room) error { return copied.commit(ctx, copied.kind.(Simulation).game.Resume) })
}

// Replay plays the stored run of one of the room's results, in a room of its own.
func (r Simulation) Replay(ctx context.Context, key string) (ref Ref, err error) {
	return r.fromLog(ctx, func(log []room.Event) (Ref, error) {
		setup, err := simulation.Recall(r.shared.Setup, log, key)
		if err != nil {
			return Ref{}, err
		}
		return r.service.startRuns(ctx, r.visitor, setup, true)
	})
}

// ReplayBest plays the room's best plan in a room of the visitor's own. It is no move, so a watcher may ask, and
// so may anybody in a closed class. The replay of a task takes no other run, so it needs no leave to copy.
func (r Simulation) ReplayBest(ctx context.Context) (ref Ref, err error) {
	var setup simulation.Setup
	r.shared.Read(func(room.Stamp) { setup, err = r.game.ReplayBest() })
	if err != nil {
		return Ref{}, err
	}
	return r.service.startRuns(ctx, r.visitor, setup, true)
}

// Edit opens the board in an editor of its own.
func (r Simulation) Edit(ctx context.Context) (ref Ref, err error) {
	if err := r.mayCopy(); err != nil {
		return Ref{}, err
	}
	if r.setup().Task.FixedBoard { // the editor would run the strategies on it, uncounted
		return Ref{}, domain.Refuse("simulation.fixed_board")
	}
	return r.service.StartBoardEditor(ctx, r.visitor, r.setup().Board())
}
