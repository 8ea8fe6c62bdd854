package retroscreen

import (
	"fmt"
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/grilla/grilla/domain"
)

const (
	tabStop = 8
	// maxWords is the characters of one command's words: the largest screen, each pixel and row's end escaped.
	maxWords = 2 * (MaxWidth + 1) * MaxHeight
	// secondHalf stands in the cell after a wide character.
	secondHalf       = "\x00"
	ideographicSpace = "\u3000"
)

var (
	escaper   = strings.NewReplacer(`\`, `\\`, "\n", `\n`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\n`, "\n")

	// unaligned is what is not one cell wide, although its East Asian width says so: marks, the
	// vowels and finals that make a Hangul syllable, and the halves of flags.
	unaligned = []*unicode.RangeTable{unicode.Mn, unicode.Me, unicode.Cf, {
		R16: []unicode.Range16{{Lo: 0x1160, Hi: 0x11FF, Stride: 1}},
		R32: []unicode.Range32{{Lo: 0x1F1E6, Hi: 0x1F1FF, Stride: 1}},
	}}
)

// needsCluster reports whether a character may not fill exactly one cell. Stored drawings
// rest on every other one doing so, whatever a later edition of Unicode joins it to.
func needsCluster(r rune) bool {
	if r < utf8.RuneSelf || r >= '←' && r <= '↓' || r >= '─' && r <= '◄' {
		return false
	}
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || unicode.In(r, unaligned...)
}

func isWide(char string) bool {
	return len(char) > 2 && strings.ContainsFunc(char, needsCluster) && uniseg.StringWidth(char) > 1
}

// cellsOf returns what each cell of a row shows: a character with its marks, or the second half of a wide one.
func cellsOf(row string) []string {
	cells := make([]string, 0, len(row))
	clustered := strings.ContainsFunc(row, needsCluster)
	for state := -1; row != ""; {
		cluster := row
		if row = ""; clustered {
			cluster, row, _, state = uniseg.FirstGraphemeClusterInString(cluster, state)
		}
		if !clustered || !strings.ContainsFunc(cluster, needsCluster) {
			for char := range strings.SplitSeq(cluster, "") {
				cells = append(cells, char)
			}
		} else if cells = append(cells, cluster); isWide(cluster) {
			cells = append(cells, secondHalf)
		}
	}
	return cells
}

// joined is the reverse of cellsOf.
func joined(cells []string) string {
	return strings.ReplaceAll(strings.Join(cells, ""), secondHalf, "")
}

// tidy returns a line as it is stored: accents are joined to their letters, and tabs
// and other gaps are spaces. It refuses a character that would not fill a cell.
func tidy(line string) (string, error) {
	if len(line) > utf8.UTFMax*maxWords {
		return "", tooManyCharacters()
	}
	if strings.Contains(line, secondHalf) {
		return "", noWidth(0)
	}
	var cells []string
	for _, char := range cellsOf(norm.NFC.String(strings.ReplaceAll(line, ideographicSpace, "  "))) {
		r, _ := utf8.DecodeRuneInString(char)
		switch {
		case len(cells) > maxWords:
			return "", tooManyCharacters()
		case r == unicode.ReplacementChar:
			return "", domain.Refuse("retroscreen.not_utf8")
		case r == '\t':
			cells = append(cells, strings.Split(strings.Repeat(" ", tabStop-len(cells)%tabStop), "")...)
		case char == secondHalf:
			cells = append(cells, char)
		case !unicode.IsGraphic(r) && !isWide(char), needsCluster(r) && uniseg.StringWidth(char) == 0:
			return "", noWidth(r)
		case unicode.IsSpace(r):
			cells = append(cells, " ")
		default:
			cells = append(cells, char)
		}
	}
	return joined(cells), nil
}

func noWidth(r rune) error {
	return domain.Refuse("retroscreen.no_width", "Code", fmt.Sprintf("%U", r))
}

func tooManyCharacters() error {
	return domain.Refuse("retroscreen.too_many_characters", "Max", maxWords)
}

// rowsOfWords undoes the escapes of a command's words.
func rowsOfWords(words string) (rows [][]string) {
	if words == "" {
		return nil
	}
	for row := range strings.SplitSeq(unescaper.Replace(words), "\n") {
		rows = append(rows, cellsOf(row))
	}
	return rows
}

// sizeOf returns the columns and the rows that some words take.
func sizeOf(rows [][]string) image.Point {
	size := image.Pt(0, len(rows))
	for _, row := range rows {
		size.X = max(size.X, len(row))
	}
	return size
}

// trimmed returns a row without the spaces at its ends, and how many it started with.
func trimmed(row []string) (text []string, indent int) {
	for len(row) > 0 && row[len(row)-1] == " " {
		row = row[:len(row)-1]
	}
	for indent < len(row) && row[indent] == " " {
		indent++
	}
	return row[indent:], indent
}

// textPatches writes rows from a point down. Spaces at the ends of a row place it, and are not pixels.
func textPatches(rows [][]string, at image.Point) (patches []patch) {
	for y, row := range rows {
		if text, x := trimmed(row); len(text) > 0 {
			patches = append(patches, patch{area: image.Rect(x, y, x+len(text), y+1).Add(at), text: text})
		}
	}
	return patches
}

// wrap breaks rows that are longer than most at their last space that fits, or else in mid-word.
func wrap(rows [][]string, most int) (wrapped [][]string) {
	for _, row := range rows {
		row, _ = trimmed(row)
		for len(row) > most {
			end := most
			for end > 0 && row[end] != " " {
				end--
			}
			if end == 0 {
				if end = most; row[end] == secondHalf && end > 1 {
					end--
				}
			}
			first, _ := trimmed(row[:end])
			wrapped = append(wrapped, first)
			row, _ = trimmed(row[end:])
		}
		wrapped = append(wrapped, row)
	}
	return wrapped
}
