package retroscreen

import (
	"image"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// These are the commands that draw and change texts and boxes, and what those share with connectors.

func (e *edit) text(c call) error {
	f := recipe{kind: textKind, words: c.words}.build(c.identity(), c.point(0))
	if len(f.patches) == 0 {
		return domain.Refuse("retroscreen.empty_text", "Symbol", f.symbol)
	}
	return e.draw(f)
}

func (e *edit) box(c call) error {
	f := recipe{kind: boxKind, words: c.words, size: c.point(2)}.build(c.identity(), c.point(0))
	e.noteLabel(f)
	return e.draw(f)
}

// noteLabel counts the work of laying a figure's words out, and notices a box that cannot show them all.
func (e *edit) noteLabel(f *Figure) {
	e.work += len(f.words)
	e.cramped = slices.DeleteFunc(e.cramped, func(symbol string) bool { return symbol == f.symbol })
	if f.cramped() {
		e.cramped = append(e.cramped, f.symbol)
	}
}

// inView returns the part of a figure that is on the screen, as a rectangle. A connector's label is no part of it.
func (s Screen) inView(f *Figure) image.Rectangle {
	if f.is(connector) {
		return boundsOf(f.corners).Add(f.at).Intersect(s.bounds())
	}
	return f.Bounds().Intersect(s.bounds())
}

// middle rounds up and left.
func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Sub(image.Pt(1, 1)).Div(2)) }

// findWith finds the call's figure if it has a trait, or else refuses with the key.
func (e *edit) findWith(c call, t traits, key string) (int, error) {
	depth, err := e.find(c.symbol())
	if err == nil && !e.figures[depth].is(t) {
		err = domain.Refuse(key, "Symbol", c.symbol())
	}
	return depth, err
}

// change builds the call's figure again from a changed recipe, if it has a trait, or else refuses with the key.
func (e *edit) change(c call, t traits, key string, change func(*recipe)) error {
	depth, err := e.findWith(c, t, key)
	if err != nil {
		return err
	}
	r := e.figures[depth].recipe
	change(&r)
	return e.rebuild(depth, r, e.figures[depth].at)
}

func (e *edit) rebuild(depth int, r recipe, at image.Point) error {
	if r.gapped() && r.lineLength() > maxPieces {
		return tooManyPieces()
	}
	f := r.build(e.figures[depth].identity, at)
	if len(f.patches) == 0 {
		return domain.Refuse("retroscreen.empty_text", "Symbol", f.symbol)
	}
	e.noteLabel(f)
	e.work += f.weight()
	e.replace(depth, f)
	return e.checkInside(f)
}

func (e *edit) label(c call) error {
	return e.change(c, worded, "retroscreen.cannot_label", func(r *recipe) { r.words = c.words })
}

func (e *edit) title(c call) error {
	return e.change(c, walled, "retroscreen.cannot_title", func(r *recipe) { r.title = c.words })
}

// align counts from a box's corner, or from a connector's tail.
func (e *edit) align(c call) error {
	return e.change(c, aligning, "retroscreen.cannot_align", func(r *recipe) {
		if r.aligned = c.given > 1; r.is(walled) {
			r.labelAt = c.point(0)
		} else if r.aligned {
			r.labelAt = r.corners[0].Add(c.point(0))
		}
	})
}

func (e *edit) restyle(c call) error {
	return e.change(c, lined, "retroscreen.cannot_style", func(r *recipe) { r.style, r.ink = style(c.choice), "" })
}

func (e *edit) restroke(c call) error {
	return e.change(c, lined, "retroscreen.cannot_style", func(r *recipe) {
		if dashed := c.choice == 1; dashed != r.dashed {
			r.dashed, r.ink = dashed, ""
		}
	})
}

func (e *edit) setInk(c call) error {
	depth, err := e.findWith(c, lined, "retroscreen.cannot_style")
	if err != nil {
		return err
	}
	f := e.figures[depth]
	r := f.recipe
	r.ink, _ = unquote(c.words)
	cells := cellsOf(r.ink)
	unfit := r.is(connector) && slices.Contains(cells, secondHalf) || r.is(walled) && min(r.size.X, r.size.Y) < 2
	if r.ink != "" && (len(cells) != r.lineLength() || strings.TrimSpace(r.ink) == "" || unfit) {
		return domain.Refuse("retroscreen.wrong_ink", "Symbol", f.symbol, "Length", r.lineLength())
	}
	return e.rebuild(depth, r, f.at)
}

func (e *edit) resize(c call) error {
	depth, err := e.findWith(c, sized, "retroscreen.cannot_resize")
	if err != nil {
		return err
	}
	f := *e.figures[depth]
	if f.is(walled) {
		r := f.recipe
		r.ink, r.size = r.resizedInk(c.point(0)), c.point(0)
		return e.rebuild(depth, r, f.at)
	}
	f.shape = kinds[f.kind].shape(image.Rectangle{Max: c.point(0)}.Add(f.shape.bounds.Min))
	e.replace(depth, &f)
	return e.checkInside(&f)
}

// maxPrefix is the bytes of the longest comment mark, with its spaces.
const maxPrefix = MaxWidth

func (e *edit) setPrefix(c call) error {
	if e.prefix = c.words; len(c.words) > maxPrefix || strings.Contains(strings.Trim(e.Prefix(), "\n"), "\n") {
		return domain.Refuse("retroscreen.wrong_prefix", "Max", maxPrefix)
	}
	return nil
}

// exists is the edit of a command that does all of its work in its plan.
func (e *edit) exists(c call) error {
	_, err := e.find(c.symbol())
	return err
}
