package nonogram

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// RGB is an opaque sRGB colour. As text and in JSON it is "#d02020".
type RGB struct{ R, G, B uint8 }

// ParseRGB reads six or three hexadecimal digits, with or without a "#" before them.
func ParseRGB(text string) (RGB, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	parts, err := hex.DecodeString(digits)
	if err != nil || len(parts) != 3 {
		return RGB{}, domain.Refuse("nonogram.bad_rgb", "Text", text)
	}
	return RGB{parts[0], parts[1], parts[2]}, nil
}

// String returns the colour as CSS writes it.
func (c RGB) String() string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// MarshalText implements [encoding.TextMarshaler].
func (c RGB) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *RGB) UnmarshalText(text []byte) (err error) {
	*c, err = ParseRGB(string(text))
	return err
}

// RGBA implements [image/color.Color].
func (c RGB) RGBA() (r, g, b, a uint32) {
	return uint32(c.R) * 0x101, uint32(c.G) * 0x101, uint32(c.B) * 0x101, 0xffff
}

// linear returns the light of each channel, from 0 to 1.
func (c RGB) linear() (channels [3]float64) {
	for i, stored := range [...]uint8{c.R, c.G, c.B} {
		v := float64(stored) / 255
		if channels[i] = v / 12.92; v > 0.04045 {
			channels[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return channels
}

// Luminance returns how light the colour is in greyscale, from 0 to 1, as WCAG defines it.
func (c RGB) Luminance() float64 {
	light := c.linear()
	return 0.2126*light[0] + 0.7152*light[1] + 0.0722*light[2]
}

// Ink returns black or white, whichever reads better on the colour. The contrast is at least 4.5 to 1.
func (c RGB) Ink() RGB {
	if c.Luminance() > 0.179 {
		return RGB{}
	}
	return RGB{255, 255, 255}
}

// Palette says what each letter looks like. In JSON it is {"r": "#d02020"}.
type Palette map[Cell]RGB

// pickable are ordered so that the first few differ for colour-blind eyes too.
var pickable = [MaxColours]RGB{
	{0xd6, 0x33, 0x2b}, {0x1f, 0x5f, 0xc4}, {0xf5, 0xcf, 0x3a}, {0x22, 0x22, 0x26}, {0x5c, 0xc9, 0x8c},
	{0xf4, 0xa6, 0xcf}, {0xf0, 0x86, 0x1c}, {0x8e, 0x44, 0xad}, {0x7a, 0x4a, 0x24}, {0x3c, 0xd2, 0xdc},
	{0x8c, 0x8f, 0x96}, {0x17, 0x66, 0x33}, {0x9c, 0xc4, 0xf7}, {0x7d, 0x14, 0x22}, {0xe3, 0xcb, 0xa0},
	{0x14, 0x24, 0x66}, {0xb5, 0xe0, 0x48}, {0xe0, 0x33, 0x96}, {0xc4, 0xa8, 0xee}, {0x0f, 0x80, 0x85},
	{0xcf, 0xd2, 0xd6}, {0x80, 0x80, 0x1a}, {0x4b, 0x1d, 0x66}, {0xff, 0x8f, 0x80}, {0x53, 0x56, 0x5c},
}

// With returns a palette of just these paints. For one that p lacks it picks a colour that is not in use.
func (p Palette) With(paints ...Cell) Palette {
	with := Palette{}
	for _, paint := range paints {
		if colour, known := p[paint]; known {
			with[paint] = colour
		}
	}
	for _, paint := range paints {
		if _, known := with[paint]; !known && paint.IsLetter() {
			used := slices.Collect(maps.Values(with))
			with[paint] = pickable[max(0, slices.IndexFunc(pickable[:], func(c RGB) bool { return !slices.Contains(used, c) }))]
		}
	}
	return with
}

// Paints returns the palette's letters in order.
func (p Palette) Paints() Paints { return slices.Sorted(maps.Keys(p)) }

// MarshalJSON implements [json.Marshaler].
func (p Palette) MarshalJSON() ([]byte, error) {
	byLetter := make(map[string]RGB, len(p))
	for paint, colour := range p {
		byLetter[paint.String()] = colour
	}
	return json.Marshal(byLetter)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Palette) UnmarshalJSON(data []byte) error {
	var byLetter map[string]RGB
	if err := json.Unmarshal(data, &byLetter); err != nil {
		return err
	}
	*p = make(Palette, len(byLetter))
	for _, letter := range slices.Sorted(maps.Keys(byLetter)) {
		i := strings.Index(letters, letter)
		if len(letter) != 1 || i < 0 {
			return domain.Refuse("nonogram.bad_letter", "Mark", letter)
		}
		(*p)[Letter(i)] = byLetter[letter]
	}
	return nil
}

// Colouring is how a colour puzzle or picture looks. The zero value is black and white.
type Colouring struct {
	Colours    Palette `json:"colours,omitempty"`
	Background *RGB    `json:"background,omitempty"` // nil for white
}

// Coloured reports whether the paint is letters, and not [Painted].
func (c Colouring) Coloured() bool { return len(c.Colours) > 0 }

// Paints returns what a cell can be painted with: the palette's letters, or [Painted] alone.
func (c Colouring) Paints() Paints {
	if !c.Coloured() {
		return Paints{Painted}
	}
	return c.Colours.Paints()
}

// Allows reports whether a cell may hold this: nothing, a cross, or one of [Colouring.Paints].
func (c Colouring) Allows(cell Cell) bool {
	if !cell.IsPaint() {
		return true
	}
	_, known := c.Colours[cell]
	return known || cell == Painted && !c.Coloured()
}

// RGB returns how a cell looks in the finished picture. [Painted] is black.
func (c Colouring) RGB(cell Cell) RGB {
	switch {
	case cell.IsPaint():
		return c.Colours[cell]
	case c.Background != nil:
		return *c.Background
	}
	return RGB{255, 255, 255}
}
