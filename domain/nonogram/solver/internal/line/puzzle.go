package line

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

// Palette says, by ink, what a settled cell holds on a board: a cross for [Empty], and then each paint.
type Palette []nonogram.Cell

// Uncrossed returns the palette of a picture, whose empty cells are left Blank.
func (p Palette) Uncrossed() Palette { return append(Palette{nonogram.Blank}, p[1:]...) }

// Options returns the inks that a cell of a board leaves open: all if it is
// blank, and none if its paint is not in the palette.
func (p Palette) Options(cell nonogram.Cell) Inks {
	if cell == nonogram.Blank {
		return 1<<len(p) - 1
	}
	if ink := slices.Index(p, cell); ink >= 0 {
		return Only(Ink(ink))
	}
	return 0
}

// Read returns what a line's cells say.
func (p Palette) Read(cells []nonogram.Cell) Known {
	known := make(Known, len(p))
	var marked Mask
	for i, cell := range cells {
		if cell == nonogram.Blank {
			continue
		}
		marked.Flip(i)
		if ink := slices.Index(p, cell); ink >= 0 {
			known[ink].Flip(i)
		}
	}
	for ink, held := range known {
		known[ink] = marked.Without(held)
	}
	return known
}

// Write fills in the cells that are settled.
func (p Palette) Write(known Known, cells []nonogram.Cell) {
	settled := known.Settled(len(cells))
	for ink, out := range known {
		if p[ink] == nonogram.Blank {
			continue
		}
		for i := range settled.Without(out).Places() {
			cells[i] = p[ink]
		}
	}
}

// Alone gives inks to the blocks of a line that is solved without its puzzle.
func Alone(blocks nonogram.Blocks) (Clue, Palette) {
	clue, palette := Clue{blocks.Clue(), make([]Ink, len(blocks))}, append(make(Palette, 0, 8), nonogram.Crossed)
	for j, block := range blocks {
		if !slices.Contains(palette, block.Paint) {
			palette = append(palette, block.Paint)
		}
		clue.Inks[j] = Ink(slices.Index(palette, block.Paint))
	}
	return clue, palette
}

// Solve fills in, with paint or a cross, the Blank cells on which all of the
// blocks' placements agree. With no placement it changes nothing and returns false.
func Solve(blocks nonogram.Blocks, cells []nonogram.Cell) bool {
	clue, palette := Alone(blocks)
	known := palette.Read(cells)
	if !new(Solver).Solve(clue, len(cells), known) {
		return false
	}
	palette.Write(known, cells)
	return true
}

// Puzzle is a puzzle's clues in inks. Its lines are numbered rows first, then columns.
type Puzzle struct {
	Width, Height int
	Clues         []Clue
	Palette       Palette
}

// oneColour is the inks of any black and white clue.
var oneColour = slices.Repeat([]Ink{1}, nonogram.MaxSide)

// NewPuzzle gives inks to a valid puzzle.
func NewPuzzle(p nonogram.Puzzle) Puzzle {
	inked := Puzzle{Width: p.Width(), Height: p.Height(), Clues: make([]Clue, 0, p.Width()+p.Height())}
	inked.Palette = append(Palette{nonogram.Crossed}, p.Paints()...)
	blocks := 0
	for l := range p.Lines() {
		runs := p.Clue(l)
		inked.Clues = append(inked.Clues, Clue{runs, oneColour[:len(runs)]})
		blocks += len(runs)
	}
	if !p.Coloured() {
		return inked
	}
	var inkOf [256]Ink
	for ink, paint := range inked.Palette {
		inkOf[paint] = Ink(ink)
	}
	inks := make([]Ink, 0, blocks)
	for l, paints := range slices.Concat(p.RowColours, p.ColColours) {
		for _, paint := range paints {
			inks = append(inks, inkOf[paint])
		}
		inked.Clues[l].Inks = inks[len(inks)-len(paints):]
	}
	return inked
}

// Length returns how many cells line l has.
func (p *Puzzle) Length(l int) int {
	if l < p.Height {
		return p.Width
	}
	return p.Height
}

// Name returns the row or the column that line l is.
func (p *Puzzle) Name(l int) nonogram.Line {
	if l < p.Height {
		return nonogram.Row(l)
	}
	return nonogram.Col(l - p.Height)
}

// Crossing returns the line that crosses line l at its cell i, and where in that line the cell is.
func (p *Puzzle) Crossing(l, i int) (other, place int) {
	if l < p.Height {
		return p.Height + i, l
	}
	return i, l - p.Height
}
