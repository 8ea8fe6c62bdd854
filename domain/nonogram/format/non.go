package format

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// nonKeys maps each spelling of a key that matters to its usual one.
var nonKeys = map[string]string{
	"width": "width", "height": "height", "rows": "rows", "columns": "columns", "goal": "goal", "title": "title",
	"by": "by", "author": "by", "license": "license", "licence": "license", "copyright": "copyright",
}

// A nonEntry is a line that starts with a key, and the lines up to the next one.
type nonEntry struct {
	line
	value string
	below []line
	more  []line // those under the notes and unknown keys that follow
}

// nonPuzzle holds a puzzle's entries by key.
type nonPuzzle map[string]nonEntry

// keyAndValue cuts "width 5" in two. The key is empty if the line has none.
func (l line) keyAndValue() (key, value string) {
	value = strings.TrimLeftFunc(l.text, func(r rune) bool { return unicode.IsLetter(r) || r == '_' })
	return strings.ToLower(l.text[:len(l.text)-len(value)]), strings.TrimLeft(value, " \t:=")
}

func hasKey(l line) bool {
	first, _ := utf8.DecodeRuneInString(l.text)
	return unicode.IsLetter(first)
}

func sniffNon(doc document) bool {
	return slices.ContainsFunc(doc.lines, func(l line) bool {
		key, value := l.keyAndValue()
		_, err := strconv.Atoi(value)
		return (key == "width" || key == "height") && err == nil || (key == "rows" || key == "columns") && value == ""
	})
}

func surelyNon(doc document) bool {
	has := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(doc.lines, func(l line) bool { return pattern.MatchString(l.text) })
	}
	return has(nonColour) || has(nonWidth) && has(nonColumns)
}

var (
	nonColour  = regexp.MustCompile(`(?i)^colou?r\s+(?:\w\s+\S+|\w+\s+#?[\da-f]{6}(?:\s+\S)?)$`)
	nonWidth   = regexp.MustCompile(`(?i)^width\s+\d+$`)
	nonColumns = regexp.MustCompile(`(?i)^columns$`)
	// nonNote matches a line that is a comment or a rule, and the comment after a size or a clue.
	nonNote = regexp.MustCompile(`^(?:[^\pL\d"][^\d]{2}|[#;%]|//|\d\S*(?: \pL+){2}).*|^((?i:width|height|rows|columns)?[\d\s,:=]*?)\s*(?:[#%(]|//|;\s*\pL).*`)
)

// withoutNotes drops what is plainly a note. One that starts with a letter is left, like an unknown key.
func withoutNotes(lines []line) []line {
	kept := make([]line, 0, len(lines))
	for _, l := range lines {
		// Plain keys and clues, which are most lines, need no pattern.
		if strings.ContainsAny(l.text, "#%(/;") || !hasKey(l) && !plainClue(l.text) {
			if l.text = nonNote.ReplaceAllString(l.text, "$1"); !l.filled() {
				continue
			}
		}
		kept = append(kept, l)
	}
	return kept
}

// plainClue reports whether a text is only numbers, or is one word that starts with a number, as "3a,1b" is.
func plainClue(text string) bool {
	return onlyNumbers(text) || strings.IndexByte(digits, text[0]) >= 0 && !strings.Contains(text, " ")
}

// readNon reads Steve Simpson's format. A line of "====" parts the puzzles of a pack.
func readNon(doc document, c *collection) error {
	for lines := range split(doc.lines, func(l line) bool { return l.text == "====" }) {
		if slices.ContainsFunc(lines, hasKey) {
			if err := c.addSolved(parseNon(lines, c)); err != nil {
				return err
			}
		}
	}
	if len(c.Puzzles) == 0 {
		return domain.Refuse("format.non_missing", "Key", "width")
	}
	return nil
}

func parseNon(lines []line, c *collection) (p solved, err error) {
	colours, err := parseNonColours(lines)
	if err != nil {
		return p, err
	}
	entries := nonPuzzle{}
	last := ""
	for part := range split(withoutNotes(lines), colours.isKey) {
		spelling, value := part[0].keyAndValue()
		key := nonKeys[spelling]
		structural := key == "width" || key == "height" || key == "rows" || key == "columns"
		switch _, seen := entries[key]; {
		case key == "" || structural && isProse(key, value) || seen && !structural:
			e := entries[last]
			e.more = append(e.more, part[1:]...)
			entries[last] = e
		case !seen:
			entries[key], last = nonEntry{line: part[0], value: value, below: part[1:]}, key
		default:
			return p, part[0].refuse(domain.Say("format.non_repeated", "Key", key))
		}
	}
	if p, err = entries.puzzle(colours, c); err == nil {
		colours.noteGuesses(c)
	}
	p.Title, p.Author = entries.text("title"), entries.text("by")
	p.Licence = entries.licence()
	return p, err
}

