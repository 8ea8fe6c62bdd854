// Package nonogram holds the rules of nonograms: a [Puzzle] is the clues and the starting cells,
// and a [Board] is a puzzle being played. Black and white is the case of one kind of paint.
package nonogram

import (
	"iter"
	"math"
	"strings"

	"github.com/grilla/grilla/domain"
)

// MaxSide is the most rows, and the most columns, that a puzzle may have.
const MaxSide = 250

// Puzzle is the init/3 fact of the Prolog original, with its colours and credits.
type Puzzle struct {
	Rows  []Clue `json:"rows"`
	Cols  []Clue `json:"cols"`
	Start Grid   `json:"grid"` // may be empty, for a blank board

	// A colour puzzle has a palette, and a letter for each number of Rows and of Cols.
	Colouring
	RowColours []Paints `json:"row_colours,omitempty"`
	ColColours []Paints `json:"col_colours,omitempty"`

	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	Licence string `json:"licence,omitempty"`
}

// Width returns the number of columns.
func (p Puzzle) Width() int { return len(p.Cols) }

// Height returns the number of rows.
func (p Puzzle) Height() int { return len(p.Rows) }

// Clue returns the numbers of a line's clue.
func (p Puzzle) Clue(line Line) Clue {
	if line.Column {
		return p.Cols[line.Index]
	}
	return p.Rows[line.Index]
}

// Blocks returns a line's clue with its colours.
func (p Puzzle) Blocks(line Line) Blocks { return p.Clue(line).in(p.linePaints(line)) }

func (p Puzzle) linePaints(line Line) Paints {
	lines := p.RowColours
	if line.Column {
		lines = p.ColColours
	}
	if line.Index >= len(lines) {
		return nil
	}
	return lines[line.Index]
}

// Satisfied reports whether the cells spell a line's clue, in its colours.
func (p Puzzle) Satisfied(line Line, cells []Cell) bool { return p.Blocks(line).Satisfied(cells) }

// Length returns how many cells a line has.
func (p Puzzle) Length(line Line) int {
	if line.Column {
		return p.Height()
	}
	return p.Width()
}

// Lines yields every row, then every column.
func (p Puzzle) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for y := range p.Rows {
			if !yield(Row(y)) {
				return
			}
		}
		for x := range p.Cols {
			if !yield(Col(x)) {
				return
			}
		}
	}
}

// StartGrid returns a copy of the starting cells, blank if the puzzle has none.
func (p Puzzle) StartGrid() Grid {
	if len(p.Start) == 0 {
		return NewGrid(p.Width(), p.Height())
	}
	return p.Start.Clone()
}

// CheckSize refuses a size that no puzzle may have.
func CheckSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return domain.Refuse("nonogram.size", "Width", width, "Height", height, "Max", MaxSide)
	}
	return nil
}

// Validate refuses a puzzle that cannot be put on a board. One that merely has
// no solution is valid: see [Puzzle.Flaw].
func (p Puzzle) Validate() error {
	if err := CheckSize(p.Width(), p.Height()); err != nil {
		return err
	}
	for line := range p.Lines() {
		if len(p.Clue(line)) > MaxSide {
			return domain.Refuse("nonogram.long_clue", "Cause", line.Name(), "Max", MaxSide)
		}
		for _, run := range p.Clue(line) {
			if run < 1 || run > MaxSide {
				return domain.Refuse("nonogram.bad_run", "Cause", line.Name(), "Run", run, "Max", MaxSide)
			}
		}
	}
	if len(p.Start) != 0 && len(p.Start) != p.Height() {
		return domain.Refuse("nonogram.grid_height", "Count", len(p.Start), "Want", p.Height())
	}
	for y, row := range p.Start {
		if len(row) != p.Width() {
			return domain.Refuse("nonogram.ragged_grid", "Row", y+1, "Count", len(row), "Want", p.Width())
		}
		for _, cell := range row {
			switch {
			case cell == Blank || p.Allows(cell):
			case p.Coloured():
				return p.refusePaint(cell)
			default:
				return domain.Refuse("nonogram.bad_mark", "Mark", cell, "Row", y+1)
			}
		}
	}
	return p.validateColours()
}

func (p Puzzle) validateColours() error {
	if !p.Coloured() && len(p.RowColours)+len(p.ColColours) == 0 {
		return nil
	}
	var known [math.MaxUint8 + 1]bool
	for paint := range p.Colours {
		if known[paint] = true; !paint.IsLetter() {
			return domain.Refuse("nonogram.bad_letter", "Mark", marks[min(int(paint), len(marks)-1):][:1])
		}
	}
	if len(p.RowColours) != p.Height() || len(p.ColColours) != p.Width() {
		return domain.Refuse("nonogram.colour_lists", "Rows", len(p.RowColours), "Cols", len(p.ColColours), "Height", p.Height(), "Width", p.Width())
	}
	for line := range p.Lines() {
		paints := p.linePaints(line)
		if len(paints) != len(p.Clue(line)) {
			return domain.Refuse("nonogram.colour_count", "Cause", line.Name(), "Got", len(paints), "Want", len(p.Clue(line)))
		}
		for _, paint := range paints {
			if !known[paint] {
				return p.refusePaint(paint)
			}
		}
	}
	return nil
}

func (c Colouring) refusePaint(paint Cell) error {
	if !c.Coloured() {
		return domain.Refuse("nonogram.no_colours", "Mark", paint)
	}
	return domain.Refuse("nonogram.unknown_colour", "Mark", paint, "Letters", strings.Join(strings.Split(c.Paints().String(), ""), ", "))
}

// ParsePaint reads the letter of one of the colours, in either case, or the "#" of black and white.
func (c Colouring) ParsePaint(word string) (Cell, error) {
	var paints Paints
	if paints.UnmarshalText([]byte(strings.ToLower(word))) != nil || len(paints) != 1 {
		return Blank, domain.Refuse("nonogram.bad_letter", "Mark", word)
	}
	if !c.Allows(paints[0]) {
		return Blank, c.refusePaint(paints[0])
	}
	return paints[0], nil
}

// Flaw names a reason, evident without solving, why the clues have no
// solution: one that is longer than its line, or unequal sums of a colour.
func (p Puzzle) Flaw() (domain.Message, bool) {
	var rows, cols [math.MaxUint8 + 1]int
	blocks := make(Blocks, 0, MaxSide)
	for line := range p.Lines() {
		blocks = p.Clue(line).appendTo(blocks[:0], p.linePaints(line))
		sums := &rows
		if blocks.Span() > p.Length(line) {
			return domain.Say("nonogram.clue_overflows", "Cause", line.Name(), "Span", blocks.Span(), "Length", p.Length(line)), true
		}
		if line.Column {
			sums = &cols
		}
		for _, block := range blocks {
			sums[block.Paint] += block.Length
		}
	}
	for _, paint := range p.Paints() {
		switch {
		case rows[paint] == cols[paint]:
		case p.Coloured():
			return domain.Say("nonogram.unequal_colour", "Colour", p.ColourName(paint), "Rows", rows[paint], "Cols", cols[paint]), true
		default:
			return domain.Say("nonogram.unequal_sums", "Rows", rows[paint], "Cols", cols[paint]), true
		}
	}
	return domain.Message{}, false
}
