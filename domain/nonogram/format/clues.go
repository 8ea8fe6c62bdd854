package format

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// colouredRun matches a number with a colour after it, as in "3r", "3-red" or "3:".
var colouredRun = regexp.MustCompile(`^\d+(?:-?\pL|:)\pL*$`)

func colourPuzzle() domain.Message { return domain.Say("format.colour") }

// parseRun reads a number of a clue that has so many before it.
func parseRun(word string, before int) (int, error) {
	run, err := strconv.Atoi(word)
	switch {
	case err != nil && (colouredRun.MatchString(word) || colornames.Map[strings.ToLower(word)].A != 0):
		return 0, domain.Refuse("format.coloured_run", "Found", excerpt(word))
	case err != nil || run < 0 || run > nonogram.MaxSide:
		return 0, domain.Refuse("format.bad_run", "Found", excerpt(word), "Max", nonogram.MaxSide)
	case run > 0 && before == nonogram.MaxSide:
		return 0, domain.Refuse("format.long_clue", "Max", nonogram.MaxSide)
	}
	return run, nil
}

// appendRun adds the number that word spells to a black and white clue. A zero adds nothing.
func appendRun(clue nonogram.Clue, word string) (nonogram.Clue, error) {
	run, err := parseRun(word, len(clue))
	if err != nil || run == 0 {
		return clue, err
	}
	return append(clue, run), nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// eachWord reads the words between spaces or commas, and names the place of one that is refused.
func (l line) eachWord(read func(word string) error) error {
	offset := 0
	for word := range strings.FieldsFuncSeq(l.text, isSeparator) {
		offset += strings.Index(l.text[offset:], word)
		if err := read(word); err != nil {
			return l.refuseAt(offset, reason(err))
		}
		offset += len(word)
	}
	return nil
}

// clue reads the line as a black and white clue.
func (l line) clue() (nonogram.Clue, error) {
	clue := make(nonogram.Clue, 0, min((len(l.text)+1)/2, 16))
	err := l.eachWord(func(word string) (err error) {
		clue, err = appendRun(clue, word)
		return err
	})
	return clue, err
}

// parseClues reads a clue from each line.
func parseClues[C any](lines []line, parse func(line) (C, error)) ([]C, error) {
	clues := make([]C, len(lines))
	for i, l := range lines {
		var err error
		if clues[i], err = parse(l); err != nil {
			return nil, err
		}
	}
	return clues, nil
}

// sizes reads the line as exactly count whole numbers.
func (l line) sizes(count int) (sizes []int, ok bool) {
	for word := range strings.FieldsFuncSeq(l.text, isSeparator) {
		size, err := strconv.Atoi(word)
		if err != nil || len(sizes) == count {
			return nil, false
		}
		sizes = append(sizes, size)
	}
	return sizes, len(sizes) == count
}

func countFilled(lines []line) int {
	count := 0
	for _, l := range lines {
		if l.filled() {
			count++
		}
	}
	return count
}

// fit picks the want lines that hold clues. A blank line is an empty clue only
// where the count needs it; the result has another length if nothing fits.
func fit(lines []line, want int) []line {
	for len(lines) > want && !lines[len(lines)-1].filled() {
		lines = lines[:len(lines)-1]
	}
	for len(lines) > want && !lines[0].filled() {
		lines = lines[1:]
	}
	if len(lines) > want && countFilled(lines) >= want {
		return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !l.filled() })
	}
	return lines
}

// A block is the lines under a heading, which hold a known number of clues.
type block struct {
	heading  line
	lines    []line
	want     int
	miscount string // the key of the message for another number
}

func rowBlock(heading line, lines []line, height int) block {
	return block{heading, lines, height, "format.row_count"}
}

func columnBlock(heading line, lines []line, width int) block {
	return block{heading, lines, width, "format.column_count"}
}

func (b block) onlyNumbers() bool {
	return !slices.ContainsFunc(b.lines, func(l line) bool { return !onlyNumbers(l.text) })
}

// onlyNumbers reports whether a text has nothing but digits, commas and spaces.
func onlyNumbers(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < '0' || c > '9') && c != ',' && c != ' ' {
			return false
		}
	}
	return true
}

func (b block) clues() ([]nonogram.Clue, error) { return parseBlock(b, line.clue) }

func parseBlock[C any](b block, parse func(line) (C, error)) ([]C, error) {
	lines := fit(b.lines, b.want)
	// A bad line says more than the miscount that it may have caused.
	clues, err := parseClues(lines[:min(len(lines), b.want+1)], parse)
	if err == nil && len(lines) != b.want {
		err = b.heading.refuse(domain.Say(b.miscount, "Want", b.want, "Count", len(lines)))
	}
	return clues, err
}

func parseBlocks(rows, cols block) (p nonogram.Puzzle, err error) {
	if p.Rows, err = rows.clues(); err == nil {
		p.Cols, err = cols.clues()
	}
	return p, err
}

// joinRuns writes a clue's numbers with sep between them, and nothing for an empty clue.
func joinRuns(clue nonogram.Clue, sep string) string {
	if len(clue) == 0 {
		return ""
	}
	return strings.ReplaceAll(clue.String(), " ", sep)
}

// clueLines writes a clue per line, with 0 for an empty one.
func clueLines(clues []nonogram.Clue) string {
	var b strings.Builder
	for _, clue := range clues {
		fmt.Fprintln(&b, clue)
	}
	return b.String()
}

// sides returns the clues of the rows and of the columns, with their colours.
func sides(p nonogram.Puzzle) (rows, cols []nonogram.Blocks) {
	for line := range p.Lines() {
		if line.Column {
			cols = append(cols, p.Blocks(line))
		} else {
			rows = append(rows, p.Blocks(line))
		}
	}
	return rows, cols
}
