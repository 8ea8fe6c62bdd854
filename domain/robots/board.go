// Package robots is the game of the cleaning robots: boards, the rules of a
// tick, and finished runs that can be stored, replayed and played back.
//
// A [Recipe] draws a [Board]. A strategy, from package planner, steers a
// [Simulation] of it to the end, which gives a [Run]. A [Playback] says which
// tick of the run is showing.
package robots

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// The limits of a board.
const (
	MaxSide   = 64      // of one that is made or resized
	MaxCells  = 100_000 // of one that is read, whatever its shape
	MaxRobots = 200
)

// Cell is what a square holds at the start. Its value is its mark in a board's text.
type Cell byte

// A robot starts on a clean square.
const (
	Clean Cell = '.'
	Dirt  Cell = '*'
	Robot Cell = 'R'
	Wall  Cell = '#'
)

// Board is a rectangle of cells. It never changes, and can be compared with ==.
// It may be one that cannot be run yet, as an editor needs: see [Board.Validate].
// In JSON it is a string per row.
type Board struct {
	width int
	cells string // row by row
}

// NewBoard returns a clean board.
func NewBoard(width, height int) (Board, error) {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return Board{}, domain.Refuse("robots.size", "Width", width, "Height", height, "Max", MaxSide)
	}
	return Board{width, strings.Repeat(string(Clean), width*height)}, nil
}

// Width returns the number of columns.
func (b Board) Width() int { return b.width }

// Height returns the number of rows.
func (b Board) Height() int { return len(b.cells) / max(b.width, 1) }

// At returns the cell at p. Whatever lies off the board is a Wall.
func (b Board) At(p domain.Point) Cell {
	if !p.In(b.width, b.Height()) {
		return Wall
	}
	return Cell(b.cells[b.index(p)])
}

// Count returns how many cells are c.
func (b Board) Count(c Cell) int { return strings.Count(b.cells, string(c)) }

// Places returns where c is, in row-major order. Robots are numbered from 0 in that order.
func (b Board) Places(c Cell) []domain.Point {
	places := make([]domain.Point, 0, b.Count(c))
	for i := range len(b.cells) {
		if Cell(b.cells[i]) == c {
			places = append(places, b.point(i))
		}
	}
	return places
}

// With returns the board with c at the given places. Those off the board are ignored.
func (b Board) With(c Cell, places ...domain.Point) Board {
	cells := []byte(b.cells)
	for _, p := range places {
		if p.In(b.width, b.Height()) {
			cells[b.index(p)] = byte(c)
		}
	}
	return Board{b.width, string(cells)}
}

// Resize returns the board cut, or padded with clean cells, at its right and bottom.
func (b Board) Resize(width, height int) (Board, error) {
	resized, err := NewBoard(width, height)
	if err != nil {
		return Board{}, err
	}
	for _, c := range []Cell{Dirt, Robot, Wall} {
		resized = resized.With(c, b.Places(c)...)
	}
	return resized, nil
}

// Validate refuses a board that cannot be run.
func (b Board) Validate() error {
	switch robots := b.Count(Robot); {
	case robots == 0:
		return domain.Refuse("robots.no_robot")
	case robots > MaxRobots:
		return domain.Refuse("robots.too_many_robots", "Got", robots, "Max", MaxRobots)
	case b.Count(Dirt) == 0:
		return domain.Refuse("robots.no_dirt")
	}
	if dirt := b.Unreachable(); len(dirt) > 0 {
		return domain.Refuse("robots.unreachable", "Count", len(dirt), "X", dirt[0].X, "Y", dirt[0].Y)
	}
	return nil
}

// Unreachable returns the dirt that no robot can get to, in row-major order.
func (b Board) Unreachable() []domain.Point {
	if b.Count(Wall) == 0 && b.Count(Robot) > 0 {
		return nil
	}
	reached := make([]bool, len(b.cells))
	b.flood(b.Places(Robot), reached)
	return slices.DeleteFunc(b.Places(Dirt), func(p domain.Point) bool { return reached[b.index(p)] })
}

// sides are the steps to a cell's neighbours.
var sides = [...]domain.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// flood marks the cells that can be walked to from the given ones, and returns those it marked.
func (b Board) flood(from []domain.Point, reached []bool) []domain.Point {
	var region []domain.Point
	enter := func(p domain.Point) {
		if b.At(p) != Wall && !reached[b.index(p)] {
			reached[b.index(p)] = true
			region = append(region, p)
		}
	}
	for _, p := range from {
		enter(p)
	}
	for i := 0; i < len(region); i++ { //nolint:intrange // the region grows on the way
		for _, side := range sides {
			enter(region[i].Add(side))
		}
	}
	return region
}

func (b Board) index(p domain.Point) int { return p.Y*b.width + p.X }

func (b Board) point(index int) domain.Point {
	return domain.Point{X: index % b.width, Y: index / b.width}
}

// Rows returns the marks of each row.
func (b Board) Rows() []string {
	rows := make([]string, b.Height())
	for y := range rows {
		rows[y] = b.cells[y*b.width : (y+1)*b.width]
	}
	return rows
}

// String returns the board in the text format that [Read] reads: a line per row.
func (b Board) String() string { return strings.Join(b.Rows(), "\n") + "\n" }

// MarshalJSON writes [Board.Rows].
func (b Board) MarshalJSON() ([]byte, error) { return json.Marshal(b.Rows()) }

// UnmarshalJSON reads what MarshalJSON writes.
func (b *Board) UnmarshalJSON(data []byte) error {
	var rows []string
	if err := json.Unmarshal(data, &rows); err != nil || len(rows) == 0 {
		*b = Board{}
		return err
	}
	board, err := ParseBoard(rows...)
	if err == nil {
		*b = board
	}
	return err
}
