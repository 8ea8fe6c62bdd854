package retroscreen

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// The colours of an exported picture: a phosphor tube.
var (
	glass = color.RGBA{0x06, 0x11, 0x0b, 0xff}
	unlit = color.RGBA{0x17, 0x3a, 0x25, 0xff}
	lit   = color.RGBA{0x6b, 0xf5, 0x9b, 0xff}
)

// Formats returns the names that [Drawing.Export] takes.
func Formats() []string {
	return []string{"txt", "script", "svg", "png", "plain", "unicode", "markdown"}
}

// Export returns the drawing as a file in one of the [Formats].
func (d *Drawing) Export(format string) ([]byte, error) {
	switch format {
	case "txt":
		return []byte(d.current.String()), nil
	case "plain":
		return []byte(d.current.textFile(d.current.PlainRows())), nil
	case "unicode":
		return []byte(d.current.textFile(d.current.UnicodeRows())), nil
	case "markdown":
		return []byte(codeBlock(d.current.textFile(d.current.PlainRows()))), nil
	case "script":
		return []byte(d.Script()), nil
	case "svg":
		return d.current.SVG(), nil
	case "png":
		return d.current.PNG(), nil
	}
	return nil, domain.Refuse("retroscreen.unknown_format", "Word", excerpt(format), "Formats", strings.Join(Formats(), ", "))
}

// pictured returns the rows of a picture, and the character that it dims as an empty
// pixel. Where figures have dashes of their own, empty pixels are left blank.
func (s Screen) pictured() (rows []string, dimmed rune) {
	if s.lettered() {
		return s.PlainRows(), ' '
	}
	return s.Rows(), Empty
}

// SVG returns a picture of the screen whose symbols are still text. Each run
// of them has its place and length, so columns line up in any monospaced font.
func (s Screen) SVG() []byte {
	const cellWidth, cellHeight, baseline, margin = 12, 24, 18, 24
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n",
		s.width*cellWidth+2*margin, s.height*cellHeight+2*margin)
	fmt.Fprintf(&svg, `<rect width="100%%" height="100%%" fill="%s"/>`+"\n", hex(glass))
	fmt.Fprintf(&svg, `<g font-family="Menlo, 'DejaVu Sans Mono', Consolas, monospace" font-size="20" font-weight="bold" fill="%s">`+"\n", hex(lit))
	rows, dimmed := s.pictured()
	for y, row := range rows {
		x := 0
		for run := range stretches(row, dimmed) {
			fill, length := "", len(cellsOf(run))
			if rune(run[0]) == dimmed {
				fill = ` fill="` + hex(unlit) + `"`
			}
			if run[0] != ' ' {
				fmt.Fprintf(&svg, `<text x="%d" y="%d" textLength="%d"%s>%s</text>`,
					margin+x*cellWidth, margin+y*cellHeight+baseline, length*cellWidth, fill, html.EscapeString(run))
			}
			x += length
		}
		svg.WriteByte('\n')
	}
	svg.WriteString("</g>\n</svg>\n")
	return svg.Bytes()
}

// stretches is [Runs], but a diagram's words stay whole, so that they can be searched for.
func stretches(row string, dimmed rune) iter.Seq[string] {
	if dimmed == Empty {
		return Runs(row)
	}
	return slices.Values(wordOrRun.FindAllString(row, -1))
}

var wordOrRun = regexp.MustCompile(` +|[\pL\pN][\pL\pN\pM]*|[^ \pL\pN]+`)

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// shades is how many steps a picture has from the glass to each of its two inks.
const shades = 8

// PNG returns a picture of the screen, 8×16 dots to a pixel, or twice that for a screen of up to 100×50.
func (s Screen) PNG() []byte {
	scale := 1
	if s.width <= MaxWidth/2 && s.height <= MaxHeight/2 {
		scale = 2
	}
	cell, margin := image.Pt(8*scale, 16*scale), 16*scale
	picture := image.NewPaletted(image.Rect(0, 0, s.width*cell.X+2*margin, s.height*cell.Y+2*margin), palette())
	rows, dimmed := s.pictured()
	dots := map[string][]byte{}
	for y, row := range rows {
		for x, char := range cellsOf(row) {
			if char == secondHalf || x >= s.width {
				continue
			}
			if dots[char] == nil {
				dots[char] = dotsOf(char, scale, char == string(dimmed) && char != " ")
			}
			across := len(dots[char]) / cell.Y
			for i := range cell.Y {
				copy(picture.Pix[picture.PixOffset(margin+x*cell.X, margin+y*cell.Y+i):], dots[char][i*across:][:across])
			}
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // the picture is valid, and a buffer takes every write
	return file.Bytes()
}

func palette() (p color.Palette) {
	for _, ink := range []color.RGBA{lit, unlit} {
		for shade := range shades {
			mix := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*shade/(shades-1)) }
			p = append(p, color.RGBA{mix(glass.R, ink.R), mix(glass.G, ink.G), mix(glass.B, ink.B), 0xff})
		}
	}
	return p
}
