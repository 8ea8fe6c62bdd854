package retroscreen

import (
	"cmp"
	"image"
	"slices"
)

// What a route pays to avoid, beside its length and its bends.
const (
	besidePrice    = 2    // for each pixel in the margin of a figure
	offMiddlePrice = 2    // for each pixel from the middle of a side to where it starts or ends
	crossingPrice  = 6    // for crossing a line
	cornerPrice    = 16   // for starting or ending at a figure's corner
	otherSidePrice = 20   // for starting or ending at a side that does not face the other end
	takenPrice     = 60   // for each pixel that runs along a line. From here up, a pixel is not free
	blockedPrice   = 120  // for each pixel of a figure, a bend or a label
	sharedEndPrice = 500  // for starting or ending on a pixel that is not free
	headPrice      = 5000 // for another arrow's head
)

const (
	// margin is how many columns an arrow would rather keep from a figure. It keeps half as many rows.
	margin = 2
	// bendRoom is the gap that holds a tail, a bend and a head.
	bendRoom = 3
	// pixelsPerWork is how many pixels of a field are swept in the time that reading a piece takes.
	pixelsPerWork = 4
)

// router finds the route of one arrow.
type router struct {
	screen  Screen
	arrow   *Figure
	ignored []*Figure // the arrows that are yet to be routed, this one too
	work    int
}

// port is a place for an arrow's tail or head.
type port struct {
	at      image.Point
	outward joins       // away from the figure
	outer   image.Point // the nearest pixel at which the arrow can bend
	price   int32
}

// ends returns the figures that the arrow goes between, or else its two points.
func (r *router) ends() (from, to image.Rectangle) {
	if r.arrow.attached() {
		return r.screen.inView(r.arrow.from), r.screen.inView(r.arrow.to)
	}
	return pixel(r.arrow.corners[0].Add(r.arrow.at)), pixel(r.arrow.head())
}

// find looks near the two ends first, and over the whole screen if it finds no free way there.
func (r *router) find() route {
	from, to := r.ends()
	found := elbow(middle(from), middle(to))
	if !r.arrow.attached() && (from == to || !from.Union(to).In(r.screen.bounds())) {
		return found
	}
	near := from.Union(to).Inset(-3 * margin).Intersect(r.screen.bounds())
	for _, try := range []struct {
		area   image.Rectangle
		rounds int
	}{{near, 3}, {r.screen.bounds(), 6}} {
		f := r.survey(try.area)
		if straight, ok := r.straight(f); ok {
			return straight
		}
		if best, free := r.search(f, try.rounds); best.corners != nil {
			if found = best; free {
				break
			}
		}
	}
	return found
}

// survey prices an area by what is drawn in it.
func (r *router) survey(area image.Rectangle) *field {
	from, to := r.ends()
	f, pixels := newField(area), area.Dx()*area.Dy()
	for _, g := range r.screen.figures {
		bounds := g.Bounds()
		if !bounds.Inset(-margin).Overlaps(area) || slices.Contains(r.ignored, g) {
			continue
		}
		isEnd := g.symbol == r.arrow.from || g.symbol == r.arrow.to
		holdsEnd := from.In(bounds) && g.symbol != r.arrow.from || to.In(bounds) && g.symbol != r.arrow.to
		switch {
		case g.kind == "arrow", g.kind == "box" && holdsEnd:
			pixels += f.chargeLines(g)
		case holdsEnd: // a background
		case isEnd || g.kind.labels():
			pixels += f.charge(bounds, blockedPrice, blockedPrice)
			pixels += f.charge(image.Rect(bounds.Min.X-margin, bounds.Min.Y-margin/2, bounds.Max.X+margin, bounds.Max.Y+margin/2), besidePrice, besidePrice)
		default:
			for piece := range g.Pieces() {
				pixels += pixelsPerWork + f.charge(piece, blockedPrice, blockedPrice)
			}
		}
	}
	r.work += pixels/pixelsPerWork + len(r.screen.figures)
	return f
}

