package maker_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

var flag = []string{"###.", "##..", "#..."}

// drawn returns the flag with cells of that many pixels.
func drawn(cell int, ink, paper color.Color) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 4*cell, 3*cell))
	for y := range 3 * cell {
		for x := range 4 * cell {
			img.Set(x, y, paper)
			if flag[y/cell][x/cell] == '#' {
				img.Set(x, y, ink)
			}
		}
	}
	return img
}

func asJPEG(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, nil) }
func asGIF(w io.Writer, img image.Image) error  { return gif.Encode(w, img, nil) }

func encoded(t testing.TB, encode func(io.Writer, image.Image) error, img image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func traced(t *testing.T, file []byte, threshold int) []string {
	t.Helper()
	img, err := maker.ReadImage(file)
	if err != nil {
		t.Fatal(err)
	}
	width, height := maker.Fit(img, 4)
	grid, _, err := maker.Trace(img, width, height, threshold)
	if err != nil {
		t.Fatal(err)
	}
	return grid.Strings()
}

func refusalKey(err error) string {
	reason, _ := domain.Reason(err)
	return reason.Key
}

func TestTraceFindsTheShape(t *testing.T) {
	for name, file := range map[string][]byte{
		"PNG":                     encoded(t, png.Encode, drawn(7, color.Black, color.White)),
		"JPEG":                    encoded(t, asJPEG, drawn(7, color.Black, color.White)),
		"GIF":                     encoded(t, asGIF, drawn(7, color.Black, color.White)),
		"BMP":                     encoded(t, bmp.Encode, drawn(7, color.Black, color.White)),
		"WebP":                    []byte(flagWebP),
		"white with a red detail": encoded(t, png.Encode, withDetail(drawn(7, color.White, color.Transparent))),
		"a pixel a cell":          encoded(t, png.Encode, drawn(1, color.Black, color.White)),
		"larger than is kept":     encoded(t, png.Encode, drawn(151, color.Black, color.White)),
		"pale":                    encoded(t, png.Encode, drawn(7, color.Gray{Y: 200}, color.Gray{Y: 230})),
		"dim":                     encoded(t, png.Encode, drawn(7, color.Gray{Y: 10}, color.Gray{Y: 60})),
		"black on transparent":    encoded(t, png.Encode, drawn(7, color.Black, color.Transparent)),
		"white on transparent":    encoded(t, png.Encode, drawn(7, color.White, color.Transparent)),
	} {
		if got := traced(t, file, maker.AutoThreshold); !slices.Equal(got, flag) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// flagWebP is the flag at a pixel a cell. Go has no encoder for it.
const flagWebP = "RIFF\x26\x00\x00\x00WEBPVP8L\x1a\x00\x00\x00\x2f\x03\x80\x00\x00\x0f0\xff\xf3\x3f\xff\xf3\x1fxP\xd3\xb6\x01\x0b\xdftF\xf4\x3f\xe8\x01"

func withDetail(img image.Image) image.Image {
	draw.Draw(img.(draw.Image), image.Rect(0, 0, 7, 7), image.NewUniform(color.RGBA{R: 200, A: 255}), image.Point{}, draw.Src)
	return img
}

func TestAnOutlinedDrawingKeepsItsWhiteInside(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 4, 3))
	draw.Draw(img, image.Rect(0, 0, 3, 3), image.Black, image.Point{}, draw.Src)
	img.Set(1, 1, color.White)
	if got := traced(t, encoded(t, png.Encode, img), maker.AutoThreshold); !slices.Equal(got, []string{"###.", "#.#.", "###."}) {
		t.Errorf("got %q", got)
	}
}

func TestPixelArtComesBackCellForCell(t *testing.T) {
	for _, c := range []struct{ width, height, scale, want int }{
		{7, 5, 1, 7}, {37, 23, 1, 37}, {37, 23, 3, 37}, {23, 37, 29, 37}, {130, 7, 5, 130}, {130, 7, 1, 0}, {251, 3, 3, 0},
	} {
		picture := nonogram.NewGrid(c.width, c.height)
		source := image.NewNRGBA(image.Rect(0, 0, c.width*c.scale, c.height*c.scale))
		for y, row := range picture {
			for x := range row {
				if (x*x+3*y+x*y)%5 < 2 {
					row[x] = nonogram.Painted
					draw.Draw(source, image.Rect(x*c.scale, y*c.scale, (x+1)*c.scale, (y+1)*c.scale), image.White, image.Point{}, draw.Src)
				}
			}
		}
		img, err := maker.ReadImage(encoded(t, png.Encode, source))
		if err != nil {
			t.Fatal(err)
		}
		if side := maker.PixelArtSide(img); side != c.want {
			t.Errorf("%v: the side is %d", c, side)
		} else if side > 0 {
			width, height := maker.Fit(img, side)
			if got, _, _ := maker.Trace(img, width, height, maker.AutoThreshold); !slices.Equal(got.Strings(), picture.Strings()) {
				t.Errorf("%v: got %q", c, got.Strings())
			}
		}
	}
}

// jpegHeader returns the start of a JPEG of 8160×6144, with its kind of frame and the sampling of its first component.
func jpegHeader(frame, sampling byte) []byte {
	return slices.Concat([]byte("\xff\xd8\xff\xe0\x00\x07JFIF\x00"),
		[]byte{0xff, frame, 0, 17, 8, 0x18, 0, 0x1f, 0xe0, 3, 1, sampling, 0, 2, 0x11, 0, 3, 0x11, 0}, make([]byte, 8))
}

func BenchmarkPhoto(b *testing.B) {
	file := encoded(b, asJPEG, drawn(2040, color.Black, color.White))
	runtime.GC()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := maker.ReadImage(file); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTraceObeysTheThreshold(t *testing.T) {
	file := encoded(t, png.Encode, drawn(2, color.Gray{Y: 100}, color.Gray{Y: 200}))
	for threshold, want := range map[int]string{100: "....", 101: "###.", 200: "###.", 201: "####"} {
		if got := traced(t, file, threshold)[0]; got != want {
			t.Errorf("threshold %d: got %q, want %q", threshold, got, want)
		}
	}
}

func TestTraceRefuses(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 2, 2))
	if _, _, err := maker.Trace(img, 5, 5, 256); refusalKey(err) != "maker.threshold" {
		t.Errorf("threshold 256: %v", err)
	}
	if _, _, err := maker.Trace(img, 0, 5, 1); refusalKey(err) != "nonogram.size" {
		t.Errorf("width 0: %v", err)
	}
}

