package planner

import "math/bits"

// A wave is a breadth-first search of a floor that spreads no further than it
// is asked to, so that a short walk costs as little on a large map as on a small one.
type wave struct {
	floor      *floor
	reached    []int32 // by cell: one more than its distance from the nearest source, or 0
	ring, next []int32 // the cells at the radius, and room for those after them
	radius     int
	low, high  int // the first and last sources in row-major order
	used       int // when the floor last looked a distance up in it
}

func (f *floor) newWave() *wave { return &wave{floor: f, reached: make([]int32, len(f.points))} }

// from starts the wave afresh, and returns it.
func (w *wave) from(sources ...int) *wave {
	span := w.radius * w.floor.board.Width()
	clear(w.reached[max(w.low-span, 0):min(w.high+span+1, len(w.reached))])
	w.ring, w.radius, w.low, w.high = w.ring[:0], 0, sources[0], sources[0]
	for _, cell := range sources {
		w.reached[cell], w.ring = 1, append(w.ring, int32(cell))
		w.low, w.high = min(w.low, cell), max(w.high, cell)
	}
	return w
}

func (w *wave) spread() {
	w.radius++
	w.floor.work += int64(len(w.ring))
	width := int32(w.floor.board.Width())
	next, reached, steps, mark := w.next[:0], w.reached, [4]int32{1, -1, width, -width}, int32(w.radius+1)
	for _, cell := range w.ring {
		for exits := w.floor.exits[cell]; exits != 0; exits &= exits - 1 {
			if side := cell + steps[bits.TrailingZeros8(exits)&3]; reached[side] == 0 {
				reached[side], next = mark, append(next, side)
			}
		}
	}
	w.ring, w.next = next, w.ring
}

// distance returns the steps from a cell to the nearest source if they are fewer than the limit, and otherwise far.
func (w *wave) distance(cell, limit int) int {
	for w.reached[cell] == 0 && len(w.ring) > 0 && w.radius+1 < limit {
		w.spread()
	}
	if steps := int(w.reached[cell]) - 1; steps >= 0 && steps < limit {
		return steps
	}
	return far
}

// nearest spreads a new wave to the nearest cell that is wanted, the first in
// row-major order of several. It returns that cell, which is at the radius, or none.
func (w *wave) nearest(wanted func(cell int) bool) int {
	for ; len(w.ring) > 0; w.spread() {
		found := none
		for _, cell := range w.ring {
			if cell := int(cell); wanted(cell) && (found == none || cell < found) {
				found = cell
			}
		}
		if found != none {
			return found
		}
	}
	return none
}
