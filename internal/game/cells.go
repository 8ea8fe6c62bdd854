package game

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/room"
)

// The parts of a board with clues, to play or to draw on. A cell's has its
// X and Y, a row's clue its Y, and a column's its X.
const (
	CellPart   = "cell"
	RowPart    = "row"
	ColumnPart = "column"
)

// TouchCell appends the parts that change with a cell.
func TouchCell(parts []room.Part, at domain.Point) []room.Part {
	return append(parts, room.Part{Name: CellPart, X: at.X, Y: at.Y}, room.Part{Name: RowPart, Y: at.Y}, room.Part{Name: ColumnPart, X: at.X})
}

// ReadCells reads any number of places, each written ROW COL.
func ReadCells(words []string) ([]domain.Point, bool) {
	var cells []domain.Point
	for pair := range slices.Chunk(words, 2) {
		row, col, ok := Pair(pair...)
		if !ok {
			return nil, false
		}
		cells = append(cells, domain.Point{X: col, Y: row})
	}
	return cells, true
}

// WriteCells writes a verb and then its places, as [ReadCells] reads them.
func WriteCells(verb string, cells []domain.Point) string {
	text := []byte(verb)
	for _, at := range cells {
		text = fmt.Appendf(text, " %d %d", at.Y, at.X)
	}
	return string(text)
}

// ReadMark reads what a cell holds: ".", "#", "X" or a colour's letter, in either case.
func ReadMark(word string) (nonogram.Cell, bool) {
	switch {
	case len(word) != 1:
		return nonogram.Blank, false
	case word == "x" || word == "X":
		return nonogram.Crossed, true
	}
	return nonogram.ParseCell(unicode.ToLower(rune(word[0])))
}

// CutSeen takes "was MARK" off the end of a stroke's words: what its sender saw in the first cell.
// A stroke that starts from that, and not from what the cell holds by now, does what the sender meant.
func CutSeen(words []string) (rest []string, seen *nonogram.Cell) {
	if at := len(words) - 2; at >= 0 && strings.EqualFold(words[at], "was") {
		if mark, ok := ReadMark(words[at+1]); ok {
			return words[:at], &mark
		}
	}
	return words, nil
}
