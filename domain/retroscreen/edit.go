package retroscreen

import (
	"cmp"
	"image"
	"slices"

	"github.com/grilla/grilla/domain"
)

// edit is the next screen in the making. It owns its slice of figures, and is
// thrown away if a command is refused.
type edit struct {
	Screen
	Change
	work int // the pieces read or made so far

	// These are for the command being played.
	routing   int               // the part of work that was the router's
	decided   string            // the comments for its event
	unrouted  string            // the symbol of a connector that needs a way
	carried   []image.Rectangle // the boxes that it carried, before they moved
	carriedBy image.Point
}

func (s Screen) edit() edit {
	s.figures = append(make([]*Figure, 0, len(s.figures)+1), s.figures...)
	return edit{Screen: s}
}

func (e *edit) run(c call) error {
	if err := c.edit(e, c); err != nil {
		return err
	}
	return e.checkPieces()
}

func (e *edit) checkPieces() error {
	if e.pieces <= maxPieces {
		return nil
	}
	lines := 0
	for _, f := range e.figures {
		if f.is(connector) {
			lines += f.weight()
		}
	}
	if lines > maxPieces/2 {
		return domain.Refuse("retroscreen.too_many_bends")
	}
	return tooManyPieces()
}

// touched returns the area that the edit of a screen may have changed. A line
// joins its neighbours, so a change can show one pixel from where it was made.
func (e *edit) touched(before Screen) image.Rectangle {
	switch {
	case e.bounds() != before.bounds():
		return e.bounds().Union(before.bounds())
	case !e.Area.Empty() && (e.lettered() || before.lettered()):
		return e.Area.Inset(-1).Intersect(e.bounds())
	}
	return e.Area
}

func (e *edit) touch(r image.Rectangle) { e.Area = e.Area.Union(r.Intersect(e.bounds())) }

func tooManyPieces() error { return domain.Refuse("retroscreen.too_many_pieces", "Max", maxPieces) }

func (s Screen) find(symbol string) (int, error) {
	depth := s.depth(symbol)
	if depth < 0 {
		return 0, domain.Refuse("retroscreen.no_such_figure", "Symbol", symbol)
	}
	return depth, nil
}

// checkInside lets a connector be wherever the figures that it follows have put it.
func (e *edit) checkInside(f *Figure) error {
	if !f.attached() && !f.touches(e.bounds()) {
		return domain.Refuse("retroscreen.outside", "Symbol", f.Symbol(), "Right", e.width-1, "Bottom", e.height-1)
	}
	return nil
}

// add puts a figure on top of the others.
func (e *edit) add(f *Figure) error {
	if f.symbol == "" {
		return domain.Refuse("retroscreen.no_free_symbol", "Max", len(symbolOrder))
	}
	if e.depth(f.symbol) >= 0 {
		return domain.Refuse("retroscreen.symbol_in_use", "Symbol", f.Symbol())
	}
	if len(e.figures) >= maxNamed && isNamed(f) && len(slices.DeleteFunc(e.Figures(), func(g *Figure) bool { return !isNamed(g) })) >= maxNamed {
		return domain.Refuse("retroscreen.too_many_figures", "Max", maxNamed)
	}
	f.id, e.made, e.newest = newID(e.made, f), e.made+1, f.symbol
	e.figures = append(e.figures, f)
	e.pieces += f.weight()
	e.touch(f.Bounds())
	return e.checkInside(f)
}

func isNamed(f *Figure) bool { return f.is(worded) || !isSymbol(f.symbol) }

// draw adds a figure that was just made.
func (e *edit) draw(f *Figure) error {
	e.work += f.weight()
	return e.add(f)
}

func (e *edit) replace(depth int, f *Figure) {
	e.pieces += f.weight() - e.figures[depth].weight()
	e.touch(f.Bounds().Union(e.figures[depth].Bounds()))
	e.figures[depth] = f
}

// remove takes a figure away, with the connectors that start or end at it, and those that hang on them.
func (e *edit) remove(symbol string) {
	var stranded map[string]bool
	if slices.ContainsFunc(e.figures, func(f *Figure) bool { return f.follows(symbol) }) {
		stranded = e.dependents(symbol)
	}
	e.figures = slices.DeleteFunc(e.figures, func(f *Figure) bool {
		if stranded[f.symbol] {
			e.stranded = append(e.stranded, f.symbol)
		} else if f.symbol != symbol {
			return false
		}
		e.pieces -= f.weight()
		e.touch(f.Bounds())
		return true
	})
}

// sized draws a rectangle or a frame.
func (e *edit) sized(c call) error {
	return e.draw(&Figure{identity: c.identity(), shape: kinds[c.draws].shape(c.box()), design: &design{recipe: recipe{kind: c.draws}}})
}

