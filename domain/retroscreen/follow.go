package retroscreen

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
)

// Arrows are routed when a command is played, and never when its event is applied. The
// event holds each route that changed, in a comment after the command:
//
//	move b 0 4
//	# route c > 0 0 9 1 12 1 12 5 15 5
//
// That is the arrow's symbol, its head, where its label starts, and its corners from tail to
// head. So the router is free to improve, and stored drawings keep their pixels.
const routeComment = "# route "

// route is where an arrow goes.
type route struct {
	corners []image.Point // from tail to head; each shares a row or a column with the next
	heading joins
	labelAt image.Point
}

// elbow is the route that goes across and then up or down, whatever is in its way.
func elbow(from, to image.Point) route {
	r := route{corners: slices.Compact([]image.Point{from, {X: to.X, Y: from.Y}, to}), heading: right, labelAt: from}
	if n := len(r.corners); n > 1 {
		r.heading = towards(r.corners[n-2], to)
	}
	return r
}

// route returns where an arrow is on the screen.
func (f *Figure) route() route {
	r := route{heading: f.heading, labelAt: f.labelAt.Add(f.at)}
	for _, corner := range f.corners {
		r.corners = append(r.corners, corner.Add(f.at))
	}
	return r
}

func (r route) arrow(symbol byte, like recipe) *Figure {
	like.heading, like.labelAt = r.heading, r.labelAt
	return build(symbol, image.Point{}, like, r.corners)
}

func (r route) String() string {
	text := appendNumbers([]byte{byte(ascii.line(arrowhead | r.heading.reversed()).char)}, r.labelAt.X, r.labelAt.Y)
	for _, corner := range r.corners {
		text = appendNumbers(text, corner.X, corner.Y)
	}
	return string(text)
}

// applyRoute takes what follows [routeComment].
func (e *edit) applyRoute(comment string) error {
	malformed := func() error { return fmt.Errorf("retroscreen: %q is not the route of an arrow", excerpt(comment)) }
	fields := strings.Fields(comment)
	if len(fields) < 6 || len(fields)%2 != 0 {
		return malformed()
	}
	depth, side := e.depth(fields[0][0]), slices.Index(styles[ascii].heads, rune(fields[1][0]))
	if depth < 0 || side < 0 || e.figures[depth].kind != "arrow" {
		return malformed()
	}
	var points []image.Point
	for xy := range slices.Chunk(fields[2:], 2) {
		x, errX := strconv.Atoi(xy[0])
		y, errY := strconv.Atoi(xy[1])
		if cmp.Or(errX, errY) != nil {
			return malformed()
		}
		points = append(points, image.Pt(x, y))
	}
	e.setRoute(depth, route{points[1:], sides[side], points[0]})
	return nil
}

func (e *edit) setRoute(depth int, r route) {
	f := r.arrow(e.figures[depth].symbol, e.figures[depth].recipe)
	e.work += f.weight() + len(f.words)
	e.replace(depth, f)
}

// follow routes the arrows that the last command has upset, and returns the comments for its event.
// The others stay as they are, which is quick, and spares people arrows that jump for no reason.
func (e *edit) follow(before Screen) string {
	if !slices.ContainsFunc(e.figures, func(f *Figure) bool { return f.kind == "arrow" }) {
		return ""
	}
	rerouted, relabelled := e.upset(before)
	waiting := slices.Concat(rerouted, relabelled)
	var comments strings.Builder
	for i, arrow := range waiting {
		router := router{screen: e.Screen, arrow: arrow, ignored: waiting[i:]}
		r := arrow.route()
		if i < len(rerouted) {
			r = router.find()
		}
		r.labelAt = router.placeLabel(r)
		e.work += router.work
		if spelled := r.String(); spelled != arrow.route().String() {
			e.setRoute(e.depth(arrow.symbol), r)
			comments.WriteString("\n" + routeComment + arrow.Symbol() + " " + spelled)
		}
	}
	return comments.String()
}

// upset returns the arrows that need a new route, and those that only need a place for new words.
// Arrows that can be straight come first, and so have the first choice of the middle of a side.
func (e *edit) upset(before Screen) (rerouted, relabelled []*Figure) {
	left, reached := before.areasNotIn(e.Screen), e.areasNotIn(before)
	var drawn *Figure
	if e.unrouted != 0 {
		drawn, e.unrouted = e.figures[e.depth(e.unrouted)], 0
	}
	for _, f := range e.figures {
		switch {
		case f.kind != "arrow":
		case f == drawn, f.attached() && before.depth(f.symbol) >= 0 && (e.outOfPlace(f, before, left, reached) || e.inTheWayOf(drawn, f)):
			rerouted = append(rerouted, f)
		case f.aligned:
		case before.depth(f.symbol) >= 0 && before.figures[before.depth(f.symbol)].words != f.words:
			relabelled = append(relabelled, f)
		}
	}
	bent := slices.DeleteFunc(slices.Clone(rerouted), e.inLine)
	return append(slices.DeleteFunc(rerouted, func(f *Figure) bool { return !e.inLine(f) }), bent...), relabelled
}

// areasNotIn returns the bounds of the figures that other has elsewhere, or lacks unless they are arrows.
func (s Screen) areasNotIn(other Screen) (areas []image.Rectangle) {
	for _, f := range s.figures {
		if depth := other.depth(f.symbol); depth < 0 && f.kind != "arrow" || depth >= 0 && !f.attached() && other.figures[depth].Bounds() != f.Bounds() {
			areas = append(areas, f.Bounds())
		}
	}
	return areas
}

// outOfPlace reports whether an attached arrow has lost an end, the screen's edge or a figure is
// now on it, or something that it may have been going round has left.
func (s Screen) outOfPlace(arrow *Figure, before Screen, left, reached []image.Rectangle) bool {
	from, to := s.inView(arrow.from), s.inView(arrow.to)
	if from != before.inView(arrow.from) || to != before.inView(arrow.to) ||
		s.bounds() != before.bounds() && !arrow.Bounds().In(s.bounds()) || slices.ContainsFunc(reached, arrow.touches) {
		return true
	}
	if s.inLine(arrow) && (len(arrow.corners) > 2 || !pixel(arrow.head()).Overlaps(span(middle(from), middle(to)))) {
		between := from.Union(to)
		if len(s.figures) < len(before.figures) || slices.ContainsFunc(left, between.Overlaps) {
			return true
		}
	}
	return slices.ContainsFunc(left, func(r image.Rectangle) bool { return arrow.touches(r.Inset(-margin - 1)) })
}

// inTheWayOf reports whether a bent arrow shares an end with a new one that could be straight.
func (s Screen) inTheWayOf(drawn, arrow *Figure) bool {
	return drawn != nil && s.inLine(drawn) && !s.inLine(arrow) &&
		(arrow.from == drawn.from || arrow.from == drawn.to || arrow.to == drawn.from || arrow.to == drawn.to)
}

// inLine reports whether the middles of an attached arrow's ends share a row or a column.
func (s Screen) inLine(arrow *Figure) bool {
	if !arrow.attached() {
		return false
	}
	from, to := middle(s.inView(arrow.from)), middle(s.inView(arrow.to))
	return from.X == to.X || from.Y == to.Y
}
