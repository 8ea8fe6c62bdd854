package retroscreen

import (
	"cmp"
	"image"
	"slices"
)

// bendRoom is the gap that holds a tail, a bend and a head.
const bendRoom = 3

// router proposes a way for one connector.
type router struct {
	screen, before Screen
	arrow, old     *Figure // old is the connector before the command, unless that drew it
	ends           [2]terminal
	changed        []*Figure        // what the command drew or changed
	ignored        map[string]upset // the connectors that are yet to be dealt with, this one too
	friends        []*Figure        // the connectors whose lines it may run along
	headAt         image.Point      // where it may share the head of a friend
	work           int
}

func (w *follower) routerFor(f, old *Figure) *router {
	r := &router{screen: w.Screen, before: w.before, arrow: f, old: old, changed: w.changed, ignored: w.waiting, headAt: image.Pt(-1, -1)}
	for end, a := range f.anchors() {
		t := terminal{anchor: a, figure: w.figure(a.name), area: pixel(f.tip(end))}
		if t.figure != nil {
			t.area, t.gap = w.inView(t.figure), w.gapFor(f, old, end)
		}
		r.ends[end] = t
	}
	return r
}

// find returns the best way that there is: along a trunk that it can share, else near its ends, else anywhere on the screen.
func (r *router) find() route {
	from, to := r.ends[0].area, r.ends[1].area
	found, both := elbow(middle(from), middle(to)), from.Union(to)
	via := slices.DeleteFunc(r.arrow.Via(), func(p image.Point) bool { return !p.In(r.screen.bounds()) })
	if from.Empty() || to.Empty() || !both.In(r.screen.bounds()) || !r.arrow.attached() && from == to {
		return found
	}
	near := both.Union(boundsOf(via)).Inset(-3 * margin).Intersect(r.screen.bounds())
	if way, ok := r.alongTrunk(near); ok {
		return r.withJoints(way)
	}
	for _, try := range []struct {
		area   image.Rectangle
		rounds int
	}{{near, 3}, {r.screen.bounds(), 6}} {
		f := r.survey(try.area)
		if straight, ok := r.straight(f); ok && len(via) == 0 {
			return r.withJoints(straight)
		}
		if best, free := r.search(f, via, try.rounds); best.corners != nil {
			if found = r.withJoints(best); free {
				break
			}
		}
	}
	return found
}

// withJoints takes a way on to the line of each figure that it has a joint in.
func (r *router) withJoints(way route) route {
	corners, leaves := slices.Clone(way.corners), way.heading
	if len(corners) > 1 {
		leaves = towards(corners[0], corners[1])
	}
	if r.ends[0].gap < 0 {
		corners = slices.Insert(corners, 0, corners[0].Sub(leaves.step()))
	}
	if r.ends[1].gap < 0 {
		corners = append(corners, corners[len(corners)-1].Add(way.heading.step()))
	}
	way.corners = bendsOf(corners)
	return way
}

// alongTrunk returns a free way that starts as another does from the same figure, if its own end lies on that side too.
func (r *router) alongTrunk(near image.Rectangle) (route, bool) {
	from, to := r.ends[0], r.ends[1]
	ends := r.ends
	defer func() { r.ends, r.friends = ends, nil }()
	trunk := r.trunk()
	if trunk == nil {
		return route{}, false
	}
	side, offset := trunk.inward(0), trunk.tip(0).Sub(from.area.Min)
	place := [...]int{across: offset.Y, upright: offset.X}[axisOf(side)]
	if from.side != 0 && from.side != side || from.placed && from.place != place || to.side != 0 && to.side != side.reversed() {
		return route{}, false
	}
	r.ends[0].anchor, r.ends[1].side = anchor{side: side, placed: true, place: place + from.hidden(side)}, side.reversed()
	r.friends = slices.DeleteFunc(r.screen.Figures(), func(g *Figure) bool { return g == r.arrow || !g.is(connector) || g.tip(0) != trunk.tip(0) })
	f := r.survey(near)
	if way, ok := r.straight(f); ok {
		return way, true
	}
	way, free := r.search(f, nil, 3)
	return way, free && len(way.corners) <= 4
}

