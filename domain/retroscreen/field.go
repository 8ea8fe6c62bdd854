package retroscreen

import (
	"image"
	"slices"
)

// A field finds the cheapest way across a part of the screen. Each pixel has a price for
// passing it across and one for passing it up or down, and each bend has a price too.
//
// Nothing is forbidden, only dear, so there is always a way. Totals spread from the start in
// sweeps along every row and then every column, and each round of sweeps allows two more
// bends. That takes no queue, and its time depends on the field's area alone.
type field struct {
	area  image.Rectangle
	cells []cell
}

type cell struct{ price, total [2]int32 } // by axis

// axis is across or upright.
type axis int

const (
	across axis = iota
	upright
)

func axisOf(direction joins) axis {
	if direction&(left|right) != 0 {
		return across
	}
	return upright
}

const (
	bendPrice = 8
	unreached = 1 << 29
)

// stepPrice is what any pixel costs. One is twice as tall as it is wide.
var stepPrice = [2]int32{across: 1, upright: 2}

func newField(area image.Rectangle) *field {
	return &field{area, slices.Repeat([]cell{{stepPrice, [2]int32{unreached, unreached}}}, area.Dx()*area.Dy())}
}

// reset forgets the totals, for another search.
func (f *field) reset() {
	for i := range f.cells {
		f.cells[i].total = [2]int32{unreached, unreached}
	}
}

func (f *field) taken(p image.Point) bool {
	return max(f.at(p).price[across], f.at(p).price[upright]) >= takenPrice
}

func (f *field) at(p image.Point) *cell {
	return &f.cells[(p.Y-f.area.Min.Y)*f.area.Dx()+p.X-f.area.Min.X]
}

// charge raises the prices in a rectangle, and returns how many pixels that took.
func (f *field) charge(r image.Rectangle, acrossPrice, uprightPrice int32) int {
	r = r.Intersect(f.area)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := f.cells[(y-f.area.Min.Y)*f.area.Dx()+r.Min.X-f.area.Min.X:][:r.Dx()]
		for x := range row {
			row[x].price[across] += acrossPrice
			row[x].price[upright] += uprightPrice
		}
	}
	return r.Dx() * r.Dy()
}

// price returns what passing each pixel of a rectangle along an axis costs in all, and the most that one does.
func (f *field) price(r image.Rectangle, a axis) (sum, most int32) {
	r = r.Intersect(f.area)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			price := f.at(image.Pt(x, y)).price[a]
			sum, most = sum+price, max(most, price)
		}
	}
	return sum, most
}

// pathPrice is price for the lines between some corners.
func (f *field) pathPrice(corners ...image.Point) (sum, most int32) {
	for i := 1; i < len(corners); i++ {
		s, m := f.price(span(corners[i-1], corners[i]), axisOf(towards(corners[i-1], corners[i])))
		sum, most = sum+s, max(most, m)
	}
	return sum, most
}

// spread makes one round of sweeps. The columns are swept side by side, a row at a time, which suits the cache.
func (f *field) spread() {
	rows := slices.Collect(slices.Chunk(f.cells, f.area.Dx()))
	for _, row := range rows {
		total := int32(unreached)
		for x := range row {
			total = row[x].enter(across, total)
		}
		for x := len(row) - 2; x >= 0; x-- {
			total = row[x].enter(across, total)
		}
	}
	sweep := func(from, to []cell) {
		for x := range to {
			to[x].enter(upright, from[x].total[upright])
		}
	}
	for y := range rows {
		sweep(rows[max(y-1, 0)], rows[y])
	}
	for y := len(rows) - 2; y >= 0; y-- {
		sweep(rows[y+1], rows[y])
	}
}

// enter lowers the cell's total along an axis, if it is cheaper to come from a neighbour with that total or to bend here.
func (c *cell) enter(a axis, neighbour int32) int32 {
	c.total[a] = min(min(neighbour, c.total[a^1]+bendPrice)+c.price[a], c.total[a])
	return c.total[a]
}

// trace returns the corners of the way that reaches end along an axis, from where that way starts.
func (f *field) trace(end image.Point, a axis) []image.Point {
	corners := []image.Point{end}
	for p := end; ; {
		c := f.at(p)
		before := c.total[a] - c.price[a] // at most, as later sweeps may have lowered it
		step := [...]image.Point{across: {X: 1}, upright: {Y: 1}}[a]
		reaches := func(from image.Point) bool { return from.In(f.area) && f.at(from).total[a] <= before }
		switch {
		case reaches(p.Sub(step)):
			p = p.Sub(step)
		case reaches(p.Add(step)):
			p = p.Add(step)
		case c.total[a^1]+bendPrice <= before:
			corners, a = append(corners, p), a^1
		default:
			corners = append(corners, p)
			slices.Reverse(corners)
			return corners
		}
	}
}
