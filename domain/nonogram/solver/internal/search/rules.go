package search

// Five rules tie a line's blocks to its cells:
//
//  1. A block starts after the one before it, and a gap if they have one colour.
//  2. A block that would cover a cell that lacks its colour starts after it.
//  3. A painted cell that a block has left behind is reached by the block before.
//  4. A cell under a block at both its earliest and its latest start has its colour.
//  5. A cell that one block has left behind, and the one before cannot reach, is crossed.
//
// Rules 3 and 5 also hold for the cells and the blocks of any one colour.
//
// Each is a clause of at most three literals, but none is stored: when a bound
// rises, the rules look only at the cells that the block has entered or left.

// propagate follows the rules and the learned clauses until they stall. On a
// conflict it returns false, and s.conflict holds literals that cannot all be true.
func (s *search) propagate() bool {
	for {
		for s.ruled < len(s.trail) {
			l, kind := s.trail[s.ruled].to, s.trail[s.ruled].kind
			s.ruled++
			fits := true
			switch b := s.about[l].subject; {
			case int(b) < len(s.bounds):
				fits = s.bounds[b].applied == s.bounds[b].start || s.blockMoved(b)
			case !s.coloured():
				fits = s.cellSet(l)
			case kind != byRival:
				fits = s.optionSet(l)
			}
			if !fits {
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

// cellSet applies rules 2 and 3 to the row and the column of a cell that is painted or crossed, in both directions.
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
		inked := own.painted(i) + own.shift
		if value := s.value[inked]; value == no {
			if !s.raise(b, i+1, cause{byPair, s.not(inked), own.from(i - run + 1)}) {
				return false
			}
			break
		} else if value == open && i >= latest {
			s.setCell(inked, cause{byPair, own.from(i - run + 1), mirror.from(own.room - i)})
		}
	}

	// The first pass is for paint of any colour, and the second for the block's own.
	length := own.room + run
	for prior, shift := b-1, literal(0); ; prior, shift = b-int32(own.kin), own.shift {
		before, beforeMirror := &s.bounds[prior], &s.bounds[s.opposite(prior)]
		unreached := length - beforeMirror.start
		for i, left := start-1, max(was, before.start+before.run); i >= left; i-- {
			painted := own.painted(i) + shift
			if value := s.value[painted]; value == yes {
				if !s.raise(prior, i-before.run+1, cause{byPair, painted, own.from(i + 1)}) {
					return false
				}
				break
			} else if value == open && i >= unreached {
				s.setCell(s.not(painted), cause{byPair, own.from(i + 1), beforeMirror.from(length - i)})
			}
		}
		if prior == b-int32(own.kin) {
			break
		}
	}

	taken := run + int32(own.gap)
	if after, p := &s.bounds[b+1], own.start+taken; p > after.start {
		return s.raise(b+1, p, cause{kind: byNeighbour, a: own.base - after.base - literal(taken)})
	}
	return true
}
