package planner

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

const (
	none = -1      // in place of a cell or a robot
	far  = 1 << 13 // the distance between cells that walls keep apart; no walk is as long
)

// floor is a valid board as a graph. A cell is a number, y×width + x.
type floor struct {
	board  robots.Board
	starts []int // of the robots
	dirt   []int
	points []domain.Point
	sides  [][4]int  // the cells to the east, west, south and north, or none
	fields [][]int16 // by cell, made on demand: every cell's distance to it; nil on a board without walls
}

func newFloor(board robots.Board) (*floor, error) {
	if err := board.Validate(); err != nil {
		return nil, err
	}
	width, cells := board.Width(), board.Width()*board.Height()
	f := &floor{board: board, points: make([]domain.Point, cells), sides: make([][4]int, cells)}
	for cell := range cells {
		f.points[cell] = domain.Point{X: cell % width, Y: cell / width}
		f.sides[cell] = [4]int{none, none, none, none}
		switch board.At(f.points[cell]) {
		case robots.Wall:
			continue
		case robots.Robot:
			f.starts = append(f.starts, cell)
		case robots.Dirt:
			f.dirt = append(f.dirt, cell)
		}
		if west := cell - 1; board.At(f.points[cell].Add(domain.Point{X: -1})) != robots.Wall {
			f.sides[west][0], f.sides[cell][1] = cell, west
		}
		if north := cell - width; board.At(f.points[cell].Add(domain.Point{Y: -1})) != robots.Wall {
			f.sides[north][2], f.sides[cell][3] = cell, north
		}
	}
	if board.Count(robots.Wall) > 0 {
		f.fields = make([][]int16, cells)
	}
	return f, nil
}

// distance returns the steps from a cell to another, or far. Among walls it
// keeps a table for each destination, so the one that repeats should go second.
func (f *floor) distance(from, to int) int {
	if f.fields == nil {
		a, b := f.points[from], f.points[to]
		return abs(a.X-b.X) + abs(a.Y-b.Y)
	}
	if f.fields[to] == nil {
		f.fields[to] = f.field(to)
	}
	return int(f.fields[to][from])
}

// field returns every cell's distance to the nearest of the sources.
func (f *floor) field(sources ...int) []int16 {
	field := make([]int16, len(f.points))
	for cell := range field {
		field[cell] = far
	}
	var buffer [robots.MaxSide * robots.MaxSide]int16
	queue := buffer[:0]
	for _, cell := range sources {
		field[cell] = 0
		queue = append(queue, int16(cell))
	}
	for i := 0; i < len(queue); i++ {
		for _, side := range &f.sides[queue[i]] {
			if side != none && field[side] == far {
				field[side] = field[queue[i]] + 1
				queue = append(queue, int16(side))
			}
		}
	}
	return field
}

func (f *floor) places(cells []int) []domain.Point {
	places := make([]domain.Point, len(cells))
	for i, cell := range cells {
		places[i] = f.points[cell]
	}
	return places
}

func filled[T any](n int, value T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = value
	}
	return values
}

func abs(n int) int { return max(n, -n) }
