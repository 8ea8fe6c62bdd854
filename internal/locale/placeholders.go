package locale

import (
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n/template"
)

// placeholders parses messages for go-i18n. They only ever hold {{.Name}}, and every
// click tells a few, so it spares them text/template's reflection.
type placeholders struct{}

func (placeholders) Cacheable() bool { return true }

func (placeholders) Parse(source, _, _ string) (template.ParsedTemplate, error) {
	var parsed pieces
	for source != "" {
		var next piece
		next.text, source, _ = strings.Cut(source, "{{.")
		next.argument, source, _ = strings.Cut(source, "}}")
		parsed = append(parsed, next)
	}
	return parsed, nil
}

// piece is some text, and the name of the argument that follows it.
type piece struct{ text, argument string }

type pieces []piece

func (p pieces) Execute(data any) (string, error) {
	args, _ := data.(map[string]string)
	var told strings.Builder
	for _, piece := range p {
		told.WriteString(piece.text)
		told.WriteString(args[piece.argument])
	}
	return told.String(), nil
}
