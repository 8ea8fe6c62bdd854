package retroscreen

import (
	"image"
	"slices"

	"github.com/grilla/grilla/domain"
)

// These are the commands that draw and change connectors. They give one only a first
// route, which stands until the router, or a stored event, gives it another.

// maxVia bounds the points that a connector is told to pass, as each takes a search.
const maxVia = 20

// maxCorners bounds a path, whose every stroke is weighed against every other as a place for its label.
const maxCorners = 500

// locate returns a pixel of what an end names, or refuses a place that its figure does not have.
func (s Screen) locate(end reference) (image.Point, error) {
	if end.isPoint {
		return end.at, nil
	}
	depth, err := s.find(end.name)
	if err != nil {
		return image.Point{}, err
	}
	f := s.figures[depth]
	places := f.Bounds().Dx()
	switch {
	case f.kind == lifelineKind: // it grows
		places = MaxHeight
	case f.is(connector):
		places = lengthOf(f.corners)
	case end.placed && end.side == 0:
		return image.Point{}, domain.Refuse("retroscreen.place_without_side", "Symbol", f.symbol)
	case axisOf(end.side) == across:
		places = f.Bounds().Dy()
	}
	if end.place >= places {
		return image.Point{}, domain.Refuse("retroscreen.no_such_place", "Anchor", end.anchor.String(), "Max", places-1)
	}
	return middle(s.inView(f)), nil
}

func (e *edit) arrow(c call) error {
	var tips [2]image.Point
	for i, end := range c.ends[1:] {
		var err error
		if tips[i], err = e.locate(end); err != nil {
			return err
		}
	}
	return e.drawConnector(c, recipe{from: c.ends[1].anchor, to: c.ends[2].anchor, heads: endHead}, elbow(tips[0], tips[1]))
}

func (e *edit) looseArrow(c call) error {
	return e.drawConnector(c, recipe{heads: endHead}, elbow(c.point(0), c.point(2)))
}

func (e *edit) lifeline(c call) error {
	from := c.ends[1]
	if from.side == 0 {
		from.side = down
	}
	top, err := e.locate(from)
	if err != nil {
		return err
	}
	box := e.figure(from.name)
	if box.is(connector) || from.side != down {
		return domain.Refuse("retroscreen.cannot_hang", "Symbol", c.ends[1].String())
	}
	if from.placed {
		top.X = box.Bounds().Min.X + from.place
	}
	top.Y = min(box.Bounds().Max.Y, MaxHeight)
	way := route{corners: slices.Compact([]image.Point{top, {X: top.X, Y: top.Y + c.numbers[0] - 1}}), heading: down}
	return e.draw(way.of(recipe{from: from.anchor, yields: true}).build(c.identity(), image.Point{}))
}

func (e *edit) drawConnector(c call, r recipe, first route) error {
	r.words, e.unrouted = c.words, c.symbol()
	f := first.of(r).build(c.identity(), image.Point{})
	e.noteLabel(f)
	return e.draw(f)
}

// path draws a connector along the corners that it is given, and leaves the router out.
func (e *edit) path(c call) error {
	way := route{corners: c.points(), heading: right}
	if len(way.corners) > maxCorners {
		return domain.Refuse("retroscreen.too_many_points", "Max", maxCorners)
	}
	for i, p := range way.corners[1:] {
		last := way.corners[i]
		if (last.X == p.X) == (last.Y == p.Y) {
			return domain.Refuse("retroscreen.crooked_path", "X", p.X, "Y", p.Y)
		}
		way.heading = towards(last, p)
	}
	for _, end := range c.ends[1:] {
		if _, err := e.locate(end); end.name != "" && err != nil {
			return err
		}
	}
	r := recipe{from: c.ends[1].anchor, to: c.ends[2].anchor, heads: endHead, laid: true}
	if len(way.corners) == 1 {
		way.heading = e.aim(way.corners[0], r)
	}
	return e.draw(e.own(way, r).build(c.identity(), image.Point{}))
}

