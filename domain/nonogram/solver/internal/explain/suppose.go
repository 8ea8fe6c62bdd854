package explain

// When no line says more, a player supposes something about one cell and
// follows it from line to line. The solver's probing takes the first
// contradiction that it meets; here the point is to find a short one. Lines are
// followed breadth first, with a limit that grows until some supposition fails.

import (
	"context"
	"math"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// Mark is a cell with its content.
type Mark struct {
	At   domain.Point
	Cell nonogram.Cell
}

// Opposite returns the mark with a cross for paint, and paint for a cross.
func (m Mark) Opposite() Mark { return Mark{m.At, nonogram.Painted + nonogram.Crossed - m.Cell} }

// Probe is what supposing something about one cell proves.
type Probe struct {
	Supposed Mark
	Proved   Mark
	// Chain is the lines that lead from Supposed to one that cannot fit its clue,
	// which comes last. It is empty when Proved follows from both values of the cell.
	Chain []nonogram.Line
}

// Suppose returns an easy probe, if there is any, on a board that has a
// solution and on which line logic has stalled. It gives up when ctx ends.
func Suppose(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (Probe, bool) {
	s := &supposer{puzzle: p}
	var open []Mark
	for l := range p.Lines() {
		cells := board.Cells(l)
		*s.knownIn(l) = line.Read(cells)
		for i, cell := range cells {
			if cell == nonogram.Blank && !l.Column {
				open = append(open, Mark{l.At(i), nonogram.Painted})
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

type supposer struct {
	puzzle     nonogram.Puzzle
	rows, cols [nonogram.MaxSide]line.Known
	solver     line.Solver

	marks  []Mark          // the supposition and what follows from it
	steps  []nonogram.Line // the lines that gave those marks
	queue  []nonogram.Line
	queued [2][nonogram.MaxSide]bool
}

func (s *supposer) shortestFailure(ctx context.Context, open []Mark, limit int) (best Probe, found bool) {
	for _, paint := range open {
		if ctx.Err() != nil {
			break
		}
		for _, supposed := range [...]Mark{paint, paint.Opposite()} {
			if !s.follow(supposed, limit) {
				best, found = Probe{supposed, supposed.Opposite(), slices.Clone(s.steps)}, true
				limit = len(s.steps) - 1
			}
		}
	}
	if found {
		best.Chain = s.prune(best.Supposed, best.Chain)
	}
	return best, found
}

// prune drops the lines of a chain that the contradiction does not need.
func (s *supposer) prune(supposed Mark, chain []nonogram.Line) []nonogram.Line {
	for i := len(chain) - 2; i >= 0; i-- {
		shorter := slices.Delete(slices.Clone(chain), i, i+1)
		s.restart(supposed)
		if broken := slices.IndexFunc(shorter, func(l nonogram.Line) bool { return !s.solve(l) }); broken >= 0 {
			chain = shorter[:broken+1]
			i = min(i, broken)
		}
	}
	return chain
}

func (s *supposer) agreement(ctx context.Context, open []Mark) (Probe, bool) {
	for _, paint := range open {
		if ctx.Err() != nil {
			break
		}
		s.follow(paint, math.MaxInt)
		ifPainted := slices.Clone(s.marks)
		s.follow(paint.Opposite(), math.MaxInt)
		for _, m := range ifPainted {
			if s.rows[m.At.Y].At(m.At.X) == m.Cell {
				return Probe{Supposed: paint, Proved: m}, true
			}
		}
	}
	return Probe{}, false
}

// follow applies line logic to a supposition for up to limit steps. It returns false on a contradiction.
func (s *supposer) follow(supposed Mark, limit int) bool {
	s.restart(supposed)
	for next := 0; next < len(s.queue) && len(s.steps) < limit; next++ {
		l := s.queue[next]
		if !s.solve(l) {
			return false
		}
		*s.isQueued(l) = false
	}
	return true
}

// restart forgets the last supposition and makes another.
func (s *supposer) restart(supposed Mark) {
	for _, m := range s.marks {
		s.flip(m)
	}
	for _, l := range s.queue {
		*s.isQueued(l) = false
	}
	s.marks, s.steps, s.queue = s.marks[:0], s.steps[:0], s.queue[:0]
	s.put(supposed)
}

// solve marks what one line forces. It returns false if the line cannot fit its clue.
func (s *supposer) solve(l nonogram.Line) bool {
	before := *s.knownIn(l)
	after := before
	fits := s.solver.Solve(s.puzzle.Clue(l), s.puzzle.Length(l), &after)
	if !fits || after != before {
		s.steps = append(s.steps, l)
		s.putAll(l, after.Painted.Without(before.Painted), nonogram.Painted)
		s.putAll(l, after.Crossed.Without(before.Crossed), nonogram.Crossed)
	}
	return fits
}

func (s *supposer) putAll(l nonogram.Line, places line.Mask, cell nonogram.Cell) {
	for i := range places.Places() {
		s.put(Mark{l.At(i), cell})
	}
}

func (s *supposer) put(m Mark) {
	s.marks = append(s.marks, m)
	s.flip(m)
	for _, l := range [...]nonogram.Line{nonogram.Row(m.At.Y), nonogram.Col(m.At.X)} {
		if queued := s.isQueued(l); !*queued {
			*queued, s.queue = true, append(s.queue, l)
		}
	}
}

func (s *supposer) flip(m Mark) {
	row, col := &s.rows[m.At.Y], &s.cols[m.At.X]
	if m.Cell == nonogram.Painted {
		row.Painted.Flip(m.At.X)
		col.Painted.Flip(m.At.Y)
	} else {
		row.Crossed.Flip(m.At.X)
		col.Crossed.Flip(m.At.Y)
	}
}

func (s *supposer) knownIn(l nonogram.Line) *line.Known {
	if l.Column {
		return &s.cols[l.Index]
	}
	return &s.rows[l.Index]
}

func (s *supposer) isQueued(l nonogram.Line) *bool {
	if l.Column {
		return &s.queued[1][l.Index]
	}
	return &s.queued[0][l.Index]
}
