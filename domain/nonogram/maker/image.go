package maker

import (
	"image"
	"image/color"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

const (
	keptImageSide = 2 * nonogram.MaxSide
	// Up to these sizes an image has a pixel for each cell: whatever its blocks, and if it has none.
	tinyImageSide  = 30
	smallImageSide = 100
	faintGrey      = 180 // ink lighter than this is meant for a dark ground
)

// onPaper shrinks an image and lays it on white. Pixel art stays a whole multiple of itself.
func onPaper(source image.RGBA64Image) *image.Gray {
	bounds, transparent := source.Bounds(), false
	onWhite := func(x, y int) uint8 {
		c := source.RGBA64At(x, y)
		transparent = transparent || c.A == 0
		luma := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
		return uint8((luma + 0xffff - int(c.A)) >> 8)
	}
	if photo, ok := source.(*image.YCbCr); ok {
		onWhite = func(x, y int) uint8 { return photo.Y[photo.YOffset(x, y)] }
	}
	opacity := func(x, y int) uint8 { return uint8(source.RGBA64At(x, y).A >> 8) }

	width, height := Fit(source, keptSide(bounds, func(x, y int) uint8 { return onWhite(x, y) - opacity(x, y)/2 }))
	greys := resample(bounds, width, height, onWhite)
	if transparent {
		darkenLightSubject(greys, resample(bounds, width, height, opacity))
	}
	return greys
}

// keptSide returns the longer side of the copy that is kept of an image.
func keptSide[Pixel comparable](bounds image.Rectangle, at func(x, y int) Pixel) int {
	side := max(bounds.Dx(), bounds.Dy())
	if side <= keptImageSide {
		return side
	}
	if cells := side / blockSide(bounds, at); cells <= nonogram.MaxSide {
		return keptImageSide - keptImageSide%cells
	}
	return keptImageSide
}

// darkenLightSubject keeps a subject that was made for a dark ground from vanishing on white.
// All of it becomes ink, the darker where it was lighter, so a low threshold still shows its details.
func darkenLightSubject(greys, opacity *image.Gray) {
	var ground, outline, lightOutline int
	isGround := func(x, y int) bool { return image.Pt(x, y).In(opacity.Rect) && opacity.GrayAt(x, y).Y < 128 }
	for i, opaque := range opacity.Pix {
		switch x, y := i%opacity.Stride, i/opacity.Stride; {
		case isGround(x, y):
			ground++
		case isGround(x-1, y) || isGround(x+1, y) || isGround(x, y-1) || isGround(x, y+1):
			if outline++; int(255-greys.Pix[i])*255 < (255-faintGrey)*int(opaque) {
				lightOutline++
			}
		}
	}
	if 4*lightOutline < outline || 10*ground < len(opacity.Pix) { // the latter is a card with rounded corners
		return
	}
	for i, opaque := range opacity.Pix {
		greys.Pix[i] = uint8(min(255, int(255-opaque)+int(255-greys.Pix[i])/3))
	}
}

// blockSide returns the side of the largest squares of one colour each that tile an image.
func blockSide[Pixel comparable](bounds image.Rectangle, at func(x, y int) Pixel) int {
	side := gcd(bounds.Dx(), bounds.Dy())
	above := make([]Pixel, bounds.Dx())
	for y := 0; y < bounds.Dy() && side > 1; y++ {
		for x := range above {
			here := at(bounds.Min.X+x, bounds.Min.Y+y)
			if here != above[x] {
				side = gcd(side, y)
			}
			if above[x] = here; x > 0 && here != above[x-1] {
				side = gcd(side, x)
			}
		}
	}
	return side
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// PixelArtSide returns the cells along the longer side at which a small image, or a
// whole multiple of one, is traced cell for cell. For any other image it returns 0.
func PixelArtSide(img *image.Gray) int { return pixelArtSide(img.Rect, img.GrayAt) }

func pixelArtSide[Pixel comparable](bounds image.Rectangle, at func(x, y int) Pixel) int {
	side := max(bounds.Dx(), bounds.Dy())
	if side <= tinyImageSide {
		return side
	}
	block := max(blockSide(bounds, at), 1)
	if cells := side / block; !isPlain(bounds, at) && (cells <= smallImageSide || block > 1 && cells <= nonogram.MaxSide) {
		return cells
	}
	return 0
}

func isPlain[Pixel comparable](bounds image.Rectangle, at func(x, y int) Pixel) bool {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if at(x, y) != at(bounds.Min.X, bounds.Min.Y) {
				return false
			}
		}
	}
	return true
}

