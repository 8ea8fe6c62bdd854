package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// maxJSONValues bounds the lists and numbers of a text, as each costs far more memory than its bytes.
const maxJSONValues = 1_000_000

func sniffJSON(doc document) bool {
	return strings.HasPrefix(strings.TrimLeft(doc.text, "[ \t\n"), "{")
}

// surelyJSON holds for a text that has lost a bracket, and for one with starting cells or colours that no other reader would keep.
func surelyJSON(doc document) bool {
	count := func(s string) int { return strings.Count(doc.text, s) }
	if json.Valid([]byte(doc.text)) {
		return ownJSONKeys.MatchString(doc.text)
	}
	return count("[") != count("]") || count("{") != count("}") || count(`"grid"`)+count(`"row_colours"`) > 0 && ownJSONKeys.MatchString(doc.text)
}

var ownJSONKeys = regexp.MustCompile(`(?s)"rows"\s*:\s*\[\s*[\[n].*"cols"\s*:\s*\[\s*[\[n]|"cols"\s*:\s*\[\s*[\[n].*"rows"\s*:\s*\[\s*[\[n]`)

// A gridRow is a row of starting cells: a string, or a list of cells, with other programs' marks for a blank and a cross too.
type gridRow string

var gridMarks = strings.NewReplacer(" ", ".", "_", ".", "-", ".", "0", ".", "x", "X")

func (r *gridRow) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		var cells []json.RawMessage
		if err := json.Unmarshal(data, &cells); err != nil {
			return err
		}
		for _, cell := range cells[:min(len(cells), nonogram.MaxSide+1)] {
			text += firstRune(cmp.Or(strings.TrimPrefix(unquote(string(cell)), "null"), "."))
		}
	}
	*r = gridRow(gridMarks.Replace(text))
	return nil
}

// readJSON reads an object, a list of objects, or one object after another.
func readJSON(doc document, c *collection) error {
	if strings.Count(doc.text, ",") > maxJSONValues {
		return domain.Refuse("format.json_too_long", "Max", maxJSONValues)
	}
	decoder := json.NewDecoder(strings.NewReader(doc.text))
	for {
		start := int(decoder.InputOffset())
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return jsonSyntax(doc, start)
		}
		var objects []json.RawMessage
		if json.Unmarshal(value, &objects) != nil {
			objects = []json.RawMessage{value}
		}
		for _, object := range objects {
			if err := c.addSolved(parseJSONInColour(object, c)); err != nil {
				return err
			}
		}
	}
	if len(c.Puzzles) == 0 {
		return domain.Refuse("format.json_fields")
	}
	return nil
}

// jsonSyntax explains the broken value at an offset. It reads it afresh, as a
// Decoder's own offsets drift after its first value.
func jsonSyntax(doc document, start int) error {
	err := json.NewDecoder(strings.NewReader(doc.text[start:])).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return doc.refuseAt(start+int(syntax.Offset)-1, domain.Say("format.syntax", "Format", "JSON", "Detail", err))
	}
	return doc.refuseAt(len(doc.text), domain.Say("format.cut_short"))
}

// parseJSON reads all but the colours. The solution is not checked yet.
func parseJSON(object []byte) (solved, error) {
	var fields struct {
		Title, Author, Licence string
		// Scripts also write a run as 2.0 or "2", and a null must not pass for a 0.
		Rows, Cols [][]json.Number
		Grid       []gridRow
		// Other programs have a solution of their own shape, which is passed over.
		Solution json.RawMessage
	}
	err := json.Unmarshal(object, &fields)
	p := solved{Puzzle: nonogram.Puzzle{Title: fields.Title, Author: fields.Author, Licence: fields.Licence}}
	if err != nil || fields.Rows == nil || fields.Cols == nil {
		return p, domain.Refuse("format.json_fields")
	}
	rows := make([]string, len(fields.Grid))
	for y, row := range fields.Grid {
		rows[y] = string(row)
	}
	if p.Start, err = nonogram.ParseGrid(rows...); err != nil {
		return p, err
	}
	if p.Rows, err = parseJSONClues(fields.Rows, nonogram.Row); err == nil {
		p.Cols, err = parseJSONClues(fields.Cols, nonogram.Col)
	}
	if json.Unmarshal(fields.Solution, &p.solution) != nil {
		p.solution = nil
	}
	return p, err
}

func parseJSONClues(lists [][]json.Number, lineAt func(int) nonogram.Line) ([]nonogram.Clue, error) {
	clues := make([]nonogram.Clue, len(lists))
	for i, list := range lists {
		if list == nil {
			return nil, domain.Refuse("format.null_clue", "Cause", lineAt(i).Name())
		}
		clues[i] = nonogram.Clue{}
		for _, number := range list {
			word := cmp.Or(strings.TrimSuffix(number.String(), ".0"), "null")
			clue, err := appendRun(clues[i], word)
			if err != nil && len(clues[i]) < nonogram.MaxSide {
				err = domain.Refuse("nonogram.bad_run", "Cause", lineAt(i).Name(), "Run", excerpt(word), "Max", nonogram.MaxSide)
			}
			if clues[i] = clue; err != nil {
				return nil, err
			}
		}
	}
	return clues, nil
}

func writeJSON(p solved) string {
	text := fmt.Sprintf(`{"rows": %s, "cols": %s, "grid": ["%s"]`, clueLists(p.Rows), clueLists(p.Cols), strings.Join(p.Start.Strings(), `", "`))
	if p.Coloured() {
		text += writeJSONColours(p.Puzzle)
	}
	if p.solution != nil {
		text += fmt.Sprintf(`, "solution": ["%s"]`, strings.Join(drawnRows(p.solution, "#", "."), `", "`))
	}
	fields := []string{text}
	for _, credit := range [][2]string{{"title", p.Title}, {"author", p.Author}, {"licence", p.Licence}} {
		if quoted, _ := json.Marshal(credit[1]); credit[1] != "" { // a string always marshals
			fields = append(fields, fmt.Sprintf("%q: %s", credit[0], quoted))
		}
	}
	return strings.Join(fields, ", ") + "}\n"
}

// clueLists writes clues as both JSON and Prolog spell them: [[2,1], []].
func clueLists(clues []nonogram.Clue) string {
	lists := make([]string, len(clues))
	for i, clue := range clues {
		lists[i] = "[" + joinRuns(clue, ",") + "]"
	}
	return "[" + strings.Join(lists, ", ") + "]"
}
