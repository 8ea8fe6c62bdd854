package maker

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/grilla/grilla/domain/nonogram"
)

// paletteFile has a line "LETTER #RRGGBB NAME" for each colour of the gallery.
//
//go:embed gallery/palette.txt
var paletteFile string

var galleryColours = sync.OnceValue(func() map[byte]string {
	colours := map[byte]string{}
	for line := range strings.Lines(paletteFile) {
		colours[line[0]] = strings.Fields(line)[1]
	}
	return colours
})

// colouringOf returns the gallery's colours for a grid's letters, and none for a black and white grid.
func colouringOf(grid nonogram.Grid, background byte) nonogram.Colouring {
	paints := grid.Paints()
	if !paints[0].IsLetter() {
		return nonogram.Colouring{}
	}
	rgb := func(letter byte) nonogram.RGB { return embedded(nonogram.ParseRGB(galleryColours()[letter])) }
	c := nonogram.Colouring{Colours: nonogram.Palette{}, Background: new(rgb(background))}
	for _, paint := range paints {
		c.Colours[paint] = rgb(paint.String()[0])
	}
	return c
}

// Painting is a gallery's picture as it is shown once it is solved. It colours the cells that stay empty in the
// puzzle too, so it looks the same on any page.
type Painting struct {
	Rows       []string // a letter for each cell
	Background byte     // the letter of the colour that continues past the edges
}

// Width returns the number of columns.
func (p Painting) Width() int {
	if len(p.Rows) == 0 {
		return 0
	}
	return len(p.Rows[0])
}

// Height returns the number of rows.
func (p Painting) Height() int { return len(p.Rows) }

// Colour returns the colour of one of the painting's letters, as "#rrggbb".
func (Painting) Colour(letter byte) string { return galleryColours()[letter] }
