package retroscreen

import (
	"cmp"
	"slices"

	"github.com/grilla/grilla/domain"
)

// edit is the next screen in the making. It owns its slice of figures, and is
// thrown away if a command is refused.
type edit struct {
	Screen
	removed []byte // the symbols that delete_rect has left with no pixel inside
	work    int    // the pieces read or made so far
}

func (s Screen) edit() edit {
	s.figures = append(make([]*Figure, 0, len(s.figures)+1), s.figures...)
	return edit{Screen: s}
}

func (e *edit) run(c call) error {
	if err := c.edit(e, c); err != nil {
		return err
	}
	if e.pieces > MaxPieces {
		return tooManyPieces()
	}
	return nil
}

func tooManyPieces() error { return domain.Refuse("retroscreen.too_many_pieces", "Max", MaxPieces) }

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
	e.pieces += f.shape.pieces
	return e.checkInside(f)
}

func (e *edit) draw(symbol byte, s *shape) error {
	e.work += s.pieces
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
	e.pieces -= e.figures[depth].shape.pieces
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
	return e.checkInside(e.figures[depth])
}

func (e *edit) raise(c call) error { return e.restack(c.symbols[0], cmp.Or(c.numbers[0], MaxNumber)) }

func (e *edit) lower(c call) error { return e.restack(c.symbols[0], -cmp.Or(c.numbers[0], MaxNumber)) }

func (e *edit) restack(symbol byte, by int) error {
	depth, err := e.find(symbol)
	if err != nil {
		return err
	}
	f := e.figures[depth]
	others := slices.Delete(e.figures, depth, depth+1)
	e.figures = slices.Insert(others, min(max(depth+by, 0), len(others)), f)
	return nil
}

func (e *edit) clear(call) error {
	e.figures, e.pieces = nil, 0
	return nil
}

func (e *edit) combine(call) error {
	if len(e.figures) == 0 {
		return domain.Refuse("retroscreen.nothing_to_combine")
	}
	parts := make([]placed, len(e.figures))
	for i, f := range e.figures {
		parts[i] = placed{f.shape, f.at}
	}
	whole, work := union(parts)
	if work > maxUnionWork {
		return tooManyPieces()
	}
	top := e.figures[len(e.figures)-1]
	e.figures, e.pieces = []*Figure{{top.symbol, whole.shape, whole.at}}, whole.pieces
	e.work += work
	return nil
}

func (e *edit) erase(c call) error {
	hole, kept := c.box(), e.figures[:0]
	e.work += e.pieces
	for _, f := range e.figures {
		if f.touches(hole) {
			e.pieces -= f.shape.pieces
			f = &Figure{f.symbol, f.shape.without(hole.Sub(f.at)), f.at}
			if !f.touches(e.bounds()) {
				e.removed = append(e.removed, f.symbol)
				continue
			}
			e.pieces += f.shape.pieces
		}
		kept = append(kept, f)
	}
	clear(e.figures[len(kept):])
	e.figures = kept
	return nil
}
