package retroscreen

import (
	"image"
	"slices"

	"github.com/grilla/grilla/domain"
)

// These are the commands that draw and change texts, boxes and arrows.

func (e *edit) text(c call) error {
	f := build(c.symbols[0], c.point(0), recipe{kind: "text", words: c.words}, nil)
	if len(f.patches) == 0 {
		return domain.Refuse("retroscreen.empty_text", "Symbol", f.Symbol())
	}
	return e.draw(f)
}

func (e *edit) box(c call) error {
	f := build(c.symbols[0], c.point(0), recipe{kind: "box", words: c.words, size: c.point(2)}, nil)
	e.noteLabel(f)
	return e.draw(f)
}

// noteLabel counts the work of laying a figure's words out, and notices a box that cannot show them all.
func (e *edit) noteLabel(f *Figure) {
	e.work += len(f.words)
	if f.kind == "box" {
		e.cramped = slices.DeleteFunc(e.cramped, func(symbol byte) bool { return symbol == f.symbol })
		if _, fits := f.boxLabel(); !fits {
			e.cramped = append(e.cramped, f.symbol)
		}
	}
}

func (e *edit) arrow(c call) error {
	var middles [2]image.Point
	for i, symbol := range c.symbols[1:] {
		depth, err := e.find(symbol)
		if err != nil {
			return err
		}
		end := e.figures[depth]
		if end.kind == "arrow" {
			return domain.Refuse("retroscreen.arrow_to_arrow", "Symbol", end.Symbol())
		}
		middles[i] = middle(e.inView(symbol))
	}
	if c.symbols[1] == c.symbols[2] {
		return domain.Refuse("retroscreen.arrow_to_itself", "Symbol", string(rune(c.symbols[1])))
	}
	return e.drawArrow(c.symbols[0], recipe{words: c.words, from: c.symbols[1], to: c.symbols[2]}, elbow(middles[0], middles[1]))
}

func (e *edit) looseArrow(c call) error {
	return e.drawArrow(c.symbols[0], recipe{words: c.words}, elbow(c.point(0), c.point(2)))
}

// path draws an arrow along the corners that it is given, and leaves the router out.
func (e *edit) path(c call) error {
	r := route{heading: right}
	for xy := range slices.Chunk(c.more, 2) {
		p, n := image.Pt(xy[0], xy[1]), len(r.corners)
		if n > 0 {
			if last := r.corners[n-1]; (last.X == p.X) == (last.Y == p.Y) {
				return c.misused()
			}
			r.heading = towards(r.corners[n-1], p)
		}
		r.corners = append(r.corners, p)
	}
	if (c.symbols[1] == 0) != (c.symbols[2] == 0) {
		return c.misused()
	}
	for _, symbol := range c.symbols[1:] {
		if _, err := e.findKind(symbol, "retroscreen.arrow_to_arrow", "", "new", "frame", "text", "box"); symbol != 0 && err != nil {
			return err
		}
	}
	if c.symbols[1] != 0 && len(r.corners) == 1 {
		r.heading, _ = facing(e.inView(c.symbols[1]), e.inView(c.symbols[2]))
	}
	return e.draw(r.arrow(c.symbols[0], recipe{kind: "arrow", from: c.symbols[1], to: c.symbols[2]}))
}

// drawArrow gives an arrow a first route, which stands until the router or the event gives it another.
func (e *edit) drawArrow(symbol byte, r recipe, first route) error {
	r.kind, e.unrouted = "arrow", symbol
	f := first.arrow(symbol, r)
	e.noteLabel(f)
	return e.draw(f)
}

// inView returns the part of a figure's bounds that is on the screen.
func (s Screen) inView(symbol byte) image.Rectangle {
	return s.figures[s.depth(symbol)].Bounds().Intersect(s.bounds())
}

// middle rounds up and left.
func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Sub(image.Pt(1, 1)).Div(2)) }

// findKind finds a figure that is of one of some kinds, or else refuses with the key.
func (e *edit) findKind(symbol byte, key string, kinds ...Command) (int, error) {
	depth, err := e.find(symbol)
	if err == nil && !slices.Contains(kinds, e.figures[depth].kind) {
		err = domain.Refuse(key, "Symbol", string(rune(symbol)))
	}
	return depth, err
}

// rebuild makes a text, a box or an arrow again from a changed recipe.
func (e *edit) rebuild(depth int, change func(*recipe)) error {
	f := e.figures[depth]
	r := f.recipe
	change(&r)
	if f = build(f.symbol, f.at, r, f.corners); len(f.patches) == 0 {
		return domain.Refuse("retroscreen.empty_text", "Symbol", f.Symbol())
	}
	e.noteLabel(f)
	e.work += f.weight()
	e.replace(depth, f)
	return e.checkInside(f)
}

func (e *edit) label(c call) error {
	depth, err := e.findKind(c.symbols[0], "retroscreen.cannot_label", "text", "box", "arrow")
	if err != nil {
		return err
	}
	return e.rebuild(depth, func(r *recipe) { r.words = c.words })
}

func (e *edit) align(c call) error {
	depth, err := e.findKind(c.symbols[0], "retroscreen.cannot_align", "box", "arrow")
	if err != nil {
		return err
	}
	if f := e.figures[depth]; f.kind == "arrow" {
		return e.rebuild(depth, func(r *recipe) { r.aligned, r.labelAt = c.given > 1, f.corners[0].Add(c.point(0)) })
	}
	return e.rebuild(depth, func(r *recipe) { r.aligned, r.labelAt = c.given > 1, c.point(0) })
}

func (e *edit) restyle(c call) error {
	depth, err := e.findKind(c.symbols[0], "retroscreen.cannot_style", "box", "arrow")
	if err != nil {
		return err
	}
	return e.rebuild(depth, func(r *recipe) { r.style = c.style })
}

func (e *edit) resize(c call) error {
	depth, err := e.findKind(c.symbols[0], "retroscreen.cannot_resize", "box", "frame", "new")
	if err != nil {
		return err
	}
	f := *e.figures[depth]
	bounds := image.Rectangle{Max: c.point(0)}.Add(f.shape.bounds.Min)
	switch f.kind {
	case "box":
		return e.rebuild(depth, func(r *recipe) { r.size = c.point(0) })
	case "frame":
		f.shape = frame(bounds)
	default:
		f.shape = rectangle(bounds)
	}
	e.replace(depth, &f)
	return e.checkInside(&f)
}
