package retroscreen

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A shape is a set of pixels, kept as horizontal bands from top to bottom. All
// the rows of a band have the same spans, and one span of one band is a piece:
//
//	xxxxxx    band 0–2: one piece
//	xxxxxx
//	xx--xx    band 2–3: two pieces
//
// Spans that touch are joined, and so are equal bands that touch, so a set of
// pixels has one form whatever made it, and its area costs nothing. A shape is
// never changed, which lets a cut share the spans of the bands that it misses.
type shape struct {
	bands  []band
	bounds image.Rectangle
	pieces int
}

// band covers the rows from top up to, but not including, bottom.
type band struct {
	top, bottom int
	spans       []span
}

// span covers the columns from left up to, but not including, right.
type span struct{ left, right int }

// add appends a band below the others. It keeps spans, and reports whether it needed to.
func (s *shape) add(top, bottom int, spans []span) bool {
	if top >= bottom || len(spans) == 0 {
		return false
	}
	n := len(s.bands)
	if n == 0 {
		s.bounds = image.Rect(spans[0].left, top, spans[0].right, bottom)
	}
	s.bounds.Min.X = min(s.bounds.Min.X, spans[0].left)
	s.bounds.Max.X = max(s.bounds.Max.X, spans[len(spans)-1].right)
	s.bounds.Max.Y = bottom
	if n > 0 && s.bands[n-1].bottom == top && slices.Equal(s.bands[n-1].spans, spans) {
		s.bands[n-1].bottom = bottom
		return false
	}
	s.bands = append(s.bands, band{top, bottom, spans})
	s.pieces += len(spans)
	return true
}

func rectangle(r image.Rectangle) *shape {
	return &shape{bands: []band{{r.Min.Y, r.Max.Y, []span{{r.Min.X, r.Max.X}}}}, bounds: r, pieces: 1}
}

func frame(r image.Rectangle) *shape {
	if r.Dx() <= 2 || r.Dy() <= 2 {
		return rectangle(r)
	}
	return rectangle(r).without(r.Inset(1))
}

// line has one pixel for each step along its longer axis: the one nearest to
// the true line, or on a tie the one further from the upper end.
func line(from, to image.Point) *shape {
	if to.Y < from.Y {
		from, to = to, from
	}
	across, down := max(to.X-from.X, from.X-to.X), to.Y-from.Y
	long, short := max(across, down), min(across, down)
	s, spans := &shape{bands: make([]band, 0, short+1)}, make([]span, short+1)
	for i, start := 0, 0; i <= short; i++ {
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
		run = run.Add(from)
		spans[i] = span{run.Min.X, run.Max.X}
		s.add(run.Min.Y, run.Max.Y, spans[i:i+1])
		start = end
	}
	return s
}

// within returns the bands that have a row from top up to bottom.
func (s *shape) within(top, bottom int) []band {
	first, _ := slices.BinarySearchFunc(s.bands, top+1, func(b band, y int) int { return cmp.Compare(b.bottom, y) })
	end, _ := slices.BinarySearchFunc(s.bands, bottom, func(b band, y int) int { return cmp.Compare(b.top, y) })
	return s.bands[first:end]
}

// within returns the range of the spans that have a column from left up to right.
func (b band) within(left, right int) (first, end int) {
	first, _ = slices.BinarySearchFunc(b.spans, left+1, func(s span, x int) int { return cmp.Compare(s.right, x) })
	end, _ = slices.BinarySearchFunc(b.spans, right, func(s span, x int) int { return cmp.Compare(s.left, x) })
	return first, end
}

// touches reports whether s has a pixel in r.
func (s *shape) touches(r image.Rectangle) bool {
	if !s.bounds.Overlaps(r) {
		return false
	}
	return s.pieces == 1 || s.bounds.In(r) || slices.ContainsFunc(s.within(r.Min.Y, r.Max.Y), func(b band) bool {
		first, end := b.within(r.Min.X, r.Max.X)
		return first < end
	})
}

func (s *shape) without(r image.Rectangle) *shape {
	rest := &shape{bands: make([]band, 0, len(s.bands)+2)}
	for _, b := range s.bands {
		top, bottom := max(b.top, r.Min.Y), min(b.bottom, r.Max.Y)
		if top >= bottom {
			rest.add(b.top, b.bottom, b.spans)
			continue
		}
		rest.add(b.top, top, b.spans)
		rest.add(top, bottom, b.without(r.Min.X, r.Max.X))
		rest.add(bottom, b.bottom, b.spans)
	}
	return rest
}

