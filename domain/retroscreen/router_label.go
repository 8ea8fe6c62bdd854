package retroscreen

import (
	"image"
	"slices"
)

const (
	// keptBonus makes a label stay as it stood to its line, unless it would hide something there.
	keptBonus = 50
	// strayPrice is for a label that has another connector between it and its own.
	strayPrice = 50
	// growthPrice is for a label that needs a larger screen.
	growthPrice = 80
)

// spot is a place for a connector's label.
type spot struct {
	at     image.Point
	price  int32 // for being less clearly the connector's than another
	inline bool  // it stands in for a part of its stroke
}

// labelArea returns the rectangle around a connector's label.
func (f *Figure) labelArea() (area image.Rectangle) {
	for _, p := range f.patches {
		if p.text != nil {
			area = area.Union(p.area.Add(f.at))
		}
	}
	return area
}

// labelled returns a way with a place for its label. If a straight way has none but beyond another connector or
// on top of one, as the second of two that run side by side may, new words can take it round by another side.
func (r *router) labelled(way route, isNew bool) route {
	var isClear bool
	way.labelAt, isClear = r.placeLabel(way)
	from, to, f := r.ends[0], r.ends[1], r.arrow
	if isClear || !isNew || len(way.corners) > 2 || !from.prefersMiddle() || !to.prefersMiddle() || f.laid || f.via != nil {
		return way
	}
	defer func() { r.ends = [2]terminal{from, to} }()
	for _, side := range [...][]joins{across: {down, up}, upright: {right, left}}[axisOf(way.heading)] {
		r.ends[0].side, r.ends[1].side = side, side
		round := r.find()
		if round.labelAt, isClear = r.placeLabel(round); isClear && len(round.corners) == 4 && round.heading == side.reversed() {
			return round
		}
	}
	return way
}

// placeLabel returns where the connector's label hides the least: where it stood, in a stroke that
// is long enough, or beside one. It also reports whether no other line is under it there, or between the two.
func (r *router) placeLabel(way route) (best image.Point, isClear bool) {
	size := sizeOf(rowsOfWords(r.arrow.words))
	if size.X == 0 {
		return best, true
	}
	screen, largest := r.screen.bounds(), image.Rect(0, 0, MaxWidth, MaxHeight)
	around, reach := boundsOf(way.corners), size.Add(image.Pt(margin+1, margin+1))
	f := r.survey(image.Rectangle{Min: around.Min.Sub(reach), Max: around.Max.Add(reach)}.Intersect(largest))
	strokes, spotsFor := strokesOf(way.corners), spotsBy
	if len(strokes) == 1 && r.screen.isMessage(r.arrow) {
		spotsFor = spotsAbove
	}

	best, lowest := way.corners[0], int32(unreached)
	for i, stroke := range strokes {
		if stroke = stroke.Intersect(screen); stroke.Empty() {
			continue
		}
		for _, s := range append(spotsFor(stroke, size), r.keptSpots(stroke, size)...) {
			for _, within := range []image.Rectangle{screen, largest} {
				at := image.Pt(max(min(s.at.X, within.Max.X-size.X), 0), max(min(s.at.Y, within.Max.Y-size.Y), 0))
				label := image.Rectangle{Min: at, Max: at.Add(size)}
				price := s.price + f.hides(label) + r.ownPrice(way, label, i, s.inline && at == s.at) - int32(stroke.Dx()+2*stroke.Dy())/4
				if !label.In(screen) {
					price += growthPrice
				}
				if f.linesBetween(label, stroke) {
					price += strayPrice
				}
				if price < lowest {
					best, lowest = at, price
					isClear = f.hides(label) < blockedPrice && !f.linesBetween(label, stroke)
				}
				if r.work += 1 + min(size.X*size.Y, len(f.cells))/pixelsPerWork; at == s.at {
					break
				}
			}
		}
	}
	if lowest >= wordPrice/2 {
		return r.nearestBlank(way, size, best), false
	}
	return best, isClear
}

