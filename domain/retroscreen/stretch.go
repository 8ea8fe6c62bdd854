package retroscreen

import (
	"image"
	"slices"
)

// canShift reports whether a connector can move whole, as both of its ends have.
func (r *router) canShift(by image.Point) bool {
	f := r.arrow
	if f.kind == lifelineKind {
		return true
	}
	way := shifted(f.Way(), by)
	return f.Bounds().Add(by).In(r.screen.bounds()) && (r.screen.inSequence(f) || r.isClear(way, by)) && r.hidesNoWords(f.labelArea().Add(by))
}

// stretched returns the connector's way with each tip where it was on its figure, and the
// strokes next to them longer or shorter, if that makes a way that is clear.
func (r *router) stretched(before Screen) (route, bool) {
	old := r.arrow.Way()
	var tips [2]image.Point
	for end, t := range r.ends {
		var ok bool
		if tips[end], ok = t.tipAfterMove(r.arrow, end, before); !ok {
			return route{}, false
		}
	}
	var tries [][]image.Point
	if len(old) <= 2 {
		tries = r.slid(tips)
	} else {
		tries = [][]image.Point{pulledTo(old, tips, false), pulledTo(old, tips, true)}
	}
	for _, corners := range tries {
		if r.isSound(corners) && passes(corners, r.arrow.Via()) && r.isClear(corners, image.Point{}) {
			return route{corners: corners, heading: r.arrow.heading}, true
		}
	}
	return route{}, false
}

// tipAfterMove returns where a tip is if it stays as it was on its figure: at the same place on the same side, or in its middle.
func (t terminal) tipAfterMove(f *Figure, end int, before Screen) (image.Point, bool) {
	tip, outward := f.tip(end), f.inward(end)
	if t.figure == nil {
		return t.area.Min, true
	}
	was := before.figure(t.figure.symbol)
	if was == nil {
		return tip, false
	}
	if t.figure.is(connector) && was.is(connector) {
		on := tip.Sub(outward.step().Mul(t.gap + 1))
		for _, by := range []image.Point{{}, t.figure.tip(0).Sub(was.tip(0)), t.figure.tip(1).Sub(was.tip(1))} {
			if p := on.Add(by); t.figure.onLine(p) && !t.figure.onLine(p.Add(outward.step())) {
				return tip.Add(by), true
			}
		}
		return tip, false
	}
	old := before.inView(was)
	if old == t.area {
		return tip, true
	}
	along := func(tip, oldMin, oldMax, newMin, newMax int, leavesMin, leavesMax bool) int {
		switch {
		case leavesMin:
			return tip - oldMin + newMin
		case leavesMax, tip == oldMax-1 && !t.placed:
			return tip - oldMax + newMax
		case tip == (oldMin+oldMax-1)/2 && !t.placed:
			return (newMin + newMax - 1) / 2
		}
		return newMin + min(tip-oldMin, max(newMax-newMin-2, 0))
	}
	return image.Pt(
		along(tip.X, old.Min.X, old.Max.X, t.area.Min.X, t.area.Max.X, outward == left, outward == right),
		along(tip.Y, old.Min.Y, old.Max.Y, t.area.Min.Y, t.area.Max.Y, outward == up, outward == down),
	), true
}

// pulledTo moves the tips of a way that bends, and each one's stroke with it. If far is set, the stroke after that goes along too.
func pulledTo(way []image.Point, tips [2]image.Point, far bool) []image.Point {
	corners := slices.Clone(way)
	for _, tip := range tips {
		by := tip.Sub(corners[0])
		along := image.Pt(by.X, 0)
		if axisOf(towards(way[0], way[1])) == upright {
			along = image.Pt(0, by.Y)
		}
		corners[0], corners[1] = tip, corners[1].Add(by.Sub(along))
		if far && len(corners) > 3 {
			corners[1], corners[2] = corners[1].Add(along), corners[2].Add(along)
		}
		way = slices.Clone(way)
		slices.Reverse(way)
		slices.Reverse(corners)
	}
	return bendsOf(corners)
}

