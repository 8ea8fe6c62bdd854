package search

// Sparse noise has countless pictures that miss its clues by a cell or two.
// Beliefs settle on one of them, and every dive from there meets the same dead
// end, which no short clause explains. Reconciling walks from one to the next.
//
// The rows hold one picture, which fits all their clues, and the columns
// another. In a round, each line lays its blocks to be as like the other side's
// picture as it can. Alone, that would soon stop. So a cell on which the two
// disagree builds up a bias, which leans each side further towards the other
// until some block gives way, and which then fades. This is the Douglas–Rachford
// iteration, as in Gravel and Elser's "divide and concur", with fading added.
//
// It proves nothing. The closest pair of pictures becomes the values that the
// next run tries first, and the run finds the solution if one is near.

import "math"

const (
	reconcileRounds = 300
	nearLines       = 6 // pictures are near if they dispute at most a cell for every so many lines
	fitsPerWork     = 80

	whole     = 1 << 12 // how far a painted cell leans the other side to paint it
	certainty = 1 << 30 // and how far a known cell leans both: more than all of a line's other cells can

	// A bias loses one part in about so many each round. With fewer the walk goes
	// round in circles, and with more it strays, so each turn picks anew.
	fastestFade, slowestFade = 60, 110
)

// pictures are the rows' and the columns', in whole numbers so that they are the same on any machine.
type pictures struct {
	rows, cols []side  // by cell, each in the order of its own lines
	biases     []int32 // by cell in reading order
	known      []int32 // by the same: ±certainty, or 0 if it is open
	starts     []int32 // by bound: where its block was laid
	closest    []int32 // the starts of the round with the fewest disputes

	// Scratch for one line. Places are bytes, as in scales.
	sums [256]fit   // by place: what the cells before it are worth if painted
	fits [][256]fit // by count of blocks and shift: the best for so many, with the last shifted no further
}

// A side is a cell as its row or its column has it. Above 0 is painted.
type side struct{ lean, laid int32 }

// A fit is what a way to lay blocks is worth, with the last one's shift in its
// low byte: the greater of two then says both, and needs no branch.
type fit int64

const shiftBits, shiftMask = 8, 1<<8 - 1

func newPictures(m *model) *pictures {
	most, blocks := int32(0), len(m.bounds)/2
	for _, line := range m.lines {
		most = max(most, line.to-line.from)
	}
	return &pictures{
		rows: make([]side, m.cells), cols: make([]side, m.cells),
		biases: make([]int32, m.cells), known: make([]int32, m.cells),
		starts: make([]int32, blocks), closest: make([]int32, blocks), fits: make([][256]fit, most+1),
	}
}

// reconcile walks on from where it left off, and has a run try the closest pictures if they are near. No choice may stand.
func (s *search) reconcile() outcome {
	if s.pictures == nil {
		s.pictures = newPictures(&s.model)
	}
	p, fewest := s.pictures, math.MaxInt
	s.leanToKnown()
	fade := whole / (fastestFade + s.random.Int32N(slowestFade-fastestFade))
	for round := 0; round < reconcileRounds && fewest > 0 && s.ctx.Err() == nil; round++ {
		fits := 0
		for y, line := range s.lines[:s.height] {
			fits += p.lay(s.bounds[line.from:line.to], p.rows[y*s.width:][:s.width], p.starts[line.from:])
		}
		for x, line := range s.lines[s.height:] {
			fits += p.lay(s.bounds[line.from:line.to], p.cols[x*s.height:][:s.height], p.starts[line.from:])
		}
		s.work += 1 + fits/fitsPerWork
		if disputes := p.relean(s.width, s.height, fade); disputes <= fewest {
			fewest = disputes
			copy(p.closest, p.starts)
		}
	}
	if fewest > len(s.lines)/nearLines {
		return undecided
	}
	s.adoptPictures()
	return s.run()
}

// leanToKnown has both sides of each cell that has been proved lean to its value.
func (s *search) leanToKnown() {
	p := s.pictures
	for i, was := range p.known {
		p.known[i] = certainty * int32(s.value[1+i])
		p.rows[i].lean += p.known[i] - was
		p.cols[i%s.width*s.height+i/s.width].lean += p.known[i] - was
	}
}

// lay puts a line's blocks where its cells lean most, and returns how many steps that took.
// A block's shift is how far it lies past its place when all are packed at the start.
func (p *pictures) lay(blocks []bound, cells []side, starts []int32) (steps int) {
	sum, sums := fit(0), &p.sums
	for i := range cells {
		sum += fit(cells[i].lean) << shiftBits
		sums[uint8(i+1)], cells[i].laid = sum, 0
	}
	shifts := uint8(len(cells) + 2)
	for b := range blocks {
		shifts -= uint8(blocks[b].run + 1)
	}
	packed := uint8(0)
	for b := range blocks {
		end := packed + uint8(blocks[b].run)
		fitBlock(&p.fits[b+1], &p.fits[b], sums, packed, end, shifts)
		packed = end + 1
	}

	// Each block marks its ends, and a running sum paints between them.
	for b, shift := len(blocks)-1, shifts-1; b >= 0; b-- {
		run := uint8(blocks[b].run)
		packed, shift = packed-run-1, uint8(p.fits[b+1][shift]&shiftMask)
		starts[b], cells[packed+shift].laid = int32(packed+shift), 2*whole
		if end := int(packed + shift + run); end < len(cells) {
			cells[end].laid = -2 * whole
		}
	}
	laid := int32(-whole)
	for i := range cells {
		laid += cells[i].laid
		cells[i].laid = laid
	}
	return len(blocks)*int(shifts) + 2*len(cells)
}

// fitBlock fills in the fits of a block, which lies from start to end when packed, after those of the blocks before it.
func fitBlock(own, before, sums *[256]fit, start, end, shifts uint8) {
	best := fit(math.MinInt64)
	for shift := range shifts {
		best = max(best, before[shift]&^shiftMask+sums[end+shift]-sums[start+shift]+fit(shift))
		own[shift] = best
	}
}

// relean turns each side towards what the other has laid, and returns how many
// cells they dispute. The biases lose fade parts of a whole.
func (p *pictures) relean(width, height int, fade int32) (disputes int) {
	for y := range height {
		rows := p.rows[y*width:][:width]
		known, biases := p.known[y*width:][:len(rows)], p.biases[y*width:][:len(rows)]
		for x := range rows {
			row, col := &rows[x], &p.cols[x*height+y]
			bias := biases[x] - biases[x]*fade/whole
			row.lean, col.lean = known[x]+col.laid+bias, known[x]+row.laid-bias
			biases[x] = bias + (col.laid-row.laid)>>1
			disputes += int(uint32(row.laid^col.laid) >> 31) // their signs differ
		}
	}
	return disputes
}

// adoptPictures makes the closest pictures the values to try first: each line's for its blocks, and the rows' for the cells.
func (s *search) adoptPictures() {
	clear(s.phase[:s.cells+1])
	for l, blocks := range s.lines {
		for b := blocks.from; b < blocks.to; b++ {
			own, start := &s.bounds[b], s.pictures.closest[b]
			for p := own.start + 1; p <= s.latest(b); p++ {
				s.phase[own.from(p)] = p <= start
			}
			for i := start; l < s.height && i < start+own.run; i++ {
				s.phase[own.painted(i)] = true
			}
		}
	}
}