// trunk returns a connector that leaves the same figure, for another one, by a side that this one's end lies beyond.
func (r *router) trunk() *Figure {
	f, from, to := r.arrow, r.ends[0], r.ends[1]
	if from.figure == nil || to.figure == nil || from.figure == to.figure || from.figure.is(connector) || to.figure.is(connector) || f.hasHead(0) || f.via != nil {
		return nil
	}
	var trunk *Figure
	faces := r.leaves()
	for _, g := range r.screen.figures {
		switch {
		case g.from.name != f.from.name || g.to.name == "" || g.to.name == g.from.name || g.hasHead(0) || r.ignored[g.symbol] >= pulled:
		case g.to.name == f.to.name: // two that shared all of their way would look like one
			return nil
		case g.heading == g.inward(0) && gapBeyond(from.area, to.area, g.inward(0)) >= bendRoom && (trunk == nil || g.inward(0) == faces):
			trunk = g
		}
	}
	if trunk != nil && trunk.inward(0) != faces && r.screen.inLine(f) {
		return nil
	}
	return trunk
}

// leaves returns the side of its first figure that the connector had best leave by. A box that stands in a
// rank with others, as the children in a tree do, is reached from the side that all of them face.
func (r *router) leaves() joins {
	from, to := r.ends[0], r.ends[1]
	side, _ := facing(from.area, to.area)
	if to.figure == nil || !to.figure.is(walled) {
		return side
	}
	var inRow, inColumn bool
	for _, g := range r.screen.figures {
		if other := g.Bounds(); g.is(walled) && !other.Overlaps(to.area) {
			inRow = inRow || other.Min.Y == to.area.Min.Y
			inColumn = inColumn || other.Min.X == to.area.Min.X && g != from.figure
		}
	}
	for _, rank := range sides {
		if inRow != inColumn && inRow == (axisOf(rank) == upright) && gapBeyond(from.area, to.area, rank) >= bendRoom {
			return rank
		}
	}
	return side
}

// gapBeyond returns the pixels between one side of from and to. It is negative unless to lies wholly beyond that side.
func gapBeyond(from, to image.Rectangle, side joins) int {
	return [...]int{up: from.Min.Y - to.Max.Y, right: to.Min.X - from.Max.X, down: to.Min.Y - from.Max.Y, left: from.Min.X - to.Max.X}[side]
}

// facing returns the side of from that faces to, and the pixels between them that way.
func facing(from, to image.Rectangle) (side joins, gap int) {
	columns, rows := max(to.Min.X-from.Max.X, from.Min.X-to.Max.X), max(to.Min.Y-from.Max.Y, from.Min.Y-to.Max.Y)
	switch {
	case columns >= 2*rows && to.Min.X >= from.Min.X:
		return right, columns
	case columns >= 2*rows:
		return left, columns
	case to.Min.Y >= from.Min.Y:
		return down, rows
	}
	return up, rows
}

// straight returns a free way with no bend. Between two figures it leaves the
// middles of their sides only if something is in the way, or there is no room to bend.
func (r *router) straight(f *field) (best route, ok bool) {
	from, to := r.ends[0], r.ends[1]
	faces, gap := facing(from.area, to.area)
	if from.prefersMiddle() && to.prefersMiddle() && (gap < 1 || gap >= bendRoom && !r.screen.inLine(r.arrow)) {
		return route{}, false
	}
	lowest := int32(unreached)
	for _, side := range sides {
		if from.prefersMiddle() && to.prefersMiddle() && side != faces {
			continue
		}
		heads := to.portsOn(f, side.reversed())
		for _, tail := range from.portsOn(f, side) {
			for _, head := range heads {
				inLine := tail.at == head.at || (tail.at.X == head.at.X || tail.at.Y == head.at.Y) && towards(tail.at, head.at) == side
				if !inLine || f.taken(head.at) && to.figure != nil {
					continue
				}
				line := span(tail.at, head.at)
				sum, most := f.price(line, axisOf(side))
				length := int32(line.Dx() * line.Dy())
				if price := tail.price + head.price + length + min(sum-length*stepPrice[axisOf(side)], crowdedPrice); most < takenPrice && price <= lowest {
					best, lowest = route{corners: slices.Compact([]image.Point{tail.at, head.at}), heading: side}, price
				}
			}
		}
	}
	return best, lowest < unreached
}

