package handlers

import (
	"bytes"
	"encoding/csv"
)

// csvFile is a table as a download. A spreadsheet runs a cell that looks like a
// formula, so the records must hold nothing that a visitor typed.
func csvFile(name string, records [][]string) (file, error) {
	var table bytes.Buffer
	err := csv.NewWriter(&table).WriteAll(records)
	return file{name, "text/csv; charset=utf-8", table.Bytes()}, err
}
