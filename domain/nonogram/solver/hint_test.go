package solver

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/explain"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

func boardOf(t *testing.T, rows ...string) nonogram.Grid {
	t.Helper()
	g, err := nonogram.ParseGrid(rows...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func reasonKey(err error) string {
	reason, _ := domain.Reason(err)
	return reason.Key
}

// canFinish asks brute force whether the board, with some more marks, leads to a solution.
func canFinish(p nonogram.Puzzle, board nonogram.Grid, more ...explain.Mark) bool {
	p.Start = withMarks(board, more...)
	return bruteForce(p) > 0
}

func hintMarks(h Hint) (marks []explain.Mark) {
	for _, at := range h.Paint {
		marks = append(marks, explain.Mark{At: at, Cell: nonogram.Painted})
	}
	for _, at := range h.Cross {
		marks = append(marks, explain.Mark{At: at, Cell: nonogram.Crossed})
	}
	return marks
}

func checkHint(t *testing.T, p nonogram.Puzzle, board nonogram.Grid, h Hint) {
	t.Helper()
	marks := hintMarks(h)
	fail := func(what string) { t.Fatalf("%s: %+v on %q of %v %v", what, h, board.Strings(), p.Rows, p.Cols) }
	if len(marks) == 0 || (h.Kind == HintMistake) == canFinish(p, board) {
		fail("a mistake must be told first, and only then")
	}
	for _, m := range marks {
		switch {
		case h.Line != nonogram.Row(m.At.Y) && h.Line != nonogram.Col(m.At.X):
			fail("a cell is off the line")
		case h.Kind == HintMistake:
			if board.At(m.At) != m.Opposite().Cell {
				fail("the cell holds no mistake")
			}
		case board.At(m.At) != nonogram.Blank || !canFinish(p, board, m):
			fail("the step is wrong")
		case (h.Kind == HintChoice) != canFinish(p, board, m.Opposite()):
			fail("a choice must be free, and any other step forced")
		}
	}
	if h.Why.Key == "hint.choice_free" {
		for _, m := range marksOf(crossedOut(nonogram.NewGrid(p.Width(), p.Height()))) {
			if board.At(m.At) == nonogram.Blank && (!canFinish(p, board, m) || !canFinish(p, board, m.Opposite())) {
				fail("a cell was forced")
			}
		}
	}
	if len(h.Chain) > 0 && !breaksAtItsEnd(p, withMarks(board, marks[0].Opposite()), h.Chain) {
		fail("the chain does not lead to a contradiction")
	}
}

func breaksAtItsEnd(p nonogram.Puzzle, board nonogram.Grid, chain []nonogram.Line) bool {
	for step, l := range chain {
		cells := board.Cells(l)
		if !line.Solve(p.Clue(l), cells) {
			return step == len(chain)-1
		}
		for i, cell := range cells {
			board[l.At(i).Y][l.At(i).X] = cell
		}
	}
	return false
}

// scribbled returns a small puzzle with a solution, and a board of right and wrong marks.
func scribbled(r *rand.Rand) (nonogram.Puzzle, nonogram.Grid) {
	picture := noisePicture(r, 2+r.IntN(6), 2+r.IntN(6), 0.25+0.25*r.Float64())
	board := nonogram.NewGrid(picture.Width(), picture.Height())
	for range r.IntN(2) * r.IntN(9) {
		board[r.IntN(board.Height())][r.IntN(board.Width())] = nonogram.Cell(r.IntN(3))
	}
	return nonogram.FromPicture(picture), board
}

func TestNoHintIsEverWrong(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	seen := map[HintKind]int{}
	for range 1200 {
		p, board := scribbled(r)
		for steps := 0; ; steps++ {
			hint, err := NextHint(t.Context(), p, board)
			if reasonKey(err) == "hint.solved" {
				break
			}
			if err != nil || steps > 2*p.Width()*p.Height() {
				t.Fatalf("%+v on %q after %d steps: %v", p, board.Strings(), steps, err)
			}
			checkHint(t, p, board, hint)
			seen[hint.Kind]++
			board = withMarks(board, hintMarks(hint)...)
		}
		checkSolutions(t, p, []nonogram.Grid{board}, 1)
	}
	for _, kind := range []HintKind{HintMistake, HintLine, HintProbe, HintSearch, HintChoice} {
		if seen[kind] == 0 {
			t.Errorf("no hint was of kind %s: %v", kind, seen)
		}
	}
}

func TestMistakesAreEnoughAndNoneIsSpare(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 1500 {
		p, board := scribbled(r)
		mistakes, err := Mistakes(t.Context(), p, board)
		if err != nil {
			t.Fatal(err)
		}
		mended := board.Clone()
		for _, at := range mistakes {
			mended[at.Y][at.X] = nonogram.Blank
		}
		for _, at := range mistakes {
			if canFinish(p, mended, explain.Mark{At: at, Cell: board.At(at)}) {
				t.Fatalf("%+v on %q: %v is no mistake", p, board.Strings(), at)
			}
		}
		at := domain.Point{X: r.IntN(p.Width()), Y: r.IntN(p.Height())}
		cell, err := Reveal(t.Context(), p, board, at)
		if err != nil || cell == nonogram.Blank || !canFinish(p, mended, explain.Mark{At: at, Cell: cell}) {
			t.Fatalf("%+v on %q without %v: %v revealed as %v, %v", p, board.Strings(), mistakes, at, cell, err)
		}
	}
}

func TestMistakesAmongSeveralSolutions(t *testing.T) {
	for name, c := range map[string]struct {
		picture, start, board []string
		want                  []domain.Point
	}{
		"one diagonal":            {picture: []string{"#.", ".#"}, board: []string{"#X", "X#"}},
		"the other":               {picture: []string{"#.", ".#"}, board: []string{".#", "#."}},
		"half of each":            {picture: []string{"#.", ".#"}, board: []string{"##", ".."}, want: []domain.Point{{X: 1}}},
		"the odd one out":         {picture: []string{"#.", ".#"}, board: []string{"##", "#X"}, want: []domain.Point{{}}},
		"the player's, not given": {picture: []string{"#.", ".#"}, start: []string{".#", ".."}, board: []string{"##", ".."}, want: []domain.Point{{}}},
		"a wrong starting cell":   {picture: []string{"#.", ".."}, start: []string{".#", ".."}, board: []string{".#", ".."}, want: []domain.Point{{X: 1}}},
		"which the player erased": {picture: []string{"#.", ".."}, start: []string{".#", ".."}, board: []string{"..", ".."}},
	} {
		p := nonogram.FromPicture(boardOf(t, c.picture...))
		p.Start = boardOf(t, c.start...)
		if got, err := Mistakes(t.Context(), p, boardOf(t, c.board...)); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

func TestHelpExplainsWhyItCannot(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	blank, diagonal := nonogram.NewGrid(2, 2), nonogram.FromPicture(boardOf(t, "#.", ".#"))
	for want, c := range map[string]struct {
		ctx    context.Context
		puzzle nonogram.Puzzle
		board  nonogram.Grid
	}{
		"hint.flawed":          {t.Context(), nonogram.Puzzle{Rows: []nonogram.Clue{{1}, {1}}, Cols: []nonogram.Clue{{1}, {}}}, blank},
		"hint.no_solution":     {t.Context(), nonogram.Puzzle{Rows: []nonogram.Clue{{2}, {}}, Cols: []nonogram.Clue{{2}, {}}}, blank},
		"hint.too_hard":        {ended, diagonal, blank},
		"nonogram.grid_height": {t.Context(), diagonal, nil},
		"nonogram.ragged_grid": {t.Context(), diagonal, nonogram.NewGrid(3, 2)},
	} {
		_, hint := NextHint(c.ctx, c.puzzle, c.board)
		_, mistakes := Mistakes(c.ctx, c.puzzle, c.board)
		_, reveal := Reveal(c.ctx, c.puzzle, c.board, domain.Point{})
		for _, err := range []error{hint, mistakes, reveal} {
			if reasonKey(err) != want || errors.Is(err, context.Canceled) != (c.ctx == ended) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
	if _, err := Reveal(t.Context(), diagonal, blank, domain.Point{X: 2}); reasonKey(err) != "nonogram.outside" {
		t.Errorf("revealing a cell off the board: %v", err)
	}
}

func TestAHintSurvivesJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 200 {
		p, board := scribbled(r)
		hint, _ := NextHint(t.Context(), p, board)
		data, err := json.Marshal(hint)
		var back Hint
		if err != nil || json.Unmarshal(data, &back) != nil || !reflect.DeepEqual(hint, back) {
			t.Fatalf("%+v came back as %+v: %v", hint, back, err)
		}
	}
}

func TestLevelsFollowTheLogicThatSolves(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	seen := map[Level]bool{}
	for range 1000 {
		p := nonogram.FromPicture(noisePicture(r, 8, 8, 0.5))
		rating, err := Rate(t.Context(), p)
		want := map[Level]Logic{Easy: ByLine, Medium: ByLine, Hard: ByProbe, Expert: BySearch}[rating.Level]
		if got := Solve(t.Context(), p).Logic; err != nil || got != want {
			t.Fatalf("%+v takes %s, and is rated %+v: %v", p, got, rating, err)
		}
		seen[rating.Level] = true
	}
	if len(seen) != 4 {
		t.Errorf("only met %v", seen)
	}
}
