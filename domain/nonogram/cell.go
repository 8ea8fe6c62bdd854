package nonogram

import (
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// Cell is what one square holds: nothing, a cross, or paint. The paint of a black and white
// puzzle is [Painted], and that of a colour puzzle is a [Letter].
type Cell uint8

// A cross is a player's note that a square stays empty: for the clues it counts as blank.
const (
	Blank Cell = iota
	Painted
	Crossed
)

const (
	// letters leaves out x, which reads as a cross.
	letters     = "abcdefghijklmnopqrstuvwyz"
	marks       = ".#X" + letters
	firstLetter = Crossed + 1
)

// MaxColours is the most colours that a puzzle may have, besides its background.
const MaxColours = len(letters)

// Letter returns the i-th colour, from 0 for "a" to [MaxColours]-1 for "z".
func Letter(i int) Cell { return firstLetter + Cell(i) } //nolint:gosec // it is under MaxColours

// ParseCell reads ".", "#", "X" or a colour's letter.
func ParseCell(mark rune) (Cell, bool) {
	i := strings.IndexRune(marks, mark)
	return Cell(max(i, 0)), i >= 0 //nolint:gosec // marks is short
}

// String returns ".", "#", "X" or the colour's letter.
func (c Cell) String() string { return marks[c : c+1] }

// IsPaint reports whether the cell is painted, in any colour.
func (c Cell) IsPaint() bool { return c != Blank && c != Crossed }

// IsLetter reports whether the cell holds a colour puzzle's paint.
func (c Cell) IsLetter() bool { return c >= firstLetter && int(c) < len(marks) }

// Uncrossed returns the cell as the picture has it, where a cross is blank.
func (c Cell) Uncrossed() Cell {
	if c == Crossed {
		return Blank
	}
	return c
}

// Paints is a list of colours, such as those of a clue's blocks. As text and in JSON it is their letters: "rgg".
type Paints []Cell

// String returns the letters.
func (p Paints) String() string {
	text := make([]byte, len(p))
	for i, cell := range p {
		text[i] = marks[cell]
	}
	return string(text)
}

// MarshalText implements [encoding.TextMarshaler].
func (p Paints) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *Paints) UnmarshalText(text []byte) error {
	*p = make(Paints, 0, len(text))
	for _, mark := range string(text) {
		cell, ok := ParseCell(mark)
		if !ok || !cell.IsPaint() {
			return domain.Refuse("nonogram.bad_letter", "Mark", string(mark))
		}
		*p = append(*p, cell)
	}
	return nil
}

// Paints returns the kinds of paint that the grid holds, in the order of their letters.
func (g Grid) Paints() Paints {
	var held [len(marks)]bool
	var paints Paints
	for _, row := range g {
		for _, cell := range row {
			if cell.IsPaint() && !held[cell] {
				held[cell], paints = true, append(paints, cell)
			}
		}
	}
	slices.Sort(paints)
	return paints
}
