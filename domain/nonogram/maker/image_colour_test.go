package maker_test

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

var boat = []string{"......", "..y...", "..yy..", ".rrrr.", "..rr..", "bbbb.."}

var boatColours = map[byte]nonogram.RGB{'.': {R: 200, G: 230, B: 250}, 'y': {R: 250, G: 200, B: 20}, 'r': {R: 200, G: 30, B: 30}, 'b': {R: 20, G: 50, B: 160}}

// painted returns rows of letters as an image with cells of that many pixels. A letter that has no colour is transparent.
func painted(rows []string, colours map[byte]nonogram.RGB, cell int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0])*cell, len(rows)*cell))
	for y, row := range rows {
		for x := range row {
			if c, opaque := colours[row[x]]; opaque {
				draw.Draw(img, image.Rect(x*cell, y*cell, (x+1)*cell, (y+1)*cell), image.NewUniform(c), image.Point{}, draw.Src)
			}
		}
	}
	return img
}

func tracedInColour(t *testing.T, file []byte, side int, choice maker.ColourChoice) nonogram.Picture {
	t.Helper()
	img, err := maker.ReadColourImage(file)
	if err != nil {
		t.Fatal(err)
	}
	if side == 0 {
		side = maker.ColourPixelArtSide(img)
	}
	width, height := maker.Fit(img, side)
	pic, err := maker.TraceColours(img, width, height, choice)
	if err != nil {
		t.Fatal(err)
	}
	return pic
}

func TestPixelArtKeepsItsColoursCellForCell(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 9))
	for _, cell := range []int{1, 3, 31} {
		// The most colours that a picture may have, and so alike that they share a grey.
		colours, rows := map[byte]nonogram.RGB{}, make([]string, 23)
		for i := range uint8(nonogram.MaxColours + 1) {
			colours['a'+i] = nonogram.RGB{R: 90, G: 90, B: 90 + i}
		}
		for y := range rows {
			for range 37 {
				rows[y] += string(rune('a' + r.IntN(len(colours))))
			}
		}
		pic := tracedInColour(t, encoded(t, png.Encode, painted(rows, colours, cell)), 0, maker.ColourChoice{})
		if pic.Grid.Width() != 37 || pic.Grid.Height() != 23 || pic.Puzzle().Validate() != nil {
			t.Fatalf("at %d pixels a cell, got %q", cell, pic.Grid.Strings())
		}
		for y, row := range pic.Grid {
			for x, got := range row {
				if pic.RGB(got) != colours[rows[y][x]] {
					t.Fatalf("at %d pixels a cell, row %d and column %d is %s", cell, y+1, x+1, pic.RGB(got))
				}
			}
		}
	}
}

func TestAPhotoComesToItsMainColours(t *testing.T) {
	r, img := rand.New(rand.NewPCG(2, 9)), painted(boat, boatColours, 101)
	for i := range img.Pix {
		if i%4 != 3 {
			img.Pix[i] = img.Pix[i] - 5 + uint8(r.IntN(10))
		}
	}
	file := encoded(t, asJPEG, img)
	for _, colours := range []int{0, 3, 8} {
		pic := tracedInColour(t, file, 6, maker.ColourChoice{Colours: colours})
		if want := []string{"......", "..c...", "..cc..", ".aaaa.", "..aa..", "bbbb.."}; !slices.Equal(pic.Grid.Strings(), want) {
			t.Fatalf("with %d colours, got %q", colours, pic.Grid.Strings())
		}
		for y, row := range pic.Grid {
			got, want := pic.RGB(row[2]), boatColours[boat[y][2]]
			if off := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }; max(off(got.R, want.R), off(got.G, want.G), off(got.B, want.B)) > 8 {
				t.Errorf("with %d colours, %s came to %s", colours, want, got)
			}
		}
	}
	if pic := tracedInColour(t, file, 6, maker.ColourChoice{Colours: 2}); len(pic.Colours) != 2 {
		t.Errorf("two colours came to %v", pic.Colours)
	}
}

func TestTheBackgroundOfATracing(t *testing.T) {
	file := encoded(t, png.Encode, painted(boat, boatColours, 8))
	pic := tracedInColour(t, file, 0, maker.ColourChoice{Background: &nonogram.RGB{R: 255}})
	if row := pic.Grid.Strings()[3]; row != "a....a" || pic.RGB(nonogram.Blank) != boatColours['r'] {
		t.Errorf("with red for a background, got %q on %s", row, pic.Background)
	}
	whiteSail := map[byte]nonogram.RGB{'y': {R: 255, G: 255, B: 255}, 'r': boatColours['r'], 'b': boatColours['b']}
	pic = tracedInColour(t, encoded(t, png.Encode, painted(boat, whiteSail, 8)), 0, maker.ColourChoice{})
	if row := pic.Grid.Strings()[2]; row != "..cc.." || pic.Background == nil {
		t.Errorf("on a transparent ground, the white sail is %q on %v", row, pic.Background)
	}
	if pic = tracedInColour(t, encoded(t, png.Encode, painted(boat, nil, 8)), 3, maker.ColourChoice{}); pic.Coloured() {
		t.Errorf("nothing came to %v", pic)
	}
}

func TestAnyImageTracesToAValidPicture(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 9))
	for range 60 {
		img := image.NewNRGBA(image.Rect(-3, 2, r.IntN(12), 3+r.IntN(12)))
		for i := range img.Pix {
			img.Pix[i] = uint8(r.Uint32()) | uint8(i%4/3*r.IntN(2)*255)
		}
		colours := maker.MinTracedColours + r.IntN(7)
		pic, err := maker.TraceColours(img, 1+r.IntN(20), 1+r.IntN(20), maker.ColourChoice{Colours: colours})
		if err != nil || len(pic.Colours) > colours || !slices.Equal(pic.Grid.Paints(), pic.Colours.Paints()) {
			t.Fatalf("%d colours came to %v (%v)", colours, pic, err)
		}
	}
	for _, colours := range []int{-1, 1, 9} {
		if _, err := maker.TraceColours(painted(boat, boatColours, 1), 6, 6, maker.ColourChoice{Colours: colours}); refusalKey(err) != "maker.traced_colours" {
			t.Errorf("%d colours gave %v", colours, err)
		}
	}
}

func TestAColourImageTracesInBlackAndWhiteToo(t *testing.T) {
	img, err := maker.ReadColourImage(encoded(t, png.Encode, drawn(150, color.White, color.Transparent)))
	if err != nil {
		t.Fatal(err)
	}
	if grid, _, err := maker.Trace(maker.Greys(img), 4, 3, maker.AutoThreshold); err != nil || !slices.Equal(grid.Strings(), flag) {
		t.Errorf("got %q and %v", grid.Strings(), err)
	}
}
