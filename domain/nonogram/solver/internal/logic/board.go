// Package logic proves cells without guessing: by line logic, and by probing.
//
// Line logic keeps a queue of the lines in which a cell has changed. It solves
// each on its own, and queues the lines that cross the cells it found, until
// nothing changes. The order has no effect on the outcome.
package logic

import (
	"errors"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// ErrContradiction says that no picture has both the clues and the known cells.
var ErrContradiction = errors.New("the puzzle has no solution")

// maxLines is a power of two that no puzzle's count of lines reaches.
const maxLines = 512

// mark is a cell with its value.
type mark struct {
	x, y uint8
	cell nonogram.Cell
}

// Board is a puzzle with the cells that are known so far. Its lines are
// numbered rows first, then columns.
type Board struct {
	width, height int
	clues         []nonogram.Clue
	known         []line.Known
	trail         []mark // the known cells, in the order in which they were found

	queue      [maxLines]uint16 // a ring
	queued     [maxLines]bool
	head, tail uint
	solver     line.Solver

	skips *skipCache // only while a probe supposes a cell
}

// NewBoard returns the starting cells of a valid puzzle, with nothing deduced yet.
func NewBoard(p nonogram.Puzzle) *Board {
	width, height := p.Width(), p.Height()
	b := &Board{
		width: width, height: height,
		clues: append(append(make([]nonogram.Clue, 0, width+height), p.Rows...), p.Cols...),
		known: make([]line.Known, width+height),
		trail: make([]mark, 0, width*height),
	}
	for l := range b.clues {
		b.enqueue(l)
	}
	for y, row := range p.Start {
		for x, cell := range row {
			if cell != nonogram.Blank {
				b.put(mark{uint8(x), uint8(y), cell})
			}
		}
	}
	return b
}

// Open returns how many cells are not known.
func (b *Board) Open() int { return b.width*b.height - len(b.trail) }

// Grid returns the known cells as Painted and Crossed, and the rest as Blank.
func (b *Board) Grid() nonogram.Grid {
	g := nonogram.NewGrid(b.width, b.height)
	for _, m := range b.trail {
		g[m.y][m.x] = m.cell
	}
	return g
}

// Propagate applies line logic until it stalls. It returns false on a contradiction.
func (b *Board) Propagate() bool {
	for b.head != b.tail {
		l := b.dequeue()
		if !b.solveLine(l) {
			for b.head != b.tail {
				b.dequeue()
			}
			return false
		}
	}
	return true
}

func (b *Board) solveLine(l int) bool {
	length := b.width
	if l >= b.height {
		length = b.height
	}
	known := &b.known[l]
	before := *known
	if !b.solver.Solve(b.clues[l], length, known) {
		return false
	}
	painted, crossed := known.Painted.Without(before.Painted), known.Crossed.Without(before.Crossed)
	if !painted.Empty() || !crossed.Empty() {
		b.tellCrossing(l, painted, nonogram.Painted)
		b.tellCrossing(l, crossed, nonogram.Crossed)
	} else if b.skips != nil {
		b.skips.foundNothing(l)
	}
	return true
}

// tellCrossing passes the cells that line l has found to the lines that cross it.
func (b *Board) tellCrossing(l int, found line.Mask, cell nonogram.Cell) {
	for i := range found.Places() {
		if l < b.height {
			b.trail = append(b.trail, mark{uint8(i), uint8(l), cell})
			b.tell(b.height+i, l, cell)
		} else {
			b.trail = append(b.trail, mark{uint8(l - b.height), uint8(i), cell})
			b.tell(i, l-b.height, cell)
		}
	}
}

// tell sets cell i of line l, and queues the line if that may lead anywhere.
func (b *Board) tell(l, i int, cell nonogram.Cell) {
	b.known[l].Of(cell).Flip(i)
	if b.skips == nil || !b.skips.canSkip(l, i, cell) {
		b.enqueue(l)
	}
}

// put sets an open cell.
func (b *Board) put(m mark) {
	b.trail = append(b.trail, m)
	b.tell(int(m.y), int(m.x), m.cell)
	b.tell(b.height+int(m.x), int(m.y), m.cell)
}

// undo forgets all but the first count known cells.
func (b *Board) undo(count int) {
	for _, m := range b.trail[count:] {
		b.known[m.y].Of(m.cell).Flip(int(m.x))
		b.known[b.height+int(m.x)].Of(m.cell).Flip(int(m.y))
	}
	b.trail = b.trail[:count]
}

func (b *Board) enqueue(l int) {
	if !b.queued[l] {
		b.queued[l] = true
		b.queue[b.tail%maxLines] = uint16(l)
		b.tail++
	}
}

func (b *Board) dequeue() int {
	l := b.queue[b.head%maxLines]
	b.head++
	b.queued[l] = false
	return int(l)
}