// search returns the cheapest way through some points that some rounds of sweeps find, if any, and whether all of it is free.
func (r *router) search(f *field, via []image.Point, rounds int) (best route, free bool) {
	tails, heads := r.ports(f, via)
	if len(tails) == 0 || len(heads) == 0 {
		return route{}, false
	}
	for _, p := range slices.Concat(tails, heads) {
		if p.at != p.outer { // so that the way does not come back through its own end
			f.charge(pixel(p.at), blockedPrice, blockedPrice)
		}
	}
	var corners []image.Point
	free = true
	for _, p := range via {
		leg, reached, isFree := r.leg(f, tails, portsAt(p), rounds)
		corners, free, tails = append(corners, leg...), free && isFree, []port{reached}
		for _, stroke := range strokesOf(leg) { // nor back along itself, or close by
			isAcross, isUpright := int32(min(stroke.Dx()-1, 1)), int32(min(stroke.Dy()-1, 1))
			f.charge(stroke, crossingPrice+takenPrice*isAcross, crossingPrice+takenPrice*isUpright)
			f.charge(stroke.Inset(-margin), besidePrice*isAcross, 2*besidePrice*isUpright)
		}
		*f.at(p) = cell{price: stepPrice}
		f.reset()
	}
	leg, head, isFree := r.leg(f, tails, heads, rounds)
	best = route{corners: bendsOf(append(corners, leg...)), heading: head.outward.reversed()}
	if len(via) == 0 {
		best.corners = f.centred(best.corners, r.friends)
	}
	if n := len(best.corners); n > 1 && r.ends[1].figure == nil {
		best.heading = towards(best.corners[n-2], head.at)
	}
	return best, free && isFree
}

// leg returns the cheapest way from any of some ports to any of some others, the one that it reaches, and whether all of it is free.
func (r *router) leg(f *field, tails, heads []port, rounds int) (corners []image.Point, head port, free bool) {
	total := func(p port) *int32 { return &f.at(p.outer).total[axisOf(p.outward)] }
	start := func(p port) int32 { return p.price + f.at(p.outer).price[axisOf(p.outward)] }
	for _, tail := range tails {
		*total(tail) = min(*total(tail), start(tail))
	}
	for range rounds {
		f.spread()
	}
	r.work += rounds * len(f.cells) / pixelsPerWork

	head = slices.MinFunc(heads, func(p, q port) int { return cmp.Compare(*total(p)+p.price, *total(q)+q.price) })
	way := f.trace(head.outer, axisOf(head.outward))
	tails = slices.DeleteFunc(slices.Clone(tails), func(p port) bool { return p.outer != way[0] })
	tail := slices.MinFunc(tails, func(p, q port) int { return cmp.Compare(start(p), start(q)) })
	_, most := f.pathPrice(way...)
	return bendsOf(slices.Concat([]image.Point{tail.at}, way, []image.Point{head.at})), head, most < takenPrice && max(tail.price, head.price) < sharedEndPrice
}

// centred slides the middle stroke of a Z as near as it can go at no cost to where a friend's is, or else to halfway.
func (f *field) centred(corners []image.Point, friends []*Figure) []image.Point {
	if len(corners) != 4 || towards(corners[0], corners[1]) != towards(corners[2], corners[3]) {
		return corners
	}
	step := towards(corners[0], corners[1]).step()
	along := func(q image.Point) int { return (q.X-corners[0].X)*step.X + (q.Y-corners[0].Y)*step.Y }
	price, _ := f.pathPrice(corners...)
	now, best := along(corners[1]), along(corners[3])/2
	for _, g := range friends {
		if way := g.Way(); len(way) > 2 && along(way[1]) > 0 && along(way[1]) < along(corners[3]) {
			best, price = along(way[1]), price+besidePrice
		}
	}
	for at := best; at != now; at += cmp.Compare(now, at) {
		by := step.Mul(at - now)
		slid := []image.Point{corners[0], corners[1].Add(by), corners[2].Add(by), corners[3]}
		if sum, _ := f.pathPrice(slid...); sum <= price {
			return slid
		}
	}
	return corners
}
