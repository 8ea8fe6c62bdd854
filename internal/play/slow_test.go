package play

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
)

func newConsole(t *testing.T, s *Service) Console {
	ref, err := s.StartConsole(t.Context(), ana, 4, 1, "")
	must(t, err)
	return open[Console](t, s, ana, ref)
}

func TestASlowMoveLeavesTheRoomFreeAndIsRefusedIfItNeverStandsStill(t *testing.T) {
	c := newConsole(t, newService(t))
	moves := []string{"new a 0 0 1 1", "move a 1 0", "move a 1 0"}
	err := c.commitSlow(t.Context(), slowMove{
		timeout:  longTimeout,
		revision: c.game.Revision,
		work: func(ctx context.Context) error {
			_, err := c.Move(ctx, moves[0])
			moves = moves[1:]
			return err
		},
		resolve: func(time.Time) (room.Outcome, error) { return room.Outcome{Event: "clear"}, nil },
	})
	if wantRefusal(t, err, "move.overtaken"); c.screen().String() != "--a-\n" {
		t.Errorf("the screen is %q", c.screen())
	}
}

func TestASlowPlanStartsAgainOnTheBoardThatOvertookIt(t *testing.T) {
	s := newService(t)
	order := simulation.Order{Recipe: robots.Recipe{Dirt: new(5), Robots: new(2)}, Seed: 1}
	order.Strategies, _ = simulation.Strategies("greedy")
	ref, err := s.StartSimulation(t.Context(), ana, order, false)
	must(t, err)
	r := open[Simulation](t, s, ana, ref)
	optimized, _ := simulation.Strategies("optimized")
	var seeds []uint64
	must(t, r.change(t.Context(), func(ctx context.Context, from simulation.Setup) (simulation.Setup, error) {
		if seeds = append(seeds, from.Seed()); len(seeds) == 1 {
			must(t, r.Move(ctx, "new 2"))
		}
		return simulation.Order{Recipe: from.Recipe, Seed: from.Seed(), Strategies: optimized}.Plan(ctx, from.Board())
	}))
	if got := stateOf[SimulationState](t, r.Room); got.Seed != 2 || got.Strategy != "optimized" || !slices.Equal(seeds, []uint64{1, 2}) {
		t.Errorf("%s on seed %d, after plans for %v", got.Strategy, got.Seed, seeds)
	}
}

func TestAPreparedScriptIsOneStepThatReplaysAlike(t *testing.T) {
	s := newService(t)
	c := newConsole(t, s)
	for _, input := range []string{"new a 0 0 2 1", "new b 3 0 1 1\nmove a 1 0", "undo", "redo"} {
		_, err := c.Move(t.Context(), input)
		must(t, err)
	}
	ref, err := c.Fork(t.Context())
	must(t, err)
	past, err := c.Past(t.Context(), 1)
	must(t, err)
	if got := c.screen().String() + open[Console](t, s, ana, ref).screen().String() + past.Screen.String(); got != "-aab\n-aab\naa--\n" {
		t.Errorf("the room, its fork and its first step are\n%s", got)
	}
}

// failingStore fails its first appends.
type failingStore struct {
	Store
	failures atomic.Int32
}

func (f *failingStore) Append(ctx context.Context, id int64, event room.Event, results []room.Achievement) error {
	if f.failures.Add(-1) >= 0 {
		return errors.New("the database is restarting")
	}
	return f.Store.Append(ctx, id, event, results)
}

func TestBackgroundWorkResumesAfterAFaultOfTheStore(t *testing.T) {
	s := newService(t, func(db Store) Store {
		f := &failingStore{Store: db}
		f.failures.Store(1)
		return f
	})
	ref, err := s.StartExperiment(t.Context(), ana, sweep.Sweep{Dirt: []int{3}, Robots: []int{1}, Strategies: []string{"greedy"}, Seeds: 2})
	must(t, err)
	e := open[Experiment](t, s, ana, ref)
	eventually(t, func() bool { return e.current().Done() }) // which starts nothing
}

func TestPublishingStoresItsCreditsOnlyIfItSucceeds(t *testing.T) {
	s := newService(t)
	ref, err := s.StartPuzzleEditor(t.Context(), ana, 2, 2)
	must(t, err)
	e, credits := open[PuzzleEditor](t, s, ana, ref), &puzzleeditor.Edit{To: puzzleeditor.Credits{Title: "A  dot"}}
	wantRefusal(t, e.Publish(t.Context(), credits), "draft.nothing_to_publish")
	if got := stateOf[DraftState](t, e.Room); got.Version != 0 || got.Title != "" {
		t.Errorf("a refusal left %+v", got)
	}
	must(t, e.Move(t.Context(), "paint 0 0"))
	must(t, e.Publish(t.Context(), credits))
	got := stateOf[DraftState](t, e.Room)
	if published := open[Puzzle](t, s, ben, refAt(got.PublishedURL)); got.Title != "A dot" || published.game.Puzzle.Title != "A dot" || read(e.Room, e.game.Unpublished) {
		t.Errorf("the draft is %+v, and its puzzle %+v", got, published.game.Puzzle)
	}
}
