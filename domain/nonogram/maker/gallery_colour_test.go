package maker_test

import (
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram/maker"
)

func isColourPuzzle(p maker.Picture) bool { return p.Puzzle().Coloured() }

func blackAndWhitePictures() []maker.Picture {
	return slices.DeleteFunc(maker.Gallery(), isColourPuzzle)
}

func TestGalleryEndsWithSixPacksInColour(t *testing.T) {
	packs := maker.Packs()
	for i, pack := range packs {
		inColour := i >= len(packs)-6
		if inColour && len(pack.Pictures) < 16 {
			t.Errorf("the pack %s has only %d pictures", pack.ID, len(pack.Pictures))
		}
		for _, picture := range pack.Pictures {
			if isColourPuzzle(picture) != inColour {
				t.Errorf("picture %s is not of the kind of its pack, %s", picture.ID, pack.ID)
			}
		}
	}
}

func TestGalleryColourPuzzlesLookLikeTheirPaintings(t *testing.T) {
	for _, picture := range maker.Gallery() {
		p := picture.Puzzle()
		if !p.Coloured() {
			continue
		}
		if len(p.Colours) < 2 || len(p.Colours) > 6 {
			t.Errorf("picture %s has %d colours", picture.ID, len(p.Colours))
		}
		for y, row := range picture.Grid {
			for x, cell := range row {
				if shown := picture.Painting.Colour(picture.Painting.Rows[y][x]); p.RGB(cell).String() != shown {
					t.Fatalf("picture %s has a cell of %s, which is shown in %s", picture.ID, p.RGB(cell), shown)
				}
			}
		}
	}
}
