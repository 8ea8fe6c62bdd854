package puzzle

// Help on screen must stay true as the board changes, and applying an event may
// not ask the solver. So help is kept only through changes that cannot make it
// false, whatever the puzzle's solutions are, and otherwise put away.

import (
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// reviseHelp follows changes that the board has taken, and reports whether the help now looks different.
func (g *Game) reviseHelp(changes []change) bool {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return c.Was == c.Now })
	before := g.Help
	g.Help = Help{}
	switch hint := before.Hint; {
	case len(changes) == 0:
		g.Help = before
		return false
	case hint == nil:
		if left, added := stillWrong(before.Mistakes, changes); len(left) > 0 {
			g.Help = Help{Checked: true, Mistakes: left, Partial: before.Partial || added}
			return len(left) != len(before.Mistakes) || g.Help.Partial != before.Partial
		}
	case hint.Kind == solver.HintMistake:
		if left, _ := stillWrong(slices.Concat(hint.Paint, hint.Cross), changes); len(left) > 0 {
			g.Help = Help{Hint: narrowed(*hint, left), Explained: before.Explained}
		}
	case len(g.following(hint)) > 0 && !slices.ContainsFunc(changes, func(c change) bool { return undermines(c, hint) }):
		g.Help = before
		return false
	}
	return true
}

// reviseSolution reports whether the changes hold the first mark that goes against the solution on view.
func (g *Game) reviseSolution(changes []change) bool {
	if g.Solution == nil || g.contradicted {
		return false
	}
	g.contradicted = slices.ContainsFunc(changes, func(c change) bool {
		return c.Now != nonogram.Blank && c.Now != c.Was && c.Now.Uncrossed() != g.Solution.At(c.At).Uncrossed()
	})
	return g.contradicted
}

// ShownSolution returns the picture that shows over the board, or nil. One of several
// solutions goes once a mark contradicts it, as that mark may be right in another.
func (g *Game) ShownSolution() nonogram.Grid {
	if g.contradicted && !g.judged(solver.Unique) {
		return nil
	}
	return g.Solution
}

func (g *Game) judged(solutions solver.Verdict) bool {
	verdict := g.Verdict()
	return verdict != nil && verdict.Solutions == solutions
}

// stillWrong returns the mistakes that the changes leave, and whether those added a mark. A mistake
// is wrong together with the marks that are right, so none is known to be left once one of those goes.
func stillWrong(mistakes []domain.Point, changes []change) (left []domain.Point, added bool) {
	wrong := make(map[domain.Point]bool, len(mistakes))
	for _, at := range mistakes {
		wrong[at] = true
	}
	for _, c := range changes {
		switch {
		case wrong[c.At]:
			delete(wrong, c.At)
		case c.Was == nonogram.Blank:
			added = true
		default:
			return nil, false
		}
	}
	return slices.DeleteFunc(slices.Clone(mistakes), func(at domain.Point) bool { return !wrong[at] }), added
}

// narrowed keeps some cells of a hint about a mistake. Its reason, which counted them and spoke of the line, makes way.
func narrowed(hint solver.Hint, left []domain.Point) *solver.Hint {
	hint = Without(hint, func(at domain.Point) bool { return !slices.Contains(left, at) })
	hint.Why = domain.Say("puzzle.still_wrong", "Count", len(left), "Cause", hint.Line.Name())
	return &hint
}

// Without returns a copy of a hint that lacks some of its cells.
func Without(hint solver.Hint, drop func(domain.Point) bool) solver.Hint {
	var with nonogram.Paints
	for i, paint := range hint.With {
		if !drop(hint.Paint[i]) {
			with = append(with, paint)
		}
	}
	hint.Paint, hint.With = slices.DeleteFunc(slices.Clone(hint.Paint), drop), with
	hint.Cross = slices.DeleteFunc(slices.Clone(hint.Cross), drop)
	return hint
}

// undermines reports whether a deduction may no longer hold after a change. It outlasts work on
// its own cells that does not go against it and, if it rests on one line alone, new marks outside that line.
func undermines(c change, hint *solver.Hint) bool {
	switch i := slices.Index(hint.Paint, c.At); {
	case i >= 0:
		return c.Now != nonogram.Blank && c.Now != hint.PaintAt(i)
	case slices.Contains(hint.Cross, c.At):
		return c.Now.IsPaint()
	}
	inLine := hint.Line == nonogram.Row(c.At.Y) || hint.Line == nonogram.Col(c.At.X)
	return hint.Kind != solver.HintLine || strings.HasPrefix(hint.Rule(), "crossing") || inLine || c.Was != nonogram.Blank
}
