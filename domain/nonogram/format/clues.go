package format

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// colouredRun matches a number with a colour after it, as in "3r" or "3:".
var colouredRun = regexp.MustCompile(`^\d+[\pL:]\pL*$`)

func colourPuzzle() domain.Message { return domain.Say("format.colour") }

// appendRun adds the number that word spells to a clue. A zero adds nothing.
func appendRun(clue nonogram.Clue, word string) (nonogram.Clue, error) {
	run, err := strconv.Atoi(word)
	switch {
	case err != nil || run < 0 || run > nonogram.MaxSide:
		return nil, domain.Refuse("format.bad_run", "Found", excerpt(word), "Max", nonogram.MaxSide)
	case run == 0:
		return clue, nil
	case len(clue) == nonogram.MaxSide:
		return nil, domain.Refuse("format.long_clue", "Max", nonogram.MaxSide)
	}
	return append(clue, run), nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// clue reads the line as numbers with spaces or commas between them. A number
// may carry the suffix ink, which the file has declared to mean black.
func (l line) clue(ink string) (nonogram.Clue, error) {
	clue, offset := make(nonogram.Clue, 0, min((len(l.text)+1)/2, 16)), 0
	for word := range strings.FieldsFuncSeq(l.text, isSeparator) {
		offset += strings.Index(l.text[offset:], word)
		var err error
		if clue, err = appendRun(clue, strings.TrimSuffix(word, ink)); err != nil {
			if colouredRun.MatchString(word) {
				return nil, l.refuseAt(offset, domain.Say("format.coloured_run", "Found", excerpt(word)))
			}
			return nil, l.refuseAt(offset, reason(err))
		}
		offset += len(word)
	}
	return clue, nil
}

// parseClues reads a clue from each line.
func parseClues(lines []line, ink string) ([]nonogram.Clue, error) {
	clues := make([]nonogram.Clue, len(lines))
	for i, l := range lines {
		var err error
		if clues[i], err = l.clue(ink); err != nil {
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

func (b block) clues() ([]nonogram.Clue, error) {
	lines := fit(b.lines, b.want)
	// A bad line says more than the miscount that it may have caused.
	clues, err := parseClues(lines[:min(len(lines), b.want+1)], "")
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
