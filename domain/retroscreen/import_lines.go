package retroscreen

import (
	"image"
	"math/bits"
	"slices"
)

// The importer follows lines as a reader does. It links each cell of a line to the next, over any gap, label, wall
// or other line that is between them. Cells that are linked make a net, and a net's loose ends say what it connects.

// The farthest that a link reaches across and down: over a long label, or over a frame's edge and a few rows of words.
const (
	longestLabel = 80
	tallestLabel = 5
)

// reading is what has been made out on a sheet.
type reading struct {
	*sheet
	boxes []image.Rectangle
	walls plane[[]int] // the boxes whose outline each cell is on
	arms  plane[joins] // the sides by which a line could leave each cell that is on no outline
	links plane[links]
	hung  plane[bool] // the cells of lifelines
}

// links has, for each side of a cell in the order of sides, how far away the next cell of its line is, or 0.
type links [4]int16

func sideIndex(side joins) int { return bits.TrailingZeros8(uint8(side)) }

func (l links) sides() (linked joins) {
	for i, reach := range l {
		if reach != 0 {
			linked |= sides[i]
		}
	}
	return linked
}

func (j joins) count() int { return bits.OnesCount8(uint8(j)) }

const allSides = up | right | down | left

func newReading(s *sheet, boxes []image.Rectangle) *reading {
	r := &reading{s, boxes, newPlane[[]int](s.size), newPlane[joins](s.size), newPlane[links](s.size), newPlane[bool](s.size)}
	for i, box := range boxes {
		for _, c := range (&recipe{size: box.Size()}).outline() {
			p := c.at.Add(box.Min)
			r.walls.set(p, append(r.walls.at(p), i))
		}
	}
	return r
}

func (r *reading) isWall(p image.Point) bool { return r.walls.at(p) != nil }

// next returns the cell that one is linked to in a direction.
func (r *reading) next(p image.Point, side joins) (image.Point, bool) {
	reach := int(r.links.at(p)[sideIndex(side)])
	return p.Add(side.step().Mul(reach)), reach != 0
}

func (r *reading) linked(p image.Point) joins { return r.links.at(p).sides() }

func (r *reading) setLink(p image.Point, side joins, reach int) {
	l := r.links.at(p)
	l[sideIndex(side)] = int16(reach)
	r.links.set(p, l)
}

// link replaces any links that the two cells had on those sides, so that every link can be followed both ways.
func (r *reading) link(p, q image.Point) {
	r.unlink(p, towards(p, q))
	r.unlink(q, towards(q, p))
	r.setLink(p, towards(p, q), distance(p, q))
	r.setLink(q, towards(q, p), distance(p, q))
}

func (r *reading) unlink(p image.Point, side joins) {
	if q, ok := r.next(p, side); ok {
		r.setLink(p, side, 0)
		r.setLink(q, side.reversed(), 0)
	}
}

// followLines links the cells of every line: to their neighbours first, as that says which of them still need a next cell.
func (r *reading) followLines() {
	var cells []image.Point
	for p := range pixelsIn(r.bounds()) {
		if r.at(p) != " " && !r.isWall(p) {
			if r.arms.set(p, r.armsAt(p)); r.arms.at(p) != 0 {
				cells = append(cells, p)
			}
		}
	}
	for _, p := range cells {
		for _, side := range []joins{right, down} {
			if q := p.Add(side.step()); r.arms.at(p)&side != 0 && r.arms.at(q)&side.reversed() != 0 {
				r.link(p, q)
			}
		}
	}
	for _, p := range cells {
		for _, side := range []joins{right, down} {
			if q, ok := r.jump(p, side); ok {
				r.link(p, q)
			}
		}
	}
	for _, p := range cells {
		r.partBends(p)
		r.turnIntoHead(p)
		r.meetInLabel(p)
	}
	r.cutLifelines(cells)
	for _, p := range cells {
		if r.linked(p) == allSides && !r.forks(p, across) && !r.forks(p, upright) {
			r.bridge(p, right)
			r.bridge(p, down)
		}
	}
}

