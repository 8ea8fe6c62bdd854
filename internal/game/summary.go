package game

import (
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// Summary is all that a list, or a class, knows of a room of any kind.
type Summary struct {
	State   domain.Message `json:"state"`
	Picture Thumbnail      `json:"picture"`
	// Secret is a title that only the room's creator may see.
	Secret *domain.Message `json:"secret,omitempty"`
	Result Result          `json:"result"`
	// Bound is set if the room takes plans: no plan takes fewer ticks.
	Bound *int `json:"bound,omitempty"`
	// Score ranks the rooms of one task, the least first. It is empty while there is nothing to rank.
	Score []int `json:"score,omitempty"`
}

// Result is how far a room has got. What does not apply to its kind is nil.
type Result struct {
	Done     *bool    `json:"done,omitempty"`
	Progress *float64 `json:"progress,omitempty"` // from 0 to 1
	Seconds  *int     `json:"seconds,omitempty"`
	Helps    *int     `json:"helps,omitempty"`
	Ticks    *int     `json:"ticks,omitempty"`
	Steps    *int     `json:"steps,omitempty"`
}

// Finished reports whether the room has an end, and has reached it.
func (r Result) Finished() bool { return r.Done != nil && *r.Done }

// Share returns a part of a whole as a progress, in hundredths that reach 1 only with the whole.
func Share(part, whole int) *float64 { return new(float64(100*part/max(whole, 1)) / 100) }

// Tone is how a thumbnail shows a cell.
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

// Thumbnail is a small picture of a room: a string of tones for each row.
type Thumbnail []string

// Blank reports whether there is nothing to see.
func (t Thumbnail) Blank() bool {
	return !slices.ContainsFunc(t, func(row string) bool { return strings.Trim(row, string(rune(Ground))) != "" })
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
		picture = append(picture, string(row))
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