// turned returns the flag as a JPEG, a PNG and a WebP, each with an Exif orientation.
func turned(t testing.TB, orientation byte) map[string][]byte {
	const pngHeaderSize = 33
	img := drawn(8, color.Black, color.White)
	photo, drawing := encoded(t, asJPEG, img), encoded(t, png.Encode, img)
	exif := append([]byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), orientation, 0, 0, 0, 0, 0, 0)
	chunk := append([]byte("eXIf"), exif...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return map[string][]byte{
		"JPEG": slices.Concat(photo[:2], []byte("\xff\xe1\x00\x22Exif\x00\x00"), exif, photo[2:]),
		"PNG":  slices.Concat(drawing[:pngHeaderSize], []byte{0, 0, 0, byte(len(exif))}, chunk, drawing[pngHeaderSize:]),
		"WebP": slices.Concat([]byte(flagWebP+"EXIF\x1a\x00\x00\x00"), exif),
	}
}

// bmpHeader returns the start of a BMP of one pixel.
func bmpHeader(depth, compression byte) []byte {
	header := append([]byte("BM"), make([]byte, 52)...)
	header[10], header[14], header[18], header[22], header[26], header[28], header[30] = 54, 40, 1, 1, 1, depth, compression
	return header
}

func TestAPhotoOnItsSideComesOutUpright(t *testing.T) {
	for orientation, want := range map[byte][]string{
		1: flag,
		3: {"...#", "..##", ".###"},
		6: {"###", ".##", "..#", "..."},
		8: {"...", "#..", "##.", "###"},
		9: flag,
	} {
		for kind, file := range turned(t, orientation) {
			if got := traced(t, file, maker.AutoThreshold); !slices.Equal(got, want) {
				t.Errorf("a %s of orientation %d: got %q, want %q", kind, orientation, got, want)
			}
		}
	}
}

// pngHeader returns the start of a PNG with no pixels, which only its header can get refused for its size.
func pngHeader(width, height uint32) []byte {
	chunk := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height)
	chunk = append(chunk, 8, 6, 0, 0, 0)
	return binary.BigEndian.AppendUint32(append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), chunk...), crc32.ChecksumIEEE(chunk))
}

func TestReadImageRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"nothing":                         {nil, "maker.not_an_image"},
		"text":                            {[]byte("width 5"), "maker.not_an_image"},
		"no pixels":                       {pngHeader(10, 10), "maker.broken_image"},
		"too many pixels":                 {pngHeader(8000, 6600), "maker.image_too_large"},
		"50 megapixels pass the header":   {pngHeader(8160, 6144), "maker.broken_image"},
		"progressive and unsubsampled":    {jpegHeader(0xc2, 0x11), "maker.image_too_costly"},
		"progressive, as phones write it": {jpegHeader(0xc2, 0x22), "maker.broken_image"},
		"HEIC":                            {[]byte("\x00\x00\x00\x18ftypheic\x00\x00"), "maker.heic"},
		"AVIF":                            {[]byte("\x00\x00\x00\x18ftypavif\x00\x00"), "maker.avif"},
		"a BMP with RLE":                  {bmpHeader(8, 1), "maker.bmp_rle"},
		"a BMP of 16 bits":                {bmpHeader(16, 3), "maker.bmp_16_bits"},
		"a BMP that holds a JPEG":         {bmpHeader(0, 4), "maker.bmp_kind"},
		"a BMP cut short":                 {bmpHeader(24, 0), "maker.broken_image"},
		"an animated WebP":                {[]byte("RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x03\x00\x00\x03\x00\x00"), "maker.animated_webp"},
		"too long":                        {pngHeader(1_000_000, 1), "maker.image_too_large"},
		"a huge GIF":                      {[]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"), "maker.image_too_large"},
	} {
		if _, err := maker.ReadImage(c.file); refusalKey(err) != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func FuzzReadImage(f *testing.F) {
	f.Add(encoded(f, png.Encode, drawn(2, color.Black, color.Transparent)))
	f.Add(encoded(f, asGIF, drawn(2, color.Black, color.White)))
	for _, file := range turned(f, 6) {
		f.Add(file)
	}
	f.Add([]byte(flagWebP))
	f.Add(encoded(f, bmp.Encode, drawn(1, color.Black, color.White)))
	f.Fuzz(func(t *testing.T, file []byte) {
		if img, err := maker.ReadColourImage(file); err == nil {
			if _, err := maker.TraceColours(img, 7, 5, maker.ColourChoice{}); err != nil {
				t.Fatal(err)
			}
		}
		img, err := maker.ReadImage(file)
		if err == nil {
			_, _, err = maker.Trace(img, 7, 5, maker.AutoThreshold)
		} else if refusalKey(err) != "" {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
