// Package line finds every cell that one clue forces in one row or column.
//
// Think of walking the line from place 0 to place n+1, where cell n is an extra
// one that is always empty. A step either passes one cell that may be empty, or
// lays the next block together with the empty cell after it. The placements of
// the clue are the walks that lay every block.
//
// A forward pass finds, for each count of blocks laid, the set of places that a
// walk can reach. A backward pass keeps those from which it can also finish. A
// cell that no remaining step paints is empty, and one that none leaves empty
// is painted. The sets are bit masks, so a pass costs a few word operations per
// block: on one word for lines of up to 62 cells, and on four for longer ones.
package line

import "github.com/grilla/grilla/domain/nonogram"

const (
	maxBlocks = (nonogram.MaxSide + 1) / 2
	oneWord   = 62 // the longest line whose places, 0 to n+1, fit in a word
)

// Known is what is known of a line's cells.
type Known struct{ Painted, Crossed Mask }

// Solver holds the room that the passes need. Its zero value is ready to use.
type Solver struct {
	short [(oneWord+1)/2 + 1]struct{ reach, starts uint64 }
	long  []longPass // made when first needed, as few puzzles have a long line
}

type longPass struct{ reach, starts Mask }

// Solve fills in, as Painted or Crossed, the Blank cells on which all of the
// clue's placements agree. With no placement it changes nothing and returns false.
func Solve(clue nonogram.Clue, cells []nonogram.Cell) bool {
	known := Read(cells)
	var room [maxBlocks]longPass // on the stack
	s := Solver{long: room[:]}
	if !s.Solve(clue, len(cells), &known) {
		return false
	}
	for i := range cells {
		cells[i] = known.At(i)
	}
	return true
}

// Read returns what the cells say.
func Read(cells []nonogram.Cell) Known {
	var known Known
	for i, cell := range cells {
		if cell != nonogram.Blank {
			known.Of(cell).Flip(i)
		}
	}
	return known
}

// Of returns the places that are known to hold cell, which is Painted or Crossed.
func (k *Known) Of(cell nonogram.Cell) *Mask {
	if cell == nonogram.Painted {
		return &k.Painted
	}
	return &k.Crossed
}

// At returns cell i, which is Blank if it is not known.
func (k *Known) At(i int) nonogram.Cell {
	switch {
	case k.Painted.Has(i):
		return nonogram.Painted
	case k.Crossed.Has(i):
		return nonogram.Crossed
	}
	return nonogram.Blank
}

// Solve adds to known the cells that the clue forces in a line of n cells.
// With no placement it changes nothing and returns false.
func (s *Solver) Solve(clue nonogram.Clue, n int, known *Known) bool {
	switch {
	case 2*len(clue)-1 > n:
		return false
	case n <= oneWord:
		return s.solveShort(clue, n, known)
	}
	return s.solveLong(clue, n, known)
}

// Starts returns the places where block j can start, in the line of n cells
// that was last solved with success.
func (s *Solver) Starts(n, j int) Mask {
	if n <= oneWord {
		return Mask{a: s.short[j].starts}
	}
	return s.long[j].starts
}

func (s *Solver) solveShort(clue nonogram.Clue, n int, known *Known) bool {
	cells := uint64(1)<<(n&63) - 1
	mayPaint, mayCross := cells&^known.Crossed.a, (cells<<1|1)&^known.Painted.a
	passes := s.short[:len(clue)]

	reach := spreadUp(1, mayCross)
	for j, run := range clue {
		if run > n {
			return false
		}
		fits, width := mayPaint, 1
		for ; 2*width < run; width *= 2 {
			fits &= fits >> (width & 63)
		}
		starts := reach & fits & (fits >> ((run - width) & 63)) & (mayCross >> (run & 63))
		passes[j].reach, passes[j].starts = reach, starts
		reach = spreadUp(starts<<((run+1)&63), mayCross)
	}
	end := (cells + 1) << 1
	if reach&end == 0 {
		return false
	}

	live := spreadDown(end, mayCross) & reach
	painted, crossed := uint64(0), live&(live>>1)
	for j := len(clue) - 1; j >= 0; j-- {
		run := clue[j]
		starts := passes[j].starts & (live >> ((run + 1) & 63))
		passes[j].starts = starts
		covered, width := starts, 1
		for ; 2*width < run; width *= 2 {
			covered |= covered << (width & 63)
		}
		painted |= covered | covered<<((run-width)&63)
		live = spreadDown(starts, mayCross) & passes[j].reach
		crossed |= starts<<(run&63) | live&(live>>1)
	}
	known.Painted.a, known.Crossed.a = cells&^(crossed&mayCross), cells&^painted
	return true
}

// solveLong is solveShort on four words.
func (s *Solver) solveLong(clue nonogram.Clue, n int, known *Known) bool {
	cells := below(n)
	mayPaint, mayCross := cells.Without(known.Crossed), below(n+1).Without(known.Painted)
	if len(s.long) < len(clue) {
		s.long = make([]longPass, 2*len(clue))
	}
	passes := s.long[:len(clue)]

	reach := Bit(0).spreadUp(mayCross)
	for j, run := range clue {
		fits := mayPaint
		for width := 1; width < run; width *= 2 {
			fits = fits.and(fits.down(min(width, run-width)))
		}
		starts := reach.and(fits).and(mayCross.down(run))
		passes[j].reach, passes[j].starts = reach, starts
		reach = starts.up(run + 1).spreadUp(mayCross)
	}
	end := Bit(n + 1)
	if reach.and(end).Empty() {
		return false
	}

	live := end.spreadDown(mayCross.and(reach))
	painted, crossed := Mask{}, live.and(live.down(1))
	for j := len(clue) - 1; j >= 0; j-- {
		run := clue[j]
		starts := passes[j].starts.and(live.down(run + 1))
		passes[j].starts = starts
		covered := starts
		for width := 1; width < run; width *= 2 {
			covered = covered.or(covered.up(min(width, run-width)))
		}
		painted = painted.or(covered)
		live = starts.spreadDown(mayCross.and(passes[j].reach))
		crossed = crossed.or(starts.up(run)).or(live.and(live.down(1)))
	}
	known.Painted, known.Crossed = cells.Without(crossed.and(mayCross)), cells.Without(painted)
	return true
}
