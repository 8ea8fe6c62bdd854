package retroscreen

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/plaintext"
)

func TestSVGKeepsSymbolsAsText(t *testing.T) {
	d := drawn(t, 6, 2, "new < 0 0 2 1", "new & 2 0 1 2", `new " 5 1 1 1`)
	var svg struct {
		Runs []struct {
			X    int    `xml:"x,attr"`
			Text string `xml:",chardata"`
		} `xml:"g>text"`
	}
	if err := xml.Unmarshal(d.Screen().SVG(), &svg); err != nil {
		t.Fatal(err)
	}
	var text string
	for _, run := range svg.Runs {
		if want := 24 + len(text)%6*12; run.X != want {
			t.Errorf("%q is at %d, want %d", run.Text, run.X, want)
		}
		text += run.Text
	}
	if text != `<<&-----&--"` {
		t.Errorf("got %s", text)
	}
}

func TestPNGHasAGlyphOfItsOwnForEachSymbol(t *testing.T) {
	d := drawn(t, 101, 1)
	for x, symbol := range symbolOrder {
		play(t, d, fmt.Sprintf("new %c %d 0 1 1", symbol, x))
	}
	picture, err := png.Decode(bytes.NewReader(d.Screen().PNG()))
	if err != nil || picture.Bounds() != image.Rect(0, 0, 101*8+32, 48) {
		t.Fatalf("%v, %v", picture, err)
	}
	seen := map[string]bool{strings.Repeat("\x00", 8*16): true}
	for x, symbol := range symbolOrder + "-" {
		var dots []byte
		for i := range 8 * 16 {
			dots = append(dots, picture.(*image.Paletted).ColorIndexAt(16+x*8+i%8, 16+i/8))
		}
		if seen[string(dots)] {
			t.Errorf("%c is blank, or looks like another symbol", symbol)
		}
		seen[string(dots)] = true
	}
}

func TestExportKnowsItsFormats(t *testing.T) {
	starts := map[string]string{"txt": "-ooo------\n", "script": "# retroscreen 10 5\nnew x", "svg": "<svg", "png": "\x89PNG",
		"plain": "ooo\noooxxx\n  xxxx\n", "unicode": "ooo\n", "markdown": "```text\nooo\n"}
	for _, format := range Formats() {
		if file, err := twoFigures(t).Export(format); err != nil || !bytes.HasPrefix(file, []byte(starts[format])) {
			t.Errorf("%s: %.20q, %v", format, file, err)
		}
	}
	if _, err := twoFigures(t).Export("gif"); err == nil {
		t.Error("gif was exported")
	}
}

func TestScriptFilesAsEditorsSaveThem(t *testing.T) {
	const script = "# retroscreen 3 1\r\nnew a 1 0 1 1\r\n"
	for name, file := range map[string]string{
		"UTF-8 with a mark": "\uFEFF" + script,
		"UTF-16LE":          "\xff\xfe" + strings.Join(strings.Split(script, ""), "\x00") + "\x00",
		"UTF-16BE":          "\xfe\xff\x00" + strings.Join(strings.Split(script, ""), "\x00"),
		"Latin-1":           script + "# a\xf1o",
		"CR alone":          "# title\r" + strings.ReplaceAll(script, "\n", ""),
	} {
		text := plaintext.Decode([]byte(file))
		if width, height, ok := ScriptSize(text); !ok || shows(drawn(t, width, height, text)) != "-a-" {
			t.Errorf("%s was read as %q", name, text)
		}
	}
}

func TestSamples(t *testing.T) {
	lessons := map[string]string{
		"new":         "-ooo------ -oooxxx--- ---xxxx--- ---------- ----------",
		"delete":      "---------- ---xxxx--- ---xxxx--- ---------- ----------",
		"move":        "-ooo------ -ooo------ ---------- --------xx --------xx",
		"combine":     "-ooo------ -oooooo--- ---oooo--- ---------- ----------",
		"delete_rect": "-oo------- -oo---x--- ------x--- ---------- ----------",
	}
	translated := 0
	for _, sample := range Samples() {
		d, err := sample.Drawing()
		if err != nil {
			t.Fatal(err)
		}
		if script := d.Script(); strings.Contains(script, "\nbox ") || strings.Contains(script, "\ntext ") {
			translated++
			if es, err := sample.DrawingIn("es"); err != nil || es.Steps() != d.Steps() || shows(es) == shows(d) {
				t.Errorf("%s has words, and is not the same drawing in Spanish (%v)", sample.Name, err)
			}
		}
		if sample.Lesson && shows(d) != lessons[sample.Name] || !sample.Lesson && d.Steps() < 20 {
			t.Errorf("%s has %d steps, and shows %s", sample.Name, d.Steps(), shows(d))
		}
	}
	if files, _ := sampleFiles.ReadDir("samples"); len(files) != len(Samples())+translated {
		t.Errorf("%d files for %d samples and %d translations", len(files), len(Samples()), translated)
	}
	if _, err := (Sample{Name: "../sample"}).Drawing(); err == nil {
		t.Error("an unknown sample was drawn")
	}
}
