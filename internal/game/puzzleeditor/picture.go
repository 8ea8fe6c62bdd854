package puzzleeditor

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
)

// paint returns a picture whose painted cells are those for which painted is true.
func paint(width, height int, painted func(domain.Point) bool) nonogram.Grid {
	picture := nonogram.NewGrid(width, height)
	for y, row := range picture {
		for x := range row {
			if painted(domain.Point{X: x, Y: y}) {
				row[x] = nonogram.Painted
			}
		}
	}
	return picture
}

// resized keeps the top left corner where it is.
func resized(picture nonogram.Grid, width, height int) nonogram.Grid {
	return paint(width, height, func(at domain.Point) bool {
		return at.In(picture.Width(), picture.Height()) && picture.At(at) == nonogram.Painted
	})
}

// shifted brings what leaves by one edge back by the other, so nothing is lost.
func shifted(picture nonogram.Grid, by domain.Point) nonogram.Grid {
	width, height := picture.Width(), picture.Height()
	return paint(width, height, func(at domain.Point) bool {
		return picture[(at.Y-by.Y+height)%height][(at.X-by.X+width)%width] == nonogram.Painted
	})
}

func inverted(picture nonogram.Grid) nonogram.Grid {
	return paint(picture.Width(), picture.Height(), func(at domain.Point) bool { return picture.At(at) != nonogram.Painted })
}

func samePicture(a, b nonogram.Grid) bool { return slices.EqualFunc(a, b, slices.Equal) }

// pack writes a picture as the event "picture" holds it.
func pack(picture nonogram.Grid) string {
	bits := make([]byte, (picture.Width()*picture.Height()+7)/8)
	for i, cell := range slices.Concat(picture...) {
		if cell == nonogram.Painted {
			bits[i/8] |= 0x80 >> (i % 8)
		}
	}
	return fmt.Sprint(picture.Width(), picture.Height(), " ", base64.StdEncoding.EncodeToString(bits))
}

// cellsOfByte holds the eight cells that each byte packs.
var cellsOfByte = func() (cells [256][8]nonogram.Cell) {
	for i := range 256 * 8 {
		if (i/8)&(0x80>>(i%8)) != 0 {
			cells[i/8][i%8] = nonogram.Painted
		}
	}
	return cells
}()

func unpack(packed string) (picture nonogram.Grid, ok bool) {
	words := strings.SplitN(packed, " ", 3)
	width, height, ok := game.Pair(words[:len(words)-1]...)
	if !ok || nonogram.CheckSize(width, height) != nil {
		return nil, false
	}
	bits, err := base64.StdEncoding.DecodeString(words[2])
	if err != nil || len(bits) != (width*height+7)/8 {
		return nil, false
	}
	cells := make([]nonogram.Cell, 8*len(bits))
	for i, packed := range bits {
		*(*[8]nonogram.Cell)(cells[8*i:]) = cellsOfByte[packed]
	}
	return slices.Collect(slices.Chunk(cells[:width*height], width)), true
}