// ownPrice is for what a label would hide of its own connector, but for the stroke that it stands in.
func (r *router) ownPrice(way route, label image.Rectangle, stroke int, inline bool) (price int32) {
	for i, own := range strokesOf(way.corners) {
		if label.Overlaps(own) && (i != stroke || !inline) {
			price += 2 * blockedPrice
		}
	}
	for end, tip := range []image.Point{way.corners[0], way.corners[len(way.corners)-1]} {
		if tip.In(label) && r.arrow.hasHead(end) {
			price += headPrice
		}
	}
	return price
}

// nearestBlank returns the place nearest to a point at which a label covers nothing at all, if any screen has one.
func (r *router) nearestBlank(way route, size, near image.Point) image.Point {
	f := r.survey(image.Rect(0, 0, MaxWidth, MaxHeight))
	r.work += len(f.cells)
	best, nearest, free := near, unreached, make([]int, MaxWidth) // free counts the rows, up to this one, that have room up to each column
	for y := range MaxHeight {
		run := 0
		for x := range MaxWidth {
			if p := image.Pt(x, y); f.taken(p) || crosses(way.corners, pixel(p)) {
				run = -1
			}
			if run++; run < size.X {
				free[x] = -1
			}
			at := image.Pt(x+1, y+1).Sub(size)
			if free[x]++; free[x] >= size.Y && distance(at, near)+max(at.Y-near.Y, near.Y-at.Y) < nearest {
				best, nearest = at, distance(at, near)+max(at.Y-near.Y, near.Y-at.Y)
			}
		}
	}
	return best
}

// hidesNoWords reports whether a label would leave every other figure's words alone.
func (r *router) hidesNoWords(label image.Rectangle) bool {
	return label.Empty() || r.survey(label).hides(label) < wordPrice
}

// hides prices the pixels that a label would cover, and a little those that it would run into.
func (f *field) hides(label image.Rectangle) (price int32) {
	padded := image.Rect(label.Min.X-margin, label.Min.Y, label.Max.X+margin, label.Max.Y).Intersect(f.area)
	for y := padded.Min.Y; y < padded.Max.Y; y++ {
		for x := padded.Min.X; x < padded.Max.X; x++ {
			p := image.Pt(x, y)
			switch isWord := f.at(p).price[across] >= wordPrice; {
			case !f.taken(p):
			case p.In(label) && isWord:
				price += wordPrice
			case p.In(label), isWord && beside(label, p):
				price += blockedPrice
			case beside(label, p):
				price += crossingPrice
			default:
				price += besidePrice
			}
		}
	}
	return price
}

// linesBetween reports whether a line runs across between a label and a stroke that does.
func (f *field) linesBetween(label, stroke image.Rectangle) bool {
	x := middle(stroke).X
	for y := min(label.Max.Y, stroke.Max.Y); stroke.Dy() == 1 && y < max(label.Min.Y, stroke.Min.Y); y++ {
		if p := image.Pt(x, y); p.In(f.area) && f.taken(p) {
			return true
		}
	}
	return false
}

// spotsBy returns the places for a label in and around a stroke: at its middle, and a quarter from each end.
func spotsBy(stroke image.Rectangle, size image.Point) (spots []spot) {
	for i, quarters := range []int{2, 1, 3} {
		aside := int32(2 * min(i, 1))
		at := stroke.Min.Add(stroke.Size().Sub(size).Mul(quarters).Div(4))
		if stroke.Dy() > 1 {
			spots = append(spots, spot{at: image.Pt(stroke.Min.X+margin, at.Y), price: aside + 3}, spot{at: image.Pt(stroke.Max.X-margin-size.X, at.Y), price: aside + 4})
			if fitsIn(stroke, at, size) {
				spots = append(spots, spot{image.Pt(stroke.Min.X-(size.X-1)/2, at.Y), aside + 6, true})
			}
			continue
		}
		if fitsIn(stroke, at, size) {
			spots = append(spots, spot{at, aside, true})
		}
		for gap := range margin + 1 {
			price := aside + 8 + 8*int32(gap)
			spots = append(spots, spot{at: image.Pt(at.X, stroke.Min.Y-gap-size.Y), price: price}, spot{at: image.Pt(at.X, stroke.Max.Y+gap), price: price + 1})
		}
	}
	return spots
}

