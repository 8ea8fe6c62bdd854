package retroscreen

import (
	"image"
	"slices"
)

// design is what a figure is besides its pixels: how it was drawn, and the
// characters that it shows. Figures share designs, so one in use never changes.
type design struct {
	recipe
	corners []image.Point // of an arrow, from its tail to its head
	patches []patch       // bottom first; a pixel that none covers shows the figure's symbol
	extra   int           // what the patches take, in pieces
}

// recipe is what commands said about a figure, from which it can be built again.
type recipe struct {
	kind     Command
	words    string // as typed
	style    style
	size     image.Point // of a box
	from, to byte        // the symbols of the figures that an arrow follows, or 0
	heading  joins       // where an arrow points
	aligned  bool        // a box's label starts at labelAt, and is not centred
	labelAt  image.Point
}

var (
	plainPixels    = &design{}
	plainRectangle = &design{recipe: recipe{kind: "new"}}
	plainFrame     = &design{recipe: recipe{kind: "frame"}}
)

// labels reports whether the command draws a figure that has words, and does not show its symbol.
func (c Command) labels() bool { return c == "text" || c == "box" || c == "arrow" }

// Kind returns the command that drew the figure, if that still says how it can be changed:
// new, frame, text, box or arrow. Any other figure, or a cut or combined one, is plain pixels and has none.
func (f *Figure) Kind() Command { return f.kind }

// Words returns the words of a text, a box or an arrow, as its command takes them.
func (f *Figure) Words() string { return f.words }

// Ends returns the symbols of the figures that an arrow follows. Other figures have none.
func (f *Figure) Ends() (from, to string) {
	if !f.attached() {
		return "", ""
	}
	return string(rune(f.from)), string(rune(f.to))
}

func (f *Figure) attached() bool { return f.from != 0 }

func (f *Figure) head() image.Point { return f.corners[len(f.corners)-1].Add(f.at) }

// weight is what the figure counts towards [maxPieces].
func (f *Figure) weight() int { return len(f.shape.pieces) + f.extra }

func (f *Figure) moved(by image.Point) *Figure {
	return &Figure{f.symbol, f.shape, f.at.Add(by), f.design}
}

func (f *Figure) equal(g *Figure) bool {
	return f == g || f.symbol == g.symbol && f.at == g.at && f.recipe == g.recipe && slices.Equal(f.corners, g.corners) &&
		slices.Equal(f.shape.pieces, g.shape.pieces) && slices.EqualFunc(f.patches, g.patches, patch.equal)
}

func (s Screen) equal(t Screen) bool {
	return s.bounds() == t.bounds() && slices.EqualFunc(s.figures, t.figures, (*Figure).equal)
}

// patched returns the design of plain pixels that show the patches.
func patched(patches []patch) *design {
	if len(patches) == 0 {
		return plainPixels
	}
	d := &design{patches: patches}
	for _, p := range patches {
		d.extra += 1 + len(p.text)/charactersPerPiece
	}
	return d
}

// build makes a text, a box or an arrow. What it makes of a recipe is part of
// what stored drawings mean, and so can never change.
func build(symbol byte, at image.Point, r recipe, corners []image.Point) *Figure {
	var patches []patch
	switch r.kind {
	case "text":
		patches = textPatches(rowsOfWords(r.words), image.Point{})
	case "box":
		label, _ := r.boxLabel()
		patches = append(r.boxPatches(), label...)
	case "arrow":
		patches = r.arrowPatches(corners)
	}
	areas := make([]image.Rectangle, len(patches))
	for i, p := range patches {
		areas[i] = p.area
	}
	return &Figure{symbol, shapeOf(areas), at, &design{r, corners, patches, patched(patches).extra}}
}

func (r recipe) boxPatches() []patch {
	far := r.size.Sub(image.Pt(1, 1))
	corners := []image.Point{{}, {X: far.X}, far, {Y: far.Y}}
	patches := []patch{{area: image.Rectangle{Max: r.size}, fill: glyph{char: ' '}}}
	for i, corner := range corners {
		next := corners[(i+1)%4]
		patches = append(patches, patch{area: span(corner, next), fill: r.style.line(towards(corner, next).bothWays())})
	}
	for i, corner := range corners {
		turn := towards(corner, corners[(i+1)%4]) | towards(corner, corners[(i+3)%4])
		patches = append(patches, patch{area: pixel(corner), fill: r.style.bend(turn)})
	}
	return patches
}

// boxLabel lays a box's words out inside its outline, and reports whether all of them fit.
func (r recipe) boxLabel() (label []patch, fits bool) {
	inside := image.Rectangle{Min: image.Pt(1, 1), Max: r.size.Sub(image.Pt(1, 1))}
	if r.words == "" || inside.Empty() {
		return nil, r.words == ""
	}
	rows := rowsOfWords(r.words)
	if r.aligned {
		label = textPatches(rows, r.labelAt)
	} else {
		rows = wrap(rows, inside.Dx())
		top := 1 + max(inside.Dy()-len(rows), 0)/2
		for y := range rows {
			label = append(label, textPatches(rows[y:y+1], image.Pt(1+(inside.Dx()-len(rows[y]))/2, top+y))...)
		}
	}
	fits = !slices.ContainsFunc(label, func(p patch) bool { return !p.area.In(inside) })
	return clipPatches(label, inside), fits
}

func (r recipe) arrowPatches(corners []image.Point) (patches []patch) {
	for i := 1; i < len(corners); i++ {
		patches = append(patches, patch{area: span(corners[i-1], corners[i]), fill: r.style.line(towards(corners[i-1], corners[i]).bothWays())})
	}
	for i := 1; i < len(corners)-1; i++ {
		turn := towards(corners[i], corners[i-1]) | towards(corners[i], corners[i+1])
		patches = append(patches, patch{area: pixel(corners[i]), fill: r.style.bend(turn)})
	}
	patches = append(patches, textPatches(rowsOfWords(r.words), r.labelAt)...)
	return append(patches, patch{area: pixel(corners[len(corners)-1]), fill: r.style.line(arrowhead | r.heading.reversed())})
}
