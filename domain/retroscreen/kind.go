package retroscreen

import "image"

// kind is what a figure was drawn as: an index into kinds. A cut or combined figure is plain pixels again.
type kind uint8

const (
	plainKind kind = iota
	rectangleKind
	frameKind
	textKind
	boxKind
	arrowKind
	lifelineKind
)

// traits says what can be done with a kind of figure.
type traits uint8

const (
	loose     traits = 1 << iota // it is only pixels, which patch can give characters to
	sized                        // resize applies
	worded                       // it has a label, never shows its symbol, and may have a longer name
	lined                        // style, stroke and ink apply
	aligning                     // its label can be placed
	walled                       // it has an outline, and so a title and an inside
	connector                    // it has two ends, heads and a way
)

// kinds is all that tells one kind of figure from another.
var kinds []kindOfFigure

type kindOfFigure struct {
	name    Command
	traits  traits
	shape   func(image.Rectangle) shape // of a kind that shows its symbol
	patches func(*recipe) []patch       // of a kind that has characters of its own
}

// init fills kinds, whose functions refer to it.
func init() {
	kinds = []kindOfFigure{
		plainKind:     {traits: loose},
		rectangleKind: {name: "new", traits: sized, shape: rectangle},
		frameKind:     {name: "frame", traits: sized, shape: frame},
		textKind:      {name: "text", traits: worded, patches: (*recipe).textPatches},
		boxKind:       {name: "box", traits: sized | worded | lined | aligning | walled, patches: (*recipe).boxPatches},
		arrowKind:     {name: "arrow", traits: worded | lined | aligning | connector, patches: (*recipe).connectorPatches},
		lifelineKind:  {name: "lifeline", traits: worded | lined | aligning | connector, patches: (*recipe).connectorPatches},
	}
}

func (r *recipe) is(t traits) bool { return kinds[r.kind].traits&t != 0 }

// Kind returns the command that draws such a figure, if that still says how it can be changed: new, frame,
// text, box, arrow or lifeline. Any other figure, or a cut or combined one, is plain pixels and has none.
func (f *Figure) Kind() Command { return kinds[f.kind].name }

// HasWords reports whether the figure takes a label: a text, a box or a connector.
func (f *Figure) HasWords() bool { return f.is(worded) }

// IsConnector reports whether the figure is an arrow, a plain line between two ends, or a lifeline.
func (f *Figure) IsConnector() bool { return f.is(connector) }
