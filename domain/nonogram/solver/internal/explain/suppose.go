package explain

// When no line says more, a player supposes something about one cell and
// follows it from line to line. The solver's probing takes the first
// contradiction that it meets; here the point is to find a short one. Lines are
// followed breadth first, with a limit that grows until some supposition fails.
//
// A hint must settle a cell, so what is supposed is that the cell does not hold
// some ink. In colour the supposing starts from all that notes can tell.

import (
	"context"
	"math"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
)

// Mark is a cell with its content.
type Mark struct {
	At   domain.Point
	Cell nonogram.Cell
}

// Probe is what supposing something about one cell proves.
type Probe struct {
	Supposed domain.Point
	Proved   Mark
	// Chain is the lines that lead from supposing that Proved is false to one that cannot fit its
	// clue, which comes last. It is empty when Proved follows from every value of the supposed cell.
	Chain []nonogram.Line
}

// Suppose returns an easy probe, if there is any, on a board that has a
// solution and on which line logic settles no cell. It gives up when ctx ends.
func Suppose(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (Probe, bool) {
	p.Start = board
	noted := logic.NewBoard(p)
	noted.Propagate()
	s := &supposer{Puzzle: noted.Puzzle, queued: make([]bool, len(noted.Clues))}
	for l := range s.Clues {
		s.known = append(s.known, slices.Clone(noted.Known(l)))
	}
	var open []choice
	for y, row := range board {
		for x, cell := range row {
			if cell == nonogram.Blank {
				open = append(open, choice{domain.Point{X: x, Y: y}, s.known[y].Options(x)})
			}
		}
	}
	for _, limit := range []int{4, 16, math.MaxInt} {
		if probe, ok := s.shortestFailure(ctx, open, limit); ok {
			return probe, true
		}
	}
	return s.agreement(ctx, open)
}

// choice is a cell with some of its inks.
type choice struct {
	at   domain.Point
	inks line.Inks
}

type supposer struct {
	line.Puzzle
	known  []line.Known
	solver line.Solver

	out    []choice // what the supposition rules out, and what follows from it
	steps  []int    // the lines that gave those
	queue  []int
	queued []bool
}

func (s *supposer) shortestFailure(ctx context.Context, open []choice, limit int) (Probe, bool) {
	var best choice
	var chain []int
	for _, cell := range open {
		if ctx.Err() != nil {
			break
		}
		for ink := range cell.inks.All() {
			if without := (choice{cell.at, line.Only(ink)}); !s.follow(without, limit) {
				best, chain, limit = without, slices.Clone(s.steps), len(s.steps)-1
			}
		}
	}
	probe := Probe{Supposed: best.at}
	for _, l := range s.prune(best, chain) {
		probe.Proved, probe.Chain = Mark{best.at, s.Palette[best.inks.First()]}, append(probe.Chain, s.Name(l))
	}
	return probe, chain != nil
}

// prune drops the lines of a chain that the contradiction does not need.
func (s *supposer) prune(without choice, chain []int) []int {
	for i := len(chain) - 2; i >= 0; i-- {
		shorter := slices.Delete(slices.Clone(chain), i, i+1)
		s.restart(without)
		if broken := slices.IndexFunc(shorter, func(l int) bool { return !s.solve(l) }); broken >= 0 {
			chain = shorter[:broken+1]
			i = min(i, broken)
		}
	}
	return chain
}

func (s *supposer) agreement(ctx context.Context, open []choice) (Probe, bool) {
	for _, cell := range open {
		if ctx.Err() != nil {
			break
		}
		if agreed := s.agreed(cell); len(agreed) > 0 {
			return Probe{Supposed: cell.at, Proved: Mark{agreed[0].at, s.Palette[agreed[0].inks.First()]}}, true
		}
	}
	return Probe{}, false
}

// agreed returns the cells that are settled alike by each ink of a cell that leads to no contradiction.
func (s *supposer) agreed(cell choice) (settled []choice) {
	now := func(at domain.Point) line.Inks { return s.known[at.Y].Options(at.X) }
	first := true
	for untried := cell.inks; untried != 0 && (first || len(settled) > 0); {
		ink := line.Only(untried.Last())
		if untried &^= ink; !s.follow(choice{cell.at, cell.inks &^ ink}, math.MaxInt) {
			continue
		}
		if first {
			for _, changed := range s.out {
				settled = append(settled, choice{changed.at, now(changed.at)})
			}
		}
		settled, first = slices.DeleteFunc(settled, func(c choice) bool { return !c.inks.Single() || now(c.at) != c.inks }), false
	}
	return settled
}

// follow rules inks out of a cell and applies line logic for up to limit steps. It returns false on a contradiction.
func (s *supposer) follow(without choice, limit int) bool {
	s.restart(without)
	for next := 0; next < len(s.queue) && len(s.steps) < limit; next++ {
		l := s.queue[next]
		if !s.solve(l) {
			return false
		}
		s.queued[l] = false
	}
	return true
}

// restart forgets the last supposition and makes another.
func (s *supposer) restart(without choice) {
	for _, c := range s.out {
		s.flip(c.at.Y, c.at.X, c.inks)
		s.flip(s.Height+c.at.X, c.at.Y, c.inks)
	}
	for _, l := range s.queue {
		s.queued[l] = false
	}
	s.out, s.steps, s.queue = s.out[:0], s.steps[:0], s.queue[:0]
	s.flip(without.at.Y, without.at.X, without.inks)
	s.tell(without.at.Y, without.at.X, without.inks)
}

// solve notes what one line rules out. It returns false if the line cannot fit its clue.
func (s *supposer) solve(l int) bool {
	fits := s.solver.Solve(s.Clues[l], s.Length(l), s.known[l])
	if !fits || s.solver.Changed() != 0 {
		s.steps = append(s.steps, l)
	}
	for ink := range s.solver.Changed().All() {
		for i := range s.solver.Found(ink).Places() {
			s.tell(l, i, line.Only(ink))
		}
	}
	return fits
}

// tell passes on inks that line l has ruled out of its cell i.
func (s *supposer) tell(l, i int, inks line.Inks) {
	other, place := s.Crossing(l, i)
	s.flip(other, place, inks)
	s.out = append(s.out, choice{s.Name(l).At(i), inks})
	for _, l := range [...]int{l, other} {
		if !s.queued[l] {
			s.queued[l], s.queue = true, append(s.queue, l)
		}
	}
}

func (s *supposer) flip(l, i int, inks line.Inks) {
	for ink := range inks.All() {
		s.known[l][ink].Flip(i)
	}
}
