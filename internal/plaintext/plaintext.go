// Package plaintext turns the bytes of a file into text, and cuts text short.
package plaintext

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file saved as UTF-8, or as UTF-16 with its byte
// order mark. A byte that is neither becomes U+FFFD.
func Decode(file []byte) string { return DecodeAs(unicode.UTF8, file) }

// DecodeAs is [Decode] for a file that declares its encoding. A byte order mark outranks that.
func DecodeAs(declared encoding.Encoding, file []byte) string {
	text, _, _ := transform.Bytes(decoder(declared), file) // bad bytes are replaced, not reported
	return strings.ToValidUTF8(string(text), "\uFFFD")     // except after UTF-8's mark
}

// NewReader is [Decode] for a stream. It never holds back a line that has ended, as its writer may wait for the answer.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, &streamDecoder{Transformer: decoder(unicode.UTF8)})
}

// streamDecoder waits for the three bytes of a byte order mark only if the first could start one.
type streamDecoder struct {
	transform.Transformer
	started bool
}

func (d *streamDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	if !d.started && len(src) > 0 {
		d.started = true
		if src[0] < utf8.RuneSelf {
			d.Transformer = unicode.UTF8.NewDecoder()
		}
	}
	return d.Transformer.Transform(dst, src, atEOF)
}

func decoder(e encoding.Encoding) transform.Transformer { return unicode.BOMOverride(e.NewDecoder()) }

// Shorten returns at most that many characters of a text, with "…" after them if it has more.
func Shorten(text string, characters int) string {
	if short := fmt.Sprintf("%.*s", characters, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}
