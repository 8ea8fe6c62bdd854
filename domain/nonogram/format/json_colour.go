package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// parseJSONInColour adds its colours to the puzzle of an object, and refuses those of another program's layout.
func parseJSONInColour(object []byte, c *collection) (solved, error) {
	var fields struct {
		Colours    json.RawMessage `json:"colours"` // beside black and white clues, these two may be of any shape
		Background json.RawMessage `json:"background"`
		Rows       []string        `json:"row_colours"`
		Cols       []string        `json:"col_colours"`
	}
	p, err := parseJSON(object)
	if json.Unmarshal(object, &fields) != nil || len(fields.Rows)+len(fields.Cols) == 0 {
		if hidesColours(string(object), err != nil || flawed(p.Puzzle)) {
			err = &domain.Refusal{Message: colourPuzzle()}
		}
		return p.checked(), err
	}
	var rowsErr, colsErr error
	p.RowColours, rowsErr = parsePaints(fields.Rows)
	p.ColColours, colsErr = parsePaints(fields.Cols)
	if err := cmp.Or(err, rowsErr, colsErr, parseJSONColour(fields.Colours, &p.Colours), parseJSONColour(fields.Background, &p.Background)); err != nil {
		return p, err
	}
	if !p.Coloured() {
		var used nonogram.Grid
		for _, paints := range slices.Concat(p.RowColours, p.ColColours) {
			used = append(used, paints)
		}
		p.Colours = p.Colours.With(used.Paints()...)
		c.notice(domain.Say("format.colours_picked"))
	}
	return p.checked(), nil
}

func parsePaints(lines []string) ([]nonogram.Paints, error) {
	paints := make([]nonogram.Paints, len(lines))
	for i, letters := range lines {
		if err := paints[i].UnmarshalText([]byte(strings.ToLower(strings.Join(strings.FieldsFunc(letters, isSeparator), "")))); err != nil {
			return nil, err
		}
	}
	return paints, nil
}

// parseJSONColour reads a field that may be missing.
func parseJSONColour[T any](field json.RawMessage, into *T) error {
	if field == nil {
		return nil
	}
	err := json.Unmarshal(bytes.ToLower(field), into)
	if _, refused := domain.Reason(err); err != nil && !refused {
		return domain.Refuse("format.json_colours")
	}
	return err
}

func writeJSONColours(p nonogram.Puzzle) string {
	var colours []string
	for _, paint := range p.Paints() {
		colours = append(colours, fmt.Sprintf("%q: %q", paint, p.RGB(paint)))
	}
	text := fmt.Sprintf(`, "colours": {%s}`, strings.Join(colours, ", "))
	if p.Background != nil {
		text += fmt.Sprintf(`, "background": %q`, p.Background)
	}
	list := func(lines []nonogram.Paints) string { return strings.ReplaceAll(fmt.Sprintf("%q", lines), " ", ", ") }
	return text + fmt.Sprintf(`, "row_colours": %s, "col_colours": %s`, list(p.RowColours), list(p.ColColours))
}
