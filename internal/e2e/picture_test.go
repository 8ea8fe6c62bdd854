package e2e

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/chromedp/chromedp"
)

// picture saves an element, or with no selector the window, as NAME.png in the folder that GRILLA_IMAGES
// names. `make screenshots` sets that to docs/images, and runs the tests whose names start with TestPictured.
func (b *tab) picture(name, selector string) {
	b.t.Helper()
	folder := os.Getenv("GRILLA_IMAGES")
	if folder == "" {
		return
	}
	eval[bool](b, `document.getAnimations().forEach((a) => a.effect.getComputedTiming().endTime < Infinity && a.finish()), true`)
	shot, err := png.Decode(bytes.NewReader(run(b, chromedp.CaptureScreenshot())))
	b.must(err)
	area := shot.Bounds()
	if selector != "" {
		const margin = 8
		box := eval[[4]int](b, `((r) => [r.left, r.top, r.right, r.bottom].map(Math.round))(document.querySelector(%q).getBoundingClientRect())`, selector)
		area = image.Rect(box[0], box[1], box[2], box[3]).Inset(-margin).Intersect(area)
	}
	var file bytes.Buffer
	b.must((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, inFewColours(shot, area)))
	b.must(os.MkdirAll(folder, 0o755))
	b.must(os.WriteFile(filepath.Join(folder, name+".png"), file.Bytes(), 0o644))
}

// inFewColours keeps the commonest colours, which for a page is nearly all of them, at a third of the size.
func inFewColours(shot image.Image, area image.Rectangle) *image.Paletted {
	uses := map[color.Color]int{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			uses[shot.At(x, y)]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(uses), func(a, b color.Color) int { return cmp.Compare(uses[b], uses[a]) })
	small := image.NewPaletted(area, colours[:min(len(colours), 256)])
	nearest := map[color.Color]uint8{}
	for _, colour := range colours {
		nearest[colour] = uint8(small.Palette.Index(colour))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			small.SetColorIndex(x, y, nearest[shot.At(x, y)])
		}
	}
	return small
}
