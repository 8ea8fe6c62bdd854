// Package logic rules out inks without guessing: by line logic, and by probing.
// In black and white, to rule out one of a cell's two inks is to settle it.
//
// Line logic keeps a queue of the lines in which a cell has changed. It solves
// each on its own, and queues the lines that cross the cells it changed, until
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

// exclusion says that a cell does not hold an ink.
type exclusion struct {
	x, y uint8
	ink  line.Ink
}

// Board is a puzzle with what is known of it so far. Its lines are numbered
// rows first, then columns.
type Board struct {
	line.Puzzle
	inks  int
	known []line.Mask // by line, and then by ink
	trail []exclusion // in the order in which they were found

	queue      [maxLines]uint16 // a ring
	queued     [maxLines]bool
	head, tail uint
	solver     line.Solver

	skips *skipCache // only while a probe supposes a cell
}

// NewBoard returns the starting cells of a valid puzzle, with nothing deduced yet.
func NewBoard(p nonogram.Puzzle) *Board {
	b := &Board{Puzzle: line.NewPuzzle(p)}
	b.inks = len(b.Palette)
	b.known = make([]line.Mask, len(b.Clues)*b.inks)
	b.trail = make([]exclusion, 0, b.Width*b.Height*(b.inks-1))
	for l := range b.Clues {
		b.enqueue(l)
	}
	for y, row := range p.Start {
		for x, cell := range row {
			if cell != nonogram.Blank {
				b.putAll(x, y, b.Palette.Options(nonogram.Blank)&^b.Palette.Options(cell))
			}
		}
	}
	return b
}

// Known returns what is known of line l, which the caller must not change.
func (b *Board) Known(l int) line.Known { return b.known[l*b.inks : (l+1)*b.inks] }

// Solved reports whether every cell is settled, given that there is no contradiction.
func (b *Board) Solved() bool { return b.spare() == 0 }

// spare returns how many inks are still to be ruled out, over all the cells.
func (b *Board) spare() int { return b.Width*b.Height*(b.inks-1) - len(b.trail) }

// Grid returns the settled cells as painted or Crossed, and the rest as Blank.
func (b *Board) Grid() nonogram.Grid { return b.grid(b.Palette) }

// Picture returns the cells that are settled as painted, and the rest as Blank.
func (b *Board) Picture() nonogram.Grid { return b.grid(b.Palette.Uncrossed()) }

func (b *Board) grid(palette line.Palette) nonogram.Grid {
	g := nonogram.NewGrid(b.Width, b.Height)
	for y, row := range g {
		palette.Write(b.Known(y), row)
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
	if !b.solver.Solve(b.Clues[l], b.Length(l), b.Known(l)) {
		return false
	}
	if b.solver.Changed() == 0 && b.skips != nil {
		b.skips.foundNothing(l)
	}
	for ink := range b.solver.Changed().All() {
		b.tellCrossing(l, b.solver.Found(ink), ink)
	}
	return true
}

// tellCrossing passes what line l has ruled out to the lines that cross it.
func (b *Board) tellCrossing(l int, found line.Mask, ink line.Ink) {
	for i := range found.Places() {
		if l < b.Height {
			b.trail = append(b.trail, exclusion{uint8(i), uint8(l), ink})
			b.tell(b.Height+i, l, ink)
		} else {
			b.trail = append(b.trail, exclusion{uint8(l - b.Height), uint8(i), ink})
			b.tell(i, l-b.Height, ink)
		}
	}
}

// out returns the places of line l where an ink is ruled out.
func (b *Board) out(l int, ink line.Ink) *line.Mask { return &b.known[l*b.inks+int(ink)] }

// tell rules an ink out of cell i of line l, and queues the line if that may lead anywhere.
func (b *Board) tell(l, i int, ink line.Ink) {
	b.out(l, ink).Flip(i)
	if b.skips == nil || !b.skips.canSkip(l, i, l*b.inks+int(ink)) {
		b.enqueue(l)
	}
}

// put rules out an ink that its cell still had.
func (b *Board) put(e exclusion) {
	b.trail = append(b.trail, e)
	b.tell(int(e.y), int(e.x), e.ink)
	b.tell(b.Height+int(e.x), int(e.y), e.ink)
}

func (b *Board) putAll(x, y int, inks line.Inks) {
	for ink := range inks.All() {
		b.put(exclusion{uint8(x), uint8(y), ink})
	}
}

// undo forgets all but the first count exclusions.
func (b *Board) undo(count int) {
	for _, e := range b.trail[count:] {
		b.out(int(e.y), e.ink).Flip(int(e.x))
		b.out(b.Height+int(e.x), e.ink).Flip(int(e.y))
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
