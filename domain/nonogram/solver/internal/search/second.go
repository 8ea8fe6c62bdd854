package search

// A second solution usually differs from the first in a few cells. The cheapest
// kind is a 2×2 square whose diagonals can trade places. Failing that, the
// search goes on with all that it has learned, barred from the first solution
// but always trying its values first.

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// swap turns over a 2×2 square of a solution, if there is one that leaves it a solution.
func (s *search) swap(picture []line.Ink) bool {
	column := make([]line.Ink, s.height)
	rowFits := func(y int) bool { return s.puzzle.Clues[y].Satisfied(picture[y*s.width:][:s.width]) }
	columnFits := func(x int) bool {
		for y := range column {
			column[y] = picture[y*s.width+x]
		}
		return s.puzzle.Clues[s.height+x].Satisfied(column)
	}
	for y := range s.height - 1 {
		for x := range s.width - 1 {
			top, bottom := picture[y*s.width+x:][:2], picture[(y+1)*s.width+x:][:2]
			if top[0] == top[1] || top[0] != bottom[1] || top[1] != bottom[0] {
				continue
			}
			both, above, below := line.Only(top[0])|line.Only(top[1]), s.options[s.cell(x, y):], s.options[s.cell(x, y+1):]
			if above[0]&above[1]&below[0]&below[1]&both != both {
				continue
			}
			top[0], top[1], bottom[0], bottom[1] = bottom[0], bottom[1], top[0], top[1]
			if rowFits(y) && rowFits(y+1) && columnFits(x) && columnFits(x+1) {
				return true
			}
			top[0], top[1], bottom[0], bottom[1] = bottom[0], bottom[1], top[0], top[1]
		}
	}
	return false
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
