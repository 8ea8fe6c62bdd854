package logic

// Most lines that a probe reaches get just one new cell, and most often nothing
// follows from it. Other probes will bring the same cell to the same line, so
// each line remembers which cells, alone, lead nowhere.

import (
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// skipCache knows which lines a probe need not solve.
type skipCache struct {
	lines       []lineMemo
	supposition int // counts from 1
}

type lineMemo struct {
	idle    line.Known    // the cells from which nothing follows
	reached int           // the last supposition that set a cell here
	place   int           // of the first that it set
	cell    nonogram.Cell // that cell's value, or Blank once there are more
}

// canSkip notes that line l has a new cell, and reports whether it need not be solved.
func (c *skipCache) canSkip(l, i int, cell nonogram.Cell) bool {
	own := &c.lines[l]
	if own.reached == c.supposition {
		own.cell = nonogram.Blank
		return false
	}
	own.reached, own.place, own.cell = c.supposition, i, cell
	return own.idle.Of(cell).Has(i)
}

// foundNothing notes that solving line l found nothing.
func (c *skipCache) foundNothing(l int) {
	if own := &c.lines[l]; own.cell != nonogram.Blank {
		own.idle.Of(own.cell).Flip(own.place)
	}
}

// forget is for a line that has changed for good.
func (c *skipCache) forget(l int) { c.lines[l].idle = line.Known{} }
