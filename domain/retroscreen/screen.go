// Package retroscreen draws figures of ASCII symbols, and diagrams of text, boxes
// and connectors, on a small screen, one typed command at a time.
//
// A [Drawing] takes the commands and keeps their history. What it shows at any
// moment is a [Screen], which never changes and so can be kept, shared between
// goroutines and exported. One rule settles most cases: every figure keeps at
// least one pixel inside the screen, covered or not.
package retroscreen

import (
	"image"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// The size of the largest screen.
const (
	MaxWidth  = 200
	MaxHeight = 100
)

const (
	// maxNumber is the largest number in a command, either way.
	maxNumber = 9999
	// maxPieces bounds the rectangles that all the figures of a screen are made
	// of. It is enough for each pixel of the largest screen to be one.
	maxPieces = MaxWidth * MaxHeight
	// maxNamed bounds the texts, boxes and connectors of a screen.
	maxNamed = 1000
)

// Empty is what a pixel shows when no figure is on it.
const Empty = '-'

// Screen is a stack of figures seen through a window. It is immutable.
type Screen struct {
	width, height int
	figures       []*Figure // bottom first
	pieces        int
	prefix        string // as typed
	made          int    // how many figures have been drawn on it
	newest        string // the symbol of the last of them
}

// Figure is a set of pixels named by a symbol, which they show unless they have
// characters of their own. Some may be outside the screen. It is immutable.
type Figure struct {
	identity
	shape shape
	at    image.Point // added to the coordinates of the shape and the design, so that moving costs nothing
	*design
}

// Symbol returns what names the figure in commands: one character, or for a text, a box or a connector perhaps several.
func (f *Figure) Symbol() string { return f.symbol }

// Bounds returns the smallest rectangle around the figure.
func (f *Figure) Bounds() image.Rectangle { return f.shape.bounds.Add(f.at) }

// Area returns the number of pixels, those outside the screen included.
func (f *Figure) Area() (pixels int) {
	for _, p := range f.shape.pieces {
		pixels += p.Dx() * p.Dy()
	}
	return pixels
}

// Pieces yields the rectangles that make the figure, from the top left. They
// do not overlap, and figures with the same pixels have the same pieces.
func (f *Figure) Pieces() iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for _, p := range f.shape.pieces {
			if !yield(p.Add(f.at)) {
				return
			}
		}
	}
}

func (f *Figure) touches(r image.Rectangle) bool {
	r = r.Sub(f.at)
	return f.shape.bounds.Overlaps(r) && f.shape.touches(r)
}

// Width returns the number of columns.
func (s Screen) Width() int { return s.width }

// Height returns the number of rows.
func (s Screen) Height() int { return s.height }

// Figures returns the figures, bottom first.
func (s Screen) Figures() []*Figure { return slices.Clone(s.figures) }

// Rows returns what the screen shows, a string for each row.
func (s Screen) Rows() []string { return rowsOf(s.String()) }

// Symbols returns the symbol of the figure that each pixel shows, or [Empty], a string for each row.
// Of a longer name it has only the first character: [Screen.Cells] tells such figures apart.
func (s Screen) Symbols() []string { return rowsOf(s.paint().marks()) }

func rowsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// String returns what the screen shows, with a newline after each row.
func (s Screen) String() string {
	if !s.lettered() {
		return s.paint().marks()
	}
	return s.paint().text(Empty, false)
}

// Showing returns how many pixels of each figure can be seen, bottom first.
func (s Screen) Showing() []int {
	showing := make([]int, len(s.figures)+1)
	for _, owner := range s.paint().owners {
		showing[owner]++
	}
	return showing[1:]
}

func (s Screen) bounds() image.Rectangle { return image.Rect(0, 0, s.width, s.height) }

// depth returns the index of a symbol's figure, or -1. It looks from the top, where the figures being worked on are.
func (s Screen) depth(symbol string) int {
	for depth, f := range slices.Backward(s.figures) {
		if f.symbol == symbol {
			return depth
		}
	}
	return -1
}

// figure returns the figure that has a symbol, or nil.
func (s Screen) figure(symbol string) *Figure {
	if symbol == "" {
		return nil
	}
	if depth := s.depth(symbol); depth >= 0 {
		return s.figures[depth]
	}
	return nil
}

// Runs yields the stretches of equal symbols in a row of a screen, from the left.
func Runs(row string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := row; rest != ""; {
			_, first := utf8.DecodeRuneInString(rest)
			n := len(rest) - len(strings.TrimLeft(rest, rest[:first]))
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
