package retroscreen

import (
	"image"
	"reflect"
	"slices"
)

// design is what a figure is besides its pixels: how it was drawn, and the
// characters that it shows. Figures share designs, so one in use never changes.
type design struct {
	recipe
	patches []patch // bottom first; a pixel that none covers shows the figure's symbol
	extra   int     // what the patches take, in pieces
}

// recipe is what commands said about a figure, from which it can be built again.
type recipe struct {
	kind    kind
	words   string // as typed
	aligned bool   // the label was put at labelAt by a command
	labelAt image.Point

	style  style
	dashed bool
	ink    string // the figure's own characters along its line: see ink.go

	// Of a box:
	size  image.Point
	title string // as typed

	// Of a connector:
	from, to anchor
	heads    heads
	corners  []image.Point // its way, from tail to head; each shares a row or a column with the next
	heading  joins         // the direction in which the way ends
	via      []image.Point
	laid     bool // the way is the one that path gave it
	yields   bool // words and the bends of other connectors show through its line. Release 1's arrows hide them
}

var plainPixels = &design{}

// Words returns the words of a text, a box or a connector, as its command takes them.
func (f *Figure) Words() string { return f.words }

// Style returns the name of the style of a box or a connector, as the style command takes it. Other figures have none.
func (f *Figure) Style() string {
	if !f.is(lined) {
		return ""
	}
	return styles[f.style].name
}

// LabelAt returns where a box's or a connector's label starts on the screen. A centred label, or none, has no place of its own.
func (f *Figure) LabelAt() (at image.Point, placed bool) {
	return f.labelAt.Add(f.at), f.words != "" && (f.aligned || f.is(connector))
}

// Dashed reports whether a box or a connector has a dashed stroke.
func (f *Figure) Dashed() bool { return f.dashed }

// weight is what the figure counts towards [maxPieces].
func (f *Figure) weight() int {
	if f.is(connector) { // its patches are its pieces over again
		return max(len(f.shape.pieces), f.extra)
	}
	return len(f.shape.pieces) + f.extra
}

func (f *Figure) moved(by image.Point) *Figure {
	moved := *f
	moved.at = f.at.Add(by)
	return &moved
}

func (f *Figure) equal(g *Figure) bool {
	return f == g || f.symbol == g.symbol && f.at == g.at && slices.Equal(f.shape.pieces, g.shape.pieces) &&
		(f.design == g.design || reflect.DeepEqual(f.recipe, g.recipe) && slices.EqualFunc(f.patches, g.patches, patch.equal))
}

func (s Screen) equal(t Screen) bool {
	return s.bounds() == t.bounds() && s.prefix == t.prefix && slices.EqualFunc(s.figures, t.figures, (*Figure).equal)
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

// build makes a text, a box or a connector. What it makes of a recipe is part of
// what stored drawings mean, and so can never change.
func (r recipe) build(name identity, at image.Point) *Figure {
	if r.is(connector) {
		r.kind = r.connectorKind()
	}
	patches := kinds[r.kind].patches(&r)
	f := &Figure{identity: name, at: at, design: &design{r, patches, patched(patches).extra}}
	if r.is(walled) {
		f.shape = rectangle(image.Rectangle{Max: r.size})
		return f
	}
	areas := make([]image.Rectangle, len(patches))
	for i, p := range patches {
		areas[i] = p.area
	}
	f.shape = shapeOf(areas)
	return f
}

func (r *recipe) textPatches() []patch { return textPatches(rowsOfWords(r.words), image.Point{}) }
