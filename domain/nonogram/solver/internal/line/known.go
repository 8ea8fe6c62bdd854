package line

import (
	"iter"
	"math/bits"

	"github.com/grilla/grilla/domain/nonogram"
)

// Ink is what a cell holds in a solution: [Empty], or one of the puzzle's
// colours, which are numbered from 1.
type Ink uint8

// Empty is the ink of a cell that no block covers.
const Empty Ink = 0

// MaxInks is more than any puzzle has.
const MaxInks = 32

// Inks is a set of inks.
type Inks uint32

// Only returns the set that holds one ink.
func Only(ink Ink) Inks { return 1 << (ink % MaxInks) }

// Has reports whether the ink is in the set.
func (s Inks) Has(ink Ink) bool { return s&Only(ink) != 0 }

// Single reports whether the set has exactly one ink.
func (s Inks) Single() bool { return s != 0 && s&(s-1) == 0 }

// First returns the lowest ink of a set that is not empty.
func (s Inks) First() Ink { return Ink(bits.TrailingZeros32(uint32(s))) }

// Last returns the highest ink of a set that is not empty.
func (s Inks) Last() Ink { return Ink(bits.Len32(uint32(s)) - 1) }

// All yields the set's inks, lowest first.
func (s Inks) All() iter.Seq[Ink] {
	return func(yield func(Ink) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Clue is a line's blocks, each with a length and an ink.
type Clue struct {
	Runs nonogram.Clue
	Inks []Ink
}

// Gap returns how many empty cells must follow block j: none before a block of another colour, and otherwise one.
func (c Clue) Gap(j int) int {
	if j+1 < len(c.Inks) && c.Inks[j+1] != c.Inks[j] {
		return 0
	}
	return 1
}

// Colours returns the inks of the clue's blocks.
func (c Clue) Colours() (colours Inks) {
	for _, ink := range c.Inks {
		colours |= Only(ink)
	}
	return colours
}

// Satisfied reports whether the cells spell the clue.
func (c Clue) Satisfied(cells []Ink) bool {
	j := 0
	for from, to := 0, 0; from < len(cells); from = to {
		for to < len(cells) && cells[to] == cells[from] {
			to++
		}
		if cells[from] == Empty {
			continue
		}
		if j == len(c.Runs) || c.Runs[j] != to-from || c.Inks[j] != cells[from] {
			return false
		}
		j++
	}
	return j == len(c.Runs)
}

// Known is what is known of a line: for each ink, the places where it is ruled out.
// In black and white, those of [Empty] are the painted cells, and the others are the crossed.
type Known []Mask

// Options returns the inks that cell i may still hold.
func (k Known) Options(i int) (options Inks) {
	for ink := range k {
		if !k[ink].Has(i) {
			options |= Only(Ink(ink))
		}
	}
	return options
}

// Settled returns those of a line's n cells that have one ink left.
func (k Known) Settled(n int) Mask {
	var once, twice Mask
	cells := below(n)
	for _, out := range k {
		may := cells.Without(out)
		once, twice = once.or(may), twice.or(once.and(may))
	}
	return once.Without(twice)
}

// Keep rules out of cell i every ink that is not among the options.
func (k Known) Keep(i int, options Inks) {
	for ink := range k {
		if !options.Has(Ink(ink)) {
			k[ink].add(Bit(i))
		}
	}
}
