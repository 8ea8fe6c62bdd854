package search

// With several colours, a cell has a literal for each, beside the one that says
// that it is painted. Its options are those colours and "not painted", and two
// more rules tie them together:
//
//  6. An option that holds rules out the others.
//  7. The last option that is not ruled out holds.

import "github.com/grilla/grilla/domain/nonogram/solver/internal/line"

// optionSet applies the rules to a cell of which one option has been taken or ruled out.
func (s *search) optionSet(l literal) bool {
	layer := (s.fact(l) - 1) / s.area
	cell, ink := s.fact(l)-layer*s.area, line.Ink(layer)
	taken := l == s.option(cell, ink)
	if taken && !s.ruleOutRivals(cell, l) || !taken && !s.takeLastOption(cell) {
		return false
	}
	if ink == line.Empty {
		return s.cellSet(l)
	}
	bounds := s.bounds
	for _, c := range &s.crossings[cell] {
		b, i := c.bound, c.place
		for bounds[b+1].start <= i {
			b++
		}
		if own := &bounds[b]; i < own.start+own.run {
			inked := cell + own.shift
			if s.value[inked] != no {
				continue
			}
			if !s.raise(b, i+1, cause{byPair, s.not(inked), own.from(i - own.run + 1)}) {
				return false
			}
		}
		if taken && !s.reachInColour(b, i, l, l-cell) {
			return false
		}
	}
	return true
}

// reachInColour applies rule 3 to the blocks of one colour, at a cell i that
// has that colour by literal l. The blocks after b start beyond the cell.
func (s *search) reachInColour(b, i int32, l, shift literal) bool {
	before, after := b, b+1
	for s.bounds[before].shift != shift && s.bounds[before].run > 0 {
		before--
	}
	own := &s.bounds[before]
	if i < own.start+own.run {
		return true
	}
	for s.bounds[after].shift != shift && s.bounds[after].run > 0 {
		after++
	}
	// A block that has yet to be pushed past the cell applies the rule when it is.
	next := &s.bounds[after]
	return next.start <= i || s.raise(before, i-own.run+1, cause{byPair, l, next.from(i + 1)})
}

// ruleOutRivals is rule 6. The rules need not see its steps, as they see the option that was taken.
func (s *search) ruleOutRivals(cell, taken literal) bool {
	for ink := range s.options[cell].All() {
		switch rival := s.option(cell, ink); {
		case s.value[rival] == open:
			s.setCell(s.not(rival), cause{kind: byRival, a: taken})
		case s.value[rival] == yes && rival != taken:
			s.conflict = append(s.conflict[:0], taken, rival)
			return false
		}
	}
	return true
}

// takeLastOption is rule 7.
func (s *search) takeLastOption(cell literal) bool {
	last := always
	for ink := range s.options[cell].All() {
		switch option := s.option(cell, ink); {
		case s.value[option] == no:
		case s.value[option] == yes || last != always:
			return true
		default:
			last = option
		}
	}
	why := cause{kind: byElimination, a: cell}
	if last == always {
		s.conflict = s.reasons(s.conflict[:0], why, always)
		return false
	}
	s.setCell(last, why)
	return true
}

// lacksColour reports whether a painted cell has several colours left.
func (s *search) lacksColour(cell literal) bool {
	for ink := range s.options[cell].All() {
		if s.value[s.option(cell, ink)] == open {
			return true
		}
	}
	return false
}