func (b band) without(left, right int) []span {
	first, end := b.within(left, right)
	if first == end {
		return b.spans
	}
	spans := append(make([]span, 0, len(b.spans)-(end-first)+2), b.spans[:first]...)
	if s := b.spans[first]; s.left < left {
		spans = append(spans, span{s.left, left})
	}
	if s := b.spans[end-1]; s.right > right {
		spans = append(spans, span{right, s.right})
	}
	return append(spans, b.spans[end:]...)
}

func (s *shape) area() (pixels int) {
	for _, b := range s.bands {
		for _, sp := range b.spans {
			pixels += (sp.right - sp.left) * (b.bottom - b.top)
		}
	}
	return pixels
}

// placed is a shape moved by an offset.
type placed struct {
	*shape
	at image.Point
}

// bandFrom drops the bands that end by row y. It returns the spans of that row,
// and the row at which they change.
func bandFrom(bands *[]band, offset, y int) (spans []span, until int) {
	if len(*bands) > 0 && (*bands)[0].bottom+offset <= y {
		*bands = (*bands)[1:]
	}
	if len(*bands) == 0 {
		return nil, math.MaxInt
	}
	b := &(*bands)[0]
	if y < b.top+offset {
		return nil, b.top + offset
	}
	return b.spans, b.bottom + offset
}

// maxUnionWork bounds the spans that a union reads. Crossing n stripes with n
// others makes n² pieces, and that has to be refused before it is built.
const maxUnionWork = 100 * MaxPieces

// union returns all the pixels of parts, unless that takes more than
// maxUnionWork, and how much it took. It reorders parts. Joining the two with
// the fewest bands each time reads the tall shapes least often.
func union(parts []placed) (whole placed, work int) {
	byBands := func(a, b placed) int { return cmp.Compare(len(a.bands), len(b.bands)) }
	slices.SortStableFunc(parts, byBands)
	for len(parts) > 1 && work <= maxUnionWork {
		joined := join(parts[0], parts[1], &work)
		parts = parts[1:]
		after, _ := slices.BinarySearchFunc(parts[1:], len(joined.bands)+1, func(p placed, n int) int { return cmp.Compare(len(p.bands), n) })
		copy(parts, parts[1:after+1])
		parts[after] = joined
	}
	return parts[0], work
}

// join sweeps down both shapes at once. The result has the offset of b, the
// taller one, so that it can share the spans of the rows where b is alone.
func join(a, b placed, work *int) placed {
	offset := a.at.Sub(b.at)
	joined := &shape{bands: make([]band, 0, len(b.bands)+min(len(a.bands), 8))}
	bandsA, bandsB := a.bands, b.bands
	var free []span // room for new spans, allocated for many bands at once
	for y := min(a.bounds.Min.Y+offset.Y, b.bounds.Min.Y); *work <= maxUnionWork; {
		spansA, untilA := bandFrom(&bandsA, offset.Y, y)
		spansB, untilB := bandFrom(&bandsB, 0, y)
		until := min(untilA, untilB)
		if until == math.MaxInt {
			break
		}
		most := len(spansA) + len(spansB)
		*work += most
		if spansA == nil {
			joined.add(y, until, spansB)
		} else {
			if len(free) < most {
				free = make([]span, max(most, min(a.pieces+b.pieces, 256)))
			}
			if n := joinSpans(free, spansA, spansB, offset.X); joined.add(y, until, free[:n]) {
				free = free[n:]
			}
		}
		y = until
	}
	return placed{joined, b.at}
}

// joinSpans writes into out the union of b with a moved by offset, and returns its length.
func joinSpans(out, a, b []span, offset int) (n int) {
	for i, j := 0, 0; i < len(a) || j < len(b); {
		var next span
		if j == len(b) || i < len(a) && a[i].left+offset < b[j].left {
			next = span{a[i].left + offset, a[i].right + offset}
			i++
		} else {
			next = b[j]
			j++
		}
		if n > 0 && next.left <= out[n-1].right {
			out[n-1].right = max(out[n-1].right, next.right)
		} else {
			out[n] = next
			n++
		}
	}
	return n
}
