// Package line finds all that one clue rules out in one row or column.
//
// Think of walking the line from place 0 to place n+1, where cell n is an extra
// one that is always empty. A step either passes one cell that may be empty, or
// lays the next block together with the empty cell after it, which is left out
// before a block of another colour. The placements of the clue are the walks
// that lay every block.
//
// A forward pass finds, for each count of blocks laid, the set of places that a
// walk can reach. A backward pass keeps those from which it can also finish. An
// ink that no remaining step gives to a cell is ruled out there. The sets are
// bit masks, so a pass costs a few word operations per block: on one word for
// lines of up to 62 cells, and on four for longer ones.
package line

import "github.com/grilla/grilla/domain/nonogram"

const oneWord = 62 // the longest line whose places, 0 to n+1, fit in a word

// Solver holds the room that the passes need, and what they found in the line
// that was last solved with success. Its zero value is ready to use.
type Solver struct {
	short [oneWord]struct{ reach, starts uint64 }
	long  []longPass // made when first needed, as few puzzles have a long line

	changed Inks
	found   [MaxInks]Mask
}

type longPass struct {
	reach, starts Mask
	past          Mask // where laying the block leads
	gap           int
}

// Solve adds to known what the clue rules out in a line of n cells.
// With no placement it changes nothing and returns false.
func (s *Solver) Solve(clue Clue, n int, known Known) bool {
	s.changed = 0
	switch {
	case len(clue.Runs) > n:
		return false
	case n > oneWord:
		return s.solveLong(clue, n, known)
	case len(known) == 2:
		return s.solveShort(clue.Runs, n, known)
	}
	return s.solveColours(clue, n, known)
}

// Changed returns the inks that were newly ruled out somewhere.
func (s *Solver) Changed() Inks { return s.changed }

// Found returns the places where one of the changed inks was newly ruled out.
func (s *Solver) Found(ink Ink) Mask { return s.found[ink%MaxInks] }

// Starts returns the places where block j can start, given the line's length.
func (s *Solver) Starts(n, j int) Mask {
	if n <= oneWord {
		return Mask{a: s.short[j].starts}
	}
	return s.long[j].starts
}

// solveShort is the passes for one colour, on one word.
func (s *Solver) solveShort(clue nonogram.Clue, n int, known Known) bool {
	cells := uint64(1)<<(n&63) - 1
	mayPaint, mayCross := cells&^known[1].a, (cells<<1|1)&^known[Empty].a
	passes := s.short[:len(clue)]

	reach := spreadUp(1, mayCross)
	for j, run := range clue {
		if run > n {
			return false
		}
		starts := reach & fitting(mayPaint, run) & (mayCross >> (run & 63))
		passes[j].reach, passes[j].starts = reach, starts
		reach = spreadUp(starts<<((run+1)&63), mayCross)
	}
	end := (cells + 1) << 1
	if reach&end == 0 {
		return false
	}

	var down strides
	down.set(mayCross)
	live := down.spreadDown(end) & reach
	painted, crossed := uint64(0), live&(live>>1)
	for j := len(clue) - 1; j >= 0; j-- {
		run := clue[j]
		starts := passes[j].starts & (live >> ((run + 1) & 63))
		passes[j].starts = starts
		painted |= covered(starts, run)
		live = down.spreadDown(starts) & passes[j].reach
		crossed |= starts<<(run&63) | live&(live>>1)
	}
	s.ruleOutShort(known, Empty, cells&^crossed)
	s.ruleOutShort(known, 1, cells&^painted)
	return true
}

// solveColours is solveShort for any number of colours.
func (s *Solver) solveColours(clue Clue, n int, known Known) bool {
	cells := uint64(1)<<(n&63) - 1
	mayCross := (cells<<1 | 1) &^ known[Empty].a
	passes := s.short[:len(clue.Runs)]

	reach := spreadUp(1, mayCross)
	for j, run := range clue.Runs {
		if run > n {
			return false
		}
		gap := clue.Gap(j)
		starts := reach & fitting(cells&^known[clue.Inks[j]].a, run) & (mayCross>>(run&63) | uint64(gap-1))
		passes[j].reach, passes[j].starts = reach, starts
		reach = spreadUp(starts<<((run+gap)&63), mayCross)
	}
	end := (cells + 1) << 1
	if reach&end == 0 {
		return false
	}

	var given [MaxInks]uint64
	var down strides
	down.set(mayCross)
	live := down.spreadDown(end) & reach
	crossed := live & (live >> 1)
	for j := len(passes) - 1; j >= 0; j-- {
		run, gap := clue.Runs[j], clue.Gap(j)
		starts := passes[j].starts & (live >> ((run + gap) & 63))
		passes[j].starts = starts
		given[clue.Inks[j]%MaxInks] |= covered(starts, run)
		live = down.spreadDown(starts) & passes[j].reach
		crossed |= starts<<(run&63)&uint64(-gap) | live&(live>>1)
	}
	given[Empty] = crossed
	for ink := range known {
		s.ruleOutShort(known, Ink(ink), cells&^given[ink%MaxInks])
	}
	return true
}

func (s *Solver) ruleOutShort(known Known, ink Ink, places uint64) {
	if found := places &^ known[ink].a; found != 0 {
		known[ink].a |= found
		s.found[ink%MaxInks] = Mask{a: found}
		s.changed |= Only(ink)
	}
}

// solveLong is solveColours on four words.
func (s *Solver) solveLong(clue Clue, n int, known Known) bool {
	cells := below(n)
	mayCross := below(n + 1).Without(known[Empty])
	if len(s.long) < len(clue.Runs) {
		s.long = make([]longPass, 2*len(clue.Runs))
	}
	passes := s.long[:len(clue.Runs)]

	reach := Bit(0).spreadUp(mayCross)
	ink, mayPaint := Empty, Mask{}
	for j, run := range clue.Runs {
		if clue.Inks[j] != ink {
			ink = clue.Inks[j]
			mayPaint = cells.Without(known[ink])
		}
		fits, gap := mayPaint, clue.Gap(j)
		for width := 1; width < run; width *= 2 {
			fits = fits.and(fits.down(min(width, run-width)))
		}
		starts := reach.and(fits)
		if gap > 0 {
			starts = starts.and(mayCross.down(run))
		}
		past := starts.up(run + gap)
		passes[j].reach, passes[j].past, passes[j].gap = reach, past, gap
		reach = past.spreadUp(mayCross)
	}
	end := Bit(n + 1)
	if reach.and(end).Empty() {
		return false
	}

	given := s.found[:len(known)]
	clear(given)
	live := end.spreadDown(mayCross.and(reach))
	crossed, pastGaps := live.and(live.down(1)), Mask{}
	for j := len(passes) - 1; j >= 0; j-- {
		run, gap := clue.Runs[j], passes[j].gap
		past := passes[j].past.and(live)
		if gap > 0 {
			pastGaps.add(past)
		}
		starts := past.down(run + gap)
		passes[j].starts = starts
		covered := starts
		for width := 1; width < run; width *= 2 {
			covered = covered.or(covered.up(min(width, run-width)))
		}
		given[clue.Inks[j]].add(covered)
		live = starts.spreadDown(mayCross.and(passes[j].reach))
		crossed.add(live.and(live.down(1)))
	}
	given[Empty] = crossed.or(pastGaps.down(1))
	for ink := range known {
		found := cells.Without(given[ink].or(known[ink]))
		if s.found[ink] = found; !found.Empty() {
			known[ink].add(found)
			s.changed |= Only(Ink(ink))
		}
	}
	return true
}
