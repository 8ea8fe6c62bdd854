package search

// With several colours, a line has an opinion of each colour of a cell, as its
// odds against the cell being empty. The lean, the bias and the habit are kept
// for each option, so that with two options they would come to those of belief.go.

import (
	"math"

	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// loadColours is loadLayer for each colour of a line.
func (s *search) loadColours(side int, blocks span) {
	b, first := s.belief, &s.bounds[blocks.from]
	for ink := range blocks.colours.All() {
		s.loadLayer(side, first, literal(ink))
	}
	for i, cell := b.from, first.painted(first.start); i < b.to; i, cell = i+1, cell+first.stride {
		if s.value[cell] == yes {
			b.gap[i] = 0
		}
	}
}

// tellColours is tell for several colours.
func (s *search) tellColours(side int, blocks span) {
	b, first := s.belief, &s.bounds[blocks.from]
	var chances, scores [line.MaxInks]float64
	for i, cell := b.from, first.painted(first.start); i < b.to; i, cell = i+1, cell+first.stride {
		var left line.Inks
		chances[line.Empty] = 1
		for ink := range blocks.colours.All() {
			chances[ink] += b.layers[ink].rise[i]
			chances[line.Empty] -= chances[ink]
			if s.value[cell+literal(ink)*s.area] == open {
				left |= line.Only(ink)
			}
		}
		if left == 0 {
			continue
		}
		if s.value[cell] == open {
			left |= line.Only(line.Empty)
		}
		top := math.Inf(-1)
		for ink := range left.All() {
			chance := chances[ink]
			odds := math.Abs(chance) + roundOff
			if ink != line.Empty {
				odds *= b.layers[ink].inverse[i]
			}
			score := b.drifts[cell+literal(ink)*s.area].move(side, log2(odds), chance)
			if scores[ink] = score; score > top {
				top = score
			}
		}
		floor, empty := top-maxOpinion, top
		if left.Has(line.Empty) {
			empty = atLeast(scores[line.Empty], floor)
		}
		for ink := range (left &^ line.Only(line.Empty)).All() {
			b.opinions[cell+literal(ink)*s.area][side] = atLeast(scores[ink], floor) - empty
		}
	}
}

// atLeast is max without its care for NaN, which is slow.
func atLeast(x, floor float64) float64 {
	if x < floor {
		return floor
	}
	return x
}

// likeliestColour is likeliest for several colours.
func (s *search) likeliestColour(cell literal) (best literal, margin float64) {
	top, second := math.Inf(-1), math.Inf(-1)
	for ink := range s.options[cell].All() {
		option, score := s.option(cell, ink), 0.0
		if s.value[option] != open {
			continue
		}
		if ink != line.Empty {
			score = s.belief.of(option)
		}
		if score > top {
			best, top, second = option, score, top
		} else if score > second {
			second = score
		}
	}
	return best, top - second
}
