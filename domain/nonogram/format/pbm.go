package format

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// The Netpbm family: P1 and P4 are black and white, as text and as bits.
var (
	rawPBM    = regexp.MustCompile(`^P[3-6](?:\s|#[^\r\n]*[\r\n])+\d`)
	plainPBM  = regexp.MustCompile(`^\s*[Pp][12](?:\s|#[^\n]*\n)+\d`)
	pbmHeader = regexp.MustCompile(`^\s*[Pp](\d)(?:\s|#[^\r\n]*[\r\n])+(\d+)(?:\s|#[^\r\n]*[\r\n])+(\d+)(?:#[^\r\n]*)?\s`)
)

func sniffPBM(doc document) bool { return plainPBM.MatchString(doc.text) }

// parsePBMHeader returns the picture's size, and the offset of its pixels.
func parsePBMHeader(text string) (width, height, offset int, err error) {
	header := pbmHeader.FindStringSubmatch(text)
	switch {
	case header == nil:
		return 0, 0, 0, domain.Refuse("format.pbm_header")
	case header[1] != "1" && header[1] != "4":
		return 0, 0, 0, &domain.Refusal{Message: colourPuzzle()}
	}
	width, height = atoi(header[2]), atoi(header[3])
	return width, height, len(header[0]), nonogram.CheckSize(width, height)
}

// atoi reads what is known to be digits. Too many of them give the largest int, which no size check lets by.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func readPlainPBM(doc document, c *collection) error {
	width, height, offset, err := parsePBMHeader(doc.text)
	if err != nil {
		return err
	}
	var cells []nonogram.Cell
	inComment := false
	for i, mark := range doc.text[offset:] {
		switch inComment = mark == '#' || inComment && mark != '\n'; {
		case inComment || unicode.IsSpace(mark):
		case mark == '0' || mark == '1':
			cells = append(cells, shade(mark == '1'))
		default:
			return doc.refuseAt(offset+i, domain.Say("format.bad_bit", "Found", string(mark)))
		}
	}
	return c.addSolved(fromCells(cells, width, height))
}

func parseRawPBM(data []byte) (solved, error) {
	width, height, offset, err := parsePBMHeader(string(data))
	if err != nil {
		return solved{}, err
	}
	stride := (width + 7) / 8
	// A header that ends in CRLF leaves its LF before the pixels.
	if data[offset-1] == '\r' && len(data) > offset+stride*height && data[offset] == '\n' {
		offset++
	}
	var cells []nonogram.Cell
	for row := range slices.Chunk(data[offset:min(len(data), offset+stride*height)], stride) {
		for x := range min(width, 8*len(row)) {
			cells = append(cells, shade(row[x/8]&(0x80>>(x%8)) != 0))
		}
	}
	return fromCells(cells, width, height)
}

func writePBM(p solved) ([]byte, error) {
	if p.solution == nil {
		return nil, domain.Refuse("format.no_solution")
	}
	const longestLine = 70 // that Netpbm allows
	data := fmt.Appendf(nil, "P1\n%d %d\n", p.Width(), p.Height())
	for _, row := range drawnRows(p.solution, "1", "0") {
		for part := range slices.Chunk([]byte(row), longestLine) {
			data = append(append(data, part...), '\n')
		}
	}
	return data, nil
}
