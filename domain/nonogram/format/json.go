package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// maxJSONValues bounds the lists and numbers of a text, as each costs far more memory than its bytes.
const maxJSONValues = 1_000_000

func sniffJSON(doc document) bool {
	return strings.HasPrefix(strings.TrimLeft(doc.text, "[ \t\n"), "{")
}

// readJSON reads an object, a list of objects, or one object after another.
func readJSON(doc document, c *collection) error {
	if strings.Count(doc.text, ",") > maxJSONValues {
		return domain.Refuse("format.json_too_long", "Max", maxJSONValues)
	}
	decoder := json.NewDecoder(strings.NewReader(doc.text))
	if strings.HasPrefix(doc.first().text, "[") {
		if _, err := decoder.Token(); err != nil {
			return jsonSyntax(doc, err)
		}
	}
	for decoder.More() {
		var object json.RawMessage
		if err := decoder.Decode(&object); err != nil {
			return jsonSyntax(doc, err)
		}
		if err := c.add(parseJSON(object)); err != nil {
			return err
		}
	}
	if len(c.Puzzles) == 0 {
		return domain.Refuse("format.json_fields")
	}
	return nil
}

func jsonSyntax(doc document, err error) error {
	// A Decoder's offsets drift after its first value; those of Unmarshal do not.
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(doc.text), new(json.RawMessage)))
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return doc.refuseAt(len(doc.text), domain.Say("format.cut_short"))
	}
	return doc.refuseAt(int(syntax.Offset)-1, domain.Say("format.syntax", "Format", "JSON", "Detail", err))
}

func parseJSON(object []byte) (nonogram.Puzzle, error) {
	var p nonogram.Puzzle
	err := json.Unmarshal(object, &p)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return p, domain.Refuse("format.json_type", "Field", wrong.Field)
	}
	if _, refused := domain.Reason(err); refused {
		return p, err
	}
	if err != nil || p.Rows == nil || p.Cols == nil {
		return p, domain.Refuse("format.json_fields")
	}
	for _, clues := range [][]nonogram.Clue{p.Rows, p.Cols} {
		for i, clue := range clues {
			clues[i] = append(nonogram.Clue{}, slices.DeleteFunc(clue, func(run int) bool { return run == 0 })...)
		}
	}
	return p, nil
}

func writeJSON(p nonogram.Puzzle) string {
	return fmt.Sprintf(`{"rows": %s, "cols": %s, "grid": ["%s"]}`+"\n",
		clueLists(p.Rows), clueLists(p.Cols), strings.Join(p.Start.Strings(), `", "`))
}

// clueLists writes clues as both JSON and Prolog spell them: [[2,1], []].
func clueLists(clues []nonogram.Clue) string {
	lists := make([]string, len(clues))
	for i, clue := range clues {
		lists[i] = "[" + joinRuns(clue, ",") + "]"
	}
	return "[" + strings.Join(lists, ", ") + "]"
}
