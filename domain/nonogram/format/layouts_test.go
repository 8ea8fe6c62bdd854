package format_test

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// A layout writes a puzzle. In its frame, ROWS and COLS stand for the lists, and WIDE and HIGH for the size.
type layout struct{ frame, open, within, close, between string }

var namedLayouts = []layout{
	{"Rows:\nROWS\n\nColumns:\nCOLS\n", "", " ", "", "\n"},
	{"Columns (WIDE)\nCOLS\nRows (HIGH)\nROWS", "- ", ", ", "", "\n"},
	{"[Row clues]\nROWS\n[Column clues]\nCOLS", "", ",", "", "\n"},
	{"Top\nCOLS\nSide\nROWS", "", " ", "", "\n"},
	{"Filas: ROWS;\nColumnas: COLS;", "(", ",", ")", " "},
	{`{"rowHints": [ROWS], "colHints": [COLS]}`, "[", ", ", "]", ", "},
	{"top = [COLS]\nleft = [ROWS]", "[", ", ", "]", ", "},
	{"rows:\nROWS\ncols:\nCOLS\n", "- - ", "\n  - ", "", "\n"},
	{"int rows[][] = {\nROWS\n};\nint cols[][] = {\nCOLS\n};", "{", ",", "}", ",\n"},
	{"Rows: ROWS\nCols: COLS", "", " ", "", ", "},
}

// otherLayouts may be ambiguous even with nothing around them.
var otherLayouts = []layout{
	{"ROWS\n\nCOLS", "", " ", "", "\n"},
	{"ROWS\nCOLS", "", " ", "", ", "},
	{"[ROWS]\n[COLS]", "[", ",", "]", ","},
	{"WIDE HIGH\nROWS\nCOLS", "", " ", "", "\n"},
	{"WIDExHIGH\nROWS\nCOLS", "", " ", "", "\n"},
	{"HIGH\nWIDE\nROWS\nCOLS", "", " ", "", "\n"},
	{"HIGH\nROWS\nWIDE\nCOLS", "", " ", "", "\n"},
	{"rows = \"\"\"\nROWS\n\"\"\"\ncols = \"\"\"\nCOLS\n\"\"\"", "", " ", "", ",\n"},
}

func (l layout) write(p nonogram.Puzzle) string {
	list := func(clues []nonogram.Clue) string {
		var texts []string
		for _, clue := range clues {
			texts = append(texts, l.open+strings.ReplaceAll(clue.String(), " ", l.within)+l.close)
		}
		return strings.Join(texts, l.between)
	}
	return strings.NewReplacer("ROWS", list(p.Rows), "COLS", list(p.Cols), "WIDE", fmt.Sprint(p.Width()), "HIGH", fmt.Sprint(p.Height())).Replace(l.frame)
}

// asSpreadsheet puts each clue in a cell above or beside the board.
func asSpreadsheet(p nonogram.Puzzle) string {
	return layout{",COLS\n", "", " ", "", ","}.write(p) + layout{"ROWS", "", " ", strings.Repeat(",", p.Width()), "\n"}.write(p)
}

// asFacts writes a fact for each block, with its line, its place in the line and its length.
func asFacts(p nonogram.Puzzle) (text string) {
	for side, clues := range [][]nonogram.Clue{p.Rows, p.Cols} {
		for i, clue := range clues {
			for j, length := range clue {
				text += fmt.Sprintf("%s_block(%d, %d, %d).\n", []string{"row", "col"}[side], i+1, j+1, length)
			}
		}
	}
	return text
}

func anyPuzzle(t *rapid.T, least int) nonogram.Puzzle {
	grid := nonogram.NewGrid(rapid.IntRange(least, 12).Draw(t, "width"), rapid.IntRange(least, 12).Draw(t, "height"))
	for _, row := range grid {
		for x := range row {
			if rapid.Bool().Draw(t, "painted") {
				row[x] = nonogram.Painted
			}
		}
	}
	return nonogram.FromPicture(grid)
}

// otherNumbers returns what a file may hold beside its clues. Each # is any digit, and each ? any small one.
func otherNumbers(t *rapid.T, p nonogram.Puzzle) string {
	grid := strings.Repeat(strings.Repeat("? ", p.Width())+"\n", p.Height())
	pattern := rapid.SampledFrom([]string{
		"", "Puzzle #", "Drawn in 20##, number #", "level: #", "id = ##", "% # # #", "// #, #", "times = [#, #, #]",
		"best = [[#, #], [#, #]]", "[Solution]\n" + grid, "Saved grid\n" + grid, "State:\n" + grid, "\n" + grid, "[Scores]\n# # #\n", "\n#\n",
	}).Draw(t, "pattern")
	return strings.Map(func(r rune) rune {
		if most, is := map[rune]int{'#': 9, '?': 2}[r]; is {
			return '0' + rune(rapid.IntRange(0, most).Draw(t, "digit"))
		}
		return r
	}, pattern)
}

func TestAnyPuzzleSurvivesAnyNamedLayout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := anyPuzzle(t, 2)
		for _, l := range namedLayouts {
			text := l.write(want)
			if file, err := format.Read("", []byte(text)); err != nil || !reflect.DeepEqual(uncredited(file.Puzzles[0]), want) {
				t.Fatalf("%q gave %v, %v", text, file, err)
			}
		}
	})
}

func TestCluesAmongOtherNumbersAreReadRightlyOrRefused(t *testing.T) {
	read, all := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		want := anyPuzzle(t, 4)
		if len(slices.Concat(want.Rows...)) < want.Height() {
			t.Skip("with so few blocks, the clues are themselves a picture of 0 and 1")
		}
		texts := []string{asSpreadsheet(want), asFacts(want)}
		for _, l := range slices.Concat(namedLayouts, otherLayouts) {
			texts = append(texts, l.write(want))
		}
		before, after := otherNumbers(t, want), otherNumbers(t, want)
		for _, text := range texts {
			text = before + "\n" + text + "\n" + after
			file, err := format.Read("", []byte(text))
			if all++; err == nil {
				read++
			}
			if _, refused := domain.Reason(err); !refused && (len(file.Puzzles) != 1 || !reflect.DeepEqual(uncredited(file.Puzzles[0]), want)) {
				t.Fatalf("%q gave %v, %v", text, file, err)
			}
		}
	})
	if read*2 < all {
		t.Errorf("only %d of %d texts were read", read, all)
	}
}
