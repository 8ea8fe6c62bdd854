package play

import (
	"bytes"
	"encoding/csv"
	"regexp"
)

const plainText = "text/plain; charset=utf-8"

// formulaStart matches what makes a spreadsheet run a cell, also one that splits its rows at semicolons.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[-=+@\t\r])`)

// File is a download, or an upload. Pasted text has no name.
type File struct {
	Name, MediaType string
	Data            []byte
}

func unknownFormat(format string) error { return notFound("error.no_format", "Format", format) }

// csvFile is a table as a download, in which no cell is a formula.
func csvFile(name string, records [][]string) (File, error) {
	for _, record := range records {
		for i, cell := range record {
			record[i] = formulaStart.ReplaceAllString(cell, "$1'$2")
		}
	}
	var table bytes.Buffer
	err := csv.NewWriter(&table).WriteAll(records)
	return File{name, "text/csv; charset=utf-8", table.Bytes()}, err
}