// Fit returns the size that keeps an image's proportions when its longer side has that many cells.
func Fit(img image.Image, side int) (width, height int) {
	size := img.Bounds().Size()
	longer := max(size.X, size.Y, 1)
	return max(1, (size.X*side+longer/2)/longer), max(1, (size.Y*side+longer/2)/longer)
}

// AutoThreshold asks [Trace] for the threshold that best parts dark from light.
const AutoThreshold = 0

// Trace stretches an image over a grid and paints the cells darker than the
// threshold, which goes from 1 (only black) to 255 (all but white). It also
// returns the threshold that it used.
func Trace(img *image.Gray, width, height, threshold int) (nonogram.Grid, int, error) {
	if err := nonogram.CheckSize(width, height); err != nil {
		return nil, 0, err
	}
	if threshold < 0 || threshold > 255 {
		return nil, 0, domain.Refuse("maker.threshold", "Threshold", threshold)
	}
	if img.Rect.Empty() {
		return nil, 0, domain.Refuse("maker.broken_image")
	}
	cells := resample(img.Rect, width, height, func(x, y int) uint8 { return img.GrayAt(x, y).Y })
	if threshold == AutoThreshold {
		threshold = otsu(cells.Pix)
	}
	grid := nonogram.NewGrid(width, height)
	for i, grey := range cells.Pix {
		if int(grey) < threshold {
			grid[i/width][i%width] = nonogram.Painted
		}
	}
	return grid, threshold, nil
}

// resample gives each new pixel the mean grey of the area that it covers.
// Lengths are in units that divide both an old pixel and a new one.
func resample(from image.Rectangle, width, height int, grey func(x, y int) uint8) *image.Gray {
	out := image.NewGray(image.Rect(0, 0, width, height))
	oldWidth, oldHeight := from.Dx(), from.Dy()
	for y := range height {
		top, bottom := y*oldHeight, (y+1)*oldHeight
		for x := range width {
			left, right := x*oldWidth, (x+1)*oldWidth
			var sum int64
			for v := top / height; v*height < bottom; v++ {
				tall := min(bottom, (v+1)*height) - max(top, v*height)
				for u := left / width; u*width < right; u++ {
					wide := min(right, (u+1)*width) - max(left, u*width)
					sum += int64(tall * wide * int(grey(from.Min.X+u, from.Min.Y+v)))
				}
			}
			out.SetGray(x, y, color.Gray{Y: uint8(sum / int64(oldWidth*oldHeight))})
		}
	}
	return out
}

// otsu returns the threshold that leaves the most variance between the dark
// greys and the light ones (Otsu's method), halfway across any gap between them.
func otsu(greys []uint8) int {
	var counts [256]float64
	var total float64
	for _, grey := range greys {
		counts[grey]++
		total += float64(grey)
	}
	first, last := 128, 128
	var best, dark, darkTotal float64
	for threshold := 1; threshold < len(counts); threshold++ {
		dark += counts[threshold-1]
		darkTotal += counts[threshold-1] * float64(threshold-1)
		light := float64(len(greys)) - dark
		if dark == 0 || light == 0 {
			continue
		}
		apart := (total-darkTotal)/light - darkTotal/dark
		switch variance := dark * light * apart * apart; {
		case variance > best:
			best, first, last = variance, threshold, threshold
		case counts[threshold-1] == 0 && last == threshold-1:
			last = threshold
		}
	}
	return (first + last) / 2
}
