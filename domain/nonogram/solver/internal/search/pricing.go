package search

// Pricing settles few puzzles, but those are ones that would take the rest of
// the search very long. So it waits until other work has cost several times as
// much, goes on while it makes headway, and then waits several times longer.

import (
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/price"
)

const (
	pricePatience = 3 // calls in a row that may come close and prove nothing
	priceBackOff  = 4
)

func (s *search) pricingIsDue() bool {
	if s.work < s.priceAt {
		return false
	}
	visits, bytes := price.Cost(s.puzzle)
	if wait := int(s.plan.PriceAfter * float64(visits/visitsPerWork)); s.work < wait {
		s.priceAt = wait
		return false
	}
	return bytes <= s.plan.Memory/marketShare
}

// proveByPrice sets the cells that prices prove. It returns false if the search is exhausted.
func (s *search) proveByPrice() bool {
	if !s.settle() {
		return false
	}
	s.backtrack(0)
	market := price.New(s.puzzle)
	visits, _ := price.Cost(s.puzzle)
	for patience := pricePatience; patience > 0; patience-- {
		known := s.grid()
		s.work += visits / visitsPerWork
		switch market.Prove(s.ctx, known) {
		case price.NoSolution:
			return false
		case price.Hopeless:
			patience = 0
		case price.Proved:
			if !s.adopt(known) {
				return false
			}
			patience = pricePatience + 1
		}
	}
	s.priceAt = priceBackOff * s.work
	return true
}

// adopt sets the open cells that known has, for good. It returns false if they conflict.
func (s *search) adopt(known nonogram.Grid) bool {
	for y, row := range known {
		for x, cell := range row {
			l := s.cell(x, y)
			if cell == nonogram.Crossed {
				l = s.not(l)
			}
			if cell != nonogram.Blank && s.value[l] == open {
				s.setCell(l, cause{kind: byPair})
			}
		}
	}
	return s.settle()
}
