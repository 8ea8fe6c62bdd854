package search

// Belief propagation estimates how likely each cell is to be painted. A row
// weighs its placements by what the columns say of its cells, and tells each
// column what the rest of the row makes of the cell they share; then the columns
// do the same. It proves nothing, and only steers the search.
//
// Left at that, the beliefs come to rest. Sparse noise has countless pictures
// that miss its clues by a cell or two, and they rest on one of those, where
// every dive meets the same dead end. So they are made to wander, by adding
// three things to what a line tells of a cell:
//
//   - Its lean, which is how likely it holds the cell to be painted, from −1 to 1.
//     This draws the rows and the columns towards one sharp picture.
//   - The cell's bias, which builds up while its row and its column disagree, and
//     pushes each towards the other until some block gives way, as in the
//     Douglas–Rachford iteration. This moves a flaw about.
//   - The cell's habit, which is its mean lean of late, and counts against that
//     value. This wears down the parts of the picture that show no flaw, and yet
//     are the reason why it cannot be mended.

import "math"

// The weights were fitted to slow puzzles of noise, and suit drawings too.
const (
	opinionWeight = 0.78
	leanWeight    = 0.95
	biasWeight    = 0.7
	habitWeight   = 0.37
	habitFade     = 0.02 // the share of a habit that each round replaces

	maxOpinion = 18.0  // as the base-2 logarithm of the odds, like every opinion
	roundOff   = 1e-13 // keeps a chance that is 0 from a logarithm
)

type belief struct {
	scales
	opinions [][2]float64 // by literal about a cell: its row's and its column's
	drifts   []drift      // by the same
}

// drift is what keeps a cell's opinions moving.
type drift struct{ rowLean, bias, habit float64 }

// move takes in the lean of a row (side 0) or a column (1), and returns its opinion with the lean, the bias and the habit.
func (d *drift) move(side int, opinion, lean float64) float64 {
	bias := -d.bias
	if side == 0 {
		d.rowLean = lean
	} else {
		d.bias += lean - d.rowLean
		d.habit += habitFade * (lean - d.habit)
		bias = d.bias
	}
	return opinionWeight*opinion + leanWeight*lean + biasWeight*bias - habitWeight*d.habit
}

func newBelief(m *model) *belief {
	b := &belief{
		opinions: make([][2]float64, m.cells+1),
		drifts:   make([]drift, m.cells+1),
	}
	most := int32(0)
	for _, blocks := range m.lines {
		most = max(most, (blocks.to-blocks.from)*blocks.length)
	}
	b.slots = make([]slot, most)
	for range m.cells / m.area {
		b.layers = append(b.layers, new(layer))
	}
	return b
}

// of returns the belief that a cell is painted: above 0 if that is the likelier.
func (b *belief) of(cell literal) float64 { return b.opinions[cell][0] + b.opinions[cell][1] }

// exchange is one round: each row and then each column is weighed, and tells of its cells.
func (s *search) exchange() {
	for l, blocks := range s.lines {
		side := 0
		if l >= s.height {
			side = 1
		}
		switch blocks = s.unfixed(blocks); {
		case !s.weigh(side, blocks):
		case s.coloured():
			s.tellColours(side, blocks)
		default:
			s.tell(side, blocks)
		}
	}
}

// weigh works out the chances of the unfixed blocks of a row (side 0) or a column (1), and reports whether it has any to tell.
func (s *search) weigh(side int, blocks span) bool {
	if blocks.from == blocks.to {
		return false
	}
	b, first := s.belief, &s.bounds[blocks.from]
	b.from, b.to = uint8(first.start), uint8(s.latest(blocks.to-1)+s.bounds[blocks.to-1].run)
	if s.coloured() {
		s.loadColours(side, blocks)
	} else {
		s.loadLayer(side, first, 0)
	}
	b.gap[b.to] = 1
	b.forward(&s.model, blocks)
	s.work += (len(b.slots) + 2*int(b.to-b.from)) / slotsPerWork
	return b.backward(&s.model, blocks)
}

// loadLayer sets what the crossing lines say of one layer, in the line of a block.
func (s *search) loadLayer(side int, first *bound, layer literal) {
	b, crossed := s.belief, uint8(0)
	own := b.layers[layer]
	for i, l := b.from, first.painted(first.start)+layer*s.area; i < b.to; i, l = i+1, l+first.stride {
		own.crossed[i], own.rise[i] = crossed, 0
		own.odds[i], own.inverse[i], b.gap[i] = 1, 1, 1
		switch s.value[l] {
		case open:
			own.odds[i] = exp2(b.opinions[l][1-side])
			own.inverse[i] = 1 / own.odds[i]
		case yes:
			b.gap[i] = 0
		case no:
			crossed++
		}
	}
	own.crossed[b.to] = crossed
}

// tell sets the opinions of the line just weighed.
func (s *search) tell(side int, blocks span) {
	b, first := s.belief, &s.bounds[blocks.from]
	own, painted := b.layers[0], 0.0
	for i, cell := b.from, first.painted(first.start); i < b.to; i, cell = i+1, cell+first.stride {
		painted += own.rise[i]
		if s.value[cell] != open {
			continue
		}
		// What the line was told of the cell is no part of its opinion.
		opinion := log2(own.inverse[i] * (painted + roundOff) / (1 - painted + roundOff))
		opinion = b.drifts[cell].move(side, opinion, 2*painted-1)
		if math.Abs(opinion) > maxOpinion {
			opinion = math.Copysign(maxOpinion, opinion)
		}
		b.opinions[cell][side] = opinion
	}
}

// log2 and exp2 are within 1%, which is plenty, and several times faster than
// package math's: the exponent of a float is the whole part, and a parabola the rest.

func log2(x float64) float64 {
	bits := math.Float64bits(x)
	rest := math.Float64frombits(bits&(1<<52-1)|1023<<52) - 1
	return float64(int(bits>>52&2047)-1023) + rest + 0.346*rest*(1-rest)
}

func exp2(x float64) float64 {
	whole := int64(x + 1023)
	rest := x + 1023 - float64(whole)
	return math.Float64frombits(uint64(whole)<<52) * (1 + rest - 0.343*rest*(1-rest))
}
