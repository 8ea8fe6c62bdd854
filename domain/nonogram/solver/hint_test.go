package solver

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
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

// otherwise returns the other marks that a mark's cell can have.
func otherwise(p nonogram.Puzzle, m explain.Mark) (others []explain.Mark) {
	for _, cell := range values(p) {
		if cell != m.Cell {
			others = append(others, explain.Mark{At: m.At, Cell: cell})
		}
	}
	return others
}

func canFinishWithout(p nonogram.Puzzle, board nonogram.Grid, m explain.Mark) bool {
	return slices.ContainsFunc(otherwise(p, m), func(other explain.Mark) bool { return canFinish(p, board, other) })
}

func hintMarks(h Hint) (marks []explain.Mark) {
	for i, at := range h.Paint {
		marks = append(marks, explain.Mark{At: at, Cell: h.PaintAt(i)})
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
			if board.At(m.At) == nonogram.Blank || board.At(m.At) == m.Cell {
				fail("the cell holds no mistake")
			}
		case board.At(m.At) != nonogram.Blank || !canFinish(p, board, m):
			fail("the step is wrong")
		case (h.Kind == HintChoice) != canFinishWithout(p, board, m):
			fail("a choice must be free, and any other step forced")
		}
	}
	if strings.HasSuffix(h.Why.Key, "choice_free") {
		for _, m := range marksOf(crossedOut(solutionOf(t, p, board))) {
			if board.At(m.At) == nonogram.Blank && !canFinishWithout(p, board, m) {
				fail("a cell was forced")
			}
		}
	}
	if len(h.Chain) > 0 && !p.Coloured() && !breaksAtItsEnd(p, withMarks(board, otherwise(p, marks[0])...), h.Chain) {
		fail("the chain does not lead to a contradiction")
	}
}

func solutionOf(t *testing.T, p nonogram.Puzzle, board nonogram.Grid) nonogram.Grid {
	t.Helper()
	solution, err := Solution(t.Context(), p, board)
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func breaksAtItsEnd(p nonogram.Puzzle, board nonogram.Grid, chain []nonogram.Line) bool {
	for step, l := range chain {
		cells := board.Cells(l)
		if !line.Solve(p.Blocks(l), cells) {
			return step == len(chain)-1
		}
		for i, cell := range cells {
			board[l.At(i).Y][l.At(i).X] = cell
		}
	}
	return false
}

// scribbled returns a small puzzle with a solution, and a board of right and wrong marks.
func scribbled(r *rand.Rand, colours int) (nonogram.Puzzle, nonogram.Grid) {
	picture := colourNoise(r, 2+r.IntN(6), 2+r.IntN(6), 0.25+0.25*r.Float64(), colours)
	p := nonogram.FromPicture(picture)
	board := nonogram.NewGrid(picture.Width(), picture.Height())
	for range r.IntN(2) * r.IntN(9) {
		board[r.IntN(board.Height())][r.IntN(board.Width())] = append([]nonogram.Cell{nonogram.Blank}, values(p)...)[r.IntN(len(values(p))+1)]
	}
	return p, board
}

func TestNoHintIsEverWrong(t *testing.T) { inEachKind(t, testNoHintIsEverWrong) }

func testNoHintIsEverWrong(t *testing.T, colours func(*rand.Rand) int) {
	r := rand.New(rand.NewPCG(4, 4))
	seen := map[HintKind]int{}
	kinds := []HintKind{HintMistake, HintLine, HintProbe, HintSearch, HintChoice}
	for range 1200 {
		p, board := scribbled(r, colours(r))
		if p.Coloured() {
			kinds[3] = HintNotes // a search is too rare here, and has a test of its own
		}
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
	for _, kind := range kinds {
		if seen[kind] == 0 {
			t.Errorf("no hint was of kind %s: %v", kind, seen)
		}
	}
}

func TestMistakesAreEnoughAndNoneIsSpare(t *testing.T) {
	inEachKind(t, testMistakesAreEnoughAndNoneIsSpare)
}

func testMistakesAreEnoughAndNoneIsSpare(t *testing.T, colours func(*rand.Rand) int) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 1500 {
		p, board := scribbled(r, colours(r))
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

func TestAHintSurvivesJSON(t *testing.T) { inEachKind(t, testAHintSurvivesJSON) }

func testAHintSurvivesJSON(t *testing.T, colours func(*rand.Rand) int) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 200 {
		p, board := scribbled(r, colours(r))
		hint, _ := NextHint(t.Context(), p, board)
		data, err := json.Marshal(hint)
		var back Hint
		if err != nil || json.Unmarshal(data, &back) != nil || !reflect.DeepEqual(hint, back) {
			t.Fatalf("%+v came back as %+v: %v", hint, back, err)
		}
	}
}

func TestLevelsFollowTheLogicThatSolves(t *testing.T) {
	inEachKind(t, testLevelsFollowTheLogicThatSolves)
}

func testLevelsFollowTheLogicThatSolves(t *testing.T, colours func(*rand.Rand) int) {
	r := rand.New(rand.NewPCG(7, 7))
	seen := map[Level]bool{}
	for range 1000 {
		p := nonogram.FromPicture(colourNoise(r, 8, 8, 0.45, colours(r)))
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
