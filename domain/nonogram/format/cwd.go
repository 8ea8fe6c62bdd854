package format

import (
	"fmt"
	"slices"

	"github.com/grilla/grilla/domain"
)

// sniffCWD wants the blank line too, and about the right number of clues, as any list may start with two lone numbers.
func sniffCWD(doc document) bool {
	const slack = 2
	width, height, rest, ok := cwdHeader(doc.body())
	if !ok {
		return false
	}
	clues, divider := rest[1:], cwdDivider(rest[1:], width, height)
	return divider >= 0 && countFilled(clues) <= width+height+slack && len(clues) >= width+height-slack &&
		(countFilled(clues[divider:]) > 0 || len(clues) > width+height)
}

// cwdHeader reads the height and the width, each on its own line, and returns the lines from the second on.
func cwdHeader(lines []line) (width, height int, rest []line, ok bool) {
	second := 1 + slices.IndexFunc(lines[1:], line.filled)
	heights, okHeight := lines[0].sizes(1)
	widths, okWidth := lines[second].sizes(1)
	if second == 0 || !okHeight || !okWidth {
		return 0, 0, nil, false
	}
	return widths[0], heights[0], lines[second:], true
}

// readCWD reads the height, the width, the rows, a blank line, and the columns.
func readCWD(doc document, c *collection) error {
	first := doc.body()[0]
	width, height, rest, ok := cwdHeader(doc.body())
	if !ok {
		return first.refuse(domain.Say("format.cwd_layout"))
	}
	if err := first.checkSize(width, height); err != nil {
		return err
	}
	rest = rest[1:]
	divider := cwdDivider(rest, width, height)
	if divider < 0 {
		return first.refuse(domain.Say("format.cwd_layout"))
	}
	return c.add(parseBlocks(rowBlock(first, rest[:divider], height), columnBlock(rest[divider], rest[divider+1:], width)))
}

// cwdDivider finds the blank line after the rows. Failing that it takes the
// first one, so that the refusal can say which count is wrong.
func cwdDivider(lines []line, width, height int) int {
	blanksAreClues := countFilled(lines) < width+height
	first, rows := -1, 0
	for i, l := range lines {
		if !l.filled() && rows == height {
			return i
		}
		if !l.filled() && first < 0 {
			first = i
		}
		if l.filled() || blanksAreClues {
			rows++
		}
	}
	return first
}

func writeCWD(p solved) string {
	return fmt.Sprintf("%d\n%d\n%s\n%s", p.Height(), p.Width(), clueLines(p.Rows), clueLines(p.Cols))
}
