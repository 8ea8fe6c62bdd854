package search

// From a conflict the search learns a clause that would have avoided it. It
// replaces the conflict's latest literals by their reasons until just one is
// left that follows from the last choice (the "first unique implication point").
// Of a bound it asks only as much as the conflict needs, which may be less than
// is known, so the clause applies more widely. Then it leaves out the literals
// that the others imply.

import "slices"

// maxDepth bounds how far back the proof that a literal is implied may go.
const maxDepth = 50

// analysis is the room that learning needs.
type analysis struct {
	pending   int       // needed steps of the last level
	earlier   []int32   // needed steps of earlier levels
	marked    []int32   // steps to clean afterwards
	holds     []literal // by subject: the strongest literal that the clause's facts imply
	held      []int32   // subjects to clean afterwards
	levelSeen []int     // by level: the last conflict whose clause had it
	stack     []literal
	learned   []literal
}

// learn turns s.conflict into a clause, backtracks to where the clause first
// forces a literal, and sets it.
func (s *search) learn() {
	clause, glue, level := s.shorten(s.resolve())
	for _, i := range s.marked {
		st := &s.trail[i]
		if st.needed != always {
			fact := s.fact(st.needed)
			s.order.bump(fact, fact <= s.cells)
		}
		st.needed, st.doubtful = always, false
	}
	s.marked = s.marked[:0]
	s.order.decay()
	s.backtrack(level)
	s.assert(clause, glue)
}

// assert adds a clause whose literals are all false but the first, and sets that one.
func (s *search) assert(clause []literal, glue int) {
	why := cause{kind: byPair}
	if len(clause) > 1 {
		why = cause{kind: byClause, a: literal(s.addClause(clause, literal(glue), 1))}
	}
	s.set(clause[0], why)
}

// resolve returns the one literal of the last level that, with the needed
// literals of s.earlier, leads to the conflict.
func (s *search) resolve() literal {
	s.pending, s.earlier = 0, s.earlier[:0]
	s.need(s.conflict)
	for i := len(s.trail) - 1; ; i-- {
		st := &s.trail[i]
		if st.needed == always {
			continue
		}
		if s.pending--; s.pending == 0 {
			return st.needed
		}
		if st.kind == byClause {
			s.touch(clauseRef(st.a))
		}
		s.stack = s.reasons(s.stack[:0], st.cause, st.needed)
		s.need(s.stack)
	}
}

func (s *search) need(literals []literal) {
	level := s.level()
	for _, l := range literals {
		i := s.about[l].step
		st := &s.trail[i]
		if st.level == 0 {
			continue
		}
		if st.needed == always {
			s.marked = append(s.marked, i)
			if st.level == level {
				s.pending++
			} else {
				s.earlier = append(s.earlier, i)
				s.levelSeen[st.level] = s.conflicts
			}
		}
		st.needed = max(st.needed, l)
	}
}

// shorten returns the clause, with its two latest literals first, its glue, and
// the level of its second literal.
func (s *search) shorten(point literal) (clause []literal, glue int, level int32) {
	slices.Sort(s.earlier)
	// Of several literals on one bound, the latest implies the rest.
	s.hold(point)
	strongest := len(s.earlier)
	for _, i := range slices.Backward(s.earlier) {
		if l := s.trail[i].needed; s.holds[s.about[l].subject] < l {
			s.hold(l)
			strongest--
			s.earlier[strongest] = i
		}
	}
	s.release()

	// Going forwards, a literal can lean only on earlier ones, so no proof is circular.
	s.hold(point)
	clause, glue = s.learned[:0], 1
	for _, i := range s.earlier[strongest:] {
		st := &s.trail[i]
		if s.stack = s.stack[:0]; !s.follows(st, st.needed, 0) {
			clause = append(clause, s.not(st.needed))
			if st.level != level {
				glue, level = glue+1, st.level
			}
		}
		s.hold(st.needed)
	}
	s.release()
	clause = append(clause, s.not(point))
	slices.Reverse(clause)
	s.learned = clause
	return clause, glue, level
}

func (s *search) hold(l literal) {
	subject := s.about[l].subject
	s.holds[subject] = max(s.holds[subject], l)
	s.held = append(s.held, subject)
}

func (s *search) release() {
	for _, subject := range s.held {
		s.holds[subject] = always
	}
	s.held = s.held[:0]
}

// follows reports whether the literals held imply the reasons for l, which st made true.
func (s *search) follows(st *step, l literal, depth int) bool {
	if st.kind == byChoice || depth > maxDepth {
		return false
	}
	from := len(s.stack)
	s.stack = s.reasons(s.stack, st.cause, l)
	for _, reason := range s.stack[from:] {
		about := s.about[reason]
		earlier := &s.trail[about.step]
		if earlier.level == 0 || s.holds[about.subject] >= reason {
			continue
		}
		if earlier.doubtful || s.levelSeen[earlier.level] != s.conflicts {
			return false
		}
		if !s.follows(earlier, reason, depth+1) {
			earlier.doubtful = true
			if earlier.needed == always {
				s.marked = append(s.marked, about.step)
			}
			return false
		}
		s.hold(reason)
	}
	s.stack = s.stack[:from]
	return true
}
