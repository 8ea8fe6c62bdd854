package plaintext

import (
	"io"
	"strings"
	"testing"
)

func TestFilesAndStreamsDecodeAlike(t *testing.T) {
	for file, want := range map[string]string{
		"":                         "",
		"año":                      "año",
		"\uFEFFaño":                "año",
		"\xff\xfea\x00\xf1\x00":    "añ",
		"\xfe\xff\x00a\x00\xf1":    "añ",
		"a\xf1o, saved in Latin-1": "a\uFFFDo, saved in Latin-1",
	} {
		streamed, err := io.ReadAll(NewReader(strings.NewReader(file)))
		if got := Decode([]byte(file)); got != want || string(streamed) != want || err != nil {
			t.Errorf("%q gave %q, and %q as a stream (%v)", file, got, streamed, err)
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"": "", "año": "año", "años": "año…"} {
		if got := Shorten(text, 3); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
