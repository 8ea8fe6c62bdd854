package search

// A second solution usually differs from the first in a few cells. The cheapest
// kind is a 2×2 square whose diagonals can trade places. Failing that, the
// search goes on with all that it has learned, barred from the first solution
// but always trying its values first.

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

// swapped returns the solution with a 2×2 square of cells that are not known turned over, if that solves the puzzle.
func swapped(p nonogram.Puzzle, known, solution nonogram.Grid) (nonogram.Grid, bool) {
	g := solution.Clone()
	for y := range g.Height() - 1 {
		for x := range g.Width() - 1 {
			top, bottom := g[y][x:x+2], g[y+1][x:x+2]
			if top[0] == top[1] || top[0] != bottom[1] || top[1] != bottom[0] ||
				max(known[y][x], known[y][x+1], known[y+1][x], known[y+1][x+1]) != nonogram.Blank {
				continue
			}
			top[0], top[1], bottom[0], bottom[1] = bottom[0], bottom[1], top[0], top[1]
			if p.Rows[y].Satisfied(g[y]) && p.Rows[y+1].Satisfied(g[y+1]) &&
				p.Cols[x].Satisfied(g.Cells(nonogram.Col(x))) && p.Cols[x+1].Satisfied(g.Cells(nonogram.Col(x+1))) {
				return g, true
			}
			top[0], top[1], bottom[0], bottom[1] = bottom[0], bottom[1], top[0], top[1]
		}
	}
	return nil, false
}

// exclude bars the solution on the trail, by barring the choices that lead to
// it. It returns false if it took none, for then there is no other.
func (s *search) exclude() bool {
	if s.level() == 0 {
		return false
	}
	s.first = slices.Clone(s.value[:s.facts()])
	var clause []literal
	for _, i := range slices.Backward(s.choices) {
		clause = append(clause, s.not(s.trail[i].to))
	}
	s.backtrack(s.level() - 1)
	s.assert(clause, permanent)
	return true
}
