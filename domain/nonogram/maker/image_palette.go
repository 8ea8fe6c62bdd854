package maker

// An image with few colours keeps them exactly. Those of any other are found by k-means, in the Oklab
// space, where distances are as the eye sees them. Pixels are first counted in bins of 16 levels a channel,
// so the work does not grow with the image. A bin weighs the square root of its count: a small red beak
// then gets a colour before a wide sky gets a second blue. Nothing is random, so a preview is what is traced.

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

const (
	kMeansPasses = 12
	// leastApart is the distance at which two colours are easy to tell apart. Black is 0.8 from white.
	leastApart = 0.1
)

var white = nonogram.RGB{R: 255, G: 255, B: 255}

// An imagePalette is the colours that an image's pixels come to.
type imagePalette struct {
	colours     []nonogram.RGB
	clearGround bool // the last colour stands for transparent pixels
	indexOf     func(nonogram.RGB) int
}

func isClear(c color.NRGBA) bool { return c.A < 128 }

func rgbOf(c color.NRGBA) nonogram.RGB { return nonogram.RGB{R: c.R, G: c.G, B: c.B} }

func binOf(c nonogram.RGB) int { return int(c.R>>4)<<8 | int(c.G>>4)<<4 | int(c.B>>4) }

func (p imagePalette) index(c color.NRGBA) int {
	if p.clearGround && isClear(c) {
		return len(p.colours) - 1
	}
	return p.indexOf(rgbOf(c))
}

// A blend is a weighted sum of colours.
type blend struct{ r, g, b, weight float64 }

func (m *blend) add(c nonogram.RGB, weight float64) {
	*m = blend{m.r + weight*float64(c.R), m.g + weight*float64(c.G), m.b + weight*float64(c.B), m.weight + weight}
}

func (m *blend) mean() nonogram.RGB {
	return nonogram.RGB{R: uint8(m.r/m.weight + 0.5), G: uint8(m.g/m.weight + 0.5), B: uint8(m.b/m.weight + 0.5)}
}

// paletteOf finds a background and at most so many other colours, where 0 is as in [ColourChoice].
func paletteOf(img *image.NRGBA, paints int) (p imagePalette) {
	bins := make([]blend, 1<<12)
	var own []nonogram.RGB // up to one more than a picture may have
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			pixel := img.NRGBAAt(x, y)
			if isClear(pixel) {
				p.clearGround = true
				continue
			}
			c := rgbOf(pixel)
			if bins[binOf(c)].add(c, 1); len(own) <= nonogram.MaxColours+1 && !slices.Contains(own, c) {
				own = append(own, c)
			}
		}
	}
	ground := 1 // how many of the opaque colours are background
	if p.clearGround {
		ground = 0
	}
	if paints == 0 {
		if paints = usualTracedColours; len(own) <= nonogram.MaxColours+ground && ColourPixelArtSide(img) > 0 {
			paints = nonogram.MaxColours
		}
	}
	if len(own) <= paints+ground {
		p.colours, p.indexOf = own, func(c nonogram.RGB) int { return slices.Index(own, c) }
	} else {
		p.colours, p.indexOf = cluster(bins, paints+ground)
	}
	if p.clearGround {
		p.colours = append(p.colours, groundFor(p.colours))
	}
	return p
}

// groundFor returns the colour for a transparent ground: white, unless some of the picture would vanish on it.
func groundFor(colours []nonogram.RGB) nonogram.RGB {
	labs := labsOf(colours)
	for _, ground := range []nonogram.RGB{white, {R: 0xa8, G: 0xd8, B: 0xf5}, {R: 0x1d, G: 0x2c, B: 0x5e}} {
		if !slices.ContainsFunc(labs, labOf(ground).isNear) {
			return ground
		}
	}
	return white
}

// A shade is the pixels of one bin.
type shade struct {
	lab
	rgb    nonogram.RGB
	pixels float64
}

