package search

// Sparse noise has countless pictures that miss its clues by a cell or two.
// Plain beliefs come to rest on one of them, wherever they start, and every dive
// from there meets the same dead end, which no short clause explains. Wandering
// is belief propagation that cannot rest. A line's opinion of a cell is mixed
// with three more things:
//
//   - Its lean, which is how likely it holds the cell to be painted, from −1 to 1.
//     This draws the rows and the columns towards one sharp picture.
//   - The cell's bias, which builds up while its row and its column disagree, and
//     pushes each towards the other until some block gives way, as in the
//     Douglas–Rachford iteration. This moves a flaw about.
//   - The cell's habit, which is its mean lean of late, and counts against that
//     value. This wears down the parts of the picture that show no flaw, and yet
//     are the reason why it cannot be mended.
//
// It proves nothing. The next dive starts from the round in which the rows and
// the columns came closest, and finds the solution if one is near.

import "math"

// The weights were fitted to slow puzzles of noise. None is critical.
const (
	opinionWeight = 0.7
	leanWeight    = 0.95
	biasWeight    = 0.85
	habitWeight   = 0.4
	biasFade      = 0.005 // the share of a bias that is lost each round
	habitFade     = 0.025 // and of a habit
	firmOpinion   = 10.0  // the strongest that counts
)

// drift is what wandering remembers of a cell.
type drift struct{ rowLean, bias, habit float64 }

// wander goes on from the present beliefs for so many rounds, and leaves them at the closest.
func (s *search) wander(rounds int) {
	b, least := s.belief, math.Inf(1)
	for round := 0; round < rounds && s.ctx.Err() == nil; round++ {
		dispute := 0.0
		for l, blocks := range s.lines {
			if blocks = s.unfixed(blocks); s.weigh(l, blocks) {
				dispute += s.urge(l, blocks)
			}
		}
		if dispute <= least {
			least = dispute
			copy(b.closest, b.opinions)
		}
	}
	copy(b.opinions, b.closest)
	b.stirAll()
}

// urge sets the opinions of line l, just weighed. For a column, it returns how far its leans are from the rows'.
func (s *search) urge(l int, blocks span) (dispute float64) {
	b, first := s.belief, &s.bounds[blocks.from]
	own, _ := s.side(l)
	painted := 0.0
	for i, cell := b.from, first.painted(first.start); i < b.to; i, cell = i+1, cell+first.stride {
		painted += b.rise[i]
		if s.value[cell] != open {
			continue
		}
		d, lean := &b.drifts[cell], 2*painted-1
		bias := -d.bias
		if l < s.height {
			d.rowLean = lean
		} else {
			dispute += math.Abs(lean - d.rowLean)
			d.bias += lean - d.rowLean - biasFade*d.bias
			d.habit += habitFade * (lean - d.habit)
			bias = d.bias
		}
		opinion := limit(b.opinion(i, painted), firmOpinion)
		b.opinions[cell][own] = limit(opinionWeight*opinion+leanWeight*lean+biasWeight*bias-habitWeight*d.habit, maxOpinion)
	}
	return dispute
}
