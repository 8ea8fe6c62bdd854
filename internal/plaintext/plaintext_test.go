package plaintext

import (
	"bufio"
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

func TestAStreamYieldsALineWithoutReadingOn(t *testing.T) {
	for stream, want := range map[string]string{"\n": "\n", "?\n": "?\n", "ñ\n": "ñ\n", "\uFEFF\n": "\n", "\xff\xfe\n\x00": "\n"} {
		next := strings.NewReader("not typed yet")
		line, err := bufio.NewReader(NewReader(io.MultiReader(strings.NewReader(stream), next))).ReadString('\n')
		if line != want || err != nil || next.Len() < int(next.Size()) {
			t.Errorf("%q gave %q (%v), and left %d bytes of what follows", stream, line, err, next.Len())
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
