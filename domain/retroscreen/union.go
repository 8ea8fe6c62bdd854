package retroscreen

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// maxUnionWork bounds the pieces that a union reads. Crossing n stripes with n
// others makes n² pieces, and that has to be refused before it is built.
const maxUnionWork = 50 * maxPieces

// union returns the pixels of all the figures, unless that takes more than
// maxUnionWork, and how much it took.
func union(figures []*Figure) (whole shape, work int) {
	b, spare := newBuilder(), newBuilder()
	defer builders.Put(spare)
	work = b.unite(spare, slices.SortedStableFunc(slices.Values(figures), func(f, g *Figure) int {
		return cmp.Compare(len(f.shape.pieces), len(g.shape.pieces))
	}), maxUnionWork)
	return b.shape(), work
}

// shapeOf returns the pixels of some rectangles, which are not empty.
func shapeOf(rectangles []image.Rectangle) shape {
	whole, _ := unionOf(rectangles)
	return whole
}

// unionOf is union for rectangles.
func unionOf(rectangles []image.Rectangle) (whole shape, work int) {
	figures := make([]*Figure, len(rectangles))
	for i, r := range rectangles {
		figures[i] = &Figure{shape: rectangle(r)}
	}
	return union(figures)
}

// unite appends the union of figures to the pieces. It halves the figures by their pieces,
// so the large ones are read least often. The halves are built in spare, with the builders
// trading places, so no piece is copied on the way.
func (b *builder) unite(spare *builder, figures []*Figure, limit int) (work int) {
	excess := 0 // of pieces after the cut
	for _, f := range figures {
		excess += len(f.shape.pieces)
	}
	cut := 0
	for ; cut < len(figures)-1 && excess > 0; cut++ {
		excess -= 2 * len(figures[cut].shape.pieces)
	}
	base := len(spare.pieces)
	var halves [2]sweep
	for i, half := range [2][]*Figure{figures[:cut], figures[cut:]} {
		if start := len(spare.pieces); len(half) > 1 {
			work += spare.unite(b, half, limit-work)
			halves[i].rest = spare.pieces[start:]
		} else if len(half) == 1 {
			halves[i] = sweep{rest: half[0].shape.pieces, at: half[0].at}
		}
	}
	b.above, b.band = len(b.pieces), len(b.pieces)
	work += b.join(halves[0], halves[1], limit-work)
	spare.pieces = spare.pieces[:base]
	return work
}

// sweep goes down the bands of a shape that is moved by an offset.
type sweep struct {
	band, rest []image.Rectangle
	at         image.Point
}

// row returns the pieces on row y, and the row at which they change, which is the next y.
func (s *sweep) row(y int) (band []image.Rectangle, until int) {
	if len(s.band) == 0 || s.band[0].Max.Y+s.at.Y <= y {
		s.band, s.rest = firstBand(s.rest)
	}
	switch {
	case len(s.band) == 0:
		return nil, math.MaxInt
	case y < s.band[0].Min.Y+s.at.Y:
		return nil, s.band[0].Min.Y + s.at.Y
	}
	return s.band, s.band[0].Max.Y + s.at.Y
}

// join builds the union of two shapes, and returns how many pieces it read. It gives up past limit.
func (b *builder) join(s, t sweep, limit int) (work int) {
	for top := math.MinInt; work <= limit; {
		p, untilS := s.row(top)
		q, untilT := t.row(top)
		bottom := min(untilS, untilT)
		if bottom == math.MaxInt {
			break
		}
		work += len(p) + len(q)
		b.merge(p, q, s.at.X, t.at.X, top, bottom)
		b.endBand()
		top = bottom
	}
	return work
}

// merge adds the columns of two bands, each moved by its offset. It is the
// inner loop of a combine, and so does the work of add itself.
func (b *builder) merge(p, q []image.Rectangle, offsetP, offsetQ, top, bottom int) {
	if len(p) == 0 || len(q) > 0 && q[0].Min.X+offsetQ < p[0].Min.X+offsetP {
		p, q, offsetP, offsetQ = q, p, offsetQ, offsetP
	}
	if len(q) == 0 || p[len(p)-1].Max.X+offsetP < q[0].Min.X+offsetQ { // they lie apart
		b.pieces = appendMoved(appendMoved(b.pieces, p, offsetP, top, bottom), q, offsetQ, top, bottom)
		return
	}
	n := len(b.pieces)
	out := slices.Grow(b.pieces, len(p)+len(q))[:n+len(p)+len(q)]
	for i, j, end := 0, 0, math.MinInt; i < len(p) || j < len(q); {
		var left, right int
		if j == len(q) || i < len(p) && p[i].Min.X+offsetP < q[j].Min.X+offsetQ {
			left, right = p[i].Min.X+offsetP, p[i].Max.X+offsetP
			i++
		} else {
			left, right = q[j].Min.X+offsetQ, q[j].Max.X+offsetQ
			j++
		}
		if left > end {
			out[n].Min.X, out[n].Min.Y, out[n].Max.Y = left, top, bottom
			n++
		}
		end = max(end, right)
		out[n-1].Max.X = end
	}
	b.pieces = out[:n]
}

func appendMoved(pieces, band []image.Rectangle, offset, top, bottom int) []image.Rectangle {
	pieces = slices.Grow(pieces, len(band))[:len(pieces)+len(band)]
	added := pieces[len(pieces)-len(band):]
	for i := range added {
		from, to := &band[i], &added[i]
		to.Min.X, to.Min.Y, to.Max.X, to.Max.Y = from.Min.X+offset, top, from.Max.X+offset, bottom
	}
	return pieces
}
