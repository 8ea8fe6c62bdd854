package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// tathamSkip is how many cells a "z" passes without setting one.
const tathamSkip = 'z' - 'a'

// tathamSize matches the start of a game ID, alone or in a link to the web version of Pattern.
var tathamSize = regexp.MustCompile(`^(?i:https?://[^#\s]*#)?(\d+)\s*[xX×]\s*(\d+)\s*(:|#|%23)`)

func sniffTatham(doc document) bool { return tathamSize.MatchString(doc.body()[0].text) }

// readTatham reads a game ID of Simon Tatham's Pattern from each line.
func readTatham(doc document, c *collection) error { return readEachLine(doc, c, parseTatham) }

func readEachLine(doc document, c *collection, parse func(line) (nonogram.Puzzle, error)) error {
	for i, l := range doc.body() {
		if i == 0 || l.filled() && !l.comment() {
			if err := c.add(parse(l)); err != nil {
				return err
			}
		}
	}
	return nil
}

func parseTatham(l line) (p nonogram.Puzzle, err error) {
	size := tathamSize.FindStringSubmatch(l.text)
	switch {
	case size == nil:
		return p, l.refuse(domain.Say("format.tatham_layout"))
	case size[3] != ":":
		return p, l.refuse(domain.Say("format.tatham_seed"))
	}
	width, height, offset := atoi(size[1]), atoi(size[2]), len(size[0])
	if err := l.checkSize(width, height); err != nil {
		return p, err
	}
	fields, _, hasStart := strings.Cut(l.text[offset:], ",")
	if count := strings.Count(fields, "/") + 1; count != width+height {
		return p, l.refuse(domain.Say("format.clue_count", "Want", width+height, "Count", count))
	}
	clues := make([]nonogram.Clue, 0, width+height)
	for field := range strings.SplitSeq(fields, "/") {
		clue := nonogram.Clue{}
		for word := range strings.SplitSeq(field, ".") {
			if strings.TrimSpace(field) != "" {
				if clue, err = appendRun(clue, strings.TrimSpace(word)); err != nil {
					return p, l.refuseAt(offset, reason(err))
				}
			}
			offset += len(word) + 1
		}
		clues = append(clues, clue)
	}
	p = nonogram.Puzzle{Cols: clues[:width:width], Rows: clues[width:]}
	if hasStart {
		p.Start, err = parseTathamStart(l, offset, width, height)
	}
	return p, err
}

// parseTathamStart reads letters from offset on. Each skips as many cells as it
// is past "a" and sets the next one, painted if it is in upper case.
func parseTathamStart(l line, offset, width, height int) (nonogram.Grid, error) {
	start, at := nonogram.NewGrid(width, height), 0
	for i, letter := range l.text[offset:] {
		skip := int(unicode.ToLower(letter) - 'a')
		switch {
		case unicode.IsSpace(letter):
			continue
		case letter > 'z' || skip < 0 || skip > tathamSkip:
			return nil, l.refuseAt(offset+i, domain.Say("format.stray_character", "Found", string(letter)))
		case at == width*height || at+skip > width*height:
			return nil, l.refuseAt(offset+i, domain.Say("format.past_the_board"))
		}
		if at += skip; skip < tathamSkip && at < width*height {
			start[at/width][at%width] = nonogram.Crossed
			if unicode.IsUpper(letter) {
				start[at/width][at%width] = nonogram.Painted
			}
			at++
		}
	}
	return start, nil
}

func writeTatham(p solved) string {
	var fields []string
	for _, clue := range slices.Concat(p.Cols, p.Rows) {
		fields = append(fields, joinRuns(clue, "."))
	}
	id := fmt.Sprintf("%dx%d:%s", p.Width(), p.Height(), strings.Join(fields, "/"))
	if hasMarks(p.Start) {
		id += "," + writeTathamStart(p.Start)
	}
	return id + "\n"
}

func writeTathamStart(start nonogram.Grid) string {
	var letters []byte
	var skip byte
	for _, cell := range slices.Concat(start...) {
		switch {
		case cell == nonogram.Painted:
			letters, skip = append(letters, 'A'+skip), 0
		case cell == nonogram.Crossed:
			letters, skip = append(letters, 'a'+skip), 0
		case skip+1 == tathamSkip:
			letters, skip = append(letters, 'z'), 0
		default:
			skip++
		}
	}
	if skip > 0 { // Pattern wants every cell accounted for
		letters = append(letters, 'a'+skip)
	}
	return string(letters)
}