// armsAt returns the sides by which a line could leave a cell, going by its character and those next to it.
func (r *reading) armsAt(p image.Point) joins {
	char, neighbour := r.at(p), func(side joins) string { return r.at(p.Add(side.step())) }
	if points, _ := pointing(char); points != 0 {
		switch {
		case r.isLetter(p) && r.touchesWord(p) && (!runsAlong(neighbour(up), upright) || neighbour(left) != char && neighbour(right) != char):
			return 0
		case neighbour(points) != "+" && runsAlong(neighbour(points), axisOf(points)) && neighbour(points) == neighbour(points.reversed()): // in mid-line
			return points.bothWays()
		case r.isWall(p.Sub(points.step())) && !r.isWall(p.Add(points.step())) && lineGlyph(neighbour(points)).joins == points.bothWays() && !runsAlong(neighbour(points.reversed()), axisOf(points)):
			return points // the feathers of an arrow, as in |>--
		}
		return points.reversed()
	}
	inWord := r.isLetter(p.Add(left.step())) && r.isLetter(p.Add(right.step()))
	switch {
	case char == "|" || char == "¦":
		return up | down
	case !isASCII(char) && !isBead(char) && char != "—":
		return lineGlyph(char).joins
	case inWord:
		return 0
	case isOneOf(char, "-=~—"):
		return left | right
	case char == "+":
		return allSides
	case r.touchesWord(p):
		return 0
	case char == "." && (neighbour(up) == "." || neighbour(down) == "." || neighbour(down) == "v"), char == "*", isBead(char):
		return allSides
	case char == "/" || char == `\`:
		return r.slantedCorner(p)
	}
	return weakArms[char]
}

// weakArms has the characters that draw lines only next to a line, as they are more often a part of some words.
var weakArms = map[string]joins{
	":": up | down, "!": up | down, "I": up | down, ".": left | right | down, ",": left | right | down,
	"'": left | right | up, "`": left | right | up, "(": right, ")": left,
}

func (r *reading) slantedCorner(p image.Point) joins {
	for turn, corners := range softCorners {
		level, plumb := turn&(left|right), turn&(up|down)
		if isOneOf(r.at(p), corners) && runsAlong(r.at(p.Add(level.step())), across) && !runsAlong(r.at(p.Sub(level.step())), across) && r.at(p.Add(plumb.step())) != " " {
			return turn
		}
	}
	return 0
}

// mayJump reports whether a line could go on from a cell, in a direction, to one that is not its neighbour.
func (r *reading) mayJump(p image.Point, side joins, overLinesOnly bool) bool {
	linked, char := r.linked(p), r.at(p)
	switch {
	case r.arms.at(p)&side == 0 || linked&side != 0:
		return false
	case weakArms[char] != 0 || isBead(char) || char == "*":
		return linked == side.reversed() || overLinesOnly && linked.count() < 2 && !r.isLetter(p)
	case char == "+":
		return linked.count() < 2 || overLinesOnly
	}
	return true
}

// passage is what lies between two cells of a line.
type passage struct {
	blanks, letters int
	boxes           []int // whose outlines it crosses
	intact          bool  // one of those walls is drawn on across the line
}

// jump returns the next cell of a line that goes on beyond a gap, a label, a wall or another line.
func (r *reading) jump(p image.Point, side joins) (image.Point, bool) {
	if !r.mayJump(p, side, true) && !r.mayJump(p, side, false) {
		return p, false
	}
	var over passage
	a := axisOf(side)
	for q := p.Add(side.step()); q.In(r.bounds()) && distance(p, q) <= [...]int{across: longestLabel, upright: tallestLabel}[a]; q = q.Add(side.step()) {
		char := r.at(q)
		points, _ := pointing(char)
		switch {
		case r.isWall(q):
			if !r.crossWall(q, side, &over) {
				return p, false
			}
		case r.arms.at(q)&side.reversed() != 0 && (r.linked(q) != 0 || weakArms[char] == 0 && !isBead(char) || over.letters == 0):
			return q, r.isPassable(p, q, over)
		case char == " ":
			if over.blanks++; r.at(q.Sub(side.step())) == " " && (a == across || !r.touchesWord(q)) {
				return p, false
			}
		case r.linked(q) != 0 && r.linked(q)&side.bothWays() == 0 && points == 0, runsAlong(char, a^1) && weakArms[char] == 0 && r.arms.at(q) != 0:
		case points != 0 && r.linked(q) != 0, !isASCII(char) && drawsLine(char):
			return p, false
		default:
			over.letters++
		}
	}
	return p, false
}

// crossWall notes that a line crosses the outlines at a cell, if it can: not along one, nor through both sides of a box.
func (r *reading) crossWall(p image.Point, side joins, over *passage) bool {
	for _, i := range r.walls.at(p) {
		box := r.boxes[i].Inset(1)
		along := p.Y < box.Min.Y || p.Y >= box.Max.Y
		if axisOf(side) == upright {
			along = p.X < box.Min.X || p.X >= box.Max.X
		}
		if along || slices.Contains(over.boxes, i) {
			return false
		}
	}
	over.boxes = append(over.boxes, r.walls.at(p)...)
	over.intact = over.intact || runsAlong(r.at(p), axisOf(side)^1)
	points, _ := pointing(r.at(p))
	return points == 0 || r.touchesWord(p) || axisOf(points) != axisOf(side)
}

// isPassable reports whether two cells are of one line, given what is between them.
func (r *reading) isPassable(p, q image.Point, over passage) bool {
	side, linesOnly := towards(p, q), over.blanks+over.letters == 0
	isStroke := func(p image.Point) bool { return r.arms.at(p) == side.bothWays() || r.at(p) == "." }
	isDash := func(p image.Point, away joins) bool { return isStroke(p) && r.at(p.Add(away.step())) == " " }
	dashes := side == right && over.letters == 0 && (isDash(p, left) && r.linked(p) != 0 || isDash(q, right) && isStroke(q.Add(image.Pt(2, 0))))
	switch {
	case !r.mayJump(p, side, linesOnly || dashes) || !r.mayJump(q, side.reversed(), linesOnly || dashes):
		return false
	case linesOnly:
		return true
	case axisOf(side) == across:
		return (!over.intact || dashes) && (isStroke(p) || isStroke(q) || over.letters > 0 && r.arms.at(p) != allSides)
	}
	for y := p.Y + 1; y < q.Y; y++ { // a blank row is a space in some words, or the gap of a dashed line
		if at := image.Pt(p.X, y); r.at(at) == " " && !r.touchesWord(at) && (q.Y-p.Y > 2 || !isStroke(p) && !isStroke(q)) {
			return false
		}
	}
	return true
}

// partBends unlinks two + that touch, if each is the bend of a line without the other.
func (r *reading) partBends(p image.Point) {
	for _, side := range []joins{right, down} {
		q, ok := r.next(p, side)
		isBend := func(p image.Point, but joins) bool {
			rest := r.linked(p) &^ but
			return r.at(p) == "+" && rest.count() == 2 && !rest.straight()
		}
		if ok && isBend(p, side) && isBend(q, side.reversed()) {
			r.unlink(p, side)
		}
	}
}

// turnIntoHead links a head that has nothing behind it to a line that turns in it.
func (r *reading) turnIntoHead(p image.Point) {
	points, _ := pointing(r.at(p))
	for _, side := range sides {
		q := p.Add(side.step())
		if points != 0 && r.linked(p) == 0 && axisOf(side) != axisOf(points) && r.arms.at(q) == side.bothWays() && !r.isWall(p.Sub(points.step())) {
			r.link(p, q)
		}
	}
}

// meetInLabel links a stroke that runs into a label to an upright line that turns or forks under it.
func (r *reading) meetInLabel(p image.Point) {
	for _, side := range []joins{left, right} {
		if r.arms.at(p)&side == 0 || r.linked(p) != side.reversed() {
			continue
		}
		for q := p.Add(side.step()); r.isLetter(q) && !r.isWall(q); q = q.Add(side.step()) {
			met := slices.DeleteFunc([]image.Point{q.Add(up.step()), q.Add(down.step())}, func(n image.Point) bool {
				return r.arms.at(n)&towards(n, q) == 0 || r.linked(n) == 0
			})
			for _, n := range met {
				r.link(q, n)
			}
			if len(met) > 0 {
				r.link(p, q)
				break
			}
		}
	}
}

// bridge links the cells on either side of one to each other, past it.
func (r *reading) bridge(p image.Point, side joins) {
	before, _ := r.next(p, side.reversed())
	after, _ := r.next(p, side)
	r.link(before, after)
}

// runEnd returns the last cell of the straight run from one in a direction.
func (r *reading) runEnd(p image.Point, side joins) image.Point {
	for q, ok := r.next(p, side); ok; q, ok = r.next(p, side) {
		p = q
	}
	return p
}

// forks reports whether the line through a crossing, along an axis, is two branches: they turn the way that the other line goes on, and end alike.
func (r *reading) forks(p image.Point, a axis) bool {
	along := [...]joins{across: right, upright: down}[a]
	first, last := r.runEnd(p, along.reversed()), r.runEnd(p, along)
	turn := r.linked(first) &^ along.bothWays()
	if turn.count() != 1 || turn != r.linked(last)&^along.bothWays() {
		return false
	}
	for _, branch := range []image.Point{first, p, last} {
		if r.linked(r.runEnd(branch, turn))&along.bothWays() != 0 && r.runEnd(branch, turn) != branch { // it bends again
			return false
		}
	}
	headed := func(corner image.Point) bool {
		end := r.runEnd(corner, turn)
		inWall, _ := pointing(r.at(end.Add(turn.step())))
		return r.isHead(end) || inWall != 0
	}
	return headed(first) == headed(last)
}
