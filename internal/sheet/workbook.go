package sheet

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

const (
	exactDigits  = 15 // a spreadsheet rounds a longer number
	widestColumn = 60 // characters
)

// XLSX returns a workbook with a tab for each table. Its headers are bold and stay in view.
func XLSX(tables ...Table) ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	for i, table := range tables {
		var err error
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), table.tab(i))
		} else {
			_, err = book.NewSheet(table.tab(i))
		}
		if err != nil {
			return nil, err
		}
		if err := fill(book, table.tab(i), table.lines()); err != nil {
			return nil, err
		}
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

func fill(book *excelize.File, tab string, lines [][]Cell) error {
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	w, err := book.NewStreamWriter(tab)
	if err != nil {
		return err
	}
	for i, width := range columnWidths(lines) {
		if err := w.SetColWidth(i+1, i+1, float64(min(width, widestColumn)+2)); err != nil {
			return err
		}
	}
	if err := w.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	for y, line := range lines {
		values := make([]any, len(line))
		for x, cell := range line {
			values[x] = cell.value()
			if y == 0 {
				values[x] = excelize.Cell{StyleID: bold, Value: cell.value()}
			}
		}
		if err := w.SetRow("A"+strconv.Itoa(y+1), values); err != nil {
			return err
		}
	}
	return w.Flush()
}

func columnWidths(lines [][]Cell) []int {
	var widths []int
	for _, line := range lines {
		for x, cell := range line {
			if x == len(widths) {
				widths = append(widths, 0)
			}
			widths[x] = max(widths[x], utf8.RuneCountInString(cell.text))
		}
	}
	return widths
}

// value is the cell as excelize takes it. A whole number that would be rounded, such as a seed, is kept as text.
func (c Cell) value() any {
	if c.text == "" {
		return nil
	}
	if c.numeric && (len(strings.TrimPrefix(c.text, "-")) <= exactDigits || strings.Contains(c.text, ".")) {
		if number, err := strconv.ParseFloat(c.text, 64); err == nil {
			return number
		}
	}
	return c.text
}