// isProse tells a note that starts with a key's word from the key. A size in one word is a mistaken size.
func isProse(key, value string) bool {
	words := len(word.FindAllString(value, 2))
	return words > 1 || words == 1 && (key == "rows" || key == "columns")
}

func (n nonPuzzle) has(key string) bool { return n[key].filled() }

func (n nonPuzzle) text(key string) string { return html.UnescapeString(unquote(n[key].value)) }

// licence keeps the copyright too, as many licences ask.
func (n nonPuzzle) licence() string {
	copyright, licence := n.text("copyright"), n.text("license")
	if licence == "" || strings.Contains(licence, copyright) {
		return cmp.Or(licence, copyright)
	}
	return copyright + "; " + licence
}

func (n nonPuzzle) puzzle(colours nonColours, c *collection) (p solved, err error) {
	width, widthErr := n.side("width")
	height, heightErr := n.side("height")
	if err := cmp.Or(widthErr, heightErr, n["width"].checkSize(width, height)); err != nil {
		return p, err
	}
	if n.has("goal") && !n.has("rows") && !n.has("columns") {
		return n["goal"].picture(colours, width, height)
	}
	for _, key := range []string{"rows", "columns"} {
		if !n.has(key) {
			return p, domain.Refuse("format.non_missing", "Key", key)
		}
	}
	rows, cols := rowBlock(n["rows"].line, n["rows"].clueLines(height), height), columnBlock(n["columns"].line, n["columns"].clueLines(width), width)
	if !colours.declared && !n.has("goal") && rows.onlyNumbers() && cols.onlyNumbers() {
		p.Puzzle, err = parseBlocks(rows, cols) // twice as fast as reading it in one colour
		return p, err
	}
	if p.Puzzle, err = colours.parseBlocks(rows, cols); err != nil {
		return p, err
	}
	if n.has("goal") {
		if goal, err := n["goal"].picture(colours, width, height); err != nil || !sameClues(goal.Puzzle, p.Puzzle) {
			c.notice(n["goal"].say(domain.Say("format.goal_differs")))
		} else {
			p.solution = goal.solution
		}
	}
	return p, nil
}

func (n nonPuzzle) side(key string) (int, error) {
	if !n.has(key) {
		return 0, domain.Refuse("format.non_missing", "Key", key)
	}
	side, err := strconv.Atoi(n.text(key))
	if err != nil {
		return 0, n[key].refuse(domain.Say("format.bad_side", "Found", excerpt(n[key].value), "Max", nonogram.MaxSide))
	}
	return side, nil
}

// clueLines returns the lines below a key, and those past a note where the count needs them.
func (e nonEntry) clueLines(want int) []line {
	if all := append(slices.Clip(e.below), e.more...); countFilled(all) == want || len(fit(e.below, want)) < want {
		return all
	}
	return e.below
}

// picture reads a goal, which may go on over the lines below its key.
func (e nonEntry) picture(colours nonColours, width, height int) (solved, error) {
	var cells []nonogram.Cell
	start := len(e.text) - len(e.value)
	for _, l := range append([]line{e.line}, e.below...) {
		for i, mark := range l.text[start:] {
			switch {
			case unicode.IsLetter(mark) || unicode.IsDigit(mark):
				cell, err := colours.cell(mark)
				if err != nil {
					return solved{}, l.refuseAt(start+i, reason(err))
				}
				cells = append(cells, cell)
			case mark != '"' && !isSeparator(mark):
				return solved{}, l.refuseAt(start+i, domain.Say("format.bad_bit", "Found", string(mark)))
			}
		}
		start = 0
	}
	p, err := colours.colour(fromCells(cells, width, height))
	if err != nil {
		err = e.refuse(reason(err))
	}
	return p, err
}

func writeNon(p solved) string {
	var b strings.Builder
	escape := strings.NewReplacer("&", "&amp;", `"`, "&quot;")
	for _, credit := range [][2]string{{"title", p.Title}, {"by", p.Author}, {"license", p.Licence}} {
		if credit[1] != "" {
			fmt.Fprintf(&b, "%s \"%s\"\n", credit[0], escape.Replace(credit[1]))
		}
	}
	writeNonColours(&b, p.Colouring)
	fmt.Fprintf(&b, "width %d\nheight %d\n", p.Width(), p.Height())
	section := func(name string, clues []nonogram.Blocks) {
		fmt.Fprintf(&b, "\n%s\n", name)
		for _, blocks := range clues {
			fmt.Fprintln(&b, strings.ReplaceAll(blocks.String(), " ", ","))
		}
	}
	rows, cols := sides(p.Puzzle)
	section("rows", rows)
	section("columns", cols)
	if p.solution != nil {
		fmt.Fprintf(&b, "\ngoal %q\n", strings.Join(drawnRows(p.solution, "1", "0"), ""))
	}
	return b.String()
}
