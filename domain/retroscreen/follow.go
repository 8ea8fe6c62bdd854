package retroscreen

import (
	"cmp"
	"image"
	"slices"
)

// A connector owns its way. After each command, only those that it has upset are looked at, and each
// changes as little as it can: it moves whole, or else it stretches, and the router is its last resort.

// upset is how much a command has disturbed a connector.
type upset int

const (
	calm       upset = iota
	reinked          // its heads have changed
	relabelled       // its label has changed, or is in the way
	pulled           // something that it follows may have moved, or the screen's edge is on it
	blocked          // a figure has landed on it
	unrouted         // it has no way yet
)

// follower brings the connectors into line with one command.
type follower struct {
	*edit
	before  Screen
	changed []*Figure        // what the command drew or changed, and the connectors that have been dealt with
	waiting map[string]upset // the connectors that are yet to be dealt with
	pushed  map[string]int   // how far down each message must go, once that is known
}

// follow deals with the connectors that the last command has upset.
func (e *edit) follow(before Screen) error {
	if !slices.ContainsFunc(e.figures, (*Figure).IsConnector) {
		return nil
	}
	w := &follower{edit: e, before: before, changed: e.changedSince(before), waiting: map[string]upset{}}
	for _, f := range anchorsFirst(w.findUpset()) {
		if err := cmp.Or(w.settle(e.figure(f.symbol)), e.checkInside(e.figure(f.symbol))); err != nil {
			return err
		}
		delete(w.waiting, f.symbol)
		w.changed = append(w.changed, e.figure(f.symbol))
	}
	return nil
}

// changedSince returns the figures that another screen does not have as they are.
func (s Screen) changedSince(before Screen) []*Figure {
	now, old := s.figures, before.figures
	for len(now) > 0 && len(old) > 0 && now[0] == old[0] {
		now, old = now[1:], old[1:]
	}
	for len(now) > 0 && len(old) > 0 && now[len(now)-1] == old[len(old)-1] {
		now, old = now[:len(now)-1], old[:len(old)-1]
	}
	return slices.DeleteFunc(slices.Clone(now), func(f *Figure) bool { return slices.Contains(old, f) })
}

// findUpset fills waiting, and returns its connectors. Those that can be straight
// come first, and so have the first choice of the middle of a side.
func (w *follower) findUpset() []*Figure {
	var moved []string
	for _, g := range w.changed {
		if old := w.before.figure(g.symbol); old != nil && w.hasMoved(old, g) {
			moved = append(moved, g.symbol)
		}
		if g.is(connector) {
			w.raise(g, w.ownChange(g))
		}
	}
	resized := w.bounds() != w.before.bounds()
	for _, f := range w.figures {
		if resized && w.before.inView(f) != w.inView(f) && !f.is(connector) {
			moved = append(moved, f.symbol)
		}
		if resized && f.attached() && !f.Bounds().In(w.bounds()) && f.kind != lifelineKind {
			w.raise(f, pulled)
		}
		for _, g := range w.changed {
			if f.attached() && !g.is(connector) && f.Bounds().Overlaps(g.Bounds()) {
				w.raise(f, w.landing(g, f))
			}
		}
	}
	for symbol, how := range w.waiting {
		if how >= pulled && w.before.depth(symbol) >= 0 {
			moved = append(moved, symbol)
		}
	}
	if len(moved) > 0 {
		for symbol := range w.dependents(moved...) {
			w.waiting[symbol] = max(w.waiting[symbol], pulled)
		}
	}
	w.upsetConversations()
	var straight, bent []*Figure
	for i := 0; len(straight)+len(bent) < len(w.waiting); i++ {
		if f := w.figures[i]; w.waiting[f.symbol] == calm {
			continue
		} else if w.inLine(f) {
			straight = append(straight, f)
		} else {
			bent = append(bent, f)
		}
	}
	return append(straight, bent...)
}

func (w *follower) raise(f *Figure, how upset) {
	if how > w.waiting[f.symbol] {
		w.waiting[f.symbol] = how
	}
}

func (w *follower) hasMoved(old, now *Figure) bool {
	return w.before.inView(old) != w.inView(now) || old.is(connector) && now.is(connector) && !slices.Equal(old.Way(), now.Way())
}

// ownChange returns what the command's change to a connector itself calls for.
func (w *follower) ownChange(f *Figure) upset {
	old := w.before.figure(f.symbol)
	switch {
	case f.symbol == w.unrouted:
		return unrouted
	case old == nil:
		return calm
	case old.heads != f.heads && !f.laid && f.ink == "" && w.headMisleads(f):
		return unrouted
	case old.words != f.words && (!f.aligned || old.words != ""), old.aligned && !f.aligned, old.ink != "" && len(old.corners) == 2 && old.lineLength() != f.lineLength():
		return relabelled
	case old.heads != f.heads && f.ink != "":
		return reinked
	}
	return calm
}

// headMisleads reports whether a connector has a head on the line that it branches from, or on a trunk that it shares.
func (w *follower) headMisleads(f *Figure) bool {
	return f.hasHead(0) && f.from.joint || f.hasHead(1) && f.to.joint ||
		f.hasHead(0) && slices.ContainsFunc(w.figures, func(g *Figure) bool { return g != f && g.is(connector) && g.tip(0) == f.tip(0) })
}

