// Package sheet writes a table for a spreadsheet, as CSV or as a workbook.
// Text stays text, so that no name is run as a formula, and numbers stay numbers.
package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"regexp"
	"strconv"
)

// The media types of the two formats.
const (
	CSVType  = "text/csv; charset=utf-8"
	XLSXType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

// Table is a header and the rows under it.
type Table struct {
	Name   string // of its tab in a workbook: the app's own word, never a user's
	Header []string
	Rows   [][]Cell
}

// Cell is text or a number. The zero Cell is empty.
type Cell struct {
	text    string
	numeric bool
}

// Text is a cell that a spreadsheet shows as it is.
func Text(text string) Cell { return Cell{text: text} }

// Int is a whole number.
func Int[N ~int | ~int64 | ~uint64](n N) Cell {
	if n < 0 {
		return Cell{strconv.FormatInt(int64(n), 10), true}
	}
	return Cell{strconv.FormatUint(uint64(n), 10), true}
}

// Float is a number with that many decimals, or with as few as it needs if decimals is -1.
// It is empty if x is not finite.
func Float(x float64, decimals int) Cell {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Cell{}
	}
	return Cell{strconv.FormatFloat(x, 'f', decimals, 64), true}
}

// formulaStart matches what makes a spreadsheet run a cell, also one that splits its rows at semicolons.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[-=+@\t\r])`)

// CSV returns the table in UTF-8, for a program to read. Text that looks like a formula gets an apostrophe before it.
func (t Table) CSV() []byte {
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	for _, row := range t.lines() {
		record := make([]string, max(len(row), len(t.Header)))
		for i, cell := range row {
			record[i] = cell.text
			if !cell.numeric {
				record[i] = formulaStart.ReplaceAllString(cell.text, "$1'$2")
			}
		}
		_ = w.Write(record) // a buffer takes everything
	}
	w.Flush()
	return file.Bytes()
}

// CSVWithBOM is [Table.CSV] after a byte order mark, without which Excel misreads accented names.
func (t Table) CSVWithBOM() []byte { return append([]byte("\ufeff"), t.CSV()...) }

// lines returns the header and then the rows.
func (t Table) lines() [][]Cell {
	header := make([]Cell, len(t.Header))
	for i, name := range t.Header {
		header[i] = Text(name)
	}
	return append([][]Cell{header}, t.Rows...)
}

func (t Table) tab(index int) string { return cmp.Or(t.Name, "Sheet"+strconv.Itoa(index+1)) }
