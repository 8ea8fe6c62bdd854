package nonogramview

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
)

func TestSignsStartOnOnlyForColoursThatSomebodyConfuses(t *testing.T) {
	for palette, want := range map[string]bool{
		"ad02020-b20a040":         true, // red and green
		"a2050d0-b7030c0":         true, // blue and purple
		"a101010-b202020":         true,
		"a1f5fc4-bf2c230":         false,
		"a000000-bffffff-cd02020": false,
	} {
		if c, _ := game.ReadColouring(palette); confusable(c) != want {
			t.Errorf("%s: want %v", palette, want)
		}
	}
}

func TestAnyOnePaintDiffersFromABlankCellInBothThemes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 1024 {
		paint := nonogram.RGB{R: uint8(i), G: uint8(i), B: uint8(i)}
		if i > 255 {
			paint = nonogram.RGB{R: uint8(r.Uint32()), G: uint8(r.Uint32()), B: uint8(r.Uint32())}
		}
		c := nonogram.Colouring{Colours: nonogram.Palette{nonogram.Letter(0): paint}}
		for _, choices := range [][]nonogram.RGB{lightGrounds, darkGrounds} {
			if blank := ground(c, choices); blank.Distance(paint) < distinctPaint {
				t.Errorf("%s is painted on %s", paint, blank)
			}
		}
	}
}

func TestAnAuthorDrawsOnWhiteUnlessAPaintIsWhite(t *testing.T) {
	for palette, want := range map[string]bool{"a101010-bd02020": true, "affffff-bd02020": false} {
		c, _ := game.ReadColouring(palette)
		if css := string(Stylesheet(c)); strings.Contains(css, ".draft .clueboard{--cell-ground:#ffffff;") != want {
			t.Errorf("%s: got %s", palette, css)
		}
	}
}

func TestEverySignIsAShapeOfItsOwn(t *testing.T) {
	if shapes := slices.Compact(slices.Sorted(slices.Values(signs[:]))); len(shapes) != nonogram.MaxColours || shapes[0] == "" {
		t.Errorf("there are %d shapes", len(shapes))
	}
}