// landing returns what a figure that has moved, grown or got words does to a connector that it did not meet before.
func (w *follower) landing(g, f *Figure) upset {
	meets := func(s Screen, g *Figure) (way, label bool) {
		if g == nil {
			return false, false
		}
		corners, words := f.Way(), f.labelArea()
		if !s.holdsEnd(g, f) {
			way = !f.follows(g.symbol) && slices.ContainsFunc(strokesOf(corners), g.touches)
			return way, !words.Empty() && g.touches(words)
		}
		for _, p := range g.patches {
			if area := p.area.Add(g.at); p.text != nil {
				way, label = way || crosses(corners, area), label || area.Overlaps(words)
			}
		}
		return way, label
	}
	way, label := meets(w.Screen, g)
	wayBefore, labelBefore := meets(w.before, w.before.figure(g.symbol))
	switch {
	case way && !wayBefore && !w.inSequence(f):
		return blocked
	case label && !labelBefore:
		return relabelled
	}
	return calm
}

// holdsEnd reports whether a figure is a frame or a background that a connector has to enter.
func (s Screen) holdsEnd(g, f *Figure) bool {
	for end, a := range f.anchors() {
		area := pixel(f.tip(end))
		if target := s.figure(a.name); target != nil && !target.is(connector) {
			area = s.inView(target)
		}
		if a.name != g.symbol && area.In(g.Bounds()) {
			return true
		}
	}
	return false
}

// inLine reports whether the middles of the figures at a connector's ends share a row or a column.
// A column's difference is none, as it is only that of an odd width and an even one.
func (s Screen) inLine(f *Figure) bool {
	from, to := s.figure(f.from.name), s.figure(f.to.name)
	if from == nil || to == nil {
		return false
	}
	p, q := middle(s.inView(from)), middle(s.inView(to))
	return max(p.X-q.X, q.X-p.X) <= 1 || p.Y == q.Y
}

// settle gives a connector the way, the label's place and the ink that it now needs.
func (w *follower) settle(f *Figure) error {
	old, how := w.before.figure(f.symbol), w.waiting[f.symbol]
	if old != nil && !old.is(connector) {
		old = nil
	}
	r := w.routerFor(f, old)
	defer func() { w.work, w.routing = w.work+r.work, w.routing+r.work }()
	if how == pulled {
		if by, ok := w.commonMove(r); ok && (by == image.Point{} && f.Bounds().In(w.bounds()) || r.canShift(by)) {
			return w.shift(f, by)
		}
	}
	way := f.route()
	if how >= pulled {
		var err error
		if way, err = w.wayFor(r, how); err != nil {
			return err
		}
		r.screen = w.Screen // a lifeline or the screen may have grown
	}
	if how >= relabelled {
		way = r.labelled(way, how == unrouted || old != nil && old.words != f.words)
		if f.words != "" {
			w.growScreen(image.Rectangle{Max: sizeOf(rowsOfWords(f.words))}.Add(way.labelAt))
		}
	}
	if how == unrouted || way.String() != f.route().String() {
		if err := w.setWay(f.symbol, way); err != nil {
			return err
		}
	}
	return w.reink(f.symbol, old)
}

func (w *follower) wayFor(r *router, how upset) (route, error) {
	if way, ok, err := w.sequenceWay(r, how); ok || err != nil {
		return way, err
	}
	if how == pulled {
		if way, ok := r.stretched(w.before); ok {
			return way, nil
		}
	}
	return r.find(), nil
}

// reink draws a connector with the characters that it had.
func (w *follower) reink(symbol string, old *Figure) error {
	if old == nil || old.ink == "" {
		return nil
	}
	f := w.figure(symbol)
	if f.lineLength() > maxPieces {
		return tooManyPieces()
	}
	if ink := penOf(old).inkFor(f); ink != f.ink {
		return w.then("ink", symbol, quote(ink))
	}
	return nil
}

// commonMove returns how far both ends of a connector have moved, if that is the same. An end at a point
// moves only if it hangs from the other, or is carried.
func (w *follower) commonMove(r *router) (by image.Point, ok bool) {
	var moves [2]image.Point
	for end, t := range r.ends {
		switch {
		case t.figure != nil:
			if moves[end], ok = w.moveOf(t.figure); !ok {
				return by, false
			}
		case r.arrow.kind == lifelineKind:
			moves[end] = moves[0]
		case slices.ContainsFunc(w.carried, r.arrow.tip(end).In):
			moves[end] = w.carriedBy
			r.ends[end].area = t.area.Add(w.carriedBy)
		}
	}
	return moves[0], moves[0] == moves[1] && w.pushOf(r.arrow) == 0
}

// moveOf returns how far a figure has moved, if it has kept its shape.
func (w *follower) moveOf(f *Figure) (by image.Point, ok bool) {
	old := w.before.figure(f.symbol)
	switch {
	case old == nil:
		return by, false
	case f.is(connector) && old.is(connector):
		by = f.tip(0).Sub(old.tip(0))
		return by, slices.Equal(shifted(old.Way(), by), f.Way())
	}
	by = w.inView(f).Min.Sub(w.before.inView(old).Min)
	return by, w.before.inView(old).Add(by) == w.inView(f)
}

// shift moves a connector whole.
func (w *follower) shift(f *Figure, by image.Point) error {
	if by == (image.Point{}) {
		return nil
	}
	if f.kind == lifelineKind {
		w.growScreen(f.Bounds().Add(by))
	}
	err := w.setWay(f.symbol, route{shifted(f.Way(), by), f.heading, f.route().labelAt.Add(by)})
	if err == nil && f.ink != "" {
		err = w.then("ink", f.symbol, quote(f.ink))
	}
	if err == nil && f.via != nil {
		err = w.then("via", f.symbol, shifted(f.Via(), by))
	}
	return err
}