// aim returns the heading of a way of one pixel: the one that best leads from its first figure to its second.
func (s Screen) aim(p image.Point, r recipe) joins {
	best, most := right, 0
	for _, heading := range []joins{right, left, down, up} {
		score := 0
		for end, a := range r.anchors() {
			step := heading.step().Mul(2*end - 1)
			if f := s.figure(a.name); f != nil && !f.touches(pixel(p.Sub(step))) && f.touches(span(p.Add(step), p.Add(step.Mul(2)))) {
				score++
			}
		}
		if score > most {
			best, most = heading, score
		}
	}
	return best
}

// own returns the recipe of a connector that takes a way as its own.
func (s Screen) own(way route, r recipe) recipe {
	r = way.of(r)
	r.yields, r.ink = true, ""
	for end, a := range []*anchor{&r.from, &r.to} {
		f := s.figure(a.name)
		a.joint = f != nil && f.onLine(way.corners[end*(len(way.corners)-1)])
	}
	return r
}

func (e *edit) setHeads(c call) error {
	return e.change(c, connector, "retroscreen.not_a_connector", func(r *recipe) { r.heads = heads(c.choice) })
}

func (e *edit) setEnds(c call) error {
	depth, err := e.findWith(c, connector, "retroscreen.not_a_connector")
	if err != nil {
		return err
	}
	f := e.figures[depth]
	r, tips := f.absolute(), [2]image.Point{f.tip(0), f.tip(1)}
	for i, a := range []*anchor{&r.from, &r.to} {
		end := c.ends[1+i]
		if end.name == "" && !end.isPoint {
			continue
		}
		if tips[i], err = e.locate(end); err != nil {
			return err
		}
		if end.name == f.symbol || e.dependents(f.symbol)[end.name] {
			return domain.Refuse("retroscreen.circular_ends", "Symbol", f.symbol, "Other", end.name)
		}
		*a = end.anchor
	}
	if f.kind == lifelineKind && c.ends[1].name == "" && c.ends[2].isPoint { // it only changes its length
		tips[1] = image.Pt(tips[0].X, max(tips[1].Y, tips[0].Y+1))
	} else {
		e.unrouted = f.symbol
	}
	r.ink = ""
	way := elbow(tips[0], tips[1])
	way.labelAt = r.labelAt
	return e.rebuild(depth, way.of(r), image.Point{})
}

// setVia leaves a way that already passes the points as it is.
func (e *edit) setVia(c call) error {
	depth, err := e.findWith(c, connector, "retroscreen.not_a_connector")
	if err != nil {
		return err
	}
	r := e.figures[depth].absolute()
	if r.via = c.points(); len(r.via) > maxVia {
		return domain.Refuse("retroscreen.too_many_points", "Max", maxVia)
	}
	if r.via == nil || !passes(r.corners, r.via) {
		e.unrouted = c.symbol()
	}
	return e.rebuild(depth, r, image.Point{})
}

func passes(corners, points []image.Point) bool {
	return !slices.ContainsFunc(points, func(p image.Point) bool { return !crosses(corners, pixel(p)) })
}

// absolute returns a connector's recipe in the screen's coordinates.
func (f *Figure) absolute() recipe {
	r := f.recipe
	r.corners, r.via, r.labelAt = f.Way(), f.Via(), f.labelAt.Add(f.at)
	return r
}

// dependents returns the connectors that follow a figure, those that follow them, and so on.
func (s Screen) dependents(symbols ...string) map[string]bool {
	followers := map[string][]string{}
	for _, f := range s.figures {
		for _, a := range f.anchors() {
			if a.name != "" {
				followers[a.name] = append(followers[a.name], f.symbol)
			}
		}
	}
	found := map[string]bool{}
	for next := slices.Clone(symbols); len(next) > 0; next = next[1:] {
		for _, follower := range followers[next[0]] {
			if !found[follower] {
				found[follower], next = true, append(next, follower)
			}
		}
	}
	return found
}

// anchorsFirst returns some connectors in their order, except that each comes after those of them that it follows.
func anchorsFirst(connectors []*Figure) (ordered []*Figure) {
	waiting := map[string]*Figure{}
	for _, f := range connectors {
		waiting[f.symbol] = f
	}
	var take func(symbol string)
	take = func(symbol string) {
		if f := waiting[symbol]; f != nil {
			delete(waiting, symbol)
			take(f.from.name)
			take(f.to.name)
			ordered = append(ordered, f)
		}
	}
	for _, f := range connectors {
		take(f.symbol)
	}
	return ordered
}
