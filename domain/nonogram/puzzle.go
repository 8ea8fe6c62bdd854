// Package nonogram holds the rules of black and white nonograms: a [Puzzle] is
// the clues and the starting cells, and a [Board] is a puzzle being played.
package nonogram

import (
	"iter"

	"github.com/grilla/grilla/domain"
)

// MaxSide is the most rows, and the most columns, that a puzzle may have.
const MaxSide = 250

// Puzzle is the init/3 fact of the Prolog original, with its credits.
type Puzzle struct {
	Rows  []Clue `json:"rows"`
	Cols  []Clue `json:"cols"`
	Start Grid   `json:"grid"` // may be empty, for a blank board

	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	Licence string `json:"licence,omitempty"`
}

// FromPicture returns the puzzle, with a blank start, that the picture solves.
func FromPicture(picture Grid) Puzzle {
	p := Puzzle{Start: NewGrid(picture.Width(), picture.Height())}
	for _, row := range picture {
		p.Rows = append(p.Rows, Runs(row))
	}
	for x := range picture.Width() {
		p.Cols = append(p.Cols, Runs(picture.Cells(Col(x))))
	}
	return p
}

// Width returns the number of columns.
func (p Puzzle) Width() int { return len(p.Cols) }

// Height returns the number of rows.
func (p Puzzle) Height() int { return len(p.Rows) }

// Clue returns a line's clue.
func (p Puzzle) Clue(line Line) Clue {
	if line.Column {
		return p.Cols[line.Index]
	}
	return p.Rows[line.Index]
}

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
		return domain.Refuse("nonogram.grid_height", "Got", len(p.Start), "Want", p.Height())
	}
	for y, row := range p.Start {
		if len(row) != p.Width() {
			return domain.Refuse("nonogram.ragged_grid", "Row", y+1, "Got", len(row), "Want", p.Width())
		}
	}
	return nil
}

// Flaw names a reason, evident without solving, why the clues have no
// solution: one that is longer than its line, or unequal sums.
func (p Puzzle) Flaw() (domain.Message, bool) {
	rows, cols := 0, 0
	for line := range p.Lines() {
		clue := p.Clue(line)
		if clue.Span() > p.Length(line) {
			return domain.Say("nonogram.clue_overflows", "Cause", line.Name(), "Span", clue.Span(), "Length", p.Length(line)), true
		}
		if line.Column {
			cols += clue.Sum()
		} else {
			rows += clue.Sum()
		}
	}
	if rows != cols {
		return domain.Say("nonogram.unequal_sums", "Rows", rows, "Cols", cols), true
	}
	return domain.Message{}, false
}
