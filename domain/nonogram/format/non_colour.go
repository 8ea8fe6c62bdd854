package format

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// nonColours reads the colours of both dialects of .non. That of nonogram-db has "color r #ff0000" and
// then "3r,1". That of nonny has "color red FF0000 #" and then "red 3 black 1".
type nonColours struct {
	*legend
	declared bool // if not, any letter is a colour
}

func parseNonColours(lines []line) (nonColours, error) {
	n := nonColours{legend: newLegend()}
	for _, l := range lines {
		key, value := l.keyAndValue()
		if key == "background" {
			n.background = parseColour(unquote(value))
		}
		if key != "color" && key != "colour" {
			continue
		}
		words := strings.Fields(value)
		if len(words) < 2 {
			continue
		}
		switch name, rgb := words[0], parseColour(unquote(words[1])); {
		case rgb == nil && len(name) == 1:
			return n, l.refuse(domain.Say("nonogram.bad_rgb", "Text", excerpt(words[1])))
		case rgb == nil: // a note
		case name == "0" || strings.EqualFold(name, "background"):
			n.background = rgb
		default:
			n.declare(name, name, rgb)
			n.declared = true
		}
	}
	n.implyBlack("", "1", "black")
	return n, nil
}

// isKey tells a line that starts with a key from a clue that starts with a colour's name.
func (n nonColours) isKey(l line) bool {
	if !n.declared || !hasKey(l) {
		return hasKey(l)
	}
	key, _ := l.keyAndValue()
	end := strings.IndexFunc(l.text, isSeparator)
	return n.find(key) == nil && (end < 0 || n.find(l.text[:end]) == nil)
}

// admit makes a letter a colour in a file that declares none.
func (n nonColours) admit(mark string) {
	if r, size := utf8.DecodeRuneInString(mark); !n.declared && size == len(mark) && unicode.IsLetter(r) && n.find(mark) == nil {
		n.declare(strings.ToLower(mark), mark, nil)
	}
}

func (n nonColours) parseBlocks(rows, cols block) (nonogram.Puzzle, error) {
	rowClues, err := parseBlock(rows, n.clue)
	if err != nil {
		return nonogram.Puzzle{}, err
	}
	colClues, err := parseBlock(cols, n.clue)
	return n.puzzle(rowClues, colClues), err
}

func (n nonColours) clue(l line) (blocks nonogram.Blocks, err error) {
	blocks, current := make(nonogram.Blocks, 0, min((len(l.text)+1)/3, nonogram.MaxSide)), ""
	err = l.eachWord(func(word string) (err error) {
		number, colour := cutSuffix(word)
		switch first, _ := utf8.DecodeRuneInString(word); {
		case n.declared && unicode.IsLetter(first):
			current = word
			_, err = n.paint(word)
			return err
		case colour == "":
			colour = current
		case strings.TrimFunc(colour, unicode.IsLetter) != "":
			number = word
		}
		n.admit(colour)
		blocks, err = n.appendBlock(blocks, number, colour)
		return err
	})
	return blocks, err
}

// cell reads a mark of a goal.
func (n nonColours) cell(mark rune) (nonogram.Cell, error) {
	if mark == '0' {
		return nonogram.Blank, nil
	}
	n.admit(string(mark))
	return n.paint(string(mark))
}

// writeNonColours uses a key of Grilla's own for the background, which other programs pass over.
func writeNonColours(b *strings.Builder, c nonogram.Colouring) {
	for _, paint := range c.Colours.Paints() {
		fmt.Fprintf(b, "color %s %s\n", paint, c.RGB(paint))
	}
	if c.Background != nil {
		fmt.Fprintf(b, "background %s\n", c.Background)
	}
}
