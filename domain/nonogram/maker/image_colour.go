package maker

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// The numbers of colours that [TraceColours] can be asked for, besides the background.
const (
	MinTracedColours = 2
	MaxTracedColours = 8

	usualTracedColours = 5
)

// shrink gives each new pixel the mean of the old ones that fall in it. Pixel art stays a whole multiple of itself.
func shrink(source image.RGBA64Image) *image.NRGBA {
	bounds := source.Bounds()
	width, height := Fit(source, keptSide(bounds, source.RGBA64At))
	small := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			area := part(bounds, x, y, width, height)
			var r, g, b, a int
			for v := area.Min.Y; v < area.Max.Y; v++ {
				for u := area.Min.X; u < area.Max.X; u++ {
					c := source.RGBA64At(u, v)
					r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
				}
			}
			mean := func(sum int) uint16 { return uint16(sum / (area.Dx() * area.Dy())) }
			small.SetRGBA64(x, y, color.RGBA64{R: mean(r), G: mean(g), B: mean(b), A: mean(a)})
		}
	}
	return small
}

// part returns the pixels, at least one, under a cell of a grid that is stretched over an image.
func part(bounds image.Rectangle, x, y, width, height int) image.Rectangle {
	left, top := x*bounds.Dx()/width, y*bounds.Dy()/height
	return image.Rect(left, top, max(left+1, (x+1)*bounds.Dx()/width), max(top+1, (y+1)*bounds.Dy()/height)).Add(bounds.Min)
}

// Greys returns an image of [ReadColourImage] as [Trace] takes it.
func Greys(img *image.NRGBA) *image.Gray { return onPaper(img) }

// ColourPixelArtSide is [PixelArtSide] for an image in colour.
func ColourPixelArtSide(img *image.NRGBA) int { return pixelArtSide(img.Rect, img.RGBA64At) }

// ColourChoice says how to trace an image in colour. The zero value suits most images.
type ColourChoice struct {
	// Colours is the most that are painted. At 0, pixel art keeps its own palette, and any other image gets 5.
	Colours int
	// Background makes the colour nearest to it the one that is left unpainted. If it is nil, that is
	// the commonest along the picture's edge. A transparent ground is always the background, and this its colour.
	Background *nonogram.RGB
}

// TraceColours stretches an image over a grid, and gives each cell the commonest colour under it, so that
// edges stay sharp. Its letters go from the commonest colour to the rarest. It has fewer colours than were
// asked for if the image has no more that are easy to tell apart.
func TraceColours(img *image.NRGBA, width, height int, choice ColourChoice) (nonogram.Picture, error) {
	if err := nonogram.CheckSize(width, height); err != nil {
		return nonogram.Picture{}, err
	}
	if choice.Colours != 0 && (choice.Colours < MinTracedColours || choice.Colours > MaxTracedColours) {
		return nonogram.Picture{}, domain.Refuse("maker.traced_colours", "Colours", choice.Colours, "Min", MinTracedColours, "Max", MaxTracedColours)
	}
	if img.Rect.Empty() {
		return nonogram.Picture{}, domain.Refuse("maker.broken_image")
	}
	palette := paletteOf(img, choice.Colours)
	cells := make([]int, 0, width*height)
	for y := range height {
		for x := range width {
			cells = append(cells, palette.commonest(img, part(img.Rect, x, y, width, height)))
		}
	}
	return palette.picture(slices.Collect(slices.Chunk(cells, width)), choice.Background), nil
}

// commonest returns the index of the colour that most pixels of an area come to.
func (p imagePalette) commonest(img *image.NRGBA, area image.Rectangle) int {
	var votes [nonogram.MaxColours + 1]int
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			votes[p.index(img.NRGBAAt(x, y))]++
		}
	}
	return slices.Index(votes[:], slices.Max(votes[:]))
}

// picture turns rows of the palette's indexes into letters and a background.
func (p imagePalette) picture(rows [][]int, background *nonogram.RGB) nonogram.Picture {
	all, atEdge := make([]int, len(p.colours)), make([]int, len(p.colours))
	for y, row := range rows {
		for x, index := range row {
			if all[index]++; x == 0 || y == 0 || x == len(row)-1 || y == len(rows)-1 {
				atEdge[index]++
			}
		}
	}
	blank := slices.Index(atEdge, slices.Max(atEdge))
	switch {
	case p.clearGround:
		blank = len(p.colours) - 1
		p.colours[blank] = *cmp.Or(background, &p.colours[blank])
	case background != nil:
		blank = nearestLab(labsOf(p.colours), labOf(*background))
	}
	var painted []int
	for index, count := range all {
		if count > 0 && index != blank {
			painted = append(painted, index)
		}
	}
	slices.SortStableFunc(painted, func(a, b int) int { return all[b] - all[a] })

	pic := nonogram.Picture{Grid: nonogram.NewGrid(len(rows[0]), len(rows)), Colouring: nonogram.Colouring{Colours: nonogram.Palette{}}}
	if p.colours[blank] != white {
		pic.Background = &p.colours[blank]
	}
	paints := make(nonogram.Paints, len(p.colours))
	for i, index := range painted {
		paints[index], pic.Colours[nonogram.Letter(i)] = nonogram.Letter(i), p.colours[index]
	}
	for y, row := range rows {
		for x, index := range row {
			pic.Grid[y][x] = paints[index]
		}
	}
	return pic
}
