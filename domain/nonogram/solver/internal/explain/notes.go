package explain

// In colour, line logic can go on where no line settles a cell: a line rules
// some colours out of a cell, which tells the crossing line something. A board
// has no mark for that, so a player keeps notes. Here all the lines pass their
// notes on at once, round after round, so the first cell to be settled is one
// that takes the fewest rounds.

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// Noted is what notes settle in one line.
type Noted struct {
	Step
	Line nonogram.Line
	// Sources are the crossing lines whose notes it takes, if theirs come from the board's marks alone.
	Sources []nonogram.Line
}

type notebook struct {
	line.Puzzle
	board  nonogram.Grid
	known  []line.Known // by line, as of the last round
	rounds int
	solver line.Solver
}

// Notes returns the board with the cells that the fewest rounds of notes settle,
// and the largest step among them. The board must have a solution. It gives up when ctx ends.
func Notes(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (after nonogram.Grid, best Noted, found bool) {
	if !p.Coloured() {
		return nil, Noted{}, false
	}
	n := notebook{Puzzle: line.NewPuzzle(p), board: board}
	for l := range p.Lines() {
		n.known = append(n.known, n.Palette.Read(board.Cells(l)))
	}
	after = board.Clone()
	for changed := true; changed && ctx.Err() == nil; n.rounds++ {
		next, where := make([]line.Known, len(n.known)), 0
		changed = false
		for l := range n.Clues {
			blanks := n.blanks(l)
			next[l] = n.solve(l, blanks)
			changed = changed || !slices.Equal(next[l], n.known[l])
			name, cells := n.Name(l), n.cells(l, next[l])
			for _, i := range blanks {
				if at := name.At(i); cells[i] != nonogram.Blank {
					after[at.Y][at.X] = cells[i]
				}
			}
			if step := alike(blanks, cells); step.Size() > best.Size() {
				step.takeColours(cells)
				best, where = Noted{Step: step, Line: name}, l
			}
		}
		if best.Size() > 0 {
			best.Sources = n.sources(where, best.Step)
			return after, best, true
		}
		n.known = next
	}
	return nil, Noted{}, false
}

func (n *notebook) blanks(l int) (places []int) {
	for i := range n.Length(l) {
		if n.board.At(n.Name(l).At(i)) == nonogram.Blank {
			places = append(places, i)
		}
	}
	return places
}

// solve returns what line l knows once it has read the crossing lines' notes at some places.
func (n *notebook) solve(l int, places []int) line.Known {
	known := slices.Clone(n.known[l])
	for _, i := range places {
		other, place := n.Crossing(l, i)
		known.Keep(i, n.known[other].Options(place))
	}
	n.solver.Solve(n.Clues[l], n.Length(l), known)
	return known
}

func (n *notebook) cells(l int, known line.Known) []nonogram.Cell {
	cells := make([]nonogram.Cell, n.Length(l))
	n.Palette.Write(known, cells)
	return cells
}

// sources returns crossing lines that are enough for a step of the second round, with none to spare.
func (n *notebook) sources(l int, step Step) (lines []nonogram.Line) {
	if n.rounds != 1 {
		return nil
	}
	needed, settled := n.blanks(l), slices.Concat(step.Paint, step.Cross)
	for i := range slices.Backward(needed) {
		fewer := slices.Delete(slices.Clone(needed), i, i+1)
		cells := n.cells(l, n.solve(l, fewer))
		if !slices.ContainsFunc(settled, func(i int) bool { return cells[i] == nonogram.Blank }) {
			needed = fewer
		}
	}
	for _, i := range needed {
		other, _ := n.Crossing(l, i)
		lines = append(lines, n.Name(other))
	}
	return lines
}
