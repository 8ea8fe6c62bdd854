package maker

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // registers the format with image.Decode
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise

	"golang.org/x/image/bmp"
	_ "golang.org/x/image/webp" // likewise

	"github.com/grilla/grilla/domain"
)

const (
	maxImagePixels = 50 << 20
	maxImageSide   = 16384
	maxImageMemory = 400 << 20 // while it is decoded
)

// ReadImage decodes a PNG, JPEG, WebP or BMP, or a GIF's first frame, into greys for [Trace]:
// upright, laid on white, and at most 500 pixels a side. An image of over 50 megapixels, or
// one that would take over 400 MB to decode, is refused from its header.
func ReadImage(data []byte) (*image.Gray, error) { return readImage(data, onPaper, image.NewGray) }

// ReadColourImage is [ReadImage] for [TraceColours]. It keeps the image's colours and its transparency.
func ReadColourImage(data []byte) (*image.NRGBA, error) {
	return readImage(data, shrink, image.NewNRGBA)
}

// ImageMemory returns about how many bytes reading an image takes at most, from its header. It is 0 if that is not an image's.
func ImageMemory(data []byte) int64 {
	header, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return 0
	}
	return int64(min(float64(header.Width)*float64(header.Height)*bytesPerPixel(kind, header.ColorModel, data), maxImageMemory))
}

func readImage[I draw.RGBA64Image](data []byte, reduce func(image.RGBA64Image) I, blank func(image.Rectangle) I) (small I, err error) {
	header, kind, err := image.DecodeConfig(bytes.NewReader(data))
	switch pixels := int64(header.Width) * int64(header.Height); {
	case errors.Is(err, image.ErrFormat):
		return small, unknownImage(data)
	case errors.Is(err, bmp.ErrUnsupported):
		return small, unsupportedBMP(data)
	case isAnimatedWebP(data):
		return small, domain.Refuse("maker.animated_webp")
	case err != nil:
		return small, domain.Refuse("maker.broken_image")
	case max(header.Width, header.Height) > maxImageSide || pixels > maxImagePixels:
		return small, domain.Refuse("maker.image_too_large",
			"Width", header.Width, "Height", header.Height, "Megapixels", maxImagePixels>>20, "Side", maxImageSide)
	case float64(pixels)*bytesPerPixel(kind, header.ColorModel, data) > maxImageMemory:
		return small, domain.Refuse("maker.image_too_costly", "Width", header.Width, "Height", header.Height, "Max", maxImageMemory>>20)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	source, ok := decoded.(image.RGBA64Image)
	if err != nil || !ok || source.Bounds().Empty() {
		return small, domain.Refuse("maker.broken_image")
	}
	return upright(reduce(source), orientation(exifOf(kind, data)), blank), nil
}

// unsupportedBMP names the kind of a sound BMP that Go cannot decode.
func unsupportedBMP(data []byte) error {
	const headerSizeAt, depthAt, compressionAt, windowsHeader, rle8, rle4 = 14, 28, 30, 40, 1, 2
	switch {
	case len(data) <= compressionAt || data[headerSizeAt] < windowsHeader:
	case data[compressionAt] == rle8 || data[compressionAt] == rle4:
		return domain.Refuse("maker.bmp_rle")
	case data[depthAt] == 16:
		return domain.Refuse("maker.bmp_16_bits")
	}
	return domain.Refuse("maker.bmp_kind")
}

func isAnimatedWebP(data []byte) bool {
	const flagsAt, animated = 20, 1 << 1
	return len(data) > flagsAt && string(data[8:16]) == "WEBPVP8X" && data[flagsAt]&animated != 0
}

// unknownImage names the formats that phones save and Go cannot decode.
func unknownImage(data []byte) error {
	if len(data) >= 12 && string(data[4:8]) == "ftyp" {
		switch string(data[8:12]) {
		case "heic", "heix", "hevc", "heim", "heis", "mif1", "msf1":
			return domain.Refuse("maker.heic")
		case "avif", "avis":
			return domain.Refuse("maker.avif")
		}
	}
	return domain.Refuse("maker.not_an_image")
}

// bytesPerPixel returns the most that a decoder allocates for each pixel of a file.
func bytesPerPixel(kind string, model color.Model, data []byte) float64 {
	const interlaceFlag = 28 // its place in a PNG
	size := 4.0
	switch {
	case kind == "jpeg":
		return jpegBytesPerPixel(data)
	case kind == "webp" && model == color.NYCbCrAModel:
		return 11 // its transparency is a lossless image of its own
	case kind == "webp", model == color.RGBA64Model, model == color.NRGBA64Model, model == color.Gray16Model:
		size = 8
	}
	if kind == "png" && data[interlaceFlag] != 0 {
		size *= 2 // each pass is decoded apart
	}
	return size
}

// jpegBytesPerPixel counts a byte for each sample, and four more in a progressive file.
func jpegBytesPerPixel(data []byte) float64 {
	const progressive, worst = 0xc2, 24
	for rest := data[2:]; len(rest) >= 22 && rest[0] == 0xff; rest = rest[min(len(rest), 2+int(binary.BigEndian.Uint16(rest[2:]))):] {
		marker := rest[1]
		if marker < 0xc0 || marker == 0xff || marker >= 0xd0 && marker <= 0xd9 {
			break // it has no length, and cameras write none here
		}
		if marker > progressive {
			continue
		}
		components := min(int(rest[9]), 4)
		var samples, first float64
		for i := components - 1; i >= 0; i-- {
			factors := rest[11+3*i]
			first = float64(max(1, (factors>>4)*(factors&15)))
			samples += first
		}
		if samples /= max(first, 1); marker == progressive {
			samples *= 5
		}
		if components == 4 || samples == 3 || samples == 15 {
			samples += 4 // CMYK and RGB are converted into a second image
		}
		return samples
	}
	return worst
}
