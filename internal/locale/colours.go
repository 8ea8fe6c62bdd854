package locale

import (
	"maps"
	"regexp"
	"strings"

	"github.com/grilla/grilla/domain"
)

var colourName = regexp.MustCompile(`\{(?:dark |light )?[a-z]+\}`)

// Colours tells the names in braces that a nonogram gives its colours: "2 {dark red}" is "2 rojo oscuro".
func (l Language) Colours(text string) string {
	return colourName.ReplaceAllStringFunc(text, func(braced string) string {
		first, family, shaded := strings.Cut(strings.Trim(braced, "{}"), " ")
		if shaded {
			return l.T("colour.name_"+first, "Cause", domain.Say("colour.name_"+family))
		}
		return l.T("colour.name_" + first)
	})
}

func (l Language) tellColours(args map[string]string) map[string]string {
	told := args
	for name, value := range args {
		if (strings.HasPrefix(name, "Colour") || strings.HasPrefix(name, "Clue")) && strings.Contains(value, "{") {
			told = maps.Clone(told)
			told[name] = l.Colours(value)
		}
	}
	return told
}
