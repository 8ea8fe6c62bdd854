package format_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
)

// table is the picture that every sample holds. It is not square, no clue is
// its own mirror image by accident, and a row and a column are empty.
var table = picture(
	"#.##.",
	".....",
	"###..",
)

var samples = map[string]string{
	"table.non": "title \"Mesa ñata\"\nwidth 5\nheight 3\n\nrows\n1,2\n0\n3\n\ncolumns\n1,1\n1\n1,1\n1\n0\n",
	"blank.non": "height 3\nwidth 5\ncolumns\n1 1\n1\n1 1\n1\n\nrows\n1 2\n\n3\n",
	"goal.non":  "width 5\nheight 3\ngoal \"101100000011100\"\n",
	"table.pl":  "% señal\ninit([[1,2],[],[3]],\n[[1,1],[1],[1,1],[1],[0]],\n[[_,_,_,_,_],[_,_,_,_,_],[_,_,_,_,_]]).\n",
	"table.xml": `<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE pbn SYSTEM "pbn.dtd">
<puzzleset><puzzle defaultcolor="white"><title>&copy; ñ</title><color name="ink" char="#">000</color>
<clues type="rows"><line><count color="ink">1</count><count color="black">2</count></line><line/><line><count>3</count></line></clues>
<clues type="columns"><line><count>1</count><count>1</count></line><line><count>1</count></line>
<line><count>1</count><count>1</count></line><line><count>1</count></line><line></line></clues>
</puzzle></puzzleset>
`,
	"goal.xml":     "<puzzle><solution><image>\n|X.XX.|\n|.....|\n|XXX..|\n</image></solution></puzzle>\n",
	"table.g":      "Mesa ñata\n: rows\n1 2\n\n3\n: columns\n1 1\n1\n1 1\n1\n\n:\n",
	"table.nin":    "5 3\n1 2\n0\n3\n1 1\n1\n1 1\n1\n0\n",
	"table.mk":     "3 5\n1 2\n0\n3\n#\n1 1\n1\n1 1\n1\n0\n",
	"table.cwd":    "3\n5\n1 2\n0\n3\n\n1 1\n1\n1 1\n1\n0\n",
	"blank.cwd":    "3\n5\n1 2\n\n3\n\n1 1\n1\n1 1\n1\n\n",
	"tatham.txt":   "5x3:1.1/1/1.1/1//1.2//3\n",
	"puzzlink.txt": "https://puzz.link/p?nonogram/5/3/111g111i21j3h\n",
	"table.json":   `{"rows": [[1,2], [], [3]], "cols": [[1,1], [1], [1,1], [1], [0]]}` + "\n",
	"table.pbm":    "P1\n# ñ\n5 3\n1 0 1 1 0\n00000 # empty\n11100\n",
	"picture.txt":  "#.##.\n.....\n###..\n",
}

func picture(rows ...string) nonogram.Grid {
	g, err := nonogram.ParseGrid(rows...)
	if err != nil {
		panic(err)
	}
	return g
}

