package nonogram

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// neverDark is the luminance above which a colour is not called dark, though the others of its name are lighter.
const neverDark = 0.4

// ColourName names a colour in words that differ from those of the palette's other colours:
// "{red}", "{dark red}" or, among many reds, "{red} B". It is meant for a message's argument
// whose name starts with Colour or Clue. There the words in braces are told in the reader's language.
func (c Colouring) ColourName(paint Cell) string {
	family := c.RGB(paint).family()
	alike := slices.DeleteFunc(c.Paints(), func(other Cell) bool { return c.RGB(other).family() != family })
	slices.SortStableFunc(alike, func(a, b Cell) int { return cmp.Compare(c.RGB(a).Luminance(), c.RGB(b).Luminance()) })
	shades := 3 // dark, plain and light
	if len(alike) > 0 && c.RGB(alike[0]).Luminance() > neverDark {
		shades = 2
	}
	switch rank := slices.Index(alike, paint); {
	case len(alike) < 2:
	case len(alike) > shades || family == "black" || family == "white":
		return "{" + family + "} " + strings.ToUpper(paint.String())
	case rank == 0 && shades == 3:
		return "{dark " + family + "}"
	case rank == len(alike)-1:
		return "{light " + family + "}"
	}
	return "{" + family + "}"
}

// Spell writes blocks for a message's argument whose name starts with Clue: "2 1" in black and white,
// and "2 {red}, 1 {green}" in colour. See [Colouring.ColourName].
func (c Colouring) Spell(blocks Blocks) string {
	if !c.Coloured() || len(blocks) == 0 {
		return blocks.String()
	}
	names, words := map[Cell]string{}, make([]string, len(blocks))
	for i, block := range blocks {
		if names[block.Paint] == "" {
			names[block.Paint] = c.ColourName(block.Paint)
		}
		words[i] = strconv.Itoa(block.Length) + " " + names[block.Paint]
	}
	return strings.Join(words, ", ")
}

// family returns the everyday word for a colour, by its hue, its brightest channel and its saturation.
func (c RGB) family() string {
	most, least := int(max(c.R, c.G, c.B)), int(min(c.R, c.G, c.B))
	switch chroma := most - least; {
	case most < 60 && chroma < 40:
		return "black"
	case least > 224:
		return "white"
	case chroma < 26 && chroma >= 12 && least > 190 && c.R >= c.G && c.G >= c.B: // cream, and pale skin in a photo
		return "beige"
	case chroma < 26:
		return "grey"
	}
	hue, pale := c.hue(), 2*least > most
	switch {
	case (hue < 14 || hue >= 340) && pale && most > 170, hue >= 310 && hue < 340 && most > 150:
		return "pink"
	case hue < 14 || hue >= 335:
		return "red"
	case hue < 50 && most < 180:
		return "brown"
	case hue < 50 && pale:
		return "beige"
	case hue < 40:
		return "orange"
	case hue < 68 && most > 170:
		return "yellow"
	case hue < 165:
		return "green"
	case hue < 192:
		return "turquoise"
	case hue < 255:
		return "blue"
	}
	return "purple"
}

// hue is in degrees from red, for a colour that is not grey.
func (c RGB) hue() int {
	r, g, b := int(c.R), int(c.G), int(c.B)
	most := max(r, g, b)
	chroma := most - min(r, g, b)
	switch most {
	case r:
		return (360 + 60*(g-b)/chroma) % 360
	case g:
		return 120 + 60*(b-r)/chroma
	}
	return 240 + 60*(r-g)/chroma
}
