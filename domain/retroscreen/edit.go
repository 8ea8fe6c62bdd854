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
}

func (s Screen) edit() edit {
	s.figures = append(make([]*Figure, 0, len(s.figures)+1), s.figures...)
	return edit{Screen: s}
}

func (e *edit) run(c call) error {
	if err := c.edit(e, c); err != nil {
		return err
	}
	if e.pieces > maxPieces {
		return tooManyPieces()
	}
	return nil
}

func (e *edit) touch(r image.Rectangle) { e.Area = e.Area.Union(r.Intersect(e.bounds())) }

func tooManyPieces() error { return domain.Refuse("retroscreen.too_many_pieces", "Max", maxPieces) }

func (e *edit) find(symbol byte) (int, error) {
	depth := e.depth(symbol)
	if depth < 0 {
		return 0, domain.Refuse("retroscreen.no_such_figure", "Symbol", string(rune(symbol)))
	}
	return depth, nil
}

func (e *edit) checkInside(f *Figure) error {
	if !f.touches(e.bounds()) {
		return domain.Refuse("retroscreen.outside", "Symbol", f.Symbol(), "Right", e.width-1, "Bottom", e.height-1)
	}
	return nil
}

// add puts a figure on top of the others.
func (e *edit) add(f *Figure) error {
	if e.depth(f.symbol) >= 0 {
		return domain.Refuse("retroscreen.symbol_in_use", "Symbol", f.Symbol())
	}
	e.figures = append(e.figures, f)
	e.pieces += len(f.shape.pieces)
	e.touch(f.Bounds())
	return e.checkInside(f)
}

func (e *edit) draw(symbol byte, s shape) error {
	e.work += len(s.pieces)
	return e.add(&Figure{symbol: symbol, shape: s})
}

func (e *edit) rectangle(c call) error { return e.draw(c.symbols[0], rectangle(c.box())) }

func (e *edit) frame(c call) error { return e.draw(c.symbols[0], frame(c.box())) }

func (e *edit) line(c call) error { return e.draw(c.symbols[0], line(c.point(0), c.point(2))) }

func (e *edit) copy(c call) error {
	depth, err := e.find(c.symbols[0])
	if err != nil {
		return err
	}
	f := e.figures[depth]
	return e.add(&Figure{c.symbols[1], f.shape, f.at.Add(c.point(0))})
}

func (e *edit) delete(c call) error {
	depth, err := e.find(c.symbols[0])
	if err != nil {
		return err
	}
	e.pieces -= len(e.figures[depth].shape.pieces)
	e.touch(e.figures[depth].Bounds())
	e.figures = slices.Delete(e.figures, depth, depth+1)
	return nil
}

func (e *edit) move(c call) error {
	depth, err := e.find(c.symbols[0])
	if err != nil {
		return err
	}
	f := e.figures[depth]
	e.figures[depth] = &Figure{f.symbol, f.shape, f.at.Add(c.point(0))}
	e.touch(f.Bounds().Union(e.figures[depth].Bounds()))
	return e.checkInside(e.figures[depth])
}

func (e *edit) raise(c call) error { return e.restack(c.symbols[0], cmp.Or(c.numbers[0], maxNumber)) }

func (e *edit) lower(c call) error { return e.restack(c.symbols[0], -cmp.Or(c.numbers[0], maxNumber)) }

func (e *edit) restack(symbol byte, by int) error {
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
	whole, work := union(e.figures)
	if work > maxUnionWork {
		return tooManyPieces()
	}
	top := e.figures[len(e.figures)-1]
	e.figures, e.pieces = append(e.empty(), &Figure{symbol: top.symbol, shape: whole}), len(whole.pieces)
	e.work += work
	e.touch(whole.bounds)
	return nil
}

func (e *edit) erase(c call) error {
	hole := c.box()
	e.work += e.pieces
	e.touch(hole)
	for i := 0; i < len(e.figures); i++ {
		f := e.figures[i]
		if !f.touches(hole) {
			continue
		}
		cut := &Figure{f.symbol, f.shape.without(hole.Sub(f.at)), f.at}
		e.pieces -= len(f.shape.pieces)
		if cut.touches(e.bounds()) {
			e.figures[i] = cut
			e.pieces += len(cut.shape.pieces)
		} else {
			e.removed = append(e.removed, f.symbol)
			e.figures = slices.Delete(e.figures, i, i+1)
			i--
		}
	}
	return nil
}
