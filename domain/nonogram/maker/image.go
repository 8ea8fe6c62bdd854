package maker

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	_ "image/gif"  // registers the format with image.Decode
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

const (
	maxImagePixels = 4096 * 4096
	maxImageSide   = 16384
	keptImageSide  = 2 * nonogram.MaxSide
	faintGrey      = 224 // ink lighter than this is lost on white paper
)

// ReadImage decodes a PNG, a JPEG or a GIF's first frame into greys for
// [Trace]: upright, laid on white, and at most 500 pixels a side. An image too
// large to decode safely is refused from its header.
func ReadImage(data []byte) (*image.Gray, error) {
	header, kind, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, domain.Refuse("maker.not_an_image")
	case err != nil:
		return nil, domain.Refuse("maker.broken_image")
	case max(header.Width, header.Height) > maxImageSide || header.Width*header.Height > maxImagePixels:
		return nil, domain.Refuse("maker.image_too_large",
			"Width", header.Width, "Height", header.Height, "Megapixels", maxImagePixels>>20, "Side", maxImageSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil || decoded.Bounds().Empty() {
		return nil, domain.Refuse("maker.broken_image")
	}
	source, ok := decoded.(image.RGBA64Image)
	if !ok {
		return nil, domain.Refuse("maker.not_an_image")
	}
	greys := onPaper(source)
	if kind == "jpeg" {
		greys = upright(greys, orientation(data))
	}
	return greys, nil
}

// onPaper shrinks an image and lays it on white. A white logo on a transparent
// ground would vanish there, so its silhouette stands in.
func onPaper(source image.RGBA64Image) *image.Gray {
	bounds := source.Bounds()
	width, height := Fit(source, min(keptImageSide, max(bounds.Dx(), bounds.Dy())))
	transparent := false
	greys := resample(bounds, width, height, func(x, y int) uint8 {
		c := source.RGBA64At(x, y)
		transparent = transparent || c.A == 0
		luma := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
		return uint8((luma + 0xffff - int(c.A)) >> 8)
	})
	if transparent && slices.Min(greys.Pix) > faintGrey {
		return resample(bounds, width, height, func(x, y int) uint8 { return ^uint8(source.RGBA64At(x, y).A >> 8) })
	}
	return greys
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
