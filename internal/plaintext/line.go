package plaintext

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// OneLine returns what a person typed with single spaces, and without controls or marks that reorder the text around them.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToValidUTF8(text, " ")), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\u200b' || r == '\ufeff'
	}), " ")
}
