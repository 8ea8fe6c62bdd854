package explain

// In colour a line also learns from the clues that cross it: a cell cannot take
// a colour that its other line lacks, or has already painted in full.

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// Colours is a set of paints.
type Colours uint32

func (c Colours) has(paint nonogram.Cell) bool { return c>>paint&1 != 0 }

// needs returns, by paint, how many more cells of it a line needs.
func needs(blocks nonogram.Blocks, cells []nonogram.Cell) (count [line.MaxInks]int) {
	for _, block := range blocks {
		count[block.Paint] += block.Length
	}
	for _, cell := range cells {
		count[cell]--
	}
	return count
}

// Left returns the colours that a line has yet to paint.
func Left(blocks nonogram.Blocks, cells []nonogram.Cell) (left Colours) {
	for paint, count := range needs(blocks, cells) {
		if count > 0 {
			left |= 1 << paint
		}
	}
	return left
}

// Stock is what is [Left] in each line of a colour puzzle. In black and white it is empty.
type Stock struct{ rows, cols []Colours }

// NewStock takes stock of a board.
func NewStock(p nonogram.Puzzle, board nonogram.Grid) Stock {
	if !p.Coloured() {
		return Stock{}
	}
	s := Stock{make([]Colours, p.Height()), make([]Colours, p.Width())}
	for l := range p.Lines() {
		s.Update(p, board, l)
	}
	return s
}

// Update takes stock of one line again, and reports whether it has changed.
func (s Stock) Update(p nonogram.Puzzle, board nonogram.Grid, l nonogram.Line) bool {
	own := s.Crossing(nonogram.Line{Column: !l.Column})
	if own == nil {
		return false
	}
	before := own[l.Index]
	own[l.Index] = Left(p.Blocks(l), board.Cells(l))
	return own[l.Index] != before
}

// Crossing returns, for each cell of a line, what is left in the line that crosses it there.
func (s Stock) Crossing(l nonogram.Line) []Colours {
	if l.Column {
		return s.rows
	}
	return s.cols
}

// crossingLacks crosses the cells whose two lines have no colour left in common.
func crossingLacks(v *view) Step {
	if v.crossing == nil {
		return Step{}
	}
	left := Left(v.blocks, v.cells)
	cells := slices.DeleteFunc(v.blanks(v.window), func(i int) bool { return v.crossing[i]&left != 0 })
	return Step{Rule: "crossing", Cross: cells}
}

// crossingRoom paints a colour that the crossing lines allow in just the cells that the line needs.
func crossingRoom(v *view) (best Step) {
	if v.crossing == nil {
		return Step{}
	}
	blanks, needed := v.blanks(v.window), needs(v.blocks, v.cells)
	for _, paint := range v.palette[1:] {
		room := 0
		for k := 0; k < len(blanks) && room <= needed[paint]; k++ {
			if v.crossing[blanks[k]].has(paint) {
				room++
			}
		}
		if room == needed[paint] && room > best.Size() {
			cells := slices.DeleteFunc(slices.Clone(blanks), func(i int) bool { return !v.crossing[i].has(paint) })
			best = Step{Rule: "crossing_room", Colour: paint, Paint: cells}
		}
	}
	return best
}

// crossingFit takes what the clue forces once each cell is kept to the colours of its crossing line.
func crossingFit(v *view) Step {
	step := alike(v.blanks(v.window), v.forcedAcross)
	if step.Rule = "crossing_paint"; len(step.Paint) == 0 {
		step.Rule = "crossing_cross"
	}
	return step
}

// alike returns, of some cells that a line has settled or left blank, the most that hold one thing.
func alike(places []int, cells []nonogram.Cell) Step {
	var count [line.MaxInks]int
	for _, i := range places {
		count[cells[i]]++
	}
	count[nonogram.Blank] = 0
	most := slices.Max(count[:])
	if most == 0 {
		return Step{}
	}
	cell := nonogram.Cell(slices.Index(count[:], most))
	places = slices.DeleteFunc(slices.Clone(places), func(i int) bool { return cells[i] != cell })
	if cell == nonogram.Crossed {
		return Step{Cross: places}
	}
	return Step{Colour: cell, Paint: places}
}
