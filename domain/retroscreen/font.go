package retroscreen

import (
	"image"
	"image/draw"
	"sync"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// goMono has what Inconsolata's bitmaps lack: Greek, Cyrillic, arrows and blocks.
var goMono = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gomonobold.TTF) // it is built in, and a test draws with it
	return f
})

// dotsOf returns a character's dots, row by row, as indexes into the palette.
func dotsOf(char string, scale int, dimmed bool) []byte {
	mask := image.NewAlpha(image.Rect(0, 0, 8, 16))
	r, _ := utf8.DecodeRuneInString(char)
	if direction, family := pointing(char); family != nil && family[0] == "▲" {
		r, _ = utf8.DecodeRuneInString(light.line(arrowhead | direction.reversed()).char) // the fonts have only these
	}
	if isWide(char) { // no font that is built in has one
		mask = image.NewAlpha(image.Rect(0, 0, 16, 16))
		draw.Draw(mask, mask.Rect.Inset(2), image.Opaque, image.Point{}, draw.Src)
		draw.Draw(mask, mask.Rect.Inset(3), image.Transparent, image.Point{}, draw.Src)
	} else if line := lineGlyph(char); line.style != ascii {
		drawLine(mask, line)
	} else {
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: inconsolata.Bold8x16, Dot: fixed.P(0, 13)}
		if _, ok := pen.Face.GlyphAdvance(r); !ok {
			pen.Face, _ = opentype.NewFace(goMono(), &opentype.FaceOptions{Size: 8 / 0.6, DPI: 72}) // these options are valid
		}
		pen.DrawString(string(r))
	}
	var dots []byte
	for y := range 16 * scale {
		for x := range mask.Rect.Dx() * scale {
			shade := mask.AlphaAt(x/scale, y/scale).A / (256 / shades)
			if dimmed {
				shade += shades
			}
			dots = append(dots, shade)
		}
	}
	return dots
}

// drawLine draws a box-drawing character out to the edges of its cell, which a font's would not quite reach.
func drawLine(mask *image.Alpha, line glyph) {
	centre := image.Pt(4, 8)
	arms := func(thickness int, ink image.Image) {
		for _, side := range sides {
			if line.joins&side != 0 {
				draw.Draw(mask, span(centre, centre.Add(side.step().Mul(16))).Inset(-thickness/2), ink, image.Point{}, draw.Src)
			}
		}
	}
	switch line.style {
	case heavy:
		arms(3, image.Opaque)
	case double:
		arms(3, image.Opaque)
		arms(1, image.Transparent)
	case round:
		arms(1, image.Opaque)
		draw.Draw(mask, pixel(centre), image.Transparent, image.Point{}, draw.Src)
	default:
		arms(1, image.Opaque)
	}
	for at := 2; line.dashed && at < 16; at += 4 {
		gap := [...]image.Rectangle{across: image.Rect(at, 0, at+2, 16), upright: image.Rect(0, at, 8, at+2)}[axisOf(line.joins)]
		draw.Draw(mask, gap, image.Transparent, image.Point{}, draw.Src)
	}
}
