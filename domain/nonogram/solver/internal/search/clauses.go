package search

// A learned clause is a list of literals of which one must be true. It is looked
// at only when one of its first two literals, the watched ones, becomes false.
// The clauses lie end to end in one array, and the less useful are dropped
// from time to time.

import (
	"cmp"
	"slices"
)

// clauseRef is where a clause begins in the array.
type clauseRef int32

// A clause's header, before its literals.
const (
	sizeField = iota
	glueField // how many levels its literals span: the fewer, the more it is worth
	usedField // how many reductions it will outlive, having been part of a conflict
	headerSize
)

// Glue decides how long a clause that goes unused is kept.
const (
	permanent = 0 // never dropped: it bars the first solution
	bestGlue  = 2 // dropped only for lack of memory
	goodGlue  = 6 // outlives one more reduction than the rest

	dropPercent = 75  // of the unused clauses, at each reduction
	reduceLater = 100 // conflicts added to the wait at each reduction
)

type watcher struct {
	clause  clauseRef
	blocker literal // another of its literals: while that is true there is nothing to do
}

type clauses struct {
	store  []literal
	listOf []int32     // by literal: the list to visit when it becomes true, or 0
	lists  [][]watcher // few literals have one
}

func (c *clauses) literals(ref clauseRef) []literal {
	return c.store[ref+headerSize : ref+headerSize+clauseRef(c.store[ref+sizeField])]
}

func (c *clauses) next(ref clauseRef) clauseRef {
	return ref + headerSize + clauseRef(c.store[ref+sizeField])
}

// watch has a clause visited when l becomes false.
func (s *search) watch(l literal, w watcher) {
	c := &s.clauses
	list := &c.listOf[s.not(l)]
	if *list == 0 {
		*list = int32(len(c.lists))
		c.lists = append(c.lists, make([]watcher, 0, 4))
	}
	c.lists[*list] = append(c.lists[*list], w)
}

func (s *search) addClause(literals []literal, glue, used literal) clauseRef {
	c := &s.clauses
	ref := clauseRef(len(c.store))
	c.store = append(append(c.store, literal(len(literals)), glue, used), literals...)
	literals = c.literals(ref) // compact passes some that the append overwrites
	s.watch(literals[0], watcher{ref, literals[1]})
	s.watch(literals[1], watcher{ref, literals[0]})
	return ref
}

// visitWatchers finds a new literal to watch in each clause that l has made
// false. Where none is left, the other watched literal must be true.
func (s *search) visitWatchers(l literal) bool {
	c, value, falsified := &s.clauses, s.value, s.not(l)
	list, kept := c.lists[c.listOf[l]], 0
watchers:
	for i, w := range list {
		if value[w.blocker] == yes {
			list[kept] = w
			kept++
			continue
		}
		s.work++
		literals := c.literals(w.clause)
		other := literals[0] ^ literals[1] ^ falsified
		w.blocker = other
		if value[other] != yes {
			for k := 2; k < len(literals); k++ {
				if candidate := literals[k]; value[candidate] == yes {
					w.blocker = candidate
					list[kept] = w
					kept++
					continue watchers
				} else if value[candidate] == open {
					literals[0], literals[1], literals[k] = other, candidate, falsified
					s.watch(candidate, w)
					continue watchers
				}
			}
			literals[0], literals[1] = other, falsified
			why := cause{kind: byClause, a: literal(w.clause)}
			if value[other] == no {
				s.conflict = append(s.reasons(s.conflict[:0], why, other), s.not(other))
				s.touch(w.clause)
				c.lists[c.listOf[l]] = append(list[:kept], list[i:]...)
				return false
			}
			s.set(other, why)
		}
		list[kept] = w
		kept++
	}
	c.lists[c.listOf[l]] = list[:kept]
	return true
}

// touch notes that a clause took part in a conflict.
func (s *search) touch(ref clauseRef) {
	header := s.clauses.store[ref:]
	header[usedField] = 1
	if header[glueField] <= goodGlue {
		header[usedField] = 2
	}
}

// reduce drops the less useful clauses. No choice may stand.
func (s *search) reduce() {
	s.reductions++
	s.reduceAt = s.conflicts + s.plan.ReduceEvery + reduceLater*s.reductions
	c, crowded := &s.clauses, s.crowded()
	var idle []clauseRef
	for ref := clauseRef(0); int(ref) < len(c.store); ref = c.next(ref) {
		header := c.store[ref:]
		if glue := header[glueField]; glue > bestGlue && header[usedField] == 0 || glue != permanent && crowded {
			idle = append(idle, ref)
		}
		header[usedField] = max(header[usedField]-1, 0)
	}
	slices.SortFunc(idle, func(a, b clauseRef) int {
		return cmp.Or(cmp.Compare(c.store[b+glueField], c.store[a+glueField]),
			cmp.Compare(c.store[b+sizeField], c.store[a+sizeField]), cmp.Compare(a, b))
	})
	for _, ref := range idle[:len(idle)*dropPercent/100] {
		c.store[ref+usedField] = -1
	}
	if crowded {
		clear(c.listOf)
		c.lists = make([][]watcher, 1)
	}
	s.compact()
}

// compact closes up the array, leaving out the clauses that were dropped or
// are true for good, and the literals that are false for good.
func (s *search) compact() {
	c := &s.clauses
	for i := range c.lists {
		c.lists[i] = c.lists[i][:0]
	}
	old := clauses{store: c.store}
	c.store = c.store[:0]
	for ref, next := clauseRef(0), clauseRef(0); int(ref) < len(old.store); ref = next {
		next = old.next(ref)
		glue, used, literals := old.store[ref+glueField], old.store[ref+usedField], old.literals(ref)
		if used < 0 || slices.ContainsFunc(literals, func(l literal) bool { return s.value[l] == yes }) {
			continue
		}
		s.addClause(slices.DeleteFunc(literals, func(l literal) bool { return s.value[l] == no }), glue, used)
	}
}
