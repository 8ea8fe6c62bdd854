package puzzleeditor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/room"
)

// ink is the colour that a black and white picture's paint takes when it gains a second.
var ink = nonogram.RGB{R: 0x22, G: 0x22, B: 0x26}

// recolour resolves "colour add [#RRGGBB]", "colour LETTER #RRGGBB" and "colour LETTER remove".
func (g *Game) recolour(words []string) (room.Outcome, error) {
	if len(words) > 0 && len(words) <= 2 && strings.EqualFold(words[0], "add") {
		return g.addColour(strings.Join(words[1:], ""))
	}
	if len(words) != 2 || !g.Coloured() {
		return room.Outcome{}, domain.Refuse("draft.usage_colour")
	}
	paint, err := g.ParsePaint(words[0])
	if err != nil {
		return room.Outcome{}, err
	}
	if strings.EqualFold(words[1], "remove") {
		return g.Replace(g.without(paint)), nil
	}
	return g.colour(g.Drawing(), paint, words[1])
}

// addColour picks the colour, unless one is given. A black and white picture gains its own paint as a colour too.
func (g *Game) addColour(given string) (room.Outcome, error) {
	picture := g.Drawing()
	if !g.Coloured() {
		picture = g.replacing(nonogram.Painted, nonogram.Letter(0))
		picture.Colours = nonogram.Palette{nonogram.Letter(0): ink}
	}
	for i := range nonogram.MaxColours {
		if paint := nonogram.Letter(i); !picture.Allows(paint) {
			return g.colour(picture, paint, cmp.Or(given, picture.Colours.Another().String()))
		}
	}
	return room.Outcome{}, domain.Refuse("draft.many_colours", "Max", nonogram.MaxColours)
}

// colour gives a paint a colour. No player could tell two paints of one colour apart, so that is refused.
func (g *Game) colour(picture nonogram.Picture, paint nonogram.Cell, text string) (room.Outcome, error) {
	colour, err := nonogram.ParseRGB(text)
	if err != nil {
		return room.Outcome{}, err
	}
	picture.Colours = maps.Clone(picture.Colours)
	delete(picture.Colours, paint)
	if slices.Contains(slices.Collect(maps.Values(picture.Colours)), colour) {
		return room.Outcome{}, domain.Refuse("draft.same_colour", "Text", colour)
	}
	picture.Colours[paint] = colour
	return g.Replace(picture), nil
}

// without erases a colour's cells and drops it. With one colour left, the picture is black and white again.
func (s Setup) without(paint nonogram.Cell) nonogram.Picture {
	picture := s.replacing(paint, nonogram.Blank)
	picture.Colours = maps.Clone(picture.Colours)
	if delete(picture.Colours, paint); len(picture.Colours) < 2 {
		return nonogram.Picture{Grid: picture.Grid.Silhouette()}
	}
	return picture
}

// setBackground resolves "background #RRGGBB".
func (g *Game) setBackground(words []string) (room.Outcome, error) {
	if len(words) != 1 || !g.Coloured() {
		return room.Outcome{}, domain.Refuse("draft.usage_background")
	}
	colour, err := nonogram.ParseRGB(words[0])
	if err != nil || colour == g.RGB(nonogram.Blank) {
		return room.Outcome{}, err
	}
	picture := g.Drawing()
	picture.Background = &colour
	return g.Replace(picture), nil
}
