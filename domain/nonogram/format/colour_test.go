package format_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
)

// colourSamples all hold the picture "aab" over ".b.". Each has the letters of a and b, their colours and the background.
var colourSamples = []struct{ text, want, notices string }{
	{`{"colours": {"r": "#d02020", "g": "#0f0", "u": "#123"}, "rows": [[2,1],[1]], "row_colours": ["rg","g"],
	  "cols": [[1],[1,1],[1]], "col_colours": ["r","rg","g"], "background": "#000", "solution": ["rrg","Xg."]}`, "rg #d02020 #00ff00 #000000", ""},
	{`{"rows": [[2,1],[1]], "row_colours": ["ab","b"], "cols": [[1],[1,1],[1]], "col_colours": ["a","ab","b"]}`, "ab #d6332b #1f5fc4 #ffffff", "colours_picked"},
	{`{"colours": {"R": "#D02020", "g": "#0F0"}, "rows": [[2,1],[1]], "row_colours": ["R, G","g "],
	  "cols": [[1],[1,1],[1]], "col_colours": ["r","rg","g"]}`, "rg #d02020 #00ff00 #ffffff", ""},
	{"color r #D02020\ncolour g #20a040\nwidth 3\nheight 2\nrows\n2r,1g\n1G\ncolumns\n1r\n1r 1g\n1g\ngoal rrg0g0", "rg #d02020 #20a040 #ffffff", ""},
	{"width 3\nheight 2\nrows\n2b,1x\n1x\ncolumns\n1b\n1b,1x\n1x", "ba #1f5fc4 #d6332b #ffffff", "colours_picked"},
	{"color k #f00\nbackground #eee\nwidth 3\nheight 2\ngoal \"11k0k0\"", "ak #000000 #ff0000 #eeeeee", ""},
	{"width 3\nheight 2\ncolor gold FFCC00 @\nrows\n2 gold 1\ngold 1\ncolumns\nblack 1\n1 gold 1\ngold 1", "kg #000000 #ffcc00 #ffffff", ""},
	{"color rose FF0080 #\ncolor red FF0000 X\ncolor background 000080 .\nwidth 3\nheight 2\nrows\nrose 2 red 1\nred 1\ncolumns\nrose 1\nrose 1 red 1\nRed 1", "ra #ff0080 #ff0000 #000080", ""},
	{"Kite\n#d\n 0:   navy  sea\n 1:*  white sail\n r:%  #c00\n:\n2 1r\n1r\n:\n1\n1 1r\n1r\n", "ar #ffffff #cc0000 #000080", ""},
	{"#d\n y:y Yellow\n %:% zelena\n:\n2y 1%\n1%\n:\n1y\n1y 1%\n1%\n", "ya #ffff00 #d6332b #ffffff", "colours_picked"},
	{`<puzzle defaultcolor="ink" backgroundcolor="sky"><color name="sky" char="~">0af</color><color name="ink" char="q">123</color>
	  <clues type="rows"><line><count>2</count><count color="red">1</count></line><line><count color="RED">1</count></line></clues>
	  <clues type="columns"><line><count color="ink">1</count></line><line><count>1</count><count color="red">1</count></line>
	  <line><count color="red">1</count></line></clues></puzzle>`, "qr #112233 #ff0000 #00aaff", ""},
	{`<puzzle><color name="leaf" char="*">080</color><solution><image>|XX*||.*.|</image></solution></puzzle>`, "kl #000000 #008800 #ffffff", ""},
}

func TestColoursAreRead(t *testing.T) {
	for _, c := range colourSamples {
		file := read(t, "", c.text)
		p, letters := file.Puzzles[0], strings.NewReplacer("a", c.want[:1], "b", c.want[1:2])
		want := picture(letters.Replace("aab"), letters.Replace(".b."))
		got := fmt.Sprint(c.want[:2], " ", p.RGB(want[0][0]), p.RGB(want[0][2]), p.RGB(nonogram.Blank))
		if drawn := (nonogram.Picture{Grid: want, Colouring: p.Colouring}).Puzzle(); got != c.want || !reflect.DeepEqual(uncredited(p), drawn) {
			t.Errorf("%s\ngave %s in %v, want %s", c.text, got, p, c.want)
		}
		if hasGoal := strings.Contains(c.text, "goal") || strings.Contains(c.text, "solution"); hasGoal && !reflect.DeepEqual(file.Solutions[0], want) {
			t.Errorf("%s\ngave the solution %v", c.text, file.Solutions[0])
		}
		if got := summaries(file.Notices); got != c.notices {
			t.Errorf("%s\ngave the notices %q", c.text, got)
		}
	}
}

