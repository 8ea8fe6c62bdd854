package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func TestAHintLastsUntilItIsDoneOrUndermined(t *testing.T) {
	for moves, lasts := range map[string]bool{
		"paint 0 0":                true,
		"cross 2 2":                true,
		"cross 2 2, undo":          false,
		"paint 0 0 0 2":            false,
		"paint 0 1, apply":         false,
		"dismiss":                  false,
		"paint 0 0, reset":         false,
		"cross 0 0":                false,
		"paint 0 0, undo, explain": true,
	} {
		g := newTable(t, "### .#. #..", "")
		g.play("hint")
		if g.Help.Hint.Line != nonogram.Row(0) {
			t.Fatalf("the hint is %+v", g.Help.Hint)
		}
		if g.play(strings.Split(moves, ", ")...); g.Help.Shown() != lasts {
			t.Errorf("after %s, the help is %+v", moves, g.Help)
		}
	}
}

func TestMistakesGoAsTheyAreMended(t *testing.T) {
	g := newTable(t, "##. ...", "")
	g.play("paint 1 0 1 1", "check", "paint 1 0", "paint 0 0")
	if want := []domain.Point{{X: 1, Y: 1}}; !slices.Equal(g.Help.Mistakes, want) {
		t.Errorf("the mistakes are %v, want %v", g.Help.Mistakes, want)
	}
	if g.play("cross 1 1"); g.Help.Shown() {
		t.Errorf("with none left, the help is %+v", g.Help)
	}
}

func TestAMarkOutdatesAHintButNotTheSolution(t *testing.T) {
	g := newTable(t, "###", "")
	hint, _ := g.Parse("hint")
	solution, _ := g.Parse("solution")
	forHint, forSolution := g.Revision(hint), g.Revision(solution)
	if g.play("cross 0 0"); g.Revision(hint) == forHint || g.Revision(solution) != forSolution {
		t.Errorf("revisions %d and %d became %d and %d", forHint, forSolution, g.Revision(hint), g.Revision(solution))
	}
}

func TestAHintAboutMistakesKeepsThoseThatAreLeft(t *testing.T) {
	g := newTable(t, "#### ...#", "")
	g.play("paint 1 0 1 2", "hint", "explain", "erase 1 0 1 1")
	if hint := g.Help.Hint; !slices.Equal(hint.Cross, []domain.Point{{X: 2, Y: 1}}) || hint.Why.Args["Count"] != "1" {
		t.Errorf("the hint is %+v", hint)
	}
	g.play("apply")
	g.holds(".... ..X.")
}

func TestRevealingARightCellSaysSoAndIsNoStep(t *testing.T) {
	g := newTable(t, "##", "#.")
	if g.play("reveal 0 0"); g.Help.Confirmed == nil || g.CanUndo() || g.Helps() != 1 {
		t.Errorf("the help is %+v, counted %d times", g.Help, g.Helps())
	}
	if g.play("erase 0 0"); g.Help.Shown() {
		t.Errorf("on a blank cell, the help is %+v", g.Help)
	}
}

func TestHelpStaysCounted(t *testing.T) {
	g := newTable(t, "### #..", "")
	g.play("hint", "explain", "apply", "undo", "check", "dismiss", "reveal 1 1", "undo", "solution", "hide", "reset")
	if g.Helps() != 4 {
		t.Errorf("%d helps are counted", g.Helps())
	}
	for text, want := range map[string]bool{
		"hint": true, "explain": true, "apply": true, "check": true, "reveal 0 0": true, "solution": true,
		"paint 0 0": false, "try": false, "dismiss": false, "hide": false, "strike row 0 0": false,
	} {
		if m, err := g.Parse(text); err != nil || m.IsHelp() != want {
			t.Errorf("%s: IsHelp is %t, with %v", text, m.IsHelp(), err)
		}
	}
}

// untrue says what is false in the help that shows, by trying every picture. It is "" if nothing is.
func untrue(g *Game, solutions []nonogram.Grid) string {
	board, help := g.Board.Grid(), g.Help
	canFinishWithout := func(cells []domain.Point) bool {
		return slices.ContainsFunc(solutions, func(solution nonogram.Grid) bool {
			for y, row := range board {
				for x, cell := range row {
					if cell != nonogram.Blank && cell&nonogram.Painted != solution[y][x] && !slices.Contains(cells, domain.Point{X: x, Y: y}) {
						return false
					}
				}
			}
			return true
		})
	}
	wrong := help.Mistakes
	switch hint := help.Hint; {
	case help.Confirmed != nil && board.At(*help.Confirmed) == nonogram.Blank:
		return "a blank cell is said to be right"
	case help.Checked && !help.Partial && !canFinishWithout(wrong):
		return "there are more mistakes than the check says"
	case hint == nil:
	case hint.Kind == solver.HintMistake:
		if wrong = slices.Concat(hint.Paint, hint.Cross); hint.Why.Args["Count"] != fmt.Sprint(len(wrong)) {
			return "the hint miscounts its cells"
		}
	case len(g.following(hint)) == 0:
		return "the hint has nothing left to do"
	case hint.Kind == solver.HintLine:
		before := board.Clone()
		for _, at := range slices.Concat(hint.Paint, hint.Cross) {
			before[at.Y][at.X] = nonogram.Blank
		}
		_, fits := solver.Finished(g.Puzzle.Clue(hint.Line), board.Cells(hint.Line))
		if again, _ := solver.LineHint(hint.Line, g.Puzzle.Clue(hint.Line), before.Cells(hint.Line)); !fits || fmt.Sprint(again) != fmt.Sprint(*hint) {
			return "the line no longer gives the hint"
		}
	}
	for i, at := range wrong {
		if board.At(at) == nonogram.Blank || canFinishWithout(slices.Delete(slices.Clone(wrong), i, i+1)) {
			return "a cell is said to be wrong, and is not"
		}
		if len(solutions) == 1 && board.At(at)&nonogram.Painted == solutions[0].At(at) {
			return "a cell is said to be wrong, and agrees with the solution"
		}
	}
	return ""
}

func TestHelpOnScreenIsTrueOfTheBoardOnScreen(t *testing.T) {
	const width, height = 4, 3
	byClues := map[string][]nonogram.Grid{}
	var pictures []nonogram.Grid
	for bits := range 1 << (width * height) {
		picture := nonogram.NewGrid(width, height)
		for i := range width * height {
			picture[i/width][i%width] = nonogram.Cell(bits >> i & 1)
		}
		clues := nonogram.FromPicture(picture).Fingerprint()
		pictures, byClues[clues] = append(pictures, picture), append(byClues[clues], picture)
	}
	r, outlasted := rand.New(rand.NewPCG(3, 3)), 0
	for range 400 {
		g := tableFor(t, nonogram.FromPicture(pictures[r.IntN(len(pictures))]))
		g.autoCross = r.IntN(4) == 0
		for range 60 {
			move, edits := randomMove(r, width, height), g.edits
			if !g.Help.Shown() && r.IntN(2) == 0 {
				move = []string{"hint", "check"}[r.IntN(2)]
			}
			_, _ = g.try(move) // a refusal changes nothing
			if flaw := untrue(g.Game, byClues[g.Puzzle.Fingerprint()]); flaw != "" {
				t.Fatalf("%s: %+v on %v, after %v", flaw, g.Help, g.Board.Grid(), g.log)
			}
			if g.Help.Shown() && g.edits > edits {
				outlasted++
			}
		}
	}
	if outlasted < 1000 {
		t.Errorf("help outlasted only %d changes", outlasted)
	}
}
