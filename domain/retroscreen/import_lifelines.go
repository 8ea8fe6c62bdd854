package retroscreen

import (
	"image"
	"slices"
)

// cutLifelines finds the lines that hang from boxes, and parts them from their messages, which are connectors of their own.
func (r *reading) cutLifelines(cells []image.Point) {
	var candidates [][]image.Point
	column := newPlane[int](r.size) // which candidate each cell is of, from 1
	for _, top := range cells {
		if column.at(top) != 0 || r.arms.at(top)&up == 0 || r.linked(top)&up != 0 || r.isHead(top) || r.endFrom(top, up).box < 0 {
			continue
		}
		if line := r.hangingFrom(top); line != nil && !r.onlyTurns(line) {
			candidates = append(candidates, line)
			for _, p := range line {
				column.set(p, len(candidates))
			}
		}
	}
	for i, line := range candidates {
		last := line[len(line)-1]
		talks := slices.ContainsFunc(line, func(p image.Point) bool {
			return slices.ContainsFunc([]joins{left, right}, func(side joins) bool {
				other := column.at(r.farEnd(p, side))
				return other != 0 && other != i+1 || column.at(r.farEnd(p, side).Add(side.step())) != 0 && r.farEnd(p, side) != p
			})
		})
		isBroken := slices.ContainsFunc(line[:len(line)-1], func(p image.Point) bool { return r.linked(p)&down == 0 })
		if !talks && (r.turnsAt(last) || r.endFrom(last, down).box >= 0 || !isBroken && !slices.ContainsFunc(line, r.hasMessage)) {
			continue
		}
		for n, p := range line {
			if n > 0 {
				r.link(line[n-1], p)
			}
			if r.hung.set(p, true); r.linked(p)&(left|right) == left|right {
				r.bridge(p, right)
			}
			r.unlink(p, left)
			r.unlink(p, right)
		}
	}
}

// turnsAt reports whether a line that comes down to a cell could be bending there.
func (r *reading) turnsAt(p image.Point) bool {
	return r.linked(p)&(left|right) != 0 && (isASCII(r.at(p)) || r.arms.at(p)&down == 0)
}

// onlyTurns reports whether a line that hangs from a box is the start of a connector that bends, as it has no message above the bend.
func (r *reading) onlyTurns(line []image.Point) bool {
	last := line[len(line)-1]
	return r.turnsAt(last) && (!isASCII(r.at(last)) || !slices.ContainsFunc(line[:len(line)-1], r.hasMessage))
}

// isHead reports whether a cell has an arrowhead, and not an arrow's feathers.
func (r *reading) isHead(p image.Point) bool {
	points, _ := pointing(r.at(p))
	return points != 0 && r.arms.at(p) != points
}

// hangingFrom returns the cells of the line that goes straight down from one, under any notes and activation bars, unless it ends in a head.
func (r *reading) hangingFrom(top image.Point) []image.Point {
	line := []image.Point{top}
	for p := top; ; line = append(line, p) {
		if q, ok := r.next(p, down); ok {
			p = q
			continue
		}
		if r.isHead(p) {
			return nil
		}
		under := r.endFrom(p, down)
		if under.box < 0 || under.inside {
			return line
		}
		box := r.boxes[under.box]
		below := image.Pt(p.X, box.Max.Y)
		if r.isLetter(below) || r.touchesWord(below) && r.arms.at(below) == 0 { // a label is written across it
			below.Y++
		}
		isBar := box.Dx() <= widestBar && box.Dy() > 3 && r.isBlank(box.Inset(1))
		isNote := !r.isWall(under.tip) && slices.ContainsFunc(line, r.hasMessage)
		if r.arms.at(below)&up == 0 || r.linked(below)&up != 0 || !isBar && !isNote {
			return line
		}
		p = below
	}
}

// messageAt returns the first cell of a line that leaves a cell to one side, or ends beside it.
func (r *reading) messageAt(p image.Point, side joins) (image.Point, bool) {
	if q, ok := r.next(p, side); ok {
		return q, true
	}
	q := p.Add(side.step())
	if r.at(q) == " " {
		q = q.Add(side.step())
	}
	return q, r.linked(q)&side != 0 && r.linked(q)&side.reversed() == 0
}

func (r *reading) hasMessage(p image.Point) bool {
	_, onLeft := r.messageAt(p, left)
	_, onRight := r.messageAt(p, right)
	return onLeft || onRight
}

// farEnd returns where a line that leaves a cell to one side ends, or else the cell.
func (r *reading) farEnd(p image.Point, side joins) image.Point {
	if q, ok := r.messageAt(p, side); ok {
		return r.runEnd(q, side)
	}
	return p
}
