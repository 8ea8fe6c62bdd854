package search

// A dive looks for a solution by following the beliefs. It chooses the cells of
// which they are surest until it meets a conflict, lets the beliefs catch up, and
// repeats. It learns from its conflicts like the rest of the search, and gives up
// when it stops getting further. Where there are many solutions, the first dive
// mostly finds one.
//
// Before each dive the beliefs wander on from where the last one left them:
// briefly at first, as that is enough for most puzzles, and then for longer.

import "math"

const (
	wanderStep    = 15 // rounds added to the wandering with each dive
	wanderRounds  = 40 // and the most before one
	diveConflicts = 15 // that a dive may meet without getting any further
)

// ladder sorts the open cells by doubt, coarsely and in linear time: each rung
// is a linked list of the cells whose beliefs are about as strong.
type ladder struct {
	rungs [256]literal // surest first
	next  []literal    // by cell
}

func (s *search) dive() outcome {
	if s.belief == nil {
		s.belief, s.ladder.next = newBelief(&s.model), make([]literal, s.area+1)
	}
	s.dives++
	for round := 0; round < min(wanderStep*s.dives, wanderRounds) && s.ctx.Err() == nil; round++ {
		s.exchange()
	}
	for fewest, limit := math.MaxInt, math.MaxInt; s.conflicts < limit && !s.tooDeep() && s.ctx.Err() == nil; {
		left := s.rankOpenCells()
		if left == 0 {
			return solved
		}
		if left < fewest {
			fewest, limit = left, s.conflicts+diveConflicts
		}
		if !s.chooseBatch() {
			return exhausted
		}
		s.exchange()
	}
	return undecided
}

// isOpen reports whether a cell has several inks left.
func (s *search) isOpen(cell literal) bool {
	return s.value[cell] == open || s.coloured() && s.value[cell] == yes && s.lacksColour(cell)
}

// likeliest returns the option of an open cell that the beliefs favour, and its lead over the next.
func (s *search) likeliest(cell literal) (option literal, margin float64) {
	if s.coloured() {
		return s.likeliestColour(cell)
	}
	belief := s.belief.of(cell)
	if belief > 0 {
		return cell, belief
	}
	return s.not(cell), -belief
}

// rankOpenCells fills the ladder, and returns how many cells are open.
func (s *search) rankOpenCells() (count int) {
	const top, rungsPerOpinion = len(s.ladder.rungs) - 1, 7
	clear(s.ladder.rungs[:])
	for cell := literal(1); cell <= s.area; cell++ {
		if s.isOpen(cell) {
			_, margin := s.likeliest(cell)
			rung := &s.ladder.rungs[max(top-int(rungsPerOpinion*margin), 0)]
			s.ladder.next[cell], *rung = *rung, cell
			count++
		}
	}
	s.work += int(s.cells) / slotsPerWork
	return count
}

// chooseBatch chooses the surest cells, until a conflict shows that the beliefs
// are stale, or memory runs short. It returns false if the search is exhausted.
func (s *search) chooseBatch() bool {
	conflicts := s.conflicts
	for _, cell := range &s.ladder.rungs {
		for ; cell != always; cell = s.ladder.next[cell] {
			if !s.isOpen(cell) {
				continue
			}
			option, _ := s.likeliest(cell)
			s.choose(option)
			if !s.settle() {
				return false
			}
			if s.conflicts > conflicts || s.tooDeep() {
				return true
			}
		}
	}
	return true
}
