package search

// Pricing settles few puzzles, but those are ones that would take the rest of
// the search very long. So it waits until other work has cost several times as
// much, goes on while it makes headway, and then waits several times longer.
//
// The blocks of any one colour make a black and white puzzle, which is what is priced.

import (
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/price"
)

const (
	pricePatience = 3 // calls in a row that may come close and prove nothing
	priceBackOff  = 4
)

// inOneColour returns the puzzle that the blocks of one ink make.
func (s *search) inOneColour(ink line.Ink) nonogram.Puzzle {
	clues := make([]nonogram.Clue, len(s.puzzle.Clues))
	for l, clue := range s.puzzle.Clues {
		if clues[l] = clue.Runs; s.coloured() {
			clues[l] = nil
			for j, run := range clue.Runs {
				if clue.Inks[j] == ink {
					clues[l] = append(clues[l], run)
				}
			}
		}
	}
	return nonogram.Puzzle{Rows: clues[:s.height], Cols: clues[s.height:]}
}

func (s *search) pricingIsDue() bool {
	if s.work < s.priceAt {
		return false
	}
	if s.work == 0 && s.plan.PriceAfter > 0 {
		return false // most searches end in their first turn, and need not work out the cost
	}
	visits, bytes := 0, 0
	for ink := line.Ink(1); int(ink) < len(s.puzzle.Palette); ink++ {
		more, held := price.Cost(s.inOneColour(ink))
		visits, bytes = visits+more, max(bytes, held)
	}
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
	for ink := line.Ink(1); int(ink) < len(s.puzzle.Palette); ink++ {
		if !s.priceColour(ink) {
			return false
		}
	}
	s.priceAt = priceBackOff * s.work
	return true
}

func (s *search) priceColour(ink line.Ink) bool {
	puzzle := s.inOneColour(ink)
	market := price.New(puzzle)
	visits, _ := price.Cost(puzzle)
	for patience := pricePatience; patience > 0 && s.ctx.Err() == nil; patience-- {
		known := s.cellsOf(ink)
		s.work += visits / visitsPerWork
		switch market.Prove(s.ctx, known) {
		case price.NoSolution:
			return false
		case price.Hopeless:
			patience = 0
		case price.Proved:
			if !s.adopt(known, ink) {
				return false
			}
			patience = pricePatience + 1
		}
	}
	return true
}

// cellsOf returns the cells that have an ink as Painted, and those that cannot as Crossed.
func (s *search) cellsOf(ink line.Ink) nonogram.Grid {
	g := nonogram.NewGrid(s.width, s.height)
	for y, row := range g {
		for x := range row {
			switch s.value[s.option(s.cell(x, y), ink)] {
			case yes:
				row[x] = nonogram.Painted
			case no:
				row[x] = nonogram.Crossed
			}
		}
	}
	return g
}

// adopt is the reverse of cellsOf: it sets the open cells that known has, for
// good. It returns false if they conflict.
func (s *search) adopt(known nonogram.Grid, ink line.Ink) bool {
	for y, row := range known {
		for x, cell := range row {
			l := s.option(s.cell(x, y), ink)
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
