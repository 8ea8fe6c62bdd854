package retroscreen

import (
	"cmp"
	"image"
	"slices"
)

// terminal is one end of the connector being routed.
type terminal struct {
	anchor
	figure *Figure         // nil at a point
	area   image.Rectangle // what is in view of the figure, or the point
	aim    *image.Point    // a point that the way goes straight to if it can, and not from the middle
	gap    int             // the pixels between the figure and the tip: -1 at a joint
}

// port is a place for a connector's tail or head.
type port struct {
	at      image.Point
	outward joins       // away from the figure
	outer   image.Point // the nearest pixel at which the way can bend
	price   int32
	wanted  bool // it is the best on its side
}

func portAt(p image.Point, outward joins) port { return port{at: p, outward: outward, outer: p} }

// portsAt returns the ports of a point: one for each axis.
func portsAt(p image.Point) []port { return []port{portAt(p, right), portAt(p, down)} }

// gapFor returns the gap that one end of a connector had, or else the usual one: a branch starts on its trunk.
func (w *follower) gapFor(f, old *Figure, end int) int {
	a, target := f.anchors()[end], w.figure(f.anchors()[end].name)
	if old == nil || old.anchors()[end].name != a.name || old.heads != f.heads && f.ink == "" {
		if target.is(connector) && !hangs(target) && !f.hasHead(end) {
			return -1
		}
		return 0
	}
	was, step := w.before.figure(a.name), old.inward(end).reversed().step()
	switch {
	case old.anchors()[end].joint:
		return -1
	case was != nil && !was.touches(pixel(old.tip(end).Add(step))) && was.onLine(old.tip(end).Add(step.Mul(2))):
		return 1
	}
	return 0
}

// prefersMiddle reports whether the end is on a figure with sides, and may be anywhere on them.
func (t terminal) prefersMiddle() bool {
	return t.figure != nil && !t.figure.is(connector) && t.side == 0
}

// hidden returns how much of the start of a side is outside the screen.
func (t terminal) hidden(side joins) int {
	outside := t.area.Min.Sub(t.figure.Bounds().Min)
	return [...]int{across: outside.Y, upright: outside.X}[axisOf(side)]
}

// portsOn returns the places by which a connector may leave an end in a direction.
func (t terminal) portsOn(f *field, side joins) (ports []port) {
	if t.figure == nil {
		return []port{portAt(t.area.Min, side)}
	}
	if t.side != 0 && t.side != side {
		return nil
	}
	edge, wanted := t.edge(side)
	for i, p := range edge {
		at := p.Add(side.step().Mul(1 + max(t.gap, 0)))
		if t.placed && i != wanted || !at.In(f.area) || t.figure.is(connector) && !t.branchesAt(p, side) {
			continue
		}
		price := f.at(at).price[across] + f.at(at).price[upright] + offMiddlePrice*int32(max(i-wanted, wanted-i))
		if t.figure.is(connector) {
			price = f.at(at).price[axisOf(side)] + int32(max(i-wanted, wanted-i))/2
		}
		if i != wanted && (i == 0 || i == len(edge)-1) {
			price += cornerPrice
		}
		for _, next := range []image.Point{at.Add(image.Pt(side.step().Y, side.step().X)), at.Sub(image.Pt(side.step().Y, side.step().X))} {
			if next.In(f.area) && f.taken(next) && axisOf(side) == upright {
				price += crossingPrice
			}
		}
		if f.taken(at) {
			price += sharedEndPrice
		}
		ports = append(ports, port{at, side, at.Add(side.step()), price, i == wanted})
	}
	return ports
}

// edge returns the pixels of a figure's side, or of a connector's way, and which of them is best.
func (t terminal) edge(side joins) (pixels []image.Point, wanted int) {
	far := t.area.Max.Sub(image.Pt(1, 1))
	place := t.place
	if t.figure.is(connector) {
		for p := range walk(t.figure.Way()) {
			if pixels = append(pixels, p); len(pixels) > MaxWidth*MaxHeight {
				break
			}
		}
	} else {
		ends := [...][]image.Point{
			up: {t.area.Min, {X: far.X, Y: t.area.Min.Y}}, right: {{X: far.X, Y: t.area.Min.Y}, far},
			down: {{X: t.area.Min.X, Y: far.Y}, far}, left: {t.area.Min, {X: t.area.Min.X, Y: far.Y}},
		}[side]
		pixels, place = slices.Collect(walk(slices.Compact(ends))), place-t.hidden(side)
	}
	if t.placed {
		return pixels, min(max(place, 0), len(pixels)-1)
	}
	for i := 1; t.aim != nil && i < len(pixels)-1; i++ {
		if p := pixels[i]; (p.X == t.aim.X || p.Y == t.aim.Y) && towards(p, *t.aim) == side {
			return pixels, i
		}
	}
	return pixels, (len(pixels) - 1) / 2
}

// branchesAt reports whether a branch can leave a pixel of a connector in a direction: not along it, nor from its label or a head.
func (t terminal) branchesAt(p image.Point, side joins) bool {
	g := t.figure.glyphAt(p)
	return !t.figure.onLine(p.Add(side.step())) && (t.placed || g.joins.straight() && g.joins&side == 0)
}

// ports returns where the connector may start and where it may end.
func (r *router) ports(f *field, via []image.Point) (tails, heads []port) {
	from, to := r.ends[0], r.ends[1]
	leaves := r.leaves()
	arrives := leaves
	if len(via) > 0 {
		from.aim, to.aim = &via[0], &via[len(via)-1]
		leaves, _ = facing(from.area, pixel(*from.aim))
		arrives, _ = facing(pixel(*to.aim), to.area)
	}
	if from.figure == nil || from.figure != to.figure {
		return from.choose(f, leaves), to.choose(f, arrives.reversed())
	}
	if len(via) == 0 { // a loop goes out on the right, and comes back from above
		leaves, arrives = right, down
	}
	if tails = from.choose(f, leaves); len(tails) == 0 {
		return nil, nil
	}
	tail := slices.MinFunc(tails, cheaper)
	f.charge(pixel(tail.at), blockedPrice, blockedPrice)
	return []port{tail}, slices.DeleteFunc(to.choose(f, arrives.reversed()), func(p port) bool { return p.at == tail.at })
}

func cheaper(p, q port) int { return cmp.Compare(p.price, q.price) }

// choose returns the ports that are worth trying: any on a connector, and on a figure the middle
// of each side, or where that is taken the best place on either hand of it too.
func (t terminal) choose(f *field, faces joins) (ports []port) {
	if t.figure == nil {
		return portsAt(t.area.Min)
	}
	for _, side := range sides {
		along := slices.DeleteFunc(t.portsOn(f, side), func(p port) bool { return !p.outer.In(f.area) })
		if len(along) == 0 || t.figure.is(connector) {
			ports = append(ports, along...)
			continue
		}
		centre := max(slices.IndexFunc(along, func(p port) bool { return p.wanted }), 0)
		for i, choice := range [][]port{along[centre : centre+1], along[:centre], along[centre+1:]} {
			if len(choice) == 0 || i > 0 && !f.taken(along[centre].at) && !f.taken(along[centre].outer) {
				continue
			}
			best := slices.MinFunc(choice, cheaper)
			if side != faces && t.aim == nil {
				best.price += otherSidePrice
			}
			ports = append(ports, best)
		}
	}
	if len(ports) == 0 && t.side != 0 { // the screen's edge leaves no room there
		t.side, t.placed = 0, false
		return t.choose(f, faces)
	}
	return ports
}
