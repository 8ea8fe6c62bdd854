package search

// The trail lists what is held true, in order, each step with its cause. A step
// that raises a bound by several places makes several literals true at once.

// truth is a literal's value.
type truth int8

const (
	open truth = 0
	yes  truth = 1
	no   truth = -1
)

// cause says why a step was taken.
type cause struct {
	kind causeKind
	a, b literal
}

type causeKind int32

const (
	byChoice      causeKind = iota
	byPair                  // a and b are true
	byClause                // the other literals of the clause at a are false
	byNeighbour             // the block before pushes this one: literal l follows from l+a
	byRival                 // a is true, and gives the cell another ink
	byElimination           // the other options of cell a are false
)

type step struct {
	cause
	from, to literal // the literals after from, up to to, became true
	level    int32   // how many choices stood
	needed   literal // in the analysis of a conflict: the strongest of them that it relies on
	doubtful bool    // in the same: the learned clause does not imply this step
}

// about is what the search keeps for each literal, beside its value.
type about struct {
	step    int32 // where on the trail it became true
	subject int32 // its bound, or past the bounds a number that is the cell literal's own
}

// setCell makes an open cell literal true.
func (s *search) setCell(l literal, why cause) {
	s.value[l], s.value[s.not(l)] = yes, no
	s.about[l].step = int32(len(s.trail))
	s.trail = append(s.trail, step{cause: why, from: l - 1, to: l, level: s.level()})
}

// raise moves a block's earliest start up to p. If that is past its latest, it
// records the conflict and returns false.
func (s *search) raise(b, p int32, why cause) bool {
	own, mirror := &s.bounds[b], &s.bounds[s.opposite(b)]
	from, to := own.base+literal(own.start), own.base+literal(p)
	if p > own.room-mirror.start {
		s.conflict = append(s.reasons(s.conflict[:0], why, to), mirror.from(own.room-p+1))
		return false
	}
	own.start = p
	value, last, at := s.value, s.last, int32(len(s.trail))
	for l := from + 1; l <= to; l++ {
		value[l], value[last-l] = yes, no
		s.about[l].step = at
	}
	s.trail = append(s.trail, step{cause: why, from: from, to: to, level: s.level()})
	return true
}

// set makes any open literal true.
func (s *search) set(l literal, why cause) {
	if b := s.about[l].subject; int(b) < len(s.bounds) {
		s.raise(b, int32(l-s.bounds[b].base), why)
	} else {
		s.setCell(l, why)
	}
}

// reasons appends the true literals from which l follows by the given cause.
func (s *search) reasons(list []literal, why cause, l literal) []literal {
	switch why.kind {
	case byPair:
		return append(list, why.a, why.b)
	case byNeighbour:
		return append(list, l+why.a)
	case byRival:
		return append(list, why.a)
	case byElimination:
		for ink := range s.options[why.a].All() {
			if option := s.option(why.a, ink); option != l {
				list = append(list, s.not(option))
			}
		}
	case byClause:
		for _, other := range s.clauses.literals(clauseRef(why.a))[1:] {
			list = append(list, s.not(other))
		}
	}
	return list
}

func (s *search) level() int32 { return int32(len(s.choices)) }

func (s *search) choose(l literal) {
	s.choices = append(s.choices, int32(len(s.trail)))
	if len(s.levelSeen) <= len(s.choices) {
		s.levelSeen = append(s.levelSeen, 0)
	}
	s.set(l, cause{kind: byChoice})
}

// backtrack undoes every choice after the first level ones, and what followed from them.
func (s *search) backtrack(level int32) {
	if level >= s.level() {
		return
	}
	keep := int(s.choices[level])
	value, last := s.value, s.last
	for i := len(s.trail) - 1; i >= keep; i-- {
		st := &s.trail[i]
		for l := st.from + 1; l <= st.to; l++ {
			value[l], value[last-l] = open, open
			fact := min(l, last-l)
			s.phase[fact] = l == fact
			s.order.restore(fact)
		}
		if b := s.about[st.to].subject; int(b) < len(s.bounds) {
			own := &s.bounds[b]
			own.start = int32(st.from - own.base)
			own.applied = own.start
		}
	}
	s.trail, s.choices = s.trail[:keep], s.choices[:level]
	s.ruled, s.watched = keep, keep
}