func TestOneColourIsBlackAndWhite(t *testing.T) {
	for _, text := range []string{
		"color r #f00\ncolor g #0f0\nwidth 2\nheight 1\nrows\n1r\ncolumns\n1r\n0\ngoal r0",
		"#d\n r:r red\n:\n1r\n:\n1r\n\n:",
		"<puzzle><color name='red' char='X'>f00</color><solution><image>|X.|</image></solution></puzzle>",
		`{"colours": {"r": "#f00"}, "rows": [[1]], "cols": [[1], []], "row_colours": ["r"], "col_colours": ["r", ""]}`,
		`{"colours": ["#fff", "#000"], "background": "white", "rowColors": null, "rows": [[1]], "cols": [[1], []]}`,
		"color = 'teal'\nrows = [[1]]\ncols = [[1], [0]]",
	} {
		file := read(t, "", text)
		if !reflect.DeepEqual(file.Puzzles[0], nonogram.FromPicture(picture("#."))) || file.Solutions[0] != nil && file.Solutions[0].Strings()[0] != "#." {
			t.Errorf("%s\ngave %v", text, file)
		}
	}
}

var colourRefusals = []struct{ text, want string }{
	{`{"rows": [[1,1]], "cols": [[1],[1],[]], "rowColors": [[1,2]], "colColors": [[1],[2],[]]}`, "colour"},
	{`{"rows": [[1,1]], "cols": [[1],[1],[]], "row_colours": [[1,2]], "col_colours": [[1],[2],[]]}`, "colour"},
	{`{"rows": [[1,1]], "cols": [[1],[1],[]], "colors": {"rows": [[1,2]], "cols": [[1],[2],[]]}}`, "colour"},
	{`{"rows": [[1,1]], "cols": [[1],[1]], "palette": ["red", "blue"]}`, "colour"},
	{`{"rows": [[{"count": 1, "color": "red"}, {"count": 1, "color": "blue"}]], "cols": [[{"count": 1, "color": "red"}], [{"count": 1, "color": "blue"}]]}`, "colour"},
	{`{"rows": [["1r", "1b"]], "cols": [["1r"], ["1b"]]}`, "colour"},
	{"rows = [[1,1],[1]]\ncols = [[2],[0],[1]]\nrow_colors = ['rb', 'r']", "colour"},
	{"init([[1,red]], [[1]], [[_]]).", "1:10 coloured_run"},
	{"1 1\n1r\n1r\n", "2:1 coloured_run"},
	{`{"rows": [[1]], "cols": [[1]], "row_colours": ["r"], "col_colours": ["r"], "colours": ["#f00"]}`, "json_colours"},
	{`{"rows": [[1]], "cols": [[1]], "row_colours": ["r"], "col_colours": ["r"], "colours": {"r": "rojo"}}`, "bad_rgb"},
	{`{"rows": [[1]], "cols": [[1]], "row_colours": ["r"], "col_colours": ["g"], "colours": {"r": "#f00"}}`, "unknown_colour"},
	{`{"rows": [[1]], "cols": [[1]], "row_colours": ["r"]}`, "colour_lists"},
	{`{"rows": [[1]], "cols": [[1]], "row_colours": ["r"], "col_colours": ["r"],}`, "1:75 syntax"},
	{"color r #ff00\nwidth 1\nheight 1\ngoal r", "1 bad_rgb"},
	{"color r #f00\nwidth 2\nheight 1\nrows\n1r,1g\ncolumns\n1r\n1g", "5:4 undeclared_colour"},
	{"color r #f00\nwidth 2\nheight 1\ngoal rg", "4:7 undeclared_colour"},
	{"color red FF0000 #\nwidth 2\nheight 1\nrows\nred 1 blue 1\ncolumns\nred 1\nblue 1", "5:7 undeclared_colour"},
	{"width 26\nheight 1\ngoal abcdefghijklmnopqrstuvwxyz", "3:31 too_many_colours"},
	{":\n1 1b\n:\n1\n", "2:3 undeclared_colour"},
	{"#d\n /:a white/black\n:\n/1\n:\n1\n", "2 half_cells"},
	{"<puzzle><clues type='rows'><line>\n<count color='rojo'>1</count></line></clues></puzzle>", "2 undeclared_colour"},
	{"<puzzle><solution><image>\n|Xr|</image></solution></puzzle>", "2 undeclared_colour"},
}

