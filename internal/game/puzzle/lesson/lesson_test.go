package lesson

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// play makes a move as a page does: on the exercise that the address names.
func play(t *testing.T, e *Exercise, move string) *Exercise {
	t.Helper()
	e, err := Open(e.Lesson, e.Step, e.Marks())
	if err == nil {
		err = e.Play(move)
	}
	if err != nil {
		t.Fatalf("%s: %v", move, err)
	}
	return e
}

func TestEachExampleNeedsItsOwnRuleAndCanBeDone(t *testing.T) {
	for _, rule := range Rules() {
		for step := range rule.examples {
			e, err := Open(rule.Name, step, "")
			if err != nil {
				t.Fatal(err)
			}
			if name, _ := For(e.Hint); name != rule.Name || e.Done() {
				t.Errorf("%s %d: the solver says %s", rule.Name, step, e.Hint.Why)
			}
			for i, at := range e.Hint.Paint {
				e = play(t, e, fmt.Sprint(strings.Replace(e.Hint.PaintAt(i).String(), "#", "paint", 1), " 0 ", at.X))
			}
			for _, at := range e.Hint.Cross {
				e = play(t, e, fmt.Sprint("cross 0 ", at.X))
			}
			if !e.Done() || e.Slip != nil {
				t.Errorf("%s %d: following the hint leaves %s", rule.Name, step, e.Marks())
			}
		}
	}
}

func TestEveryHintAboutOneLineHasALesson(t *testing.T) {
	r, taught := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for range 20_000 {
		solution := make([]nonogram.Cell, 1+r.IntN(16))
		cells := slices.Clone(solution)
		for i := range solution {
			if solution[i] = nonogram.Cell(1 + r.IntN(2)); r.IntN(4) == 0 {
				cells[i] = solution[i]
			}
		}
		if hint, ok := solver.LineHint(nonogram.Row(0), nonogram.Runs(solution), cells); ok {
			name, found := For(hint)
			if taught[name] = true; !found {
				t.Fatalf("no lesson explains %s", hint.Why)
			}
		}
	}
	for range 2000 {
		picture := nonogram.NewGrid(1+r.IntN(10), 3)
		for _, row := range picture {
			for x := range row {
				row[x] = []nonogram.Cell{nonogram.Blank, nonogram.Letter(0), nonogram.Letter(1)}[r.IntN(3)]
			}
		}
		p := nonogram.FromPicture(picture)
		for hint, ok := solver.LineHintIn(p, p.Start, nonogram.Row(0)); ok; hint, ok = solver.LineHintIn(p, p.Start, nonogram.Row(0)) {
			name, found := For(hint)
			if taught[name] = true; !found {
				t.Fatalf("no lesson explains %s", hint.Why)
			}
			mark(p.Start, hint)
		}
	}
	if len(taught) != len(rules) {
		t.Errorf("hints led to %v alone", taught)
	}
}

func TestAWrongStrokeIsExplainedAndChangesNothing(t *testing.T) {
	for _, c := range []struct{ lesson, move, slip string }{
		{"overlap", "paint 0 1 0 3", "lesson.slip_open"},
		{"overlap", "cross 0 2", "lesson.slip_painted"},
		{"exact", "paint 0 0 0 4", "lesson.slip_empty"},
		{"touching", "y 0 1", "lesson.slip_colour"},
		{"crossing", "y 1 0", "lesson.slip_elsewhere"},
		{Tutorial, "paint 0 2", "lesson.slip_elsewhere"},
	} {
		start, _ := Open(c.lesson, 0, "")
		if e := play(t, start, c.move); e.Slip == nil || e.Slip.Key != c.slip || e.Marks() != start.Marks() {
			t.Errorf("%+v: got %v and %s", c, e.Slip, e.Marks())
		}
	}
}

func TestTheTutorialEndsWhenTheHouseStandsHoweverItIsPlayed(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		e, _ := Open(Tutorial, 0, "")
		for step := 0; !e.Done(); step = e.Step {
			if e = play(t, e, fmt.Sprint([]string{"paint ", "cross "}[r.IntN(2)], r.IntN(5), r.IntN(5))); e.Step < step {
				t.Fatalf("%s went back to step %d", e.Marks(), e.Step)
			}
		}
		if got := nonogram.FromPicture(e.Board); fmt.Sprint(got.Rows, got.Cols) != fmt.Sprint(e.Puzzle.Rows, e.Puzzle.Cols) {
			t.Fatalf("it ended at %s", e.Marks())
		}
	}
}

func FuzzExercise(f *testing.F) {
	f.Add("overlap", 0, "..#...", "paint 0 2 0 3")
	f.Add(Tutorial, 9, "", "cross 9 -1")
	f.Add("gap", 2, "ñ", "")
	f.Fuzz(func(t *testing.T, name string, step int, marks, move string) {
		e, err := Open(name, step, marks)
		if err == nil {
			err = e.Play(move)
		}
		if _, refused := domain.Reason(err); err != nil && !refused && !errors.Is(err, ErrNotFound) {
			t.Error(err)
		}
	})
}