// cluster returns at most count colours for the pixels in the bins, and the way to a pixel's.
func cluster(bins []blend, count int) (colours []nonogram.RGB, indexOf func(nonogram.RGB) int) {
	var shades []shade
	for _, bin := range bins {
		if bin.weight > 0 {
			shades = append(shades, shade{labOf(bin.mean()), bin.mean(), bin.weight})
		}
	}
	for len(colours) < count {
		next, found := worstServed(shades, labsOf(colours))
		if !found {
			break
		}
		colours = append(colours, next)
		for range kMeansPasses {
			colours = recentre(shades, colours, math.Sqrt)
		}
	}
	// At the last, a large flat area outweighs the blurred pixels around it, and keeps its own colour.
	colours = distinct(recentre(shades, colours, func(pixels float64) float64 { return pixels }))
	indexes, labs := make([]int, len(bins)), labsOf(colours)
	for _, s := range shades {
		indexes[binOf(s.rgb)] = nearestLab(labs, s.lab)
	}
	return colours, func(c nonogram.RGB) int { return indexes[binOf(c)] }
}

// worstServed returns the shade that would gain most from a colour of its own, unless all are near one.
func worstServed(shades []shade, centres []lab) (colour nonogram.RGB, found bool) {
	most := 0.0
	for _, s := range shades {
		gain := math.Sqrt(s.pixels)
		if len(centres) > 0 {
			gain *= s.apart(centres[nearestLab(centres, s.lab)])
		}
		if gain > most && !slices.ContainsFunc(centres, s.isNear) {
			most, colour = gain, s.rgb
		}
	}
	return colour, most > 0
}

// recentre moves each colour to the mean of the shades that are nearest to it, and drops one that has none.
func recentre(shades []shade, colours []nonogram.RGB, weigh func(pixels float64) float64) (moved []nonogram.RGB) {
	blends, labs := make([]blend, len(colours)), labsOf(colours)
	for _, s := range shades {
		blends[nearestLab(labs, s.lab)].add(s.rgb, weigh(s.pixels))
	}
	for _, b := range blends {
		if b.weight > 0 {
			moved = append(moved, b.mean())
		}
	}
	return moved
}

// distinct drops each colour that has come too near an earlier one.
func distinct(colours []nonogram.RGB) (kept []nonogram.RGB) {
	for _, c := range colours {
		if !slices.ContainsFunc(labsOf(kept), labOf(c).isNear) {
			kept = append(kept, c)
		}
	}
	return kept
}

// lab is a colour in Björn Ottosson's Oklab space.
type lab struct{ l, a, b float64 }

func labOf(c nonogram.RGB) lab {
	light := func(stored uint8) float64 { return math.Pow(float64(stored)/255, 2.2) }
	// Screens reflect a little light, without which the darkest greys would seem far apart.
	const glare = 0.01
	r, g, b := light(c.R)+glare, light(c.G)+glare, light(c.B)+glare
	long := math.Cbrt(0.4122*r + 0.5363*g + 0.0514*b)
	medium := math.Cbrt(0.2119*r + 0.6807*g + 0.1074*b)
	short := math.Cbrt(0.0883*r + 0.2817*g + 0.6300*b)
	// Hue counts double, as a picture is known more by its hues than by its shading.
	return lab{
		0.2105*long + 0.7936*medium - 0.0041*short,
		2 * (1.9780*long - 2.4286*medium + 0.4506*short),
		2 * (0.0259*long + 0.7828*medium - 0.8087*short),
	}
}

func labsOf(colours []nonogram.RGB) []lab {
	labs := make([]lab, len(colours))
	for i, c := range colours {
		labs[i] = labOf(c)
	}
	return labs
}

// apart returns the square of the distance.
func (c lab) apart(other lab) float64 {
	l, a, b := c.l-other.l, c.a-other.a, c.b-other.b
	return l*l + a*a + b*b
}

func (c lab) isNear(other lab) bool { return c.apart(other) < leastApart*leastApart }

func nearestLab(among []lab, to lab) (index int) {
	for i, c := range among {
		if to.apart(c) < to.apart(among[index]) {
			index = i
		}
	}
	return index
}