func TestColoursAreNeverDropped(t *testing.T) {
	for _, c := range colourRefusals {
		_, err := format.Read("", []byte(c.text))
		wantRefusal(t, c.text, err, c.want)
	}
}

// drawInColour returns a picture that has at least two of any letters, in any colours.
func drawInColour(r *rand.Rand) nonogram.Picture {
	rgb := func() nonogram.RGB {
		return []nonogram.RGB{{}, {R: 255, G: 255, B: 254}, {R: uint8(r.Uint32()), G: uint8(r.Uint32()), B: uint8(r.Uint32())}}[min(2, r.IntN(8))]
	}
	pic := nonogram.Picture{Grid: nonogram.NewGrid(2+r.IntN(12), 1+r.IntN(12)), Colouring: nonogram.Colouring{Colours: nonogram.Palette{}}}
	letters := r.Perm(nonogram.MaxColours)[:2+r.IntN(nonogram.MaxColours-1)]
	for _, i := range letters {
		pic.Colours[nonogram.Letter(i)] = rgb()
	}
	for _, row := range pic.Grid {
		for x := range row {
			if r.IntN(3) > 0 {
				row[x] = nonogram.Letter(letters[r.IntN(len(letters))])
			}
		}
	}
	pic.Grid[0][0], pic.Grid[0][1] = nonogram.Letter(letters[0]), nonogram.Letter(letters[1])
	if r.IntN(2) == 0 {
		pic.Background = new(rgb())
	}
	return pic
}

func TestColoursReadBackOrAreRefused(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		pic := drawInColour(r)
		p := pic.Puzzle()
		for _, f := range readable {
			export, err := format.Write(f, p, pic.Grid)
			if !f.KeepsColours() {
				if wantRefusal(t, string(f), err, "no_colours"); !strings.Contains(err.Error(), "json, non, xml, g, png, svg") {
					t.Fatalf("%v does not name the formats that hold colours", err)
				}
				continue
			}
			file := read(t, "", string(export.Data))
			if !reflect.DeepEqual(file.Puzzles[0], p) || file.Notices != nil || f.KeepsSolution() && !reflect.DeepEqual(file.Solutions[0], pic.Grid) {
				t.Fatalf("%s: wrote %v as\n%s\nand read %v", f, p, export.Data, file)
			}
		}
	}
}

func TestAPuzzlesOwnJSONIsAFile(t *testing.T) {
	pic := drawInColour(rand.New(rand.NewPCG(7, 8)))
	p := pic.Puzzle()
	p.Start[0] = pic.Grid[0]
	data, err := json.Marshal(p)
	if got := read(t, "", string(data)).Puzzles[0]; err != nil || !reflect.DeepEqual(got, p) {
		t.Errorf("%s came back as %v (%v)", data, got, err)
	}
}

func TestSheetsShowEachColourAndItsLetter(t *testing.T) {
	p := read(t, "", colourSamples[3].text).Puzzles[0]
	p.Start = picture("r..", "...")
	svg, _ := format.Write(format.SVG, p, nil)
	for part, want := range map[string]int{`fill="#d02020"`: 4, ">R<": 4, `fill="#20a040"`: 4, ">G<": 4} {
		if got := bytes.Count(svg.Data, []byte(part)); got != want {
			t.Errorf("the SVG has %s %d times, want %d", part, got, want)
		}
	}
	sheet, _ := format.Write(format.PNG, p, nil)
	img, err := png.Decode(bytes.NewReader(sheet.Data))
	if err != nil {
		t.Fatal(err)
	}
	var seen []nonogram.RGB
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			if c := (nonogram.RGB{R: uint8(r), G: uint8(g), B: uint8(b)}); !slices.Contains(seen, c) {
				seen = append(seen, c)
			}
		}
	}
	for _, colour := range p.Colours {
		if !slices.Contains(seen, colour) {
			t.Errorf("the PNG lacks %s", colour)
		}
	}
}
