package search

// Five rules tie a line's blocks to its cells:
//
//  1. A block starts after the one before it, and a gap.
//  2. A block that would cover a crossed cell starts after it.
//  3. A painted cell that a block has left behind is reached by the block before.
//  4. A cell under a block at both its earliest and its latest start is painted.
//  5. A cell that one block has left behind, and the one before cannot reach, is crossed.
//
// Each is a clause of at most three literals, but none is stored: when a bound
// rises, the rules look only at the cells that the block has entered or left.

// propagate follows the rules and the learned clauses until they stall. On a
// conflict it returns false, and s.conflict holds literals that cannot all be true.
func (s *search) propagate() bool {
	for {
		for s.ruled < len(s.trail) {
			l := s.trail[s.ruled].to
			s.ruled++
			if b := s.about[l].subject; int(b) >= len(s.bounds) {
				if !s.cellSet(l) {
					return false
				}
			} else if own := &s.bounds[b]; own.applied < own.start && !s.blockMoved(b) {
				return false
			}
		}
		for s.ruled == len(s.trail) {
			if s.watched == len(s.trail) {
				return true
			}
			from, to := s.trail[s.watched].from, s.trail[s.watched].to
			s.watched++
			s.work++
			for l := from + 1; l <= to; l++ {
				if s.clauses.listOf[l] != 0 && !s.visitWatchers(l) {
					return false
				}
			}
		}
	}
}

// cellSet applies rules 2 and 3 to a cell's row and column, in both directions.
func (s *search) cellSet(l literal) bool {
	cell, bounds := s.fact(l), s.bounds
	for _, c := range &s.crossings[cell] {
		b, i := c.bound, c.place
		for bounds[b+1].start <= i {
			b++
		}
		own := &bounds[b]
		switch covered := i < own.start+own.run; {
		case covered == (l == cell):
		case covered:
			if !s.raise(b, i+1, cause{byPair, l, own.from(i - own.run + 1)}) {
				return false
			}
		default:
			if !s.raise(b, i-own.run+1, cause{byPair, l, bounds[b+1].from(i + 1)}) {
				return false
			}
		}
	}
	return true
}

// blockMoved applies the rules to a block whose earliest start has risen.
func (s *search) blockMoved(b int32) bool {
	own, mirror := &s.bounds[b], &s.bounds[s.opposite(b)]
	was, start, run := own.applied, own.start, own.run
	own.applied = start

	latest := own.room - mirror.start
	for i, entered := start+run-1, max(was+run, start); i >= entered; i-- {
		painted := own.painted(i)
		if value := s.value[painted]; value == no {
			if !s.raise(b, i+1, cause{byPair, s.not(painted), own.from(i - run + 1)}) {
				return false
			}
			break
		} else if value == open && i >= latest {
			s.setCell(painted, cause{byPair, own.from(i - run + 1), mirror.from(own.room - i)})
		}
	}

	before, beforeMirror := &s.bounds[b-1], &s.bounds[s.opposite(b-1)]
	length := own.room + run
	unreached := length - beforeMirror.start
	for i, left := start-1, max(was, before.start+before.run); i >= left; i-- {
		painted := own.painted(i)
		if value := s.value[painted]; value == yes {
			if !s.raise(b-1, i-before.run+1, cause{byPair, painted, own.from(i + 1)}) {
				return false
			}
			break
		} else if value == open && i >= unreached {
			s.setCell(s.not(painted), cause{byPair, own.from(i + 1), beforeMirror.from(length - i)})
		}
	}

	if after, p := &s.bounds[b+1], own.start+run+1; p > after.start {
		return s.raise(b+1, p, cause{kind: byNeighbour, a: own.base - after.base - literal(run+1)})
	}
	return true
}
