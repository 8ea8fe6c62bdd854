package logic

// Most lines that a probe reaches lose just one ink of one cell, and most often
// nothing follows from it. Other probes will bring the same loss to the same
// line, so each line remembers which losses, alone, lead nowhere.

import "github.com/grilla/grilla/domain/nonogram/solver/internal/line"

// skipCache knows which lines a probe need not solve.
type skipCache struct {
	lines       []lineMemo
	idle        []line.Mask // laid out like Board.known: the exclusions from which nothing follows
	supposition int         // counts from 1
}

type lineMemo struct {
	reached     int  // the last supposition that ruled something out here
	mask, place int  // where the first of that is in idle
	alone       bool // nothing else has been ruled out since
}

// canSkip notes that line l has a new exclusion, and reports whether it need not be solved.
func (c *skipCache) canSkip(l, place, mask int) bool {
	own := &c.lines[l]
	if own.reached == c.supposition {
		own.alone = false
		return false
	}
	*own = lineMemo{c.supposition, mask, place, true}
	return c.idle[mask].Has(place)
}

// foundNothing notes that solving line l found nothing.
func (c *skipCache) foundNothing(l int) {
	if own := &c.lines[l]; own.alone {
		c.idle[own.mask].Flip(own.place)
	}
}

// forget is for a line that has changed for good.
func (c *skipCache) forget(l, inks int) { clear(c.idle[l*inks : (l+1)*inks]) }
