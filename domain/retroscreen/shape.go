package retroscreen

import (
	"image"
	"slices"
	"sort"
	"sync"
)

// A shape is a set of pixels, kept as rectangles called pieces. They are cut
// along horizontal bands, in which all have the same top and bottom, and listed
// from the top left:
//
//	xxxxxx    a band of one piece
//	xxxxxx
//	xx--xx    a band of two
//
// Pieces that touch in a band are joined, and so are equal bands that touch. So
// a set of pixels has one form whatever made it, and its area costs nothing.
// The pieces of a finished shape never change, and figures share them.
type shape struct {
	pieces []image.Rectangle
	bounds image.Rectangle
}

// firstBand splits pieces after their first band.
func firstBand(pieces []image.Rectangle) (band, rest []image.Rectangle) {
	n := 0
	for n < len(pieces) && pieces[n].Min.Y == pieces[0].Min.Y {
		n++
	}
	return pieces[:n], pieces[n:]
}

// builder makes a shape band by band, from the top.
type builder struct {
	pieces      []image.Rectangle
	above, band int // where the previous band and the open one start
}

// builders keeps their room, since most of a cut's time would otherwise go to allocating it.
var builders = sync.Pool{New: func() any { return new(builder) }}

func newBuilder() *builder {
	b := builders.Get().(*builder)
	*b = builder{pieces: b.pieces[:0]}
	return b
}

// add puts a piece in the open band. It must not start left of the one before.
func (b *builder) add(left, right, top, bottom int) {
	switch last := len(b.pieces) - 1; {
	case left >= right || top >= bottom:
	case last >= b.band && left <= b.pieces[last].Max.X:
		b.pieces[last].Max.X = max(b.pieces[last].Max.X, right)
	default:
		b.pieces = append(b.pieces, image.Rectangle{Min: image.Pt(left, top), Max: image.Pt(right, bottom)})
	}
}

func (b *builder) endBand() {
	above, band := b.pieces[b.above:b.band], b.pieces[b.band:]
	continues := func(upper, lower image.Rectangle) bool {
		return upper.Min.X == lower.Min.X && upper.Max.X == lower.Max.X && upper.Max.Y == lower.Min.Y
	}
	switch {
	case len(band) == 0:
	case slices.EqualFunc(above, band, continues):
		for i := range above {
			above[i].Max.Y = band[0].Max.Y
		}
		b.pieces = b.pieces[:b.band]
	default:
		b.above, b.band = b.band, len(b.pieces)
	}
}

// addBand adds the columns of band, for the rows from top up to bottom.
func (b *builder) addBand(band []image.Rectangle, top, bottom int) {
	if top < bottom {
		for _, p := range band {
			b.add(p.Min.X, p.Max.X, top, bottom)
		}
		b.endBand()
	}
}

// shape ends the builder's use.
func (b *builder) shape() shape {
	defer builders.Put(b)
	if len(b.pieces) == 0 {
		return shape{}
	}
	bounds := b.pieces[0]
	for _, p := range b.pieces {
		bounds.Min.X, bounds.Max.X, bounds.Max.Y = min(bounds.Min.X, p.Min.X), max(bounds.Max.X, p.Max.X), p.Max.Y
	}
	return shape{slices.Clone(b.pieces), bounds}
}

func rectangle(r image.Rectangle) shape { return shape{[]image.Rectangle{r}, r} }

func pixel(p image.Point) image.Rectangle { return span(p, p) }

// span returns the smallest rectangle that holds two pixels.
func span(p, q image.Point) image.Rectangle {
	return image.Rect(min(p.X, q.X), min(p.Y, q.Y), max(p.X, q.X)+1, max(p.Y, q.Y)+1)
}

func frame(r image.Rectangle) shape {
	if r.Dx() <= 2 || r.Dy() <= 2 {
		return rectangle(r)
	}
	return rectangle(r).without(r.Inset(1))
}

// line has one pixel for each step along its longer axis: the one nearest to
// the true line, or on a tie the one further from the upper end.
func line(from, to image.Point) shape {
	if to.Y < from.Y {
		from, to = to, from
	}
	across, down := max(to.X-from.X, from.X-to.X), to.Y-from.Y
	long, short := max(across, down), min(across, down)
	b, start := newBuilder(), 0
	for i := range short + 1 {
		end := long + 1 // of the steps that are i pixels along the shorter axis
		if i < short {
			end = ((2*i+1)*long + 2*short - 1) / (2 * short)
		}
		run := image.Rect(start, i, end, i+1)
		if down > across {
			run = image.Rect(i, start, i+1, end)
		}
		if to.X < from.X {
			run.Min.X, run.Max.X = 1-run.Max.X, 1-run.Min.X
		}
		b.pieces, start = append(b.pieces, run.Add(from)), end
	}
	return b.shape()
}

// within returns the range of the pieces that have a row from top up to bottom.
func (s shape) within(top, bottom int) (first, end int) {
	first = sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].Max.Y > top })
	end = sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].Min.Y >= bottom })
	return first, end
}

// touches reports whether s has a pixel in r.
func (s shape) touches(r image.Rectangle) bool {
	first, end := s.within(r.Min.Y, r.Max.Y)
	return slices.ContainsFunc(s.pieces[first:end], r.Overlaps)
}

// without rebuilds the bands that the hole crosses and their two neighbours,
// which they may now continue. The others are copied as they are.
func (s shape) without(hole image.Rectangle) shape {
	first, end := s.within(hole.Min.Y-1, hole.Max.Y+1)
	b := newBuilder()
	b.pieces, b.above, b.band = append(b.pieces, s.pieces[:first]...), first, first
	for band, rest := firstBand(s.pieces[first:end]); len(band) > 0; band, rest = firstBand(rest) {
		top, bottom := band[0].Min.Y, band[0].Max.Y
		if band[0].Min.X >= hole.Max.X || band[len(band)-1].Max.X <= hole.Min.X {
			b.addBand(band, top, bottom)
			continue
		}
		from, to := min(max(hole.Min.Y, top), bottom), min(max(hole.Max.Y, top), bottom)
		b.addBand(band, top, from)
		for _, p := range band {
			b.add(p.Min.X, min(p.Max.X, hole.Min.X), from, to)
			b.add(max(p.Min.X, hole.Max.X), p.Max.X, from, to)
		}
		b.endBand()
		b.addBand(band, to, bottom)
	}
	b.pieces = append(b.pieces, s.pieces[end:]...)
	return b.shape()
}
