package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// A colour is declared as its suffix in the clues, a colon, its mark in a solution, and its value or name.
var (
	olsakColour = regexp.MustCompile(`^(\S):`)
	olsakBlack  = regexp.MustCompile(`(?i)\s(#000|#000000|black)(\s|$)`)
)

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
	title, ink, err := parseOlsakPreamble(preamble)
	if err != nil {
		return err
	}
	if err := nonogram.CheckSize(len(cols), len(rows)); err != nil {
		return err
	}
	if last := cols[len(cols)-1]; !last.filled() && len(cols) == len(rest) {
		c.notice(last.say(domain.Say("format.olsak_trailing_blank")))
	}
	p := nonogram.Puzzle{Title: title}
	if p.Rows, err = parseClues(rows, ink); err == nil {
		p.Cols, err = parseClues(cols, ink)
	}
	return c.add(p, err)
}

func cutAtDivider(lines []line) (before, after []line) {
	if i := slices.IndexFunc(lines, isOlsakDivider); i >= 0 {
		return lines[:i], lines[i+1:]
	}
	return lines, nil
}

// parseOlsakPreamble returns the first line of free text, and the suffix that means black.
func parseOlsakPreamble(lines []line) (title, ink string, err error) {
	inColours := false
	for _, l := range lines {
		switch marker, colour := strings.ToLower(fmt.Sprintf("%.2s", l.text)), olsakColour.FindStringSubmatch(l.text); {
		case marker == "#t":
			return "", "", l.refuse(domain.Say("format.triangular"))
		case marker == "#d":
			inColours = true
		case !inColours && title == "" && !l.comment():
			title = unquote(l.text)
		case !inColours || colour == nil || colour[1] == "0": // 0 is the background
		case ink != "" || !olsakBlack.MatchString(l.text):
			return "", "", l.refuse(colourPuzzle())
		case colour[1] != "1": // 1 is the colour of a number with no suffix
			ink = colour[1]
		}
	}
	return title, ink, nil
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
	section := func(name string, clues []nonogram.Clue) {
		fmt.Fprintln(&b, ":", name)
		for _, clue := range clues {
			fmt.Fprintln(&b, joinRuns(clue, " "))
		}
	}
	section("rows", p.Rows)
	section("columns", p.Cols)
	section("end", nil)
	return b.String()
}