// spotsAbove returns the places for a message's label, which has the row above it, even if it must cover some lifelines there.
func spotsAbove(stroke image.Rectangle, size image.Point) []spot {
	y := stroke.Min.Y - size.Y
	return []spot{
		{at: image.Pt(stroke.Min.X+max((stroke.Dx()-size.X)/2, 1), y)},
		{at: image.Pt(stroke.Min.X+1, y), price: 1},
		{at: image.Pt(stroke.Max.X-1-size.X, y), price: 2},
		{at: image.Pt(stroke.Min.X+1, stroke.Max.Y), price: wordPrice / 4},
	}
}

// fitsIn reports whether a label that stands in a stroke leaves some of it at both ends.
func fitsIn(stroke image.Rectangle, at, size image.Point) bool {
	if stroke.Dy() > 1 {
		return at.Y > stroke.Min.Y && at.Y+size.Y < stroke.Max.Y
	}
	return size.Y == 1 && at.X > stroke.Min.X && at.X+size.X < stroke.Max.X-1
}

// keptSpots returns the places at which a label stands to a stroke as it stood to its nearest: as far to one side
// of it, and at the same place, as far from its start or in its middle. New words keep only a place that they were given.
func (r *router) keptSpots(stroke image.Rectangle, size image.Point) (spots []spot) {
	old := r.old
	if old == nil || old.words == "" || !r.arrow.aligned && (old.aligned || old.words != r.arrow.words) {
		return nil
	}
	label := image.Rectangle{Max: sizeOf(rowsOfWords(old.words))}.Add(old.route().labelAt)
	was := slices.MinFunc(strokesOf(old.Way()), func(a, b image.Rectangle) int { return separation(a, label) - separation(b, label) })
	if (was.Dy() > 1) != (stroke.Dy() > 1) {
		return nil
	}
	along := func(p image.Point) image.Point { return image.Pt(p.X, 0) }
	if stroke.Dy() > 1 {
		along = func(p image.Point) image.Point { return image.Pt(0, p.Y) }
	}
	moved := stroke.Min.Sub(was.Min)
	start := label.Min.Add(moved)
	if label.Max.X <= was.Min.X && stroke.Dy() > 1 { // on the left, it is the label's end that keeps its distance
		start.X += label.Dx() - size.X
	}
	centred := start.Add(along(stroke.Size().Sub(was.Size()).Add(label.Size()).Sub(size).Div(2)))
	places := []image.Point{start, centred, start.Sub(along(moved))}
	if d := along(middle(label).Sub(middle(was))); distance(d, image.Point{}) <= 1 {
		places[0], places[1] = centred, start
	}
	for i, at := range places {
		inline, area := label.Overlaps(was), image.Rectangle{Min: at, Max: at.Add(size)}
		if at.X < stroke.Min.X && label.Min.X >= was.Min.X && stroke.Dy() == 1 { // it started above the stroke, and no longer would
			continue
		}
		if inline && (fitsIn(stroke, at, size) || stroke.Size() == was.Size() && size == label.Size()) || !inline && separation(area, stroke) <= separation(label, was) {
			spots = append(spots, spot{at, int32(i+min(distance(moved, image.Point{}), 8)) - keptBonus, inline})
		}
	}
	return spots
}

// separation returns the columns and the rows that lie between two rectangles.
func separation(a, b image.Rectangle) int {
	return max(a.Min.X-b.Max.X+1, b.Min.X-a.Max.X+1, 0) + max(a.Min.Y-b.Max.Y+1, b.Min.Y-a.Max.Y+1, 0)
}
