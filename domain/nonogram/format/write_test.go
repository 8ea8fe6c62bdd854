package format_test

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
)

var (
	readable    = slices.DeleteFunc(format.Formats(), func(f format.Format) bool { return f == format.PNG || f == format.SVG })
	keepStart   = []format.Format{format.JSON, format.Prolog, format.Tatham}
	keepCredits = []format.Format{format.JSON, format.Non, format.XML}

	// awkwardCredits look like the syntax of some format.
	awkwardCredits = []string{
		"", "Ñandú", `"a" &amp; <b> \`, ": rows", "#t", "width 9", "====", "1x1:1/1", "*/ init([[1]],[[1]],[[_]]).",
	}
)

// drawPuzzle returns a puzzle and its solution, from empty to full and with few or many starting cells.
func drawPuzzle(r *rand.Rand, width, height int) (nonogram.Puzzle, nonogram.Grid) {
	solution, start := nonogram.NewGrid(width, height), nonogram.NewGrid(width, height)
	density, given := float64(r.IntN(11))/10, []float64{0, 0.02, 0.5}[r.IntN(3)]
	for y := range height {
		for x := range width {
			if r.Float64() < density {
				solution[y][x] = nonogram.Painted
			}
			if r.Float64() < given {
				start[y][x] = nonogram.Cell(1 + r.IntN(2))
			}
		}
	}
	credit := func() string { return awkwardCredits[r.IntN(len(awkwardCredits))] }
	p := nonogram.FromPicture(solution)
	p.Start, p.Title, p.Author, p.Licence = start, credit(), credit(), credit()
	return p, solution
}

func checkReadsBack(t *testing.T, f format.Format, p nonogram.Puzzle, solution nonogram.Grid) {
	t.Helper()
	export, err := format.Write(f, p, solution)
	if err != nil {
		t.Fatalf("%s: %v", f, err)
	}
	want, notices := p, ""
	if blank := nonogram.NewGrid(p.Width(), p.Height()); !slices.Contains(keepStart, f) && !reflect.DeepEqual(p.Start, blank) {
		want.Start, notices = blank, "start_dropped"
	}
	file := read(t, "", string(export.Data))
	got := file.Puzzles[0]
	if !slices.Contains(keepCredits, f) {
		got, want = uncredited(got), uncredited(want)
	}
	if !reflect.DeepEqual(got, want) || len(file.Puzzles) != 1 || file.Notices != nil || summaries(export.Notices) != notices {
		t.Fatalf("%s: wrote %v as %q with notices %v, and read %v", f, p, export.Data, export.Notices, file)
	}
}

func TestEveryFormatReadsBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sizes := [][2]int{{1, 1}, {1, 250}, {250, 1}, {250, 250}}
	for range 150 {
		sizes = append(sizes, [2]int{1 + r.IntN(4), 1 + r.IntN(4)}, [2]int{1 + r.IntN(30), 1 + r.IntN(30)})
	}
	for _, size := range sizes {
		p, solution := drawPuzzle(r, size[0], size[1])
		for _, f := range readable {
			checkReadsBack(t, f, p, solution)
		}
	}
}

func TestOtherProgramsGetTheLayoutTheyExpect(t *testing.T) {
	for f, name := range map[format.Format]string{
		format.Nin: "table.nin", format.MK: "table.mk", format.CWD: "table.cwd", format.Tatham: "tatham.txt", format.PuzzLink: "puzzlink.txt",
	} {
		if export, err := format.Write(f, nonogram.FromPicture(table), nil); err != nil || string(export.Data) != samples[name] {
			t.Errorf("%s: got %q and %v, want %q", f, export.Data, err, samples[name])
		}
	}
	// Pattern refuses starting cells that stop short of the last cell.
	p := nonogram.FromPicture(picture("#.."))
	p.Start = picture("#..")
	if export, _ := format.Write(format.Tatham, p, nil); string(export.Data) != "3x1:1///1,Ac\n" {
		t.Errorf("got %q", export.Data)
	}
}

func TestWriteRefusals(t *testing.T) {
	p := nonogram.FromPicture(table)
	crowded := nonogram.Puzzle{Rows: []nonogram.Clue{{1, 1}}, Cols: []nonogram.Clue{{1}}}
	for _, c := range []struct {
		format   format.Format
		puzzle   nonogram.Puzzle
		solution nonogram.Grid
		want     string
	}{
		{"docx", p, nil, "no_such_format"},
		{format.Non, nonogram.Puzzle{}, nil, "size"},
		{format.PBM, p, nil, "no_solution"},
		{format.PBM, p, nonogram.NewGrid(5, 3), "no_solution"},
		{format.PBM, p, nonogram.Grid{{0, 0}, {0}, {}}, "no_solution"},
		{format.PuzzLink, crowded, nil, "puzzlink_overflow"},
	} {
		_, err := format.Write(c.format, c.puzzle, c.solution)
		wantRefusal(t, string(c.format), err, c.want)
	}
}

// drawing is what the tests read of an SVG.
type drawing struct {
	ViewBox string `xml:"viewBox,attr"`
	Rects   []struct {
		X      int `xml:"x,attr"`
		Y      int `xml:"y,attr"`
		Width  int `xml:"width,attr"`
		Height int `xml:"height,attr"`
	} `xml:"rect"`
	Crosses []struct{} `xml:"path"`
	Texts   []struct {
		X    int    `xml:"x,attr"`
		Y    int    `xml:"y,attr"`
		Size int    `xml:"font-size,attr"`
		Text string `xml:",chardata"`
	} `xml:"text"`
}

func drawSVG(t *testing.T, p nonogram.Puzzle) (d drawing) {
	t.Helper()
	export, err := format.Write(format.SVG, p, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(export.Data, &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestSVGShowsCreditsAsTextAndEveryClue(t *testing.T) {
	p := nonogram.FromPicture(table)
	p.Title, p.Author, p.Start = "<script>&\x00", "Ana", picture("#X...", "X....", ".....")
	d := drawSVG(t, p)
	var texts []string
	for _, text := range d.Texts {
		texts = append(texts, text.Text)
	}
	want := []string{"<script>&", "Ana", "1", "2", "0", "3", "1", "1", "1", "1", "1", "1", "0"}
	if !slices.Equal(texts, want) || len(d.Crosses) != 2 {
		t.Errorf("got %q and %d crosses", texts, len(d.Crosses))
	}
}

func TestPNGHasInkWhereTheSVGHasText(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, size := range [][2]int{{1, 1}, {12, 7}, {130, 1}, {1, 130}} {
		p, _ := drawPuzzle(r, size[0], size[1])
		export, err := format.Write(format.PNG, p, nil)
		if err != nil {
			t.Fatal(err)
		}
		sheet, err := png.Decode(bytes.NewReader(export.Data))
		if err != nil {
			t.Fatal(err)
		}
		d := drawSVG(t, p)
		if paper := d.Rects[0]; sheet.Bounds().Dx() != paper.Width || sheet.Bounds().Dy() != paper.Height {
			t.Errorf("%v: the PNG is %v and the SVG %s", size, sheet.Bounds(), d.ViewBox)
		}
		for _, text := range d.Texts {
			darkest := uint8(255)
			for i := range text.Size * text.Size {
				pixel := sheet.At(text.X-text.Size/2+i%text.Size, text.Y-i/text.Size)
				darkest = min(darkest, color.GrayModel.Convert(pixel).(color.Gray).Y)
			}
			if darkest > 0xaa {
				t.Errorf("%v: no ink for %+v", size, text)
			}
		}
	}
}

func BenchmarkLargestPuzzle(b *testing.B) {
	solution := nonogram.NewGrid(nonogram.MaxSide, nonogram.MaxSide)
	for y, row := range solution {
		for x := range row {
			row[x] = nonogram.Cell((x + y) % 2)
		}
	}
	p := nonogram.FromPicture(solution)
	for _, f := range format.Formats() {
		b.Run(string(f), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				export, err := format.Write(f, p, solution)
				if err == nil && slices.Contains(readable, f) {
					_, err = format.Read("", export.Data)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOneOfSeveralSolutionsIsKeptWhereTheFormatCan(t *testing.T) {
	for _, solution := range []nonogram.Grid{picture("#.", ".#"), picture(".#", "#.")} {
		for _, f := range format.Formats() {
			export, err := format.Write(f, nonogram.FromPicture(solution), solution)
			if err != nil {
				t.Fatal(err)
			}
			if f == format.PNG || f == format.SVG {
				continue
			}
			if got := read(t, "", string(export.Data)).Solutions[0]; f.KeepsSolution() != reflect.DeepEqual(got, solution) {
				t.Errorf("%s: %v came back as %v", f, solution, got)
			}
		}
	}
}

func TestAPNGSaysWhatItsFontLacks(t *testing.T) {
	p := nonogram.FromPicture(table)
	for title, want := range map[string]string{"Mesa ñata, Ωж": "", "n\u0303": "", "猫 and 猫 🐈": "猫🐈"} {
		p.Title = title
		export, err := format.Write(format.PNG, p, nil)
		var got string
		for _, notice := range export.Notices {
			got += notice.Args["Found"]
		}
		if err != nil || got != want || format.SVG.Losses(p) != nil {
			t.Errorf("%q: got %q, %v", title, got, err)
		}
	}
}
