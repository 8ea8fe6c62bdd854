package format

import (
	"encoding/csv"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// maxSheetSide is room for the largest puzzle, its clues with a number in each cell, and a title.
const maxSheetSide = 2 * nonogram.MaxSide

var (
	emptyCell = regexp.MustCompile(`(?m)^ *(?:"")?([,;\t])[,;\t "]*\d|^\d[\d ]*([,;\t])[,;\t]`)
	emptyLine = regexp.MustCompile(`(?m)^$`)
	clueCell  = regexp.MustCompile(`^\d[\d\s,.]*$`)
)

// A spreadsheet holds the cells of a CSV file that have numbers. The others are empty, and its rows are of one length.
type spreadsheet [][]string

// spreadsheetOf returns nil unless some line has empty cells beside its numbers, and below the title all cells but one at most hold numbers.
func spreadsheetOf(doc document) (s spreadsheet) {
	if len(doc.text) > maxTypedBytes {
		return nil
	}
	empty := emptyCell.FindStringSubmatch(doc.text)
	if empty == nil {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(emptyLine.ReplaceAllString(doc.text, " "))) // which it would skip
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = rune((empty[1] + empty[2])[0]), -1, true
	records, err := reader.ReadAll()
	if err != nil || len(records) > maxSheetSide {
		return nil
	}
	width, mistyped := 0, 0
	for _, record := range records {
		if s == nil && !clueCell.MatchString(strings.TrimSpace(record[0])) {
			record[0] = "" // the title may stand in the corner
		}
		words := 0
		for x, cell := range record {
			if record[x] = wholeDecimal.ReplaceAllString(strings.TrimSpace(cell), ""); record[x] != "" && !clueCell.MatchString(record[x]) {
				words++
			}
		}
		if slices.ContainsFunc(record, clueCell.MatchString) && (s != nil || record[0] == "") || s != nil && words == 0 {
			s, width, mistyped = append(s, record), max(width, len(record)), mistyped+words
		}
	}
	if width > maxSheetSide || mistyped > 1 {
		return nil
	}
	for y, row := range s {
		s[y] = append(row, make([]string, width-len(row))...)
	}
	return s
}

// corners returns each place where the board may start: all the numbers above it are to its right, and all the others to its left.
func (s spreadsheet) corners() (found []image.Point) {
	firsts, lasts := make([]int, len(s)), make([]int, len(s))
	for y, row := range s {
		firsts[y], lasts[y] = len(row), -1
		for x, cell := range row {
			if cell != "" {
				firsts[y], lasts[y] = min(firsts[y], x), x
			}
		}
	}
	for y := 1; y < len(s)-1; y++ {
		if x := slices.Max(lasts[y:]) + 1; lasts[y-1] >= 0 && x > 0 && x <= slices.Min(firsts[:y]) && x < len(s[0])-1 {
			found = append(found, image.Pt(x, y))
		}
	}
	return found
}

// lists returns the clues beside and above a board that starts at a corner.
func (s spreadsheet) lists(corner image.Point) (rows, cols list) {
	var beside, above []line
	for y, row := range s[corner.Y:] {
		beside = append(beside, line{text: strings.TrimSpace(strings.Join(row, " ")), number: corner.Y + y + 1})
	}
	for x := corner.X; x < len(s[0]); x++ {
		var stack []string
		for _, row := range s[:corner.Y] {
			stack = append(stack, row[x])
		}
		above = append(above, line{text: strings.Join(strings.Fields(strings.Join(stack, " ")), " "), number: corner.Y})
	}
	return sheetList(beside), sheetList(above)
}

// sheetList reads a side both ways if a line before its last clue is blank, as that may be an empty clue or a margin.
func sheetList(lines []line) list {
	l := list{doubt: domain.Say("format.doubt_sheet")}
	for len(lines) > 0 && !lines[len(lines)-1].filled() {
		lines = lines[:len(lines)-1]
	}
	l.add(lines)
	l.add(slices.DeleteFunc(lines, func(l line) bool { return !l.filled() }))
	return l
}

func sniffSpreadsheet(doc document) bool { return len(spreadsheetOf(doc).corners()) > 0 }

// readSpreadsheet reads a sheet that is laid out as the puzzle, with its clues above and beside empty cells.
func readSpreadsheet(doc document, c *collection) error {
	s := spreadsheetOf(doc)
	var readings []nonogram.Puzzle
	for _, corner := range s.corners() {
		p, err := choose(s.lists(corner))
		if isAmbiguous(err) {
			return err
		} else if err != nil {
			return domain.Refuse("format.sheet_flaw", "Cause", *reason(err).Cause) // its line is not the file's
		}
		readings = append(readings, p)
	}
	sound := soundOnes(readings)
	if len(sound) == 0 {
		flaw, _ := readings[len(readings)-1].Flaw()
		return domain.Refuse("format.sheet_flaw", "Cause", flaw)
	}
	if len(sound) > 1 {
		return ambiguous(sound[0], sound[1], domain.Say("format.doubt_sheet"))
	}
	if picture, _ := typedPicture(doc, nil); picture.Rows != nil && !strings.Contains(doc.text, "0") {
		return ambiguous(picture.Puzzle, sound[0], domain.Say("format.doubt_picture"))
	}
	return c.add(sound[0], nil)
}
