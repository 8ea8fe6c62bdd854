package planner

import (
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

const (
	none = -1      // in place of a cell or a robot
	far  = 1 << 20 // the distance between cells that walls keep apart; no walk is as long

	// keptCells bounds the memory of a floor's waves. On the largest map it
	// is enough for one to each robot's target, and half as many again.
	keptCells = robots.MaxCells * robots.MaxRobots * 3 / 2
)

// floor is a valid board as a graph. A cell is a number, y×width + x.
type floor struct {
	board  robots.Board
	starts []int // of the robots
	dirt   []int
	points []domain.Point
	sides  [][4]int // the cells to the east, west, south and north, or none
	exits  []uint8  // a bit for each side that there is: what a wave reads, as it fits the processor's cache

	waves   []*wave // by source, made on demand; nil on a board without walls
	kept    []*wave // those that there are
	scratch *wave
	lookups int
	work    int64 // cells and dirt looked at
}

func newFloor(board robots.Board) (*floor, error) {
	if err := board.Validate(); err != nil {
		return nil, err
	}
	width, cells := board.Width(), board.Width()*board.Height()
	f := &floor{board: board, points: make([]domain.Point, cells), sides: make([][4]int, cells), exits: make([]uint8, cells)}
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
			f.join(west, cell, 0)
		}
		if north := cell - width; board.At(f.points[cell].Add(domain.Point{Y: -1})) != robots.Wall {
			f.join(north, cell, 2)
		}
	}
	if board.Count(robots.Wall) > 0 {
		f.waves = make([]*wave, cells)
	}
	f.scratch = f.newWave()
	return f, nil
}

// join makes one cell a side of another, and the other its opposite side.
func (f *floor) join(from, to, side int) {
	f.sides[from][side], f.sides[to][side^1] = to, from
	f.exits[from] |= 1 << side
	f.exits[to] |= 1 << (side ^ 1)
}

// distance returns the steps from a cell to another, or far. Among walls it
// keeps a wave from each destination, so the one that repeats should go second.
func (f *floor) distance(from, to int) int {
	if f.waves == nil {
		return f.manhattan(from, to)
	}
	return f.waveFrom(to).distance(from, far)
}

// distanceUnder is distance for when any that is not under the limit may as well be far.
func (f *floor) distanceUnder(limit, from, to int) int {
	switch least := f.manhattan(from, to); {
	case least >= limit:
		return far
	case f.waves == nil:
		return least
	}
	return f.waveFrom(to).distance(from, limit)
}

func (f *floor) manhattan(from, to int) int {
	a, b := f.points[from], f.points[to]
	return abs(a.X-b.X) + abs(a.Y-b.Y)
}

// waveFrom returns the wave that is kept for a cell. When there is no room for a new one, it reuses the longest unused.
func (f *floor) waveFrom(source int) *wave {
	w := f.waves[source]
	if w == nil {
		if len(f.kept)*len(f.points) < keptCells {
			w = f.newWave()
			f.kept = append(f.kept, w)
		} else {
			w = slices.MinFunc(f.kept, func(a, b *wave) int { return a.used - b.used })
			f.waves[w.low] = nil
			f.work += int64(len(f.kept))
		}
		f.waves[source] = w.from(source)
	}
	f.lookups++
	w.used = f.lookups
	return w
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