// slid returns the straight ways that keep one tip, and let the other slide along its side.
func (r *router) slid(tips [2]image.Point) (ways [][]image.Point) {
	aligned := func(p, with image.Point) image.Point {
		if axisOf(r.arrow.heading) == across {
			return image.Pt(p.X, with.Y)
		}
		return image.Pt(with.X, p.Y)
	}
	order := []int{0, 1}
	if tips[0] != r.arrow.tip(0) { // the one that has not moved has the first say
		order = []int{1, 0}
	}
	for _, keeps := range order {
		way, t := tips, r.ends[1-keeps]
		way[1-keeps] = aligned(tips[1-keeps], tips[keeps])
		onSide := aligned(middle(t.area), tips[keeps]).In(t.area.Inset(1))
		if way == tips || t.figure != nil && t.figure.is(walled) && !t.placed && onSide {
			ways = append(ways, slices.Compact(way[:]))
		}
	}
	return ways
}

// isSound reports whether a way leaves and arrives as the connector's does, with room for its heads, and never turns back on itself.
func (r *router) isSound(corners []image.Point) bool {
	f, last := r.arrow, len(corners)-1
	if !boundsOf(corners).In(r.screen.bounds()) || lengthOf(corners) < min(lengthOf(f.corners), 2-min(r.ends[0].gap, 0)-min(r.ends[1].gap, 0)) {
		return false
	}
	if last == 0 {
		return true
	}
	for i := 1; i <= last; i++ {
		p, q := corners[i-1], corners[i]
		if p.X != q.X && p.Y != q.Y || i > 1 && towards(p, q) == towards(p, corners[i-2]) {
			return false
		}
	}
	for end, stroke := range [2][2]image.Point{{corners[0], corners[1]}, {corners[last], corners[last-1]}} {
		if towards(stroke[0], stroke[1]) != f.inward(end) || last > 1 && distance(stroke[0], stroke[1]) < 1-min(r.ends[end].gap, 0) {
			return false
		}
	}
	return true
}

// isClear reports whether a way meets no figure or word, and runs along no line, that the connector did not before it moved by an offset.
func (r *router) isClear(corners []image.Point, by image.Point) bool {
	r.friends, r.headAt = r.sharers(), corners[len(corners)-1]
	f, old := r.survey(boundsOf(corners)), r.arrow.Way()
	r.friends, r.headAt = nil, image.Pt(-1, -1)
	last := len(corners) - 1
	for i, stroke := range strokesOf(corners) {
		a := axisOf(r.arrow.heading)
		if last > 0 {
			a = axisOf(towards(corners[i], corners[i+1]))
		}
		for p := range walk([]image.Point{stroke.Min, stroke.Max.Sub(image.Pt(1, 1))}) {
			isJoint := p == corners[0] && r.ends[0].gap < 0 || p == corners[last] && r.ends[1].gap < 0
			isTip := p == corners[0] || p == corners[last]
			if (f.at(p).price[a] >= takenPrice || isTip && f.taken(p)) && !isJoint && !r.wasThere(p, by, old) {
				return false
			}
		}
	}
	return true
}

// wasThere reports whether the connector had a pixel before, and whatever else is there has not moved in on it.
func (r *router) wasThere(p, by image.Point, old []image.Point) bool {
	if !crosses(old, pixel(p.Sub(by))) {
		return false
	}
	if by != (image.Point{}) { // then what is there must have moved too
		return slices.ContainsFunc(r.changed, func(g *Figure) bool { return g.touches(pixel(p)) })
	}
	return !slices.ContainsFunc(r.changed, func(g *Figure) bool {
		was := r.before.figure(g.symbol)
		return g.touches(pixel(p)) && (!g.is(connector) || was == nil || !was.touches(pixel(p)))
	})
}

// sharers returns the connectors that left or reached a figure along the same trunk as this one.
func (r *router) sharers() (sharers []*Figure) {
	f := r.arrow
	for _, g := range r.before.figures {
		if g.symbol != f.symbol && g.attached() && (g.from.name == f.from.name && g.tip(0) == f.tip(0) || g.to.name == f.to.name && g.tip(1) == f.tip(1)) {
			sharers = append(sharers, r.screen.figure(g.symbol))
		}
	}
	return sharers
}
