// Package retroscreen draws figures of ASCII symbols, and diagrams of text, boxes
// and arrows, on a small screen, one typed command at a time.
//
// A [Drawing] takes the commands and keeps their history. What it shows at any
// moment is a [Screen], which never changes and so can be kept, shared between
// goroutines and exported. One rule settles most cases: every figure keeps at
// least one pixel inside the screen, covered or not.
package retroscreen

import (
	"bytes"
	"image"
	"iter"
	"math/bits"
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
)

// Empty is what a pixel shows when no figure is on it.
const Empty = '-'

// Screen is a stack of figures seen through a window. It is immutable.
type Screen struct {
	width, height int
	figures       []*Figure // bottom first
	pieces        int
}

// Figure is a set of pixels named by one symbol, which they show unless they have
// characters of their own. Some may be outside the screen. It is immutable.
type Figure struct {
	symbol byte
	shape  shape
	at     image.Point // added to the coordinates of the shape and the design, so that moving costs nothing
	*design
}

// Symbol returns the character that names the figure in commands.
func (f *Figure) Symbol() string { return string(rune(f.symbol)) }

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
func (s Screen) Symbols() []string { return rowsOf(string(s.paint())) }

func rowsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// String returns what the screen shows, with a newline after each row.
func (s Screen) String() string {
	if !s.lettered() {
		return string(s.paint())
	}
	return string(s.characters(Empty, false))
}

// Showing returns how many pixels of each figure can be seen, bottom first.
func (s Screen) Showing() []int {
	var pixels [256]int
	for _, symbol := range s.paint() {
		pixels[symbol]++
	}
	showing := make([]int, len(s.figures))
	for i, f := range s.figures {
		showing[i] = pixels[f.symbol]
	}
	return showing
}

func (s Screen) bounds() image.Rectangle { return image.Rect(0, 0, s.width, s.height) }

// depth returns the index of a symbol's figure, or -1.
func (s Screen) depth(symbol byte) int {
	return slices.IndexFunc(s.figures, func(f *Figure) bool { return f.symbol == symbol })
}

// columns is a set of the screen's columns.
type columns [(MaxWidth + 63) / 64]uint64

func (c *columns) add(left, right int) {
	for left < right {
		word, bit := left/64, left%64
		n := min(right-left, 64-bit)
		c[word] |= ^uint64(0) >> (64 - n) << bit
		left += n
	}
}

// paint returns the symbol on top at each pixel, with a newline after each row. It goes from the top figure
// down and remembers what is covered, so that each pixel is written once however many figures lie on it.
func (s Screen) paint() []byte {
	text := bytes.Repeat(append(bytes.Repeat([]byte{Empty}, s.width), '\n'), s.height)
	covered := make([]columns, s.height)
	for _, f := range slices.Backward(s.figures) {
		first, end := f.shape.within(-f.at.Y, s.height-f.at.Y)
		for band, rest := firstBand(f.shape.pieces[first:end]); len(band) > 0; band, rest = firstBand(rest) {
			var filled columns
			for _, p := range band {
				filled.add(max(p.Min.X+f.at.X, 0), min(p.Max.X+f.at.X, s.width))
			}
			for y := max(band[0].Min.Y+f.at.Y, 0); y < min(band[0].Max.Y+f.at.Y, s.height); y++ {
				for i, word := range filled {
					for seen := word &^ covered[y][i]; seen != 0; seen &= seen - 1 {
						text[y*(s.width+1)+i*64+bits.TrailingZeros64(seen)] = f.symbol
					}
					covered[y][i] |= word
				}
			}
		}
	}
	for arrow := range s.liftedHeads() {
		text[s.offset(arrow.head())] = arrow.symbol
	}
	return text
}

// offset returns where a pixel is in a painted screen.
func (s Screen) offset(p image.Point) int { return p.Y*(s.width+1) + p.X }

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
