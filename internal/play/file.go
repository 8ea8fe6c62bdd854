package play

import (
	"bytes"
	"encoding/csv"
	"strings"
)

const plainText = "text/plain; charset=utf-8"

// File is a download, or an upload. Pasted text has no name.
type File struct {
	Name, MediaType string
	Data            []byte
}

func unknownFormat(format string) error { return notFound("error.no_format", "Format", format) }

// csvFile is a table as a download. A spreadsheet runs a cell that looks like a formula, so such a cell is changed to start with an apostrophe.
func csvFile(name string, records [][]string) (File, error) {
	for _, record := range records {
		for i, cell := range record {
			if strings.IndexAny(cell, "=+-@\t\r") == 0 {
				record[i] = "'" + cell
			}
		}
	}
	var table bytes.Buffer
	err := csv.NewWriter(&table).WriteAll(records)
	return File{name, "text/csv; charset=utf-8", table.Bytes()}, err
}
