package logic

// Most lines that a probe reaches get just one new cell, and most often nothing
// follows from it. Other probes will bring the same cell to the same line, so
// each line remembers which cells, alone, lead nowhere.

import (
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

type hush struct {
	lines       []hushedLine
	supposition int // counts from 1
}

type hushedLine struct {
	idle    line.Known    // the cells from which nothing follows
	reached int           // the last supposition that set a cell here
	place   int           // of the first that it set
	cell    nonogram.Cell // that cell's value, or Blank once there are more
}

// silences notes that line l has a new cell, and reports whether it need not be solved.
func (h *hush) silences(l, i int, cell nonogram.Cell) bool {
	own := &h.lines[l]
	if own.reached == h.supposition {
		own.cell = nonogram.Blank
		return false
	}
	own.reached, own.place, own.cell = h.supposition, i, cell
	return own.idle.Of(cell).Has(i)
}

// solvedInVain notes that solving line l found nothing.
func (h *hush) solvedInVain(l int) {
	if own := &h.lines[l]; own.cell != nonogram.Blank {
		own.idle.Of(own.cell).Flip(own.place)
	}
}

// forget is for a line that has changed for good.
func (h *hush) forget(l int) { h.lines[l].idle = line.Known{} }
