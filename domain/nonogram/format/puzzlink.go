package format

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// A link's body fills slots: as many for each column, and then for each row, as
// the line could have runs. A clue's numbers come last first.

// puzzLinkSkip is the most slots that one letter leaves empty: "g" is 1 and "z" is 20.
const puzzLinkSkip = 'z' - 'f'

var (
	puzzLinkSite = regexp.MustCompile(`(?i)^(\S*\?)?nonogram(_edit|_play)?/|^https?://\S*\?\w+/\d+/\d+/`)
	puzzLinkSize = regexp.MustCompile(`(?i)^(?:\S*\?)?nonogram(?:_edit|_play)?/(\d+)/(\d+)/`)
)

func slotsFor(length int) int { return (length + 1) / 2 }

func sniffPuzzLink(doc document) bool { return puzzLinkSite.MatchString(doc.body()[0].text) }

// readPuzzLink reads a puzz.link address from each line. Nothing is fetched.
func readPuzzLink(doc document, c *collection) error { return readEachLine(doc, c, parsePuzzLink) }

func parsePuzzLink(l line) (p nonogram.Puzzle, err error) {
	size := puzzLinkSize.FindStringSubmatch(l.text)
	if size == nil {
		return p, l.refuse(domain.Say("format.puzzlink_layout"))
	}
	width, height := atoi(size[1]), atoi(size[2])
	if err := l.checkSize(width, height); err != nil {
		return p, err
	}
	columnSlots := width * slotsFor(height)
	slots, err := parseSlots(l, len(size[0]), columnSlots+height*slotsFor(width))
	if err != nil {
		return p, err
	}
	p.Cols, p.Rows = slotClues(slots[:columnSlots], slotsFor(height)), slotClues(slots[columnSlots:], slotsFor(width))
	return p, nil
}

// parseSlots reads count slots from offset on. An empty slot is 0.
func parseSlots(l line, offset, count int) ([]int, error) {
	var slots []int
	for end := len(strings.TrimRight(l.text, "/")); offset < end; {
		rest := l.text[offset:end]
		digits, size := rest[:1], 1
		if digits == "-" && len(rest) >= 3 {
			digits, size = rest[1:3], 3
		}
		run, err := strconv.ParseUint(digits, 16, 8)
		switch letter := rest[0] | ('a' - 'A'); {
		case 'g' <= letter && letter <= 'z':
			slots = append(slots, make([]int, letter-'f')...)
		case err == nil:
			slots = append(slots, int(run))
		default:
			return nil, l.refuseAt(offset, domain.Say("format.stray_character", "Found", firstRune(rest)))
		}
		if len(slots) > count {
			return nil, l.refuseAt(offset, domain.Say("format.past_the_board"))
		}
		offset += size
	}
	if len(slots) < count {
		return nil, l.refuseAt(len(l.text), domain.Say("format.cut_short"))
	}
	return slots, nil
}

func slotClues(slots []int, perLine int) []nonogram.Clue {
	var clues []nonogram.Clue
	for lineSlots := range slices.Chunk(slots, perLine) {
		clue := nonogram.Clue{}
		for _, run := range slices.Backward(lineSlots) {
			if run > 0 {
				clue = append(clue, run)
			}
		}
		clues = append(clues, clue)
	}
	return clues
}

func writePuzzLink(p solved) ([]byte, error) {
	link, empty := fmt.Appendf(nil, "https://puzz.link/p?nonogram/%d/%d/", p.Width(), p.Height()), 0
	skipEmpty := func() {
		for ; empty > 0; empty -= min(empty, puzzLinkSkip) {
			link = append(link, 'f'+byte(min(empty, puzzLinkSkip)))
		}
	}
	lines := slices.Collect(p.Lines())
	for _, line := range slices.Concat(lines[p.Height():], lines[:p.Height()]) {
		clue, slots := p.Clue(line), slotsFor(p.Length(line))
		if len(clue) > slots {
			return nil, domain.Refuse("format.puzzlink_overflow", "Cause", line.Name(), "Max", slots)
		}
		for _, run := range slices.Backward(clue) {
			if skipEmpty(); run > 0xf {
				link = append(link, '-')
			}
			link = strconv.AppendInt(link, int64(run), 16)
		}
		empty += slots - len(clue)
	}
	skipEmpty()
	return append(link, '\n'), nil
}
