package format

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/grilla/grilla/domain/nonogram"
)

// canvas is a picture whose pixels are a sheet's tones.
type canvas struct {
	*image.Paletted
	typeface *opentype.Font
	stamps   map[label]*image.Alpha // by a label at the origin: a sheet repeats few numbers many times
}

var loadFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

// missingGlyphs returns the first few characters of the credits that the format cannot show.
func missingGlyphs(f Format, p nonogram.Puzzle) string {
	if f != PNG {
		return ""
	}
	typeface, err := loadFont()
	if err != nil {
		return "" // writePNG reports it
	}
	var missing []rune
	for _, r := range p.Title + p.Author + p.Licence {
		if glyph, _ := typeface.GlyphIndex(nil, r); glyph == 0 && !slices.Contains(missing, r) {
			missing = append(missing, r)
		}
	}
	return excerpt(string(missing))
}

func writePNG(p solved) ([]byte, error) {
	typeface, err := loadFont()
	if err != nil {
		return nil, fmt.Errorf("loading the font: %w", err)
	}
	s := layOut(p.Puzzle)
	palette := make(color.Palette, len(s.palette))
	for i, colour := range s.palette {
		palette[i] = colour
	}
	c := canvas{image.NewPaletted(image.Rectangle{Max: s.size}, palette), typeface, map[label]*image.Alpha{}}
	c.fill(box{c.Rect, paper})
	for _, box := range s.boxes {
		c.fill(box)
	}
	for _, cross := range s.crosses {
		dot, last := image.Rect(0, 0, s.stroke(), s.stroke()).Add(cross.Min), cross.Dx()-s.stroke()
		for i := range last + 1 {
			c.fill(box{dot.Add(image.Pt(i, i)), faintInk})
			c.fill(box{dot.Add(image.Pt(last-i, i)), faintInk})
		}
	}
	for _, l := range s.labels {
		if err := c.write(l); err != nil {
			return nil, err
		}
	}
	var data bytes.Buffer
	err = png.Encode(&data, c.Paletted)
	return data.Bytes(), err
}

func (c canvas) fill(b box) {
	for y := b.Min.Y; y < b.Max.Y; y++ {
		row := c.Pix[c.PixOffset(b.Min.X, y):][:b.Dx()]
		for x := range row {
			row[x] = b.tone
		}
	}
}

func (c canvas) write(l label) error {
	stamp, err := c.stamp(label{text: l.text, size: l.size})
	if err != nil {
		return err
	}
	for y := stamp.Rect.Min.Y; y < stamp.Rect.Max.Y; y++ {
		for x := stamp.Rect.Min.X; x < stamp.Rect.Max.X; x++ {
			// Tones blend only along one ramp, so text stops at the edge of its colour.
			if under := c.ColorIndexAt(l.at.X+x, l.at.Y+y); l.tone <= paper && under <= paper || l.tone-under <= rampSteps {
				c.SetColorIndex(l.at.X+x, l.at.Y+y, blend(under, l.tone, int(stamp.AlphaAt(x, y).A)))
			}
		}
	}
	return nil
}

// stamp returns how much of each pixel a label covers.
func (c canvas) stamp(l label) (*image.Alpha, error) {
	if stamp, ok := c.stamps[l]; ok {
		return stamp, nil
	}
	face, err := opentype.NewFace(c.typeface, &opentype.FaceOptions{Size: float64(l.size), DPI: 72})
	if err != nil {
		return nil, fmt.Errorf("sizing the font: %w", err)
	}
	half := font.MeasureString(face, l.text) / 2
	stamp := image.NewAlpha(image.Rect(-half.Ceil()-1, -l.size, half.Ceil()+1, l.size/3))
	(&font.Drawer{Dst: stamp, Src: image.Opaque, Face: face, Dot: fixed.Point26_6{X: -half}}).DrawString(l.text)
	c.stamps[l] = stamp
	return stamp, nil
}
