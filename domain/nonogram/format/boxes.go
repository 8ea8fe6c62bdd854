package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// ReadClues reads row clues and column clues that were typed apart: each on its own
// line, or all on one with commas between them. Every error is a [domain.Refusal].
func ReadClues(rows, columns string) (nonogram.Puzzle, error) {
	if len(rows)+len(columns) > maxTypedBytes {
		return nonogram.Puzzle{}, domain.Refuse("format.too_large", "Max", maxTypedBytes>>20)
	}
	switch r, c := onlyList(rows), onlyList(columns); {
	case r.err != nil:
		return nonogram.Puzzle{}, domain.Refuse("format.in_rows", "Cause", reason(r.err))
	case c.err != nil:
		return nonogram.Puzzle{}, domain.Refuse("format.in_columns", "Cause", reason(c.err))
	case !r.found() || !c.found():
		return nonogram.Puzzle{}, missingList(r.found())
	default:
		p, err := choose(r, c)
		if err = cmp.Or(err, p.Validate()); err == nil {
			p.Start = p.StartGrid()
		}
		return p, err
	}
}

// onlyList reads a text that holds one list and perhaps its heading, so words are not passed over as notes.
func onlyList(text string) list {
	lines := linesOf("\n"+withoutComments(plain.Replace(text)), 0)
	if first := slices.IndexFunc(lines, line.filled); first > 0 && heading.MatchString(lines[first].text) && !strings.ContainsAny(lines[first].text, digits) {
		lines[first].text = ""
	}
	for _, l := range lines {
		if hasKey(l) && !isClue(l) && !lettered(l.text) {
			_, err := typedClue(l)
			return list{err: err}
		}
	}
	return listOf(lines)
}
