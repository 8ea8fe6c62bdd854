package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// A colour is declared as its suffix in the clues, a colon, its mark in a solution, and its value or name.
var olsakColour = regexp.MustCompile(`^(\S):\S?\s*(\S*)`)

// isOlsakDivider tells a line that starts with a colon from a Prolog directive.
func isOlsakDivider(l line) bool {
	return strings.HasPrefix(l.text, ":") && !strings.HasPrefix(l.text, ":-")
}

func sniffOlsak(doc document) bool {
	first := slices.IndexFunc(doc.lines, isOlsakDivider)
	return first >= 0 && slices.ContainsFunc(doc.lines[first+1:], isOlsakDivider)
}

// readOlsak reads Mirek and Petr Olšák's format: free text, then the rows and
// the columns, each after a line that starts with a colon.
func readOlsak(doc document, c *collection) error {
	if !sniffOlsak(doc) {
		return domain.Refuse("format.olsak_layout")
	}
	preamble, rest := cutAtDivider(doc.lines)
	rows, rest := cutAtDivider(rest)
	cols, _ := cutAtDivider(rest)
	title, colours, err := parseOlsakPreamble(preamble)
	if err != nil {
		return err
	}
	if err := nonogram.CheckSize(len(cols), len(rows)); err != nil {
		return err
	}
	if last := cols[len(cols)-1]; !last.filled() && len(cols) == len(rest) {
		c.notice(last.say(domain.Say("format.olsak_trailing_blank")))
	}
	clues, err := parseClues(slices.Concat(rows, cols), func(l line) (blocks nonogram.Blocks, err error) {
		err = l.eachWord(func(word string) (err error) {
			number, colour := cutSuffix(word)
			blocks, err = colours.appendBlock(blocks, number, cmp.Or(colour, "1"))
			return err
		})
		return blocks, err
	})
	if err != nil {
		return err
	}
	p := colours.puzzle(clues[:len(rows)], clues[len(rows):])
	p.Title = title
	colours.noteGuesses(c)
	return c.add(p, nil)
}

func cutAtDivider(lines []line) (before, after []line) {
	if i := slices.IndexFunc(lines, isOlsakDivider); i >= 0 {
		return lines[:i], lines[i+1:]
	}
	return lines, nil
}

// parseOlsakPreamble returns the first line of free text, and the colours.
func parseOlsakPreamble(lines []line) (title string, colours *legend, err error) {
	colours = newLegend()
	inColours := false
	for _, l := range lines {
		switch marker, colour := strings.ToLower(fmt.Sprintf("%.2s", l.text)), olsakColour.FindStringSubmatch(l.text); {
		case marker == "#t":
			return "", nil, l.refuse(domain.Say("format.triangular"))
		case marker == "#d":
			inColours = true
		case !inColours && title == "" && !l.comment():
			title = unquote(l.text)
		case !inColours || colour == nil:
		case strings.ContainsAny(colour[2], `/\`): // such as white/black
			return "", nil, l.refuse(domain.Say("format.half_cells"))
		case colour[1] == "0":
			colours.background = parseColour(colour[2])
		default:
			colours.declare(colour[1], colour[1], parseColour(colour[2]))
		}
	}
	colours.implyBlack("1") // the colour of a number with no suffix
	return title, colours, nil
}

func writeOlsak(p solved) string {
	var b strings.Builder
	// Quotes keep a credit that starts with ":" or "#" from being taken for more than text.
	for i, credit := range []string{p.Title, p.Author, p.Licence} {
		if i == 0 && credit != "" {
			fmt.Fprintf(&b, "\"%s\"\n", credit)
		} else if credit != "" {
			fmt.Fprintf(&b, "# %s\n", credit)
		}
	}
	if p.Coloured() {
		fmt.Fprintf(&b, "#d\n  0:.  %s\n", p.RGB(nonogram.Blank))
		for _, paint := range p.Paints() {
			fmt.Fprintf(&b, "  %s:%[1]s  %s\n", paint, p.RGB(paint))
		}
	}
	section := func(name string, clues []nonogram.Blocks) {
		fmt.Fprintln(&b, ":", name)
		for _, blocks := range clues {
			fmt.Fprintln(&b, strings.TrimPrefix(blocks.String(), "0")) // an empty clue is an empty line
		}
	}
	rows, cols := sides(p.Puzzle)
	section("rows", rows)
	section("columns", cols)
	section("end", nil)
	return b.String()
}
