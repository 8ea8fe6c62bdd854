package nonogram

import (
	"strconv"
	"strings"
)

// Block is one number of a clue with its paint, which is [Painted] in black and white.
type Block struct {
	Length int
	Paint  Cell
}

// Blocks is a line's whole clue. Two blocks of one colour need a gap between them, and blocks
// of different colours may touch.
type Blocks []Block

// BlocksOf returns the blocks that the cells spell.
func BlocksOf(cells []Cell) Blocks {
	blocks := Blocks{}
	for i, cell := range cells {
		switch {
		case !cell.IsPaint():
		case i > 0 && cells[i-1] == cell:
			blocks[len(blocks)-1].Length++
		default:
			blocks = append(blocks, Block{1, cell})
		}
	}
	return blocks
}

// Blocks returns a black and white clue as blocks.
func (c Clue) Blocks() Blocks { return c.in(nil) }

// in gives each run its paint, and [Painted] to those that have none.
func (c Clue) in(paints Paints) Blocks { return c.appendTo(make(Blocks, 0, len(c)), paints) }

func (c Clue) appendTo(blocks Blocks, paints Paints) Blocks {
	for i, run := range c {
		block := Block{run, Painted}
		if i < len(paints) {
			block.Paint = paints[i]
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// Clue returns the blocks' lengths.
func (b Blocks) Clue() Clue {
	clue := make(Clue, len(b))
	for i, block := range b {
		clue[i] = block.Length
	}
	return clue
}

// Paints returns each block's paint.
func (b Blocks) Paints() Paints {
	paints := make(Paints, len(b))
	for i, block := range b {
		paints[i] = block.Paint
	}
	return paints
}

// Gap returns how many empty cells must come before block i: one after a block of its own colour, and otherwise none.
func (b Blocks) Gap(i int) int {
	if i > 0 && i < len(b) && b[i-1].Paint == b[i].Paint {
		return 1
	}
	return 0
}

// Span returns the length of the shortest line that can hold the blocks.
func (b Blocks) Span() int {
	span := 0
	for i, block := range b {
		span += b.Gap(i) + block.Length
	}
	return span
}

// Satisfied reports whether the cells spell these blocks, whether or not they agree with the puzzle's solution.
func (b Blocks) Satisfied(cells []Cell) bool {
	next := 0
	for end := 0; end < len(cells); {
		start := end
		for end < len(cells) && cells[end] == cells[start] {
			end++
		}
		if !cells[start].IsPaint() {
			continue
		}
		if next == len(b) || b[next] != (Block{end - start, cells[start]}) {
			return false
		}
		next++
	}
	return next == len(b)
}

// String returns the blocks as "2 1" in black and white and "2r 1g" in colour, or "0" when there are none.
func (b Blocks) String() string {
	if len(b) == 0 {
		return "0"
	}
	words := make([]string, len(b))
	for i, block := range b {
		if words[i] = strconv.Itoa(block.Length); block.Paint.IsLetter() {
			words[i] += block.Paint.String()
		}
	}
	return strings.Join(words, " ")
}
