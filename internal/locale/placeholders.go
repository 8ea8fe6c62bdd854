package locale

import "strings"

// pieces is one form of a message. A form only ever holds {{.Name}}, so it needs no text/template.
type pieces []piece

// piece is some text, and the name of the argument that follows it.
type piece struct{ text, argument string }

func parse(source string) (parsed pieces) {
	for source != "" {
		var next piece
		next.text, source, _ = strings.Cut(source, "{{.")
		next.argument, source, _ = strings.Cut(source, "}}")
		parsed = append(parsed, next)
	}
	return parsed
}

func (p pieces) fill(args map[string]string, cause string) string {
	if len(p) == 1 && p[0].argument == "" {
		return p[0].text
	}
	told := make([]byte, 0, 128)
	for _, piece := range p {
		value, given := args[piece.argument]
		if !given && piece.argument == "Cause" {
			value = cause
		}
		told = append(append(told, piece.text...), value...)
	}
	return string(told)
}
