package search

// To weigh a line is to sum over its placements, each counted as the product of
// the odds of the colours that it paints. A forward pass sums, for each block and
// start, the ways to lay the blocks before it, and a backward pass the ways to
// lay those after. Their product is how likely that start is, and a cell is as
// likely to be painted as the starts that cover it.
//
// Places are bytes, which spares the inner loops their bounds checks.

// scales holds the room that weighing needs.
type scales struct {
	from, to uint8 // the cells between the blocks that are fixed at either end

	gap    [256]float64 // by cell, as the caller sets it: 0 if it is painted, and otherwise 1
	layers []*layer     // pointers, which the compiler keeps in a register

	ways  [2][256]float64 // by place: for the block in hand, and for the next
	slots []slot          // by block and start
}

// layer is one colour of a line's cells. The caller sets all but rise, which it clears.
type layer struct {
	odds, inverse [256]float64 // 1 where it is known whether the cell has the colour
	crossed       [256]uint8   // how many cells before this one cannot have it
	rise          [256]float64 // how much likelier this cell is to have it than the one before
}

type slot struct{ weight, chance float64 }

// unfixed returns a line's blocks without those at either end that cannot move.
func (m *model) unfixed(blocks span) span {
	for blocks.from < blocks.to && m.bounds[blocks.from].start == m.latest(blocks.from) {
		blocks.from++
	}
	for blocks.from < blocks.to && m.bounds[blocks.to-1].start == m.latest(blocks.to-1) {
		blocks.to--
	}
	return blocks
}

// forward sets each slot's weight, and its chance to the ways to lay the blocks up to it.
func (w *scales) forward(m *model, blocks span) {
	ways, next := &w.ways[0], &w.ways[1]
	sum, scale := 1.0, 1.0
	for p, last := w.from, uint8(m.latest(blocks.from)); p <= last; p++ {
		ways[p] = sum
		sum *= w.gap[p]
	}
	w.slots = w.slots[:0]
	for b := blocks.from; b < blocks.to; b++ {
		own, used := &m.bounds[b], len(w.slots)
		ink := w.layers[own.layer]
		w.slots = w.slots[:used+int(m.latest(b)-own.start)+1]
		slots, start, end := w.slots[used:], uint8(own.start), uint8(own.start+own.run)
		// A factor shared by all of a block's starts cancels out, so it serves to keep the sums near 1.
		weight, sum, total := scale, 0.0, 0.0
		for i := range slots {
			fits := weight * isZero[ink.crossed[end]-ink.crossed[start]]
			chance := fits * ways[start]
			slots[i] = slot{fits, chance}
			total += chance
			sum = (sum + chance) * w.gap[end]
			weight *= ink.odds[end] * ink.inverse[start]
			start++
			end++
			next[end] = sum
		}
		for last := min(w.to, uint8(m.latest(b+1))); end < last; end++ {
			sum *= w.gap[end]
			next[end+1] = sum
		}
		if own.gap == 0 { // the next block may also start right where this one ends
			end = uint8(own.start + own.run)
			next[end] = 0
			for i := range slots {
				next[end+uint8(i)] += slots[i].chance
			}
		}
		ways, next, scale = next, ways, 1/total
	}
}

// isZero stands in for a branch that the processor could not predict.
var isZero = [256]float64{1}

// backward makes each slot's chance that of its start, and fills in rise. It
// returns false if the sums left the range of floats.
func (w *scales) backward(m *model, blocks span) bool {
	ways, next := &w.ways[0], &w.ways[1]
	sum, last := 1.0, &m.bounds[blocks.to-1]
	for end := w.to; end >= uint8(last.start+last.run); end-- {
		sum *= w.gap[end]
		ways[end] = sum
	}
	rest := w.slots
	for b := blocks.to - 1; b >= blocks.from; b-- {
		own, latest := &m.bounds[b], m.latest(b)
		slots := rest[len(rest)-int(latest-own.start)-1:]
		rest = rest[:len(rest)-len(slots)]
		start, end := uint8(latest), uint8(latest+own.run)
		sum, total := 0.0, 0.0
		for i := len(slots) - 1; i >= 0; i-- {
			slots[i].chance *= ways[end]
			total += slots[i].chance
			start--
			sum = (sum + slots[i].weight*ways[end]) * w.gap[start]
			next[start] = sum
			end--
		}
		before := &m.bounds[b-1]
		for gap := own.start - 2; gap >= max(before.start+before.run, int32(w.from)); gap-- {
			sum *= w.gap[uint8(gap)]
			next[uint8(gap)] = sum
		}
		if before.gap == 0 { // the block before may also end right where this one starts
			next[uint8(latest)] = 0
			for i := range slots {
				next[start+1+uint8(i)] += slots[i].weight * ways[end+1+uint8(i)]
			}
		}
		if !(total > 1e-300 && total < 1e300) {
			return false
		}
		scale, ink := 1/total, w.layers[own.layer]
		for i := range slots {
			start++
			end++
			slots[i].chance *= scale
			ink.rise[start] += slots[i].chance
			ink.rise[end] -= slots[i].chance
		}
		ways, next = next, ways
	}
	return true
}
