package format

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// A legend turns one puzzle's names for its colours into letters. A colour gets its letter when it is
// first used, so a file may declare more of them than a puzzle may have.
type legend struct {
	inks       map[string]*ink // by name
	used       map[nonogram.Cell]*ink
	background *nonogram.RGB
}

// An ink is a colour of a file.
type ink struct {
	rgb    *nonogram.RGB // nil if the file does not say
	wanted nonogram.Cell // the letter by which the file names it, or Blank
	paint  nonogram.Cell // Blank until it is used
}

// maxInks bounds the colours that one puzzle's file declares.
const maxInks = 256

func newLegend() *legend { return &legend{inks: map[string]*ink{}, used: map[nonogram.Cell]*ink{}} }

// parseColour reads hexadecimal digits or a name that CSS knows. It returns nil for anything else.
func parseColour(text string) *nonogram.RGB {
	if named, known := colornames.Map[strings.ToLower(text)]; known {
		return &nonogram.RGB{R: named.R, G: named.G, B: named.B}
	}
	if rgb, err := nonogram.ParseRGB(text); err == nil {
		return &rgb
	}
	return nil
}

// letterOf returns the paint that a mark of one letter spells, or Blank.
func letterOf(mark string) nonogram.Cell {
	if len(mark) == 1 {
		if cell, _ := nonogram.ParseCell(rune(strings.ToLower(mark)[0])); cell.IsLetter() {
			return cell
		}
	}
	return nonogram.Blank
}

// declare adds a colour, which keeps its mark if that is a letter.
func (l *legend) declare(name, mark string, rgb *nonogram.RGB) {
	if len(l.inks) < maxInks {
		l.inks[name] = &ink{rgb: rgb, wanted: letterOf(mark)}
	}
}

// implyBlack lets names that the file has not declared stand for its black.
func (l *legend) implyBlack(names ...string) {
	black := &ink{rgb: &nonogram.RGB{}}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(l.inks))) {
		if rgb := l.inks[name].rgb; rgb != nil && *rgb == (nonogram.RGB{}) {
			black = l.inks[name]
		}
	}
	for _, name := range names {
		if l.inks[name] == nil {
			l.inks[name] = black
		}
	}
}

// find goes by letter case only where the file does.
func (l *legend) find(name string) *ink {
	if found := l.inks[name]; found != nil {
		return found
	}
	return l.inks[strings.ToLower(name)]
}

// paint returns the letter of a declared colour.
func (l *legend) paint(name string) (nonogram.Cell, error) {
	ink := l.find(name)
	switch {
	case ink == nil:
		return nonogram.Blank, domain.Refuse("format.undeclared_colour", "Found", excerpt(name))
	case ink.paint != nonogram.Blank:
	case len(l.used) == nonogram.MaxColours:
		return nonogram.Blank, domain.Refuse("format.too_many_colours", "Max", nonogram.MaxColours)
	default:
		ink.paint = l.freeLetter(ink, name)
		l.used[ink.paint] = ink
	}
	return ink.paint, nil
}

// freeLetter returns the ink's own letter, or else one that no other wants: k for black, and its name's initial for the rest.
func (l *legend) freeLetter(ink *ink, name string) nonogram.Cell {
	choices := nonogram.Paints{ink.wanted, letterOf(firstRune(name))}
	if ink.rgb != nil && *ink.rgb == (nonogram.RGB{}) {
		choices[1] = letterOf("k")
	}
	for i := range nonogram.MaxColours {
		choices = append(choices, nonogram.Letter(i))
	}
	choices = slices.DeleteFunc(choices, func(c nonogram.Cell) bool { return c == nonogram.Blank || l.used[c] != nil })
	wanted := map[nonogram.Cell]bool{}
	for _, other := range l.inks {
		wanted[other.wanted] = other.wanted != ink.wanted
	}
	return choices[max(0, slices.IndexFunc(choices, func(c nonogram.Cell) bool { return !wanted[c] }))]
}

// appendBlock adds a number of a named colour to a clue. A zero adds nothing.
func (l *legend) appendBlock(blocks nonogram.Blocks, number, colour string) (nonogram.Blocks, error) {
	run, err := parseRun(number, len(blocks))
	if err != nil || run == 0 {
		return blocks, err
	}
	paint, err := l.paint(colour)
	return append(blocks, nonogram.Block{Length: run, Paint: paint}), err
}

// colouring has the colours used so far. Those that the file leaves open are picked.
func (l *legend) colouring() nonogram.Colouring {
	stated := nonogram.Palette{}
	for paint, ink := range l.used {
		if ink.rgb != nil {
			stated[paint] = *ink.rgb
		}
	}
	c := nonogram.Colouring{Colours: stated.With(slices.Sorted(maps.Keys(l.used))...)}
	if l.background != nil && *l.background != c.RGB(nonogram.Blank) {
		c.Background = l.background
	}
	return c
}

// puzzle returns the puzzle of the clues, which is a colour puzzle until it is simplified.
func (l *legend) puzzle(rows, cols []nonogram.Blocks) (p nonogram.Puzzle) {
	if len(l.used) > 0 {
		p.Colouring = l.colouring()
	}
	for _, blocks := range rows {
		p.AddLine(false, blocks)
	}
	for _, blocks := range cols {
		p.AddLine(true, blocks)
	}
	return p
}

// colour gives the puzzle of a picture in the legend's letters their colours.
func (l *legend) colour(p solved, err error) (solved, error) {
	if p.Coloured() {
		p.Colouring = l.colouring()
	}
	return p, err
}

// noteGuesses tells if a colour puzzle's file has left a colour open.
func (l *legend) noteGuesses(c *collection) {
	if len(l.used) > 1 && slices.ContainsFunc(slices.Collect(maps.Values(l.used)), func(i *ink) bool { return i.rgb == nil }) {
		c.notice(domain.Say("format.colours_picked"))
	}
}

// cutSuffix parts "3r" into its number and its colour. A word of any other shape is all number.
func cutSuffix(word string) (number, colour string) {
	colour = strings.TrimLeft(word, digits)
	if colour == word || strings.ContainsAny(colour, digits) {
		return word, ""
	}
	return word[:len(word)-len(colour)], colour
}

var (
	// clueColours matches the start of a list that gives the clues' colours, under a name such as rowColors.
	clueColours = regexp.MustCompile(`(?i)(?:(?:rows?|cols?|columns?|clues?|hints?|blocks?|horizontal|vertical)[ _-]?colou?rs?|` +
		`colou?re?s?["']?[ _:={\s"'-]*(?:de )?(?:rows?|cols?|columna?s?|filas?)\b)["']?\s*[:=][\s\[({"'-]*[\w#]`)
	// someColour matches a value that is named as a colour, and a string such as "3r".
	someColour = regexp.MustCompile(`(?i)(?:colou?r|palet)\w*["']?\s*[:=]|"\d+\pL"`)
)

// hidesColours reports whether a text that was read as black and white is a colour puzzle in another program's
// layout. Many programs give any puzzle colours for its display, so a mere mention counts only if the reading is unsound.
func hidesColours(text string, unsound bool) bool {
	lower := strings.ToLower(text)
	// Contains is far quicker than the search that it saves.
	return strings.Contains(lower, "colo") && clueColours.MatchString(nothing.Replace(lower)) || unsound && someColour.MatchString(text)
}

// nothing takes out the values that stand for no list.
var nothing = strings.NewReplacer("null", ",", "none", ",")
