package nonogram

import (
	"encoding/json"
	"slices"

	"github.com/grilla/grilla/domain"
)

// Grid is a rectangle of cells, as a list of rows. In JSON it is a string per row.
type Grid [][]Cell

// NewGrid returns a blank grid.
func NewGrid(width, height int) Grid {
	cells := make([]Cell, width*height)
	g := make(Grid, height)
	for y := range g {
		g[y] = cells[y*width : (y+1)*width : (y+1)*width]
	}
	return g
}

// ParseGrid reads rows of ".", "#", "X" and the letters of colours.
func ParseGrid(rows ...string) (Grid, error) {
	g := make(Grid, len(rows))
	for y, row := range rows {
		g[y] = make([]Cell, 0, len(row))
		for _, mark := range row {
			cell, ok := ParseCell(mark)
			if !ok {
				return nil, domain.Refuse("nonogram.bad_mark", "Mark", string(mark), "Row", y+1)
			}
			g[y] = append(g[y], cell)
		}
		if len(g[y]) != len(g[0]) {
			return nil, domain.Refuse("nonogram.ragged_grid", "Row", y+1, "Count", len(g[y]), "Want", len(g[0]))
		}
	}
	return g, nil
}

// Width returns the number of columns.
func (g Grid) Width() int {
	if len(g) == 0 {
		return 0
	}
	return len(g[0])
}

// Height returns the number of rows.
func (g Grid) Height() int { return len(g) }

// At returns the cell at p.
func (g Grid) At(p domain.Point) Cell { return g[p.Y][p.X] }

// Cells returns a copy of one row or column.
func (g Grid) Cells(line Line) []Cell {
	if !line.Column {
		return slices.Clone(g[line.Index])
	}
	cells := make([]Cell, len(g))
	for y, row := range g {
		cells[y] = row[line.Index]
	}
	return cells
}

// Clone returns a copy that shares nothing with g.
func (g Grid) Clone() Grid {
	clone := NewGrid(g.Width(), g.Height())
	for y, row := range g {
		copy(clone[y], row)
	}
	return clone
}

// Strings returns the rows in the form that [ParseGrid] reads.
func (g Grid) Strings() []string {
	rows := make([]string, len(g))
	for y, row := range g {
		text := make([]byte, len(row))
		for x, cell := range row {
			text[x] = marks[cell]
		}
		rows[y] = string(text)
	}
	return rows
}

// MarshalJSON implements [json.Marshaler].
func (g Grid) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 2+g.Height()*(g.Width()+3)), '[')
	for y, row := range g {
		if y > 0 {
			text = append(text, ',')
		}
		text = append(text, '"')
		for _, cell := range row {
			text = append(text, marks[cell]) // none needs escaping
		}
		text = append(text, '"')
	}
	return append(text, ']'), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (g *Grid) UnmarshalJSON(data []byte) error {
	var rows []string
	err := json.Unmarshal(data, &rows)
	if err == nil {
		*g, err = ParseGrid(rows...)
	}
	return err
}