func (e *edit) line(c call) error {
	return e.draw(&Figure{identity: c.identity(), shape: line(c.point(0), c.point(2)), design: plainPixels})
}

func (e *edit) dots(c call) error {
	dots := []image.Rectangle{pixel(c.point(0))}
	for _, p := range c.points() {
		dots = append(dots, pixel(p))
	}
	e.work += len(dots)
	return e.draw(&Figure{identity: c.identity(), shape: shapeOf(dots), design: plainPixels})
}

func (e *edit) copy(c call) error {
	depth, err := e.find(c.symbol())
	if err != nil {
		return err
	}
	f := e.figures[depth].moved(c.point(0))
	if f.symbol = c.ends[1].name; !f.is(worded) && len(f.symbol) > 1 {
		return c.refuse("retroscreen.not_a_symbol", f.symbol)
	}
	if f.attached() { // or it would go back to where the original is
		r := f.recipe
		r.from, r.to = anchor{joint: r.from.joint}, anchor{joint: r.to.joint}
		f = r.build(f.identity, f.at)
	}
	return e.add(f)
}

func (e *edit) delete(c call) error {
	_, err := e.find(c.symbol())
	if err == nil {
		e.remove(c.symbol())
	}
	return err
}

func (e *edit) move(c call) error {
	depth, err := e.find(c.symbol())
	if err != nil {
		return err
	}
	f := e.figures[depth]
	switch from, to := f.Ends(); {
	case from != "" && to != "" && from != to:
		return domain.Refuse("retroscreen.arrow_attached", "Symbol", f.Symbol(), "From", from, "To", to)
	case f.attached():
		return domain.Refuse("retroscreen.end_attached", "Symbol", f.Symbol(), "Other", cmp.Or(from, to))
	}
	e.replace(depth, f.moved(c.point(0)))
	return e.checkInside(e.figures[depth])
}

func (e *edit) raise(c call) error { return e.restack(c.symbol(), cmp.Or(c.numbers[0], maxNumber)) }

func (e *edit) lower(c call) error { return e.restack(c.symbol(), -cmp.Or(c.numbers[0], maxNumber)) }

func (e *edit) restack(symbol string, by int) error {
	depth, err := e.find(symbol)
	if err != nil {
		return err
	}
	f := e.figures[depth]
	e.touch(f.Bounds())
	others := slices.Delete(e.figures, depth, depth+1)
	e.figures = slices.Insert(others, min(max(depth+by, 0), len(others)), f)
	return nil
}

// empty returns the room of the figures, without them.
func (e *edit) empty() []*Figure { return slices.Delete(e.figures, 0, len(e.figures)) }

func (e *edit) clear(call) error {
	e.figures, e.pieces = e.empty(), 0
	e.touch(e.bounds())
	return nil
}

func (e *edit) combine(call) error {
	if len(e.figures) == 0 {
		return domain.Refuse("retroscreen.nothing_to_combine")
	}
	if len(e.figures) == 1 && !e.figures[0].is(worded) {
		e.work += e.pieces
		return nil
	}
	whole, work := union(e.figures)
	if work > maxUnionWork {
		return tooManyPieces()
	}
	top := e.figures[len(e.figures)-1]
	all := &Figure{identity: top.identity, shape: whole, design: patched(e.flattened())}
	all.id, e.made = newID(e.made, all), e.made+1
	e.figures, e.pieces = append(e.empty(), all), all.weight()
	e.work += work + all.extra
	e.touch(whole.bounds)
	return nil
}

func (e *edit) erase(c call) error {
	hole := c.box()
	e.work += e.pieces
	e.touch(hole)
	var gone []string
	for i, f := range e.figures {
		if !f.touches(hole) {
			continue
		}
		cut := &Figure{f.identity, f.shape.without(hole.Sub(f.at)), f.at, patched(cutPatches(f.patches, hole.Sub(f.at)))}
		e.figures[i] = cut
		e.pieces += cut.weight() - f.weight()
		if !cut.touches(e.bounds()) {
			gone = append(gone, f.symbol)
		}
	}
	for _, symbol := range gone {
		e.remove(symbol)
	}
	e.removed = append(e.removed, gone...)
	return nil
}

// resizeScreen leaves attached connectors to be routed inside the new edges.
func (e *edit) resizeScreen(c call) error {
	if err := checkSize(c.numbers[0], c.numbers[1]); err != nil {
		return err
	}
	e.width, e.height = c.numbers[0], c.numbers[1]
	for _, f := range e.figures {
		if !f.attached() && !f.touches(e.bounds()) {
			return domain.Refuse("retroscreen.screen_too_small", "Symbol", f.Symbol(), "Width", e.width, "Height", e.height)
		}
	}
	return nil
}
