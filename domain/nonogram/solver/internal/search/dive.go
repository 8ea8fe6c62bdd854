package search

// A dive looks for a solution by following the beliefs. It chooses the cells of
// which they are surest, lets the rules and the beliefs catch up, and repeats.
// It learns from its conflicts like the rest of the search, and gives up when
// it stops getting further. Where there are many solutions, the first dive
// mostly finds one.
//
// Each dive first anneals the beliefs that the last one left, from a trust
// picked at random: a low one forgets more. Now and then it forgets all, in case
// the beliefs are stuck on a wrong picture. No length of annealing suits every
// puzzle, so the lengths follow Luby's sequence.

import (
	"math"
	"math/bits"
)

const (
	annealRounds   = 12
	leastTrust     = 0.8
	mostTrust      = 1.0
	forgetEvery    = 4    // dives
	freshOpinion   = 3.0  // the strongest that is made up on forgetting
	diveTrust      = 0.98 // where annealing ends
	batchDoubt     = 3.0  // how many wrong cells one batch of choices may be expected to hold
	roundsPerBatch = 2
	diveConflicts  = 15 // that a dive may meet without getting any further
)

// ladder sorts the open cells by doubt, coarsely and in linear time: each rung
// is a linked list of the cells whose beliefs are about as strong.
type ladder struct {
	rungs [256]literal // surest first
	next  []literal    // by cell
}

func (s *search) dive() outcome {
	if s.belief == nil {
		s.belief, s.ladder.next = newBelief(&s.model), make([]literal, s.cells+1)
	}
	s.dives++
	s.anneal(annealRounds * luby(s.dives))
	for fewest, limit := math.MaxInt, math.MaxInt; s.conflicts < limit && s.ctx.Err() == nil; {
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
		s.noteCells()
		for range roundsPerBatch {
			s.exchange()
		}
	}
	s.adoptBeliefs()
	return undecided
}

func (s *search) anneal(rounds int) {
	from := leastTrust + (mostTrust-leastTrust)*s.random.Float64()
	if s.dives%forgetEvery == 0 {
		for cell := range s.belief.opinions {
			s.belief.opinions[cell] = [2]float64{0, freshOpinion * (2*s.random.Float64() - 1)}
		}
		rounds *= 2
	}
	s.noteCells()
	for round := 1; round <= rounds && s.ctx.Err() == nil; round++ {
		s.belief.trust = from + (diveTrust-from)*float64(round)/float64(rounds)
		s.belief.stirAll()
		s.exchange()
	}
}

// rankOpenCells fills the ladder, and returns how many cells are open.
func (s *search) rankOpenCells() (count int) {
	const top, rungsPerOpinion = len(s.ladder.rungs) - 1, 7
	clear(s.ladder.rungs[:])
	for cell := literal(1); cell <= s.cells; cell++ {
		if s.value[cell] == open {
			rung := &s.ladder.rungs[max(top-int(rungsPerOpinion*math.Abs(s.belief.of(cell))), 0)]
			s.ladder.next[cell], *rung = *rung, cell
			count++
		}
	}
	s.work += int(s.cells) / slotsPerWork
	return count
}

// chooseBatch chooses the surest cells, until their doubts add up or a conflict
// shows that the beliefs are stale. It returns false if the search is exhausted.
func (s *search) chooseBatch() bool {
	doubt, conflicts := 0.0, s.conflicts
	for _, cell := range &s.ladder.rungs {
		for ; cell != always; cell = s.ladder.next[cell] {
			if s.value[cell] != open {
				continue
			}
			belief := s.belief.of(cell)
			if belief > 0 {
				s.choose(cell)
			} else {
				s.choose(s.not(cell))
			}
			if !s.settle() {
				return false
			}
			if doubt += chance(-math.Abs(belief)); doubt > batchDoubt || s.conflicts > conflicts {
				return true
			}
		}
	}
	return true
}

// luby returns term i, from 1, of the sequence 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8…
// It gives each length of try an equal share of the time.
func luby(i int) int {
	half := 1 << (bits.Len(uint(i)) - 1)
	if i == 2*half-1 {
		return half
	}
	return luby(i - half + 1)
}