func read(t *testing.T, name, text string) format.File {
	t.Helper()
	file, err := format.Read(name, []byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return file
}

func uncredited(p nonogram.Puzzle) nonogram.Puzzle {
	p.Title, p.Author, p.Licence = "", "", ""
	return p
}

func wantTable(t *testing.T, name, text string) {
	t.Helper()
	file := read(t, name, text)
	if got := uncredited(file.Puzzles[0]); !reflect.DeepEqual(got, nonogram.FromPicture(table)) || len(file.Puzzles) != 1 || file.Notices != nil {
		t.Errorf("%q gave %v", text, file)
	}
}

// summary writes a message as its place and its innermost key: "3:5 bad_run".
func summary(m domain.Message) string {
	switch m.Key {
	case "format.at_line":
		return m.Args["Line"] + " " + summary(*m.Cause)
	case "format.at_place":
		return m.Args["Line"] + ":" + m.Args["Column"] + " " + summary(*m.Cause)
	case "format.skipped":
		return "skipped " + summary(*m.Cause)
	}
	_, key, _ := strings.Cut(m.Key, ".")
	return key
}

func summaries(messages []domain.Message) string {
	var all []string
	for _, m := range messages {
		all = append(all, summary(m))
	}
	return strings.Join(all, "; ")
}

func wantRefusal(t *testing.T, input string, err error, want string) {
	t.Helper()
	if reason, ok := domain.Reason(err); !ok || summary(reason) != want {
		t.Errorf("%.80q: got %v, want %s", input, err, want)
	}
}

func TestSamplesAsPeopleSaveThem(t *testing.T) {
	encoded := func(e encoding.Encoding) func(string) string {
		return func(text string) string { return encode(t, e, text) }
	}
	ways := map[string]func(string) string{
		"as is":           func(s string) string { return s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CRLF twice":      strings.NewReplacer("\n", "\r\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"tabs":            strings.NewReplacer(" ", "\t").Replace,
		"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
		"stray spaces":    strings.NewReplacer("\n", " \t\n  ", " ", "  ").Replace,
		"blank lines":     func(s string) string { return "\n\n" + s + "\n\n" },
		"upper case":      func(s string) string { return strings.ReplaceAll(strings.ToUpper(s), "&COPY;", "") },
		"from a chat":     func(s string) string { return "```text\n" + s + "```\n" },
		"DOS end of file": func(s string) string { return s + "\x1a" },
		"BOM":             encoded(unicode.UTF8BOM),
		"UTF-16LE":        encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":        encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	}
	for way, save := range ways {
		t.Run(way, func(t *testing.T) {
			for name, text := range samples {
				wantTable(t, name, save(text))
			}
			if got := read(t, "", save(samples["table.non"])).Puzzles[0].Title; !strings.EqualFold(got, "Mesa ñata") {
				t.Errorf("the title is %q", got)
			}
		})
	}
}

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	data, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLatin1GivesItsCluesAndSaysWhatItLost(t *testing.T) {
	titles := map[string]string{"table.non": "Mesa \uFFFData not_utf8", "table.g": "Mesa \uFFFData not_utf8", "table.xml": "© ñ"}
	for name, text := range samples {
		file := read(t, name, encode(t, charmap.ISO8859_1, text))
		p := file.Puzzles[0]
		if got := strings.TrimSpace(p.Title + " " + summaries(file.Notices)); got != titles[name] || !reflect.DeepEqual(uncredited(p), nonogram.FromPicture(table)) {
			t.Errorf("%s gave %v", name, file)
		}
	}
	wantTable(t, "", `<?xml version="1.0" encoding="utf-16"?>`+samples["goal.xml"]) // as .NET mislabels it
}

func TestContentOutranksTheName(t *testing.T) {
	for _, text := range samples {
		wantTable(t, "", text)
		for name := range samples {
			wantTable(t, name, text)
		}
	}
}

func TestTheNameBreaksATie(t *testing.T) {
	both := "/*\n" + samples["goal.non"] + "end */\ninit([[1]], [[1]], [[_]]).\n"
	for name, width := range map[string]int{"a.non": 5, "A.PL": 1} {
		if got := read(t, name, both).Puzzles[0].Width(); got != width {
			t.Errorf("%s: width %d, want %d", name, got, width)
		}
	}
}

func TestOtherSpellingsOfTheTable(t *testing.T) {
	for _, text := range []string{
		"P4\n# bits\n5 3\n\xb0\x00\xe0",
		"P4\r\n5 3\r\n\xb7\x07\xe7", // the padding is not part of the picture
		"# . # # .\n. . . . .\n# # # . .",
		"# from a book\n" + samples["table.nin"],
		"5 3\n\n1, 2\n0\n3\n\n1 1\n1\n1 1\n1\n0",
		strings.ReplaceAll(samples["table.non"], "\n", "\n\n"),
		strings.ReplaceAll(samples["table.cwd"], "\n", "\n\n"),
		"width: 5\nheight = 3\ngoal\n10110\n00000\n11100\n",
		"catalogue \"x\"\nsolution\n7 7\n" + samples["table.non"] + "goal 101100000011100\n",
		"#d\n 0:  #FFFFFF white\n a:X #000000 black\n:\n1a 2a\n\n3a\n:\n1a 1a\n1a\n1a 1a\n1a\n0\n",
		"https://example.org/puzzles/pattern.html#5x3:1.1/1/1.1/1/0/1.2//3",
		"http://example.org/p.html?nonogram_edit/5/3/111g111i21j3h/",
		`{"rows": [[1.0,"2"], [], [3]], "cols": [[1,1], [1], [1,1], [1], []], "grid": null}`,
		"[" + samples["table.json"] + "]",
	} {
		wantTable(t, "", text)
	}
}

func TestCreditsAreKeptAsOneLineOfText(t *testing.T) {
	long := strings.Repeat("é", 300)
	for text, want := range map[string][3]string{
		"title \"A &amp; \x1bB\"\nauthor Ana\ncopyright \"2020\"\nlicence CC0\n" + samples["goal.non"]: {"A & B", "Ana", "2020; CC0"},
		"copyright 2020\ntitle " + long + "\n" + samples["goal.non"]:                                   {long[:400], "", "2020"},
		"<puzzleset><author>Ana\n Paz</author>" + samples["goal.xml"] + "</puzzleset>":                 {"", "Ana Paz", ""},
		samples["table.g"]: {"Mesa ñata", "", ""},
	} {
		if p := read(t, "", text).Puzzles[0]; [3]string{p.Title, p.Author, p.Licence} != want {
			t.Errorf("%q: got %q, %q and %q", text, p.Title, p.Author, p.Licence)
		}
	}
}

func TestTathamStartingCells(t *testing.T) {
	blank := strings.Repeat(".", 10)
	got := read(t, "", "10x4:"+strings.Repeat("/", 13)+",AbzCi").Puzzles[0].Start.Strings()
	if want := []string{"#.X.......", blank, blank, "#........X"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPuzzLinkLargeNumbers(t *testing.T) {
	p := read(t, "", "https://puzz.link/p?nonogram/1/40/-112x"+strings.Repeat("z", 2)).Puzzles[0]
	if want := (nonogram.Clue{2, 17}); !slices.Equal(p.Cols[0], want) {
		t.Errorf("got %v, want %v", p.Cols[0], want)
	}
}

// tournament returns a puzzle whose first column has the clue n, and whose last row has n+1.
func tournament(n int) string {
	return fmt.Sprintf("$%d\n%[1]d\n%s%d\n", n, strings.Repeat("1\t1\n", 48), n+1)
}

func TestTournamentHasColumnsFirst(t *testing.T) {
	file := read(t, "", tournament(1)+tournament(2)+"\n"+tournament(3))
	if len(file.Puzzles) != 3 {
		t.Fatalf("got %d puzzles", len(file.Puzzles))
	}
	for i, p := range file.Puzzles {
		if p.Width() != 25 || p.Height() != 25 || p.Cols[0][0] != i+1 || p.Rows[24][0] != i+2 {
			t.Errorf("puzzle %d is %v", i, p)
		}
	}
}

func TestSeveralPuzzlesAndNotices(t *testing.T) {
	for _, c := range []struct {
		text    string
		puzzles int
		notices string
	}{
		{samples["table.non"] + "====\n" + samples["goal.non"] + "====\n", 2, ""},
		{"<puzzleset>" + samples["goal.xml"] + `<puzzle type="triddler"/>` + samples["goal.xml"] + "</puzzleset>", 2, "skipped 6 triangular"},
		{samples["table.json"] + samples["table.json"], 2, ""},
		{"1x1:1/1\n\n1x1:1\n# a note\n1x1:/\n", 2, "skipped 3 clue_count"},
		{samples["puzzlink.txt"] + samples["puzzlink.txt"], 2, ""},
		{tournament(1) + "$2\n1\n", 1, "skipped 52 clue_count"},
		{samples["table.non"] + "goal 111110000011111\n", 1, "16 goal_differs"},
		{":\n1\n:\n1\n\n", 1, "5 olsak_trailing_blank"},
	} {
		if file := read(t, "", c.text); len(file.Puzzles) != c.puzzles || summaries(file.Notices) != c.notices {
			t.Errorf("%q: got %d puzzles and %q", c.text, len(file.Puzzles), summaries(file.Notices))
		}
	}
}
