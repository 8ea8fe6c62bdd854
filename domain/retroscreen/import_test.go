package retroscreen

import (
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
)

func imported(t failer, d *Drawing, diagram string) *Drawing {
	script, err := d.Screen().Import(diagram)
	if err != nil {
		t.Fatalf("%v", err)
	}
	play(t, d, script)
	return d
}

// described lists the figures, bottom first, by kind and words.
func described(d *Drawing) string {
	var figures []string
	for _, f := range d.Screen().Figures() {
		figures = append(figures, strings.TrimSpace(string(f.Kind())+" "+f.Words()))
	}
	return strings.Join(figures, ", ")
}

var diagrams = map[string]string{
	"box web, box db, arrow SQL": `
+-------+       +------+
|  web  |--SQL->|  db  |
+-------+       +------+`,
	`box User\n- name\n- C:\\new`: `
+----------+
| User     |
| - name   |
| - C:\new |
+----------+`,
	"box año, box b, arrow": `
╭─────╮   ╔═══╗
│ año ├──>║ b ║
╰─────╯   ╚═══╝`,
	"box a, box b, box c, box d": `
┌───┬───┐
│ a │ b │
├───┼───┤
│ c │ d │
└───┴───┘`,
	"box Rack, box a, text <- not closed, text +--+\\n|": `
+---------+
| Rack    |
|  +---+  |  <- not closed
|  | a |  |
|  +---+  |  +--+
+---------+  |`,
}

func TestImportFindsBoxesAndGivesTheTextBack(t *testing.T) {
	for want, diagram := range diagrams {
		d := imported(t, drawn(t, 10, 2), diagram)
		if got := exported(t, d, "plain"); got != diagram[1:]+"\n" || described(d) != want {
			t.Errorf("got %s, and\n%s", described(d), got)
		}
	}
}

func TestImportKeepsTheArrowsOfAnExport(t *testing.T) {
	for _, name := range []string{"webapp", "flowchart"} {
		sample, _ := Sample{Name: name}.Drawing()
		for _, format := range []string{"plain", "unicode", "markdown"} {
			d := imported(t, drawn(t, 1, 1), exported(t, sample, format))
			if got := described(d); strings.Count(got, "arrow") != strings.Count(described(sample), "arrow") || exported(t, d, format) != exported(t, sample, format) {
				t.Errorf("%s as %s: %s", name, format, got)
			}
		}
	}
}

func TestImportReadsADiagramAsItWasSaved(t *testing.T) {
	const want = "+-------+\n|  año  |\n+-------+\nx       y\n"
	for name, diagram := range map[string]string{
		"CR LF and a mark": "\uFEFF" + strings.ReplaceAll(want, "\n", " \r\n"),
		"CR":               strings.ReplaceAll(want, "\n", "\r"),
		"indented":         "\n\n\t" + strings.ReplaceAll(want, "\n", "\n        "),
		"tabs":             strings.Replace(want, "x       ", "x\t", 1),
		"fenced":           "```text\n" + want + "```\n",
		"from a web page":  strings.NewReplacer(" ", "\u00a0", "ñ", "n\u0303").Replace(want),
	} {
		if got := exported(t, imported(t, drawn(t, 1, 1), diagram), "plain"); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestImportGoesBelowWhatIsDrawn(t *testing.T) {
	d := imported(t, drawn(t, 4, 2, "new a 0 0 2 2"), "+---+\n+---+")
	if shows(d) != "aa--- aa--- ----- +---+ +---+" || d.Steps() != 2 {
		t.Errorf("got %s", shows(d))
	}
}

func TestImportOfMoreFiguresThanSymbols(t *testing.T) {
	for _, diagram := range []string{
		strings.Repeat(strings.Repeat("+---", 49)+"+\n"+strings.Repeat("| x ", 49)+"|\n", 49) + strings.Repeat("+---", 49) + "+\n",
		"+-+\n+-+\n\n" + strings.Repeat(strings.Repeat("+", 200)+"\n", 97),
		"+-+\n+-+\n" + strings.Repeat(strings.Repeat("o  ", 60)+"o\n\n", 40) + "end\n",
	} {
		if d := imported(t, drawn(t, 1, 1), diagram); exported(t, d, "plain") != diagram || !strings.Contains(described(d), "box") {
			t.Errorf("got\n%.900s", exported(t, d, "plain"))
		}
	}
}

func TestImportSaysWhyItRefuses(t *testing.T) {
	for diagram, want := range map[string]string{
		" \n\t\n":                   "empty_diagram",
		"a\r\n| \a |":               `on_line Line="2": retroscreen.no_width`,
		strings.Repeat("x", 201):    `diagram_too_large Height="1"`,
		strings.Repeat("x\n", 101):  `diagram_too_large Height="101"`,
		strings.Repeat("x", 5<<20):  "diagram_too_long",
		strings.Repeat("xxx\n", 99): "no_place",
	} {
		_, err := drawn(t, 200, 9, "new x 0 0 200 9").Screen().Import(diagram)
		if reason, _ := domain.Reason(err); !strings.Contains(reason.String(), want) {
			t.Errorf("%.20q gave %v, want %s", diagram, err, want)
		}
	}
}

// FuzzImport holds that whatever can be read is imported, and exported as it was read.
func FuzzImport(f *testing.F) {
	for _, diagram := range diagrams {
		f.Add(diagram)
	}
	for _, diagram := range pastedDiagrams(f) {
		f.Add(diagram)
	}
	f.Add("+-+\n| |<+\n+-+ |\n v +-+\n+-+| |\n+-++-+\n\t\\n #")
	f.Fuzz(func(t *testing.T, diagram string) {
		source, err := readSheet(diagram)
		if err != nil {
			if _, refused := domain.Reason(err); !refused {
				t.Fatalf("not a refusal: %v", err)
			}
			return
		}
		var rows []string
		for row := range slices.Chunk(source.cells, source.size.X) {
			rows = append(rows, joined(row))
		}
		want := Screen{prefix: spellPrefix(source.prefix)}.textFile(rows)
		if got := exported(t, imported(t, drawn(t, 20, 5), diagram), "plain"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}
