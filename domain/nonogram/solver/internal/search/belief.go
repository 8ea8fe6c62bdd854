package search

// Belief propagation estimates how likely each cell is to be painted. A row
// weighs its placements by what the columns say of its cells, and tells each
// column what the rest of the row makes of the cell they share; then the columns
// do the same. It proves nothing, and only steers the search.

import "math"

const (
	maxOpinion = 18.0 // as the base-2 logarithm of the odds, like every opinion
	damping    = 0.35 // the share of its old opinion that a line keeps
	calm       = 0.15 // a line whose cells have changed less than this is not weighed again
)

type belief struct {
	scales
	opinions [][2]float64 // by cell: its row's and its column's
	seen     []truth      // by cell: its value when the lines last looked
	stirred  []float64    // by line: how much its cells have changed since it was weighed
	drifts   []drift      // by cell
	closest  [][2]float64 // the opinions of the best round of wandering
}

func newBelief(m *model) *belief {
	b := &belief{
		opinions: make([][2]float64, m.cells+1),
		closest:  make([][2]float64, m.cells+1),
		drifts:   make([]drift, m.cells+1),
		seen:     make([]truth, m.cells+1),
		stirred:  make([]float64, len(m.lines)),
	}
	most := int32(0)
	for _, blocks := range m.lines {
		most = max(most, (blocks.to-blocks.from)*blocks.length)
	}
	b.slots = make([]slot, most)
	return b
}

// of returns the belief that a cell is painted: above 0 if that is the likelier.
func (b *belief) of(cell literal) float64 {
	return b.opinions[cell][0] + b.opinions[cell][1]
}

// stirAll has every line weighed again.
func (b *belief) stirAll() {
	for l := range b.stirred {
		b.stirred[l] = calm
	}
}

// noteCells stirs the lines of the cells that were set or unset, by how much that surprises them.
func (s *search) noteCells() {
	b := s.belief
	for cell := literal(1); cell <= s.cells; cell++ {
		value := s.value[cell]
		if value == b.seen[cell] {
			continue
		}
		sign := float64(value)
		if b.seen[cell] != open {
			sign = float64(b.seen[cell])
		}
		b.seen[cell] = value
		x, y := s.crossings[cell][0].place, s.crossings[cell][2].place
		b.stirred[y] += chance(-sign * b.opinions[cell][1])
		b.stirred[int32(s.height)+x] += chance(-sign * b.opinions[cell][0])
	}
}

// exchange is one round: it weighs the lines that have been stirred.
func (s *search) exchange() {
	for l, stirred := range s.belief.stirred {
		if stirred >= calm {
			s.belief.stirred[l] = 0
			if blocks := s.unfixed(s.lines[l]); s.weigh(l, blocks) {
				s.tell(l, blocks)
			}
		}
	}
}

// side returns which of a cell's opinions is line l's, and the lines that cross it.
func (s *search) side(l int) (own int, crossing []float64) {
	if l < s.height {
		return 0, s.belief.stirred[s.height:]
	}
	return 1, s.belief.stirred[:s.height]
}

// weigh works out the chances of line l's unfixed blocks, and reports whether it has any to tell.
func (s *search) weigh(l int, blocks span) bool {
	if blocks.from == blocks.to {
		return false
	}
	b, first := s.belief, &s.bounds[blocks.from]
	b.from, b.to = uint8(first.start), uint8(s.latest(blocks.to-1)+s.bounds[blocks.to-1].run)
	own, _ := s.side(l)
	crossed := uint8(0)
	for i, cell := b.from, first.painted(first.start); i < b.to; i, cell = i+1, cell+first.stride {
		b.crossed[i], b.rise[i] = crossed, 0
		b.odds[i], b.inverse[i], b.gap[i] = 1, 1, 1
		switch s.value[cell] {
		case open:
			b.odds[i] = exp2(b.opinions[cell][1-own])
			b.inverse[i] = 1 / b.odds[i]
		case yes:
			b.gap[i] = 0
		case no:
			crossed++
		}
	}
	b.crossed[b.to], b.gap[b.to] = crossed, 1
	b.forward(&s.model, blocks)
	s.work += (len(b.slots) + 2*int(b.to-b.from)) / slotsPerWork
	return b.backward(&s.model, blocks)
}

// tell updates the opinions of line l, just weighed, and stirs the lines that they reach.
func (s *search) tell(l int, blocks span) {
	b, first := s.belief, &s.bounds[blocks.from]
	own, crossing := s.side(l)
	painted, moved := 0.0, 0.0
	for i, cell := b.from, first.painted(first.start); i < b.to; i, cell = i+1, cell+first.stride {
		painted += b.rise[i]
		if s.value[cell] != open {
			continue
		}
		change := (limit(b.opinion(i, painted), maxOpinion) - b.opinions[cell][own]) * (1 - damping)
		b.opinions[cell][own] += change
		change = math.Abs(change) * (painted*(1-painted) + 0.01)
		crossing[i] += change
		moved += change
	}
	b.stirred[l] = moved * damping
}

// opinion returns what the line just weighed says of its cell i, which has this chance of being
// painted. What the line was told of the cell is no part of what it says back.
func (b *belief) opinion(i uint8, painted float64) float64 {
	const roundOff = 1e-13
	return log2(b.inverse[i] * (painted + roundOff) / (1 - painted + roundOff))
}

// limit returns the opinion, made no stronger than most.
func limit(opinion, most float64) float64 {
	if math.Abs(opinion) > most {
		return math.Copysign(most, opinion)
	}
	return opinion
}

// adoptBeliefs makes the likelier value of each open fact the one to try first.
func (s *search) adoptBeliefs() {
	for cell := literal(1); cell <= s.cells; cell++ {
		s.phase[cell] = s.belief.of(cell) > 0
	}
	for l, blocks := range s.lines {
		if blocks = s.unfixed(blocks); !s.weigh(l, blocks) {
			continue
		}
		slots := s.belief.slots
		for b := blocks.from; b < blocks.to; b++ {
			own, earlier := &s.bounds[b], 0.0
			for p := own.start; p < s.latest(b); p++ {
				earlier += slots[p-own.start].chance
				s.phase[own.from(p+1)] = earlier < 0.5
			}
			slots = slots[s.latest(b)-own.start+1:]
		}
	}
}

// chance returns the probability that an opinion stands for.
func chance(opinion float64) float64 { return 1 / (1 + exp2(-opinion)) }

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
