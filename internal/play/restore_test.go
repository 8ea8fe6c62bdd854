package play

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
)

// A specimen is a room to play at random. In its moves, each N stands for a number from 0 to 2, and each S for one from 3 to 5.
type specimen struct {
	start func(context.Context, *Service) (Ref, error)
	moves string // separated by commas
}

const (
	history     = ",undo,undo,undo,undo,redo,redo,redo"
	puzzleMoves = "paint N N,cross N N,paint N 0 N 2,erase N N,try,try,keep,discard,reset,strike row N 0,unstrike row N 0," +
		"hint,explain,apply,check,dismiss,reveal N N,solution,hide,pause,resume" + history
)

func puzzleFile(text string) func(context.Context, *Service) (Ref, error) {
	return func(ctx context.Context, s *Service) (Ref, error) {
		return s.StartPuzzleFile(ctx, ana, File{Data: []byte(text)}, 1)
	}
}

var specimens = map[string]specimen{
	"puzzle": {puzzleFile(`{"rows": [[3], [1,1], [3]], "cols": [[3], [1,1], [3]], "grid": ["#..", "...", "..."]}`), puzzleMoves},
	"colour": {puzzleFile(`{"rows": [[1,2], [1,1], [3]], "cols": [[1,2], [1,1], [3]], "colours": {"a": "#cc0000", "b": "#0000cc"},
		"row_colours": ["ab", "bb", "b"], "col_colours": ["ab", "bb", "b"]}`), "paint N N with a,paint N N with b," + puzzleMoves},
	"trials": {puzzleFile(`{"rows": [[3], [1,1], [3]], "cols": [[3], [1,1], [3]]}`), "paint N N,cross N N,try,keep,discard,reset" + history},
	"draft": {
		func(ctx context.Context, s *Service) (Ref, error) { return s.StartPuzzleEditor(ctx, ana, 3, 3) },
		"paint N N,paint N 0 N 2,resize S S,invert,clear,shift up" + history,
	},
	"colour draft": {
		func(ctx context.Context, s *Service) (Ref, error) { return s.StartPuzzleEditor(ctx, ana, 3, 3) },
		"colour add,colour add,colour a #N0S0S0,colour b remove,paint N N with a,paint N 0 N 2 with b,resize S S,clear" + history,
	},
	"floor plan": {
		func(ctx context.Context, s *Service) (Ref, error) {
			board, _ := robots.NewBoard(4, 4) // the size is valid
			return s.StartBoardEditor(ctx, ana, board)
		},
		"wall N N,dirt N N,robot N N,resize S S,scatter S 1,clear" + history,
	},
	"simulation": {
		func(ctx context.Context, s *Service) (Ref, error) {
			strategies, _ := simulation.Strategies("greedy") // the name is valid
			recipe := robots.Recipe{Width: new(5), Height: new(4), Dirt: new(6), Robots: new(2)}
			return s.StartSimulation(ctx, ana, simulation.Order{Recipe: recipe, Strategies: strategies}, false)
		},
		"play,pause,step,back,seek S,speed S00,new N,strategy greedy explorer,strategy greedy",
	},
	"experiment": {
		func(ctx context.Context, s *Service) (Ref, error) {
			return s.StartExperiment(ctx, ana, sweep.Sweep{Dirt: []int{3}, Robots: []int{1}, Strategies: []string{"greedy"}, Seeds: 3000})
		},
		"stop,resume",
	},
	"drawing": {
		func(ctx context.Context, s *Service) (Ref, error) { return s.StartConsole(ctx, ana, 20, 9, "") },
		"new x N N S S,box a N N S S hi,box b 1N S 5 3,arrow z a b,text t S N words,move a N 1,delete_rect N N S 1,combine,clear," +
			"screen 2N 9,new y 0 0 1 1\nmove y N S" + history,
	},
}

// notState lists the fields in which a restored game may differ, as they are caches or count what this process has seen.
var notState = []string{
	"nonogram.Board.satisfied", "nonogram.Board.unsatisfied", "nonogram.Board.changed", "nonogram.Board.isChanged",
	"retroscreen.step.screen", "retroscreen.Drawing.kept", "retroscreen.Drawing.keptPieces", "retroscreen.Drawing.work",
	"puzzle.Game.edits", "simulation.Game.Revision",
}

