package game

import (
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
)

// WriteColouring writes a palette and its background as one word, for an event or an address:
// "g20a040-rd02020-_000000". The background comes last, if there is one. Without a palette there is no word.
func WriteColouring(c nonogram.Colouring) string {
	if !c.Coloured() {
		return ""
	}
	var entries []string
	for _, paint := range c.Colours.Paints() {
		entries = append(entries, paint.String()+c.RGB(paint).String()[1:])
	}
	if c.Background != nil {
		entries = append(entries, "_"+c.Background.String()[1:])
	}
	return strings.Join(entries, "-")
}

// ReadColouring reads what [WriteColouring] wrote of a colour puzzle.
func ReadColouring(word string) (nonogram.Colouring, bool) {
	c := nonogram.Colouring{Colours: nonogram.Palette{}}
	for entry := range strings.SplitSeq(word, "-") {
		if entry == "" {
			return c, false
		}
		paint, _ := nonogram.ParseCell(rune(entry[0]))
		switch colour, err := nonogram.ParseRGB(entry[1:]); {
		case err == nil && paint.IsLetter():
			c.Colours[paint] = colour
		case err == nil && entry[0] == '_':
			c.Background = &colour
		default:
			return c, false
		}
	}
	return c, c.Coloured()
}

// Brush is what a stroke says besides its places.
type Brush struct {
	// Paint is the colour after "with", or Blank.
	Paint nonogram.Cell
	// Seen is the mark after "was", or nil: see [CutSeen].
	Seen *nonogram.Cell
}

// CutBrush takes "with LETTER" and "was MARK", in either order, off the end of a stroke's words.
func CutBrush(words []string, c nonogram.Colouring) (rest []string, brush Brush, err error) {
	words, brush.Seen = CutSeen(words)
	at := len(words) - 2
	if at < 0 || !strings.EqualFold(words[at], "with") {
		return words, brush, nil
	}
	if brush.Paint, err = c.ParsePaint(words[at+1]); brush.Seen != nil {
		return words[:at], brush, err
	}
	words, brush.Seen = CutSeen(words[:at])
	return words, brush, err
}

// ChosenPaint returns the colour whose letter a visitor last chose, perhaps in another room. If there is none here, it is the first.
func ChosenPaint(c nonogram.Colouring, letter string) nonogram.Cell {
	if paint, ok := ReadMark(letter); ok && paint.IsLetter() && c.Allows(paint) {
		return paint
	}
	return c.Paints()[0]
}

// Unsolved returns the colours for a small picture of a board that is being played. Its background is a grey
// if paint would vanish on the puzzle's own, as white does on white.
func Unsolved(c nonogram.Colouring) nonogram.Colouring {
	const visible = 0.05
	for _, level := range []uint8{0xc8, 0x90, 0x58} {
		if c.Colours.Distance(c.RGB(nonogram.Blank)) < visible {
			c.Background = &nonogram.RGB{R: level, G: level, B: level}
		}
	}
	return c
}
