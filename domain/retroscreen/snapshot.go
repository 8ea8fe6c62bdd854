package retroscreen

import "image"

type savedScreen struct {
	Size    image.Point
	Figures []savedFigure
}

type savedFigure struct {
	Symbol, From, To  byte
	Kind              Command
	Words             string
	Style             style
	Heading           joins
	Aligned           bool
	At, Size, LabelAt image.Point
	Corners           []image.Point
	Pieces            []image.Rectangle
	Patches           []savedPatch
}

type savedPatch struct {
	Area  image.Rectangle
	Char  rune
	Joins joins
	Style style
	Text  []rune
}

func (s Screen) saved() savedScreen {
	saved := savedScreen{Size: s.bounds().Max}
	for _, f := range s.figures {
		patches := make([]savedPatch, len(f.patches))
		for i, p := range f.patches {
			patches[i] = savedPatch{p.area, p.fill.char, p.fill.joins, p.fill.style, p.text}
		}
		saved.Figures = append(saved.Figures, savedFigure{
			f.symbol, f.from, f.to, f.kind, f.words, f.style, f.heading, f.aligned, f.at, f.size, f.labelAt, f.corners, f.shape.pieces, patches,
		})
	}
	return saved
}

func (saved savedScreen) screen() Screen {
	s := Screen{width: saved.Size.X, height: saved.Size.Y}
	for _, f := range saved.Figures {
		var patches []patch
		for _, p := range f.Patches {
			patches = append(patches, patch{p.Area, glyph{p.Char, p.Joins, p.Style}, p.Text})
		}
		b := newBuilder()
		b.pieces = append(b.pieces, f.Pieces...)
		r := recipe{f.Kind, f.Words, f.Style, f.Size, f.From, f.To, f.Heading, f.Aligned, f.LabelAt}
		figure := &Figure{f.Symbol, b.shape(), f.At, &design{r, f.Corners, patches, patched(patches).extra}}
		s.figures, s.pieces = append(s.figures, figure), s.pieces+figure.weight()
	}
	return s
}
