package retroscreen

import (
	"image"
	"iter"
	"slices"
	"strconv"
)

// anchor is what one end of a connector follows. An end at a point has none.
type anchor struct {
	name   string
	side   joins // if it is held to one
	placed bool
	place  int  // along the side from the top or the left, or along a connector from its tail
	joint  bool // the way ends on the figure's line, and not beside it
}

// sideNames is in the order of sides.
var sideNames = []string{"top", "right", "bottom", "left"}

func (a anchor) String() string {
	text := a.name
	if a.side != 0 {
		text += ":" + sideNames[slices.Index(sides[:], a.side)]
	}
	if a.placed {
		text += ":" + strconv.Itoa(a.place)
	}
	return text
}

// heads is the ends of a connector that have one: an index into headNames.
type heads uint8

const (
	startHead heads = 1 << iota
	endHead
)

var headNames = []string{"none", "start", "end", "both"}

// Ends returns the symbols of the figures that a connector follows. An end at a point has none, nor has any other figure.
func (f *Figure) Ends() (from, to string) { return f.from.name, f.to.name }

// Heads returns which ends of a connector have a head, as the heads command takes it.
func (f *Figure) Heads() string { return headNames[f.heads] }

// Way returns a connector's corners, from its tail to its head. Each shares a row or a column with the next.
func (f *Figure) Way() []image.Point { return shifted(f.corners, f.at) }

// Via returns the points that a connector has been told to pass.
func (f *Figure) Via() []image.Point { return shifted(f.via, f.at) }

func (r *recipe) attached() bool { return r.from.name != "" || r.to.name != "" }

func (r *recipe) follows(name string) bool { return r.from.name == name || r.to.name == name }

func (r *recipe) anchors() [2]anchor { return [2]anchor{r.from, r.to} }

// hasHead takes 0 for the start and 1 for the end, like everything that comes in pairs.
func (r *recipe) hasHead(end int) bool { return r.heads&(startHead<<end) != 0 }

// tip returns the first or the last pixel of a connector's way.
func (f *Figure) tip(end int) image.Point { return f.corners[end*(len(f.corners)-1)].Add(f.at) }

// inward returns the direction in which the way leaves one of its tips.
func (r *recipe) inward(end int) joins {
	switch {
	case end == 1:
		return r.heading.reversed()
	case len(r.corners) == 1:
		return r.heading
	}
	return towards(r.corners[0], r.corners[1])
}

// connectorKind tells a lifeline, which is a plain line that hangs from a figure, from any other connector.
func (r *recipe) connectorKind() kind {
	if r.from.name != "" && r.to.name == "" && r.heads == 0 && len(r.corners) <= 2 && r.heading == down {
		return lifelineKind
	}
	return arrowKind
}

func (r *recipe) connectorPatches() []patch {
	label := textPatches(rowsOfWords(r.words), r.labelAt)
	if r.ink != "" || r.gapped() {
		return append(r.inked(r.stitches()), label...)
	}
	var patches []patch
	for i := 1; i < len(r.corners); i++ {
		patches = append(patches, patch{area: span(r.corners[i-1], r.corners[i]), fill: r.stroke(towards(r.corners[i-1], r.corners[i]))})
	}
	for i := 1; i < len(r.corners)-1; i++ {
		turn := towards(r.corners[i], r.corners[i-1]) | towards(r.corners[i], r.corners[i+1])
		patches = append(patches, patch{area: pixel(r.corners[i]), fill: r.style.bend(turn)})
	}
	if len(r.corners) == 1 && r.heads == 0 {
		patches = append(patches, patch{area: pixel(r.corners[0]), fill: r.stroke(r.heading)})
	}
	patches = append(patches, label...)
	for end, tip := range []image.Point{r.corners[0], r.corners[len(r.corners)-1]} {
		if g, ok := r.cap(end); ok {
			patches = append(patches, patch{area: pixel(tip), fill: g})
		}
	}
	return patches
}

// cap returns the head or the joint at one end, if it has either.
func (r *recipe) cap(end int) (glyph, bool) {
	if r.hasHead(end) {
		return r.style.line(arrowhead | r.inward(end)), true
	}
	return r.style.bend(r.inward(end)), r.anchors()[end].joint
}

// stitches returns the cells of the way from tail to head, as the connector's style draws them.
func (r *recipe) stitches() (cells []stitch) {
	for p := range walk(r.corners) {
		cells = append(cells, stitch{at: p})
	}
	last := len(cells) - 1
	for i := range cells {
		before, after := r.inward(0), r.heading
		if i > 0 {
			before = towards(cells[i-1].at, cells[i].at)
		}
		if i < last {
			after = towards(cells[i].at, cells[i+1].at)
		}
		if cells[i].glyph = r.dash(after, false); before != after {
			cells[i].glyph = r.style.bend(before.reversed() | after)
		}
	}
	for end := range 2 {
		if g, ok := r.cap(end); ok {
			cells[end*last].glyph = g
		}
	}
	for i := 1; i < last; i++ { // every other cell, but for those next to a bend or a head, which would come loose
		if cells[i].gap = !cells[i-1].gap && cells[i-1].joins&cells[i].joins&cells[i+1].joins == left|right; cells[i].gap {
			cells[i].glyph = r.dash(right, true)
		}
	}
	return cells
}

// walk yields each pixel of a way, from its tail.
func walk(corners []image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		p := corners[0]
		for _, corner := range corners[1:] {
			for ; p != corner; p = p.Add(towards(p, corner).step()) {
				if !yield(p) {
					return
				}
			}
		}
		yield(p)
	}
}

// strokesOf returns the straight parts of a way. A way of one pixel has one.
func strokesOf(corners []image.Point) (strokes []image.Rectangle) {
	for i := min(1, len(corners)-1); i < len(corners); i++ {
		strokes = append(strokes, span(corners[max(i-1, 0)], corners[i]))
	}
	return strokes
}

func lengthOf(corners []image.Point) int {
	length := 1
	for i := 1; i < len(corners); i++ {
		length += distance(corners[i-1], corners[i])
	}
	return length
}

func distance(p, q image.Point) int { return max(p.X-q.X, q.X-p.X) + max(p.Y-q.Y, q.Y-p.Y) }

// crosses reports whether a way has a pixel in a rectangle.
func crosses(corners []image.Point, r image.Rectangle) bool {
	for i, corner := range corners {
		if span(corners[max(i-1, 0)], corner).Overlaps(r) {
			return true
		}
	}
	return false
}

func boundsOf(points []image.Point) (bounds image.Rectangle) {
	for _, p := range points {
		bounds = bounds.Union(pixel(p))
	}
	return bounds
}

func shifted(points []image.Point, by image.Point) (moved []image.Point) {
	for _, p := range points {
		moved = append(moved, p.Add(by))
	}
	return moved
}

// bendsOf drops the points of a path that lie on a line between their neighbours.
func bendsOf(path []image.Point) (corners []image.Point) {
	for _, p := range slices.Compact(slices.Clone(path)) {
		if n := len(corners); n > 1 && towards(corners[n-2], corners[n-1]) == towards(corners[n-1], p) {
			corners = corners[:n-1]
		}
		corners = append(corners, p)
	}
	return corners
}

// onLine reports whether a pixel is on a box's outline or a connector's way.
func (f *Figure) onLine(p image.Point) bool {
	if f.is(connector) {
		return crosses(f.corners, pixel(p.Sub(f.at)))
	}
	return f.is(walled) && p.In(f.Bounds()) && !p.In(f.Bounds().Inset(1))
}
