package format

import (
	"cmp"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// xmlColours are a puzzle's colours by name, where "" is the default one.
type xmlColours struct {
	*legend
	blank string            // the background's name
	marks map[string]string // names, by their character in an image
}

func parseXMLColours(puzzle *element) xmlColours {
	c := xmlColours{legend: newLegend(), blank: cmp.Or(puzzle.word("backgroundcolor"), "white")}
	c.background, c.marks = parseColour(c.blank), map[string]string{"X": "", "x": "", "#": "", ".": c.blank}
	for _, colour := range puzzle.all("color") {
		name, mark := colour.word("name"), colour.attr("char")
		rgb := cmp.Or(parseColour(colour.content()), parseColour(name))
		if c.marks[mark] = name; name == c.blank {
			c.background = rgb
		} else {
			c.declare(name, cmp.Or(mark, name), rgb)
		}
	}
	c.implyBlack("black")
	usual := puzzle.word("defaultcolor")
	if usual == "" || usual == c.blank {
		usual = "black"
	}
	c.admit(usual)
	if c.inks[usual] == nil {
		c.declare(usual, "", nil)
	}
	c.inks[""] = c.inks[usual]
	return c
}

// admit lets a colour that CSS knows go undeclared.
func (c xmlColours) admit(name string) {
	if c.inks[name] == nil && name != c.blank && parseColour(name) != nil {
		c.declare(name, "", parseColour(name))
	}
}

// cell reads a character of an image.
func (c xmlColours) cell(mark string) (nonogram.Cell, error) {
	switch name, known := c.marks[mark]; {
	case !known:
		return nonogram.Blank, domain.Refuse("format.undeclared_colour", "Found", mark)
	case name == c.blank:
		return nonogram.Blank, nil
	default:
		return c.paint(name)
	}
}