// chargeLines prices an arrow, or a box that has to be entered: its lines may be crossed, but not followed.
func (f *field) chargeLines(g *Figure) (pixels int) {
	for _, p := range g.patches {
		area := p.area.Add(g.at)
		switch j := p.fill.joins; {
		case p.fill.char == ' ':
		case j == left|right:
			pixels += f.charge(area, takenPrice, crossingPrice)
		case j == up|down:
			pixels += f.charge(area, crossingPrice, takenPrice) + f.charge(span(area.Min.Add(left.step()), area.Max.Add(up.step())), 0, besidePrice)
		case j&arrowhead != 0:
			pixels += f.charge(area, headPrice, headPrice)
		default:
			pixels += f.charge(area, blockedPrice, blockedPrice)
		}
	}
	return pixels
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

// portsAlong returns a port beside each pixel of a figure's side, and which one is at its middle.
func (f *field) portsAlong(end image.Rectangle, side joins) (ports []port, centre int) {
	beside := end.Add(side.step())
	switch side {
	case up:
		beside.Max.Y = end.Min.Y
	case down:
		beside.Min.Y = end.Max.Y
	case left:
		beside.Max.X = end.Min.X
	case right:
		beside.Min.X = end.Max.X
	}
	if !beside.In(f.area) {
		return nil, 0
	}
	count := beside.Dx() * beside.Dy()
	centre = (count - 1) / 2
	for i := range count {
		at := beside.Min.Add(image.Pt(i%beside.Dx(), i/beside.Dx()))
		price := f.at(at).price[across] + f.at(at).price[upright] + offMiddlePrice*int32(max(i-centre, centre-i))
		if i != centre && (i == 0 || i == count-1) {
			price += cornerPrice
		}
		if f.taken(at) {
			price += sharedEndPrice
		}
		ports = append(ports, port{at, side, at.Add(side.step()), price})
	}
	return ports, centre
}

func (f *field) taken(p image.Point) bool {
	return max(f.at(p).price[across], f.at(p).price[upright]) >= takenPrice
}

// straight returns a free route with no bend between the facing sides. It leaves
// their middles only if another arrow has them, or there is no room to bend.
func (r *router) straight(f *field) (best route, ok bool) {
	from, to := r.ends()
	side, gap := facing(from, to)
	if !r.arrow.attached() {
		_, most := f.pathPrice(from.Min, to.Min)
		best = elbow(from.Min, to.Min)
		return best, len(best.corners) == 2 && most < takenPrice
	}
	if gap < 1 || gap >= bendRoom && !r.screen.inLine(r.arrow) {
		return route{}, false
	}
	tails, _ := f.portsAlong(from, side)
	heads, _ := f.portsAlong(to, side.reversed())
	lowest := int32(unreached)
	for _, tail := range tails {
		i := slices.IndexFunc(heads, func(head port) bool { return head.at == tail.at.Add(side.step().Mul(gap-1)) })
		if i < 0 || f.taken(heads[i].at) {
			continue
		}
		_, most := f.price(span(tail.at, heads[i].at), axisOf(side))
		if price := tail.price + heads[i].price; most < takenPrice && price < lowest {
			best, lowest = route{corners: slices.Compact([]image.Point{tail.at, heads[i].at}), heading: side}, price
		}
	}
	return best, lowest < unreached
}

// ports returns where an arrow may meet one of its ends: the middle of each
// side, and where that is taken the best place on either hand of it too.
func (r *router) ports(f *field, end image.Rectangle, faces joins) (ports []port) {
	if !r.arrow.attached() {
		return []port{{end.Min, right, end.Min, 0}, {end.Min, down, end.Min, 1}}
	}
	for _, side := range sides {
		along, centre := f.portsAlong(end, side)
		if along == nil || !along[centre].outer.In(f.area) {
			continue
		}
		for i, choice := range [][]port{along[centre : centre+1], along[:centre], along[centre+1:]} {
			if len(choice) == 0 || i > 0 && !f.taken(along[centre].at) {
				continue
			}
			best := slices.MinFunc(choice, func(p, q port) int { return cmp.Compare(p.price, q.price) })
			if side != faces {
				best.price += otherSidePrice
			}
			ports = append(ports, best)
		}
	}
	return ports
}

// search returns the cheapest route that some rounds of sweeps find, if any, and whether all of it is free.
func (r *router) search(f *field, rounds int) (best route, free bool) {
	from, to := r.ends()
	side, _ := facing(from, to)
	tails, heads := r.ports(f, from, side), r.ports(f, to, side.reversed())
	if len(tails) == 0 || len(heads) == 0 {
		return route{}, false
	}
	for _, p := range slices.Concat(tails, heads) {
		if p.at != p.outer { // so that the route does not come back through its own end
			f.charge(pixel(p.at), blockedPrice, blockedPrice)
		}
	}
	total := func(p port) *int32 { return &f.at(p.outer).total[axisOf(p.outward)] }
	start := func(p port) int32 { return p.price + f.at(p.outer).price[axisOf(p.outward)] }
	for _, tail := range tails {
		*total(tail) = min(*total(tail), start(tail))
	}
	for range rounds {
		f.spread()
	}
	r.work += rounds * len(f.cells) / pixelsPerWork

	head := slices.MinFunc(heads, func(p, q port) int { return cmp.Compare(*total(p)+p.price, *total(q)+q.price) })
	way := f.trace(head.outer, axisOf(head.outward))
	tails = slices.DeleteFunc(tails, func(p port) bool { return p.outer != way[0] })
	tail := slices.MinFunc(tails, func(p, q port) int { return cmp.Compare(start(p), start(q)) })
	_, most := f.pathPrice(way...)

	best = route{corners: f.centred(bendsOf(slices.Concat([]image.Point{tail.at}, way, []image.Point{head.at}))), heading: head.outward.reversed()}
	if !r.arrow.attached() {
		best.heading = towards(best.corners[len(best.corners)-2], head.at)
	}
	return best, most < takenPrice
}

// bendsOf drops the points of a path that lie on a line between their neighbours.
func bendsOf(path []image.Point) (corners []image.Point) {
	for _, p := range slices.Compact(path) {
		if n := len(corners); n > 1 && towards(corners[n-2], corners[n-1]) == towards(corners[n-1], p) {
			corners = corners[:n-1]
		}
		corners = append(corners, p)
	}
	return corners
}

// centred slides the middle stroke of a Z as near to halfway as it can go at no cost.
func (f *field) centred(corners []image.Point) []image.Point {
	if len(corners) != 4 || towards(corners[0], corners[1]) != towards(corners[2], corners[3]) {
		return corners
	}
	step := towards(corners[0], corners[1]).step()
	along := func(p, q image.Point) int { return (q.X-p.X)*step.X + (q.Y-p.Y)*step.Y }
	price, _ := f.pathPrice(corners...)
	now, halfway := along(corners[0], corners[1]), along(corners[0], corners[3])/2
	for at := halfway; at != now; at += cmp.Compare(now, at) {
		by := step.Mul(at - now)
		slid := []image.Point{corners[0], corners[1].Add(by), corners[2].Add(by), corners[3]}
		if sum, _ := f.pathPrice(slid...); sum <= price {
			return slid
		}
	}
	return corners
}
