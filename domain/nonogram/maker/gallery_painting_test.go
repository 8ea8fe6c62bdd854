package maker_test

import (
	"regexp"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

func TestGalleryPaintingsColourEveryCell(t *testing.T) {
	hex := regexp.MustCompile(`^#[0-9a-f]{6}$`)
	for _, picture := range maker.Gallery() {
		painting := picture.Painting
		if painting.Width() != picture.Grid.Width() || painting.Height() != picture.Grid.Height() {
			t.Fatalf("the painting of picture %s is %d×%d", picture.ID, painting.Width(), painting.Height())
		}
		letters := map[byte]bool{painting.Background: true}
		for y, row := range painting.Rows {
			if len(row) != painting.Width() {
				t.Fatalf("row %d of the painting of picture %s has %d cells", y+1, picture.ID, len(row))
			}
			for x := range row {
				letters[row[x]] = true
			}
		}
		for letter := range letters {
			if !hex.MatchString(painting.Colour(letter)) {
				t.Errorf("in picture %s, the letter %c has the colour %q", picture.ID, letter, painting.Colour(letter))
			}
		}
	}
}

// A painting may add an eye or a stripe, but the player must find the shape that they solved in it.
func TestGalleryPaintingsKeepTheirShapes(t *testing.T) {
	const negative = "402" // the shooting star, whose puzzle paints the sky
	for _, picture := range maker.Gallery() {
		painted, lost := 0, 0
		for y, row := range picture.Grid {
			for x, cell := range row {
				if cell == nonogram.Blank {
					continue
				}
				if painted++; picture.Painting.Rows[y][x] == picture.Painting.Background {
					lost++
				}
			}
		}
		if lost*20 > painted && picture.ID != negative {
			t.Errorf("picture %s has %d of its %d painted cells in the background's colour", picture.ID, lost, painted)
		}
	}
}
