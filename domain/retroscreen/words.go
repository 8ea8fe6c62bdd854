package retroscreen

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/grilla/grilla/domain"
)

const (
	tabStop = 8
	// maxWords is the characters of one command's words: the largest screen, each pixel and row's end escaped.
	maxWords = 2 * (MaxWidth + 1) * MaxHeight
)

var (
	escaper   = strings.NewReplacer(`\`, `\\`, "\n", `\n`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\n`, "\n")

	// unaligned is what is not one cell wide, although its East Asian width says so: marks, the
	// vowels and finals that make a Hangul syllable, and the halves of flags.
	unaligned = []*unicode.RangeTable{unicode.Mn, unicode.Me, {
		R16: []unicode.Range16{{Lo: 0x1160, Hi: 0x11FF, Stride: 1}},
		R32: []unicode.Range32{{Lo: 0x1F1E6, Hi: 0x1F1FF, Stride: 1}},
	}}
)

// narrow returns a line with one character for each cell that it takes: accents
// are joined to their letters, and tabs and other gaps are spaces. It refuses any other width.
func narrow(line string) (string, error) {
	var cells []rune
	for _, r := range norm.NFC.String(line) {
		switch kind := width.LookupRune(r).Kind(); {
		case len(cells) > maxWords:
			return "", domain.Refuse("retroscreen.too_many_characters", "Max", maxWords)
		case r == unicode.ReplacementChar:
			return "", domain.Refuse("retroscreen.not_utf8")
		case r == '\t':
			cells = append(cells, slices.Repeat([]rune{' '}, tabStop-len(cells)%tabStop)...)
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			return "", domain.Refuse("retroscreen.wide_character", "Character", string(r), "Code", fmt.Sprintf("%U", r))
		case !unicode.IsGraphic(r) || unicode.In(r, unaligned...):
			return "", domain.Refuse("retroscreen.no_width", "Code", fmt.Sprintf("%U", r))
		case unicode.IsSpace(r):
			cells = append(cells, ' ')
		default:
			cells = append(cells, r)
		}
	}
	return string(cells), nil
}

// rowsOfWords undoes the escapes of a command's words.
func rowsOfWords(words string) (rows [][]rune) {
	for row := range strings.SplitSeq(unescaper.Replace(words), "\n") {
		rows = append(rows, []rune(row))
	}
	return rows
}

// trimmed returns a row without the spaces at its ends, and how many it started with.
func trimmed(row []rune) (text []rune, indent int) {
	for len(row) > 0 && row[len(row)-1] == ' ' {
		row = row[:len(row)-1]
	}
	for indent < len(row) && row[indent] == ' ' {
		indent++
	}
	return row[indent:], indent
}

// textPatches writes rows from a point down. Spaces at the ends of a row place it, and are not pixels.
func textPatches(rows [][]rune, at image.Point) (patches []patch) {
	for y, row := range rows {
		if text, x := trimmed(row); len(text) > 0 {
			patches = append(patches, patch{area: image.Rect(x, y, x+len(text), y+1).Add(at), text: text})
		}
	}
	return patches
}

// wrap breaks rows that are longer than most at their last space that fits, or else in mid-word.
func wrap(rows [][]rune, most int) (wrapped [][]rune) {
	for _, row := range rows {
		row, _ = trimmed(row)
		for len(row) > most {
			end := most
			for end > 0 && row[end] != ' ' {
				end--
			}
			if end == 0 {
				end = most
			}
			first, _ := trimmed(row[:end])
			wrapped = append(wrapped, first)
			row, _ = trimmed(row[end:])
		}
		wrapped = append(wrapped, row)
	}
	return wrapped
}