func TestARestoredGameGoesOnAsAReplayedOne(t *testing.T) {
	s, tested := newService(t), map[string]bool{}
	for name, specimen := range specimens {
		for seed := range uint64(4) {
			random := rand.New(rand.NewPCG(seed, 0))
			r := specimen.play(t, s, random)
			log, err := r.shared.Log(t.Context())
			must(t, err)
			if tested[r.KindName()] = true; len(log) < 5 {
				t.Fatalf("%s: only %d moves were taken", name, len(log))
			}
			for range 5 {
				if difference := restoreAt(t, r.shared.Header, log, random.IntN(len(log))); difference != "" {
					t.Errorf("%s, seed %d: %s", name, seed, difference)
					break
				}
			}
		}
	}
	for name, kind := range kinds {
		g, _ := kind.open("") // its type is enough
		if _, restorable := g.(room.Restorable); restorable && !tested[name] {
			t.Errorf("no specimen is a %s", name)
		}
	}
}

func (sp specimen) play(t *testing.T, s *Service, random *rand.Rand) *Room {
	ref, err := sp.start(t.Context(), s)
	must(t, err)
	r, err := s.Open(t.Context(), ana, ref)
	must(t, err)
	t.Cleanup(r.Close)
	moves, numbers := strings.Split(sp.moves, ","), regexp.MustCompile("[NS]")
	for range min(6*len(moves)+20, 80) {
		move := numbers.ReplaceAllStringFunc(moves[random.IntN(len(moves))], func(letter string) string {
			return fmt.Sprint(random.IntN(3) + 3*strings.Count(letter, "S"))
		})
		switch k := r.kind.(type) {
		case Puzzle:
			err = k.Move(t.Context(), move, random.IntN(2) == 0)
		case Console:
			_, err = k.Move(t.Context(), move)
		default:
			err = k.(interface {
				Move(context.Context, string) error
			}).Move(t.Context(), move)
		}
		if _, refused := domain.Reason(err); !refused {
			must(t, err)
		}
	}
	if e, ok := As[Experiment](r); ok {
		_ = e.Move(t.Context(), "stop") // it may be stopped already
	}
	return r
}

// restoreAt restores a game after some of a log's events, and describes where it first differs from one that had them applied.
func restoreAt(t *testing.T, record room.Header, log []room.Event, cut int) string {
	replayed, err := openGame(record.Kind, record.Setup)
	must(t, err)
	restored, err := openGame(record.Kind, record.Setup)
	must(t, err)
	for _, event := range log[:cut] {
		_, err := replayed.Apply(event)
		must(t, err)
		if g, ok := restored.(room.Recalling); ok {
			g.Recall(event)
		}
	}
	snapshot, err := replayed.(room.Restorable).Snapshot()
	must(t, err)
	must(t, restored.(room.Restorable).Restore(snapshot))
	for i := cut; ; i++ {
		if field := differ(reflect.ValueOf(restored), reflect.ValueOf(replayed)); field != "" {
			return fmt.Sprintf("restored after %d events, it differs after %d in game%s", cut, i, field)
		}
		if i == len(log) {
			return ""
		}
		for _, g := range []room.Game{replayed, restored} {
			_, err := g.Apply(log[i])
			must(t, err)
		}
	}
}

// differ returns the way to a field in which two values differ, or "". It reads unexported
// fields, so that one which a snapshot forgets is noticed. To it, nil and empty are the same.
func differ(a, b reflect.Value) string {
	if !a.IsValid() || !b.IsValid() {
		return unless(a.IsValid() == b.IsValid())
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return differ(a.Elem(), b.Elem())
	case reflect.Struct:
		if a.Type() == reflect.TypeFor[time.Time]() { // whatever its zone
			return unless(a.Field(0).Equal(b.Field(0)) && a.Field(1).Equal(b.Field(1)))
		}
		for i := range a.NumField() {
			name := a.Type().Field(i).Name
			if slices.Contains(notState, a.Type().String()+"."+name) {
				continue
			}
			if way := differ(a.Field(i), b.Field(i)); way != "" {
				return "." + name + way
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		if a.Len() != b.Len() {
			return unless(false)
		}
		for key, item := range a.Seq2() {
			var other reflect.Value
			if a.Kind() == reflect.Map {
				other = b.MapIndex(key)
			} else {
				other = b.Index(int(key.Int()))
			}
			if way := differ(item, other); way != "" {
				return fmt.Sprint("[", key, "]", way)
			}
		}
	case reflect.Func:
	default:
		return unless(a.Equal(b))
	}
	return ""
}

func unless(same bool) string {
	if same {
		return ""
	}
	return " itself"
}
