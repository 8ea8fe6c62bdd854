package puzzleeditor

import (
	"encoding/base64"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
)

// redrawn returns a picture of the draft's colours whose cells are given one by one.
func (s Setup) redrawn(width, height int, cell func(domain.Point) nonogram.Cell) nonogram.Picture {
	grid := nonogram.NewGrid(width, height)
	for y, row := range grid {
		for x := range row {
			row[x] = cell(domain.Point{X: x, Y: y})
		}
	}
	return nonogram.Picture{Grid: grid, Colouring: s.Colouring}
}

// replacing returns the picture with one content in place of another.
func (s Setup) replacing(was, now nonogram.Cell) nonogram.Picture {
	return s.redrawn(s.Picture.Width(), s.Picture.Height(), func(at domain.Point) nonogram.Cell {
		if s.Picture.At(at) == was {
			return now
		}
		return s.Picture.At(at)
	})
}

// resized keeps the top left corner where it is.
func (s Setup) resized(width, height int) nonogram.Picture {
	return s.redrawn(width, height, func(at domain.Point) nonogram.Cell {
		if !at.In(s.Picture.Width(), s.Picture.Height()) {
			return nonogram.Blank
		}
		return s.Picture.At(at)
	})
}

// shifted brings what leaves by one edge back by the other, so nothing is lost.
func (s Setup) shifted(by domain.Point) nonogram.Picture {
	width, height := s.Picture.Width(), s.Picture.Height()
	return s.redrawn(width, height, func(at domain.Point) nonogram.Cell {
		return s.Picture[(at.Y-by.Y+height)%height][(at.X-by.X+width)%width]
	})
}

// Inverted returns a black and white picture's negative.
func Inverted(picture nonogram.Grid) nonogram.Picture {
	return Setup{}.redrawn(picture.Width(), picture.Height(), func(at domain.Point) nonogram.Cell { return opposite(picture.At(at)) })
}

func opposite(cell nonogram.Cell) nonogram.Cell {
	if cell.IsPaint() {
		return nonogram.Blank
	}
	return nonogram.Painted
}

func samePicture(a, b nonogram.Picture) bool {
	return slices.EqualFunc(a.Grid, b.Grid, slices.Equal) && game.WriteColouring(a.Colouring) == game.WriteColouring(b.Colouring)
}

// contents lists what a picture's cells may hold. An event stores a cell as its place in this list.
func contents(c nonogram.Colouring) []nonogram.Cell {
	return append([]nonogram.Cell{nonogram.Blank}, c.Paints()...)
}

// pack writes a picture as the event "picture" holds it.
func pack(picture nonogram.Picture) string {
	width, height, kinds := picture.Grid.Width(), picture.Grid.Height(), contents(picture.Colouring)
	var places [math.MaxUint8 + 1]int
	for place, kind := range kinds {
		places[kind] = place
	}
	plane := (width*height + 7) / 8
	packed := make([]byte, plane*bits.Len(uint(len(kinds)-1)))
	for i, cell := range slices.Concat(picture.Grid...) {
		for at, place := i/8, places[cell]; place > 0; at, place = at+plane, place/2 {
			packed[at] |= byte(place%2) << (7 - i%8)
		}
	}
	return strings.TrimSpace(fmt.Sprint(width, height, " ", base64.StdEncoding.EncodeToString(packed), " ", game.WriteColouring(picture.Colouring)))
}

// spread holds each byte's bits one to a byte, with the highest in the lowest byte.
var spread = func() (eights [256]uint64) {
	for i := range 256 * 8 {
		eights[i/8] |= uint64(i/8>>(7-i%8)&1) << (8 * (i % 8)) //nolint:gosec // one bit
	}
	return eights
}()

func unpack(text string) (picture nonogram.Picture, ok bool) {
	words := strings.SplitN(text, " ", 4)
	if len(words) < 3 {
		return picture, false
	}
	width, height, ok := game.Pair(words[:2]...)
	if ok && len(words) == 4 {
		picture.Colouring, ok = game.ReadColouring(words[3])
	}
	if !ok || nonogram.CheckSize(width, height) != nil {
		return picture, false
	}
	kinds, plane := contents(picture.Colouring), (width*height+7)/8
	planes := bits.Len(uint(len(kinds) - 1))
	packed, err := base64.StdEncoding.DecodeString(words[2])
	if err != nil || len(packed) != plane*planes {
		return picture, false
	}
	var byPlace [math.MaxUint8 + 1]nonogram.Cell
	copy(byPlace[:], kinds)
	cells := make([]nonogram.Cell, 8*plane)
	for i := range plane {
		var places uint64 // of eight cells
		for digit := range planes {
			places |= spread[packed[digit*plane+i]] << digit
		}
		for j := 8 * i; places != 0; j, places = j+1, places>>8 {
			cells[j] = byPlace[places&0xff]
		}
	}
	picture.Grid = slices.Collect(slices.Chunk(cells[:width*height], width))
	return picture, true
}
