package retroscreen

import "image"

// savedScreen is a screen in the form that gob can write.
type savedScreen struct {
	Size           image.Point
	Figures        []savedFigure
	Prefix, Newest string
	Made           int
}

type savedFigure struct {
	Symbol string
	ID     uint32
	At     image.Point
	Recipe savedRecipe
	// A figure that cannot be built from its recipe has these.
	Pieces  []image.Rectangle
	Patches []savedPatch
}

type savedRecipe struct {
	Kind     kind
	Words    string
	Aligned  bool
	LabelAt  image.Point
	Style    style
	Dashed   bool
	Ink      string
	Size     image.Point
	Title    string
	From, To savedAnchor
	Heads    heads
	Corners  []image.Point
	Heading  joins
	Via      []image.Point
	Laid     bool
	Yields   bool
}

type savedAnchor struct {
	Name   string
	Side   joins
	Placed bool
	Place  int
	Joint  bool
}

type savedPatch struct {
	Area         image.Rectangle
	Char         string
	Joins        joins
	Style        style
	Dashed, Kept bool
	Text         []string
}

func (s Screen) saved() savedScreen {
	saved := savedScreen{Size: s.bounds().Max, Prefix: s.prefix, Newest: s.newest, Made: s.made}
	anchorOf := func(a anchor) savedAnchor { return savedAnchor{a.name, a.side, a.placed, a.place, a.joint} }
	for _, f := range s.figures {
		figure := savedFigure{Symbol: f.symbol, ID: f.id, At: f.at, Recipe: savedRecipe{
			f.kind, f.words, f.aligned, f.labelAt, f.style, f.dashed, f.ink, f.size, f.title,
			anchorOf(f.from), anchorOf(f.to), f.heads, f.corners, f.heading, f.via, f.laid, f.yields,
		}}
		if !f.is(worded) {
			figure.Pieces = f.shape.pieces
			for _, p := range f.patches {
				figure.Patches = append(figure.Patches, savedPatch{p.area, p.fill.char, p.fill.joins, p.fill.style, p.fill.dashed, p.fill.kept, p.text})
			}
		}
		saved.Figures = append(saved.Figures, figure)
	}
	return saved
}

func (saved savedScreen) screen() Screen {
	s := Screen{width: saved.Size.X, height: saved.Size.Y, prefix: saved.Prefix, newest: saved.Newest, made: saved.Made}
	for _, f := range saved.Figures {
		figure := f.figure()
		s.figures, s.pieces = append(s.figures, figure), s.pieces+figure.weight()
	}
	return s
}

func (saved savedFigure) figure() *Figure {
	anchorOf := func(a savedAnchor) anchor { return anchor{a.Name, a.Side, a.Placed, a.Place, a.Joint} }
	s, name := saved.Recipe, identity{saved.Symbol, saved.ID}
	r := recipe{
		s.Kind, s.Words, s.Aligned, s.LabelAt, s.Style, s.Dashed, s.Ink, s.Size, s.Title,
		anchorOf(s.From), anchorOf(s.To), s.Heads, s.Corners, s.Heading, s.Via, s.Laid, s.Yields,
	}
	if r.is(worded) {
		return r.build(name, saved.At)
	}
	var patches []patch
	for _, p := range saved.Patches {
		patches = append(patches, patch{p.Area, glyph{p.Char, p.Joins, p.Style, p.Dashed, p.Kept}, p.Text})
	}
	b := newBuilder()
	b.pieces = append(b.pieces, saved.Pieces...)
	return &Figure{name, b.shape(), saved.At, &design{r, patches, patched(patches).extra}}
}
