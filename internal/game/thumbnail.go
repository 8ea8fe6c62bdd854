package game

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/robots"
)

// Tone is how a thumbnail shows a cell: one of those below, or the letter of one of its colours.
type Tone byte

// The tones, from the weakest.
const (
	Ground Tone = '0' + iota
	Faint
	Strong
	Accent
)

// thumbnailSide is the most cells along a thumbnail's side.
const thumbnailSide = 64

// Thumbnail is a small picture of a room. Without colours, its JSON is its rows alone.
type Thumbnail struct {
	Rows []string `json:"rows"` // a tone for each cell
	nonogram.Colouring
}

// thumbnailFields has a thumbnail's fields without its methods.
type thumbnailFields Thumbnail

// MarshalJSON implements [json.Marshaler].
func (t Thumbnail) MarshalJSON() ([]byte, error) {
	if !t.Coloured() {
		return json.Marshal(t.Rows)
	}
	return json.Marshal(thumbnailFields(t))
}

// UnmarshalJSON implements [json.Unmarshaler].
func (t *Thumbnail) UnmarshalJSON(data []byte) error {
	if *t = (Thumbnail{}); bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, (*thumbnailFields)(t))
	}
	return json.Unmarshal(data, &t.Rows)
}

// Blank reports whether there is nothing to see.
func (t Thumbnail) Blank() bool {
	return !slices.ContainsFunc(t.Rows, func(row string) bool { return strings.Trim(row, string(rune(Ground))) != "" })
}

// NonogramThumbnail pictures a nonogram's cells, as a finished picture or, with its crosses, as an unsolved board.
func NonogramThumbnail(grid nonogram.Grid, colouring nonogram.Colouring, unsolved bool) Thumbnail {
	picture := NewThumbnail(grid.Width(), grid.Height(), func(at domain.Point) Tone {
		switch cell := grid.At(at); {
		case cell.IsLetter():
			return Tone(cell.String()[0])
		case cell.IsPaint():
			return Accent
		case cell == nonogram.Crossed && unsolved:
			return Faint
		}
		return Ground
	})
	if picture.Colouring = colouring; unsolved {
		picture.Colouring = Unsolved(colouring)
	}
	return picture
}

// NewThumbnail pictures a board. Where several cells share one of its own, the strongest shows.
func NewThumbnail(width, height int, tone func(domain.Point) Tone) Thumbnail {
	scale := (max(width, height) + thumbnailSide - 1) / thumbnailSide
	var picture Thumbnail
	for top := 0; top < height; top += scale {
		row := make([]byte, (width+scale-1)/scale)
		for y := top; y < min(top+scale, height); y++ {
			for x := range width {
				row[x/scale] = max(row[x/scale], byte(tone(domain.Point{X: x, Y: y})))
			}
		}
		picture.Rows = append(picture.Rows, string(row))
	}
	return picture
}

// FloorThumbnail pictures a board of the robots, with the dirt that is left.
func FloorThumbnail(board robots.Board, dirty func(domain.Point) bool) Thumbnail {
	return NewThumbnail(board.Width(), board.Height(), func(at domain.Point) Tone {
		switch cell := board.At(at); {
		case cell == robots.Robot:
			return Accent
		case cell == robots.Dirt && dirty(at):
			return Strong
		case cell == robots.Wall:
			return Faint
		}
		return Ground
	})
}
