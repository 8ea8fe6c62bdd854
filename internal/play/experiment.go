package play

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/experiment"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/sheet"
)

// recordEvery is how long an experiment gathers results before it logs them and its pages change.
const recordEvery = 300 * time.Millisecond

// Experiment is a room in which a sweep of the robots is run and kept.
type Experiment struct {
	*Room
	game *experiment.Game
}

// StartExperiment starts measuring a sweep.
func (s *Service) StartExperiment(ctx context.Context, v Visitor, setup sweep.Sweep) (ref Ref, err error) {
	// Validating generates a board for each count.
	if err := s.compute(ctx, longTimeout, func(context.Context) error { return experiment.Validate(setup) }); err != nil {
		return Ref{}, err
	}
	return s.create(ctx, v, ExperimentKind, setup, nil)
}

// Move stops or resumes the experiment.
func (e Experiment) Move(ctx context.Context, text string) error {
	return e.commit(ctx, func(time.Time) (room.Outcome, error) { return e.game.Resolve(text) })
}

// current returns a copy of the experiment that can be read unlocked.
func (e Experiment) current() *experiment.Game {
	return read(e.Room, func() *experiment.Game { return new(*e.game) })
}

// background keeps measuring. Stopping changes the job's goal, which cuts short the run in hand.
// A teacher who looks at a student's copy does not do their task for them.
func (e Experiment) background() *job {
	g := e.current()
	if g.Done() || e.shared.Role == room.TaskCopy && e.watching {
		return nil
	}
	next := &job{goal: strconv.Itoa(g.Switches)}
	if g.Running() {
		next.work = func(ctx context.Context) error { return e.measure(ctx, g.NextBoard()) }
	}
	return next
}

// measure runs boards from first on for a while, and logs them. Each board
// takes its own turn in the pool, so that other background work gets between.
func (e Experiment) measure(ctx context.Context, first int) (err error) {
	var results []sweep.Result
	for board, began := first, time.Now(); err == nil && board < e.game.Sweep.Boards() && time.Since(began) < recordEvery; board++ {
		var more []sweep.Result
		err = e.service.pool.Background(ctx, func(ctx context.Context) (err error) {
			more, err = e.game.Sweep.Measure(ctx, board)
			return err
		})
		if err == nil { // a board is logged whole or not at all
			results = append(results, more...)
		}
	}
	reason, refused := domain.Reason(err)
	if err != nil && !refused {
		return err
	}
	defer e.service.changed.add(e.shared.Play, true)
	_, err = e.shared.Commit(ctx, room.Sender{}, func(time.Time) (room.Outcome, error) {
		if refused && len(results) == 0 {
			return e.game.Fail(reason)
		}
		return e.game.AddRuns(first, results)
	})
	return err
}

// Runs returns the experiment as far as it has got, and the places in its results of those that pass the filter.
func (e Experiment) Runs(filter RunFilter) (g *experiment.Game, matching []int) {
	g = e.current()
	for i, result := range g.Results {
		if filter.passes(result) {
			matching = append(matching, i)
		}
	}
	return g, matching
}

// Watch plans the run with that number again, and plays it in a room of its own.
func (e Experiment) Watch(ctx context.Context, run string) (ref Ref, err error) {
	g := e.current()
	number, err := strconv.Atoi(run)
	if err != nil || number < 1 || number > len(g.Results) {
		return Ref{}, domain.Refuse("experiment.no_such_run", "Run", run)
	}
	var order simulation.Order
	if order.Recipe, order.Seed, err = g.Sweep.Trial(g.BoardOf(number - 1)); err != nil {
		return Ref{}, err
	}
	if order.Strategies, err = simulation.Strategies(g.Results[number-1].Strategy); err != nil {
		return Ref{}, err
	}
	return e.service.StartSimulation(ctx, e.visitor, order, true)
}

func (e Experiment) export(_ context.Context, format string) (File, error) {
	return e.Table(format, func(string) string { return "" })
}

// Table returns the runs that pass the filter as a download, "csv" or "xlsx".
func (e Experiment) Table(format string, filter RunFilter) (File, error) {
	g, matching := e.Runs(filter)
	table := sheet.Table{Name: "runs", Header: sweep.Columns()}
	for _, run := range matching {
		table.Rows = append(table.Rows, runRow(g.Results[run]))
	}
	return tableFile(fmt.Sprint("experiment-", g.Sweep.Seed), format, table)
}

// ExperimentState is the state.json of an experiment.
type ExperimentState struct {
	StateHead
	Sweep   sweep.Sweep    `json:"sweep"`
	Runs    int            `json:"runs"`
	Running bool           `json:"running"`
	Done    bool           `json:"done"`
	Results []sweep.Result `json:"results"`
}

func (e Experiment) state(head StateHead) any {
	g := e.game
	return ExperimentState{head, g.Sweep, g.Sweep.Runs(), g.Running(), g.Done(), append([]sweep.Result{}, g.Results...)}
}
