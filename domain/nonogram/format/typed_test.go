package format_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
)

const (
	tableRows    = "1 2\n0\n3\n"
	tableCols    = "1 1\n1\n1 1\n1\n0\n"
	tableRowList = "[[1, 2], [], [3]]"
	tableColList = "[[1, 1], [1], [1, 1], [1], []]"
)

// typed pairs the table, as somebody might write it, with the notices that it gives.
var typed = map[string]string{
	// Lists under names.
	`{"title": "T", "columnClues": ` + tableColList + `, "rowClues": ` + tableRowList + `}`:                                                  "",
	`{"rows": 3, "cols": 5, "clues": {"horizontal": ` + tableRowList + `, "vertical": ` + tableColList + `}, "solution": [[1], [0]]}`:        "",
	`{"rows": {"clues": ` + tableRowList + `}, "cols": {"clues": ` + tableColList + `}}`:                                                     "",
	`{"rows": ["1 2", "", "3"], "cols": ["1,1", "1", "1,1", "1", "0"]}`:                                                                      "",
	`{"rows": [[1, 2], 0, 3], "columns": [[1, 1], 1, [1, 1], 1, 0], "colour": [[0, 0], [1, 1]]}`:                                             "",
	"{\n\"row_hints\": [\n[\n1,\n2\n],\n[],\n[\n3\n]\n],\n\"col_hints\": [\n[\n1,\n1\n],\n[\n1\n],\n[\n1,\n1\n],\n[\n1\n],\n[]\n]\n}":        "",
	"{rows: " + tableRowList + ", cols: " + tableColList + ",}":                                                                              "",
	"{'filas': " + tableRowList + ", 'columnas': " + tableColList + "}":                                                                      "",
	"width: 5\nheight: 3\nrows:\n  - [1, 2]\n  - []\n  - [3]\ncolumns:\n  - [1, 1]\n  - [1]\n  - [1, 1]\n  - [1]\n  - []\nlevel: 2\n":        "",
	"columns:\n- - 1\n  - 1\n- - 1\n- - 1\n  - 1\n- - 1\n- []\nrows:\n- - 1\n  - 2\n- []\n- - 3\n":                                           "",
	"rows:\n- \"1 2\"\n- \"\"\n- 3\ncols:\n- 1 1\n- 1\n- '1 1'\n- 1\n- 0\n":                                                                  "",
	"[rows]\nclues = " + tableRowList + "\n\n[columns]\nclues = " + tableColList:                                                             "",
	"# rows = [[9], [9]]\nROWS = [\n  [1, 2],  # row 1\n  [0],\n  [3],\n]\nCOLS = " + tableColList + "\nfor row in ROWS:\n  f(row[0])":       "",
	"row_clues = np.array([[1, 2], [0, 0], [0, 3]], dtype=int)\ncol_clues = ((1, 1), (1,), (1, 1), (1,), ())\nsolve(row_clues, 2)":           "",
	"int[][] rows = new int[][] {new int[] {1, 2}, {}, {3}};\nint cols[5][2] = {{1,1},{1,0},{1,1},{1,0},{0,0}};":                             "",
	"rows := [][]int{{1, 2}, {}, {3}}\nlet cols = vec![vec![1, 1], vec![1], vec![1, 1], vec![1], vec![]];":                                   "",
	"% clues\nrows(" + tableRowList + ").\ncols(" + tableColList + ").":                                                                      "",
	"(def rows '((1 2) () (3)))\n(def cols '((1 1) (1) (1 1) (1) ()))":                                                                       "",
	"rows = 3;\nrow_rule_len = 2;\nrow_rules = array2d(1..rows, 1..row_rule_len,\n[1,2,\n0,0,\n0,3]);\ncol_rules = [|1,1|0,1|1,1|0,1|0,0|];": "",
	"X = 5;\nrows = [|1,0,1,1\n|-1,-1,-1,-1\n|1,1,1,-1|];\ncols = [|1,0,1|1,-1,-1|1,0,1|1,-1,-1|-1,-1,-1|];":                                 "",

	"row1 = [1, 2]\nrow2 = []\nrow3 = [3]\ncol1 = [1, 1]\ncol2 = [1]\ncol3 = [1, 1]\ncol4 = [1]\ncol5 = []": "",

	// Headings.
	"Arrow 2\n\nRows:\n" + tableRows + "\nColumns:\n" + tableCols + "\nGood luck!":         "",
	"Pistas verticales\n" + tableCols + "Pistas horizontales\n" + tableRows:                "",
	"# Table\n\n## Rows\n- 1, 2\n- 0\n- 3\n\n## Columns\n- 1, 1\n- 1\n- 1, 1\n- 1\n- 0":    "",
	"Rows (3):\n1. 1 2\n2. 0\n3. 3\nColumns (5):\n1) 1-1\n2) 1\n3) 1-1\n4) 1\n5) -":        "",
	"Row 1: 1 2\nRow 2: 0\nRow 3: 3\nCol 1: 1 1\nCol 2: 1\nCol 3: 1 1\nCol 4: 1\nCol 5: 0": "",
	"Rows\n----\n1 2\n\n3\n\nColumns\n-------\n" + tableCols:                               "",
	"rows,,\n1,2,\n0,,\n3,,\n,,\ncolumns,,\n1,1,\n1,,\n1,1,\n1,,\n0,,":                     "",
	"Rows:\n[1, 2]\n[]\n[3]\nCols:\n(1, 1)\n(1)\n(1, 1)\n(1)\n(0)":                         "",
	"Rows: 1 2, 0, 3\nColumns: 1 1, 1, 1 1,\n1, 0":                                         "",
	"Filas: 1,2 / 0 / 3. Columnas: 1,1 | 1 | 1,1 | 1 | 0.":                                 "",
	"Filas: “1 2”, “0”, “3”\nColumnas:\n1–1\n1\n– 1·1\n1\n0":                               "",
	"rows = 1,2 0 3\ncols = 1,1 1 1,1 1 0":                                                 "",
	"Rows: (1 2) (0) (3)\nCols: [1,1], [1], [1,1], [1], []":                                "",
	"Rows: AB 0 C\nColumns:\nAA A AA A 0":                                                  "",
	"Rows:\n1 2\n\n0\n\n3\n\nColumns:\n\n1 1\n\n1\n\n1 1\n\n1\n\n0\n":                      "",
	"R1: 1 2\nR2: 0\nR3: 3\nC1: 1 1\nC2: 1\nC3: 1 1\nC4: 1\nC5: 0":                         "",
	"row 1 2\nrow 0\nrow 3\ncol 1 1\ncol 1\ncol 1 1\ncol 1\ncol 0":                         "",

	// Places as names, and names in asides.
	"top_numbers = " + tableColList + "\nside_numbers = " + tableRowList:                           "",
	`{"topHints": ` + tableColList + `, "leftHints": ` + tableRowList + "}":                        "",
	"Top (left to right):\n" + tableCols + "Left (top to bottom):\n" + tableRows:                   "",
	"## Top\n" + tableCols + "## Side\n" + tableRows:                                               "",
	"Rows, top to bottom:\n" + tableRows + "Columns, left to right:\n" + tableCols:                 "",
	"int rowClues[ROWS][COLS] = " + tableRowList + ";\nint colClues[COLS][ROWS] = " + tableColList: "",

	// What ends a list, and what does not.
	"[Size]\n3\n5\n[Row clues]\n" + tableRows + "[Column clues]\n" + tableCols + "[Solution]\n2 1 2 2 1\n1 1 1 1 1\n2 2 2 1 1": "",
	"Rows\n" + tableRows + "Columns\n" + tableCols + "Saved grid\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0":                             "",
	"Rows\n" + tableRows + "Columns\n" + tableCols + "## Solution\n1 0 1 1 0\n0 0 0 0 0\n1 1 1 0 0":                            "",
	"Rows\n" + tableRows + "Columns\n" + tableCols + "\n10110\n00000\n11100":                                                   "",
	"Rows:\n1 2\n(the next one is hard to see)\n0\n3\nColumns:\n" + tableCols:                                                  "",
	"Rows: " + tableRows + "Columns: " + tableCols:                                                                             "",
	"rows = '''\n" + tableRows + "'''\ncols = '''\n1 1, 1, 1 1,\n1, 0\n'''":                                                    "",

	// Counts among the clues.
	"Rows\n3\n" + tableRows + "Columns\n5\n" + tableCols:          "clue_counts",
	"Rows\n1 1 2\n2 0\n3 3\nColumns\n1 1 1\n2 1\n3 1 1\n4 1\n5 0": "line_numbers",
	"5 3\n2 1 2\n0\n1 3\n2 1 1\n1 1\n2 1 1\n1 1\n0":               "block_counts",
	"3\n5\n" + tableRows + tableCols:                              "rows_first",
	"5\n3\n" + tableRows + tableCols:                              "rows_first",
	"3\n" + tableRows + "5\n" + tableCols:                         "rows_first",

	// Spreadsheets and saved games.
	"Table,1 1,1,1 1,1,0\n1 2,,,,,\n0,,,,,\n3,,,,,":                           "",
	",,1,,1,,\n,,1,1,1,1,0\n1,2,,,,,\n,0,,,,,\n,3,,,,,":                       "",
	"Table;;;;;\n;;;;;\n;1 1;1;\"1\n1\";1;0\n1,2;;;;;\n0;;;;;\n3;;;;;\n;;;;;": "",
	"\t1 1\t1\t1 1\t1\t0\n1 2\n0\n3":                                          "",
	"SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :7:Pattern\nCPARAMS :3:5x3\nDESC    :19:1.1/1/1.1/1//1.2//3\nMOVE    :8:F0,0,1,1": "saved_moves",

	// No names.
	"1 2, 0, 3\n1 1, 1, 1 1, 1, 0":                       "rows_first",
	"The table\n1.2/0/3\n\n1.1/1/1.1/1/0":                "rows_first",
	"5 3\n1 2; 0; 3\n1 1; 1; 1 1; 1; 0":                  "rows_first",
	"AB 0 C\nAA A AA A 0":                                "rows_first",
	tableRows + "\n" + tableCols:                         "rows_first",
	"Table\n" + tableRows + "---\n" + tableCols:          "rows_first",
	tableRowList + "\n" + tableColList:                   "rows_first",
	"[" + tableRowList + ", " + tableColList + "]":       "rows_first",
	"solve(" + tableRowList + ", " + tableColList + ").": "rows_first",
	"5x3\n" + tableRows + tableCols:                      "rows_first",
	"5 3\n" + tableCols + tableRows:                      "columns_first",
	"Table\n5 3\n" + tableCols + "\n" + tableRows:        "columns_first",

	// Pictures.
	"⬛⬜⬛⬛⬜\n⬜⬜⬜⬜⬜\n⬛⬛⬛⬜⬜":                               "",
	"◼\ufe0f◻\ufe0f◼\ufe0f◼\ufe0f◻\ufe0f\n◻◻◻◻◻\n◼◼◼◻◻": "",
	"10110\n00000\n11100":                                      "",
	"1 0 1 1 0\n\n0 0 0 0 0\n\n1 1 1 0 0":                      "",
	"Table;;;;\n;;;;\n1;0;1;1;0;\n0;0;0;0;0;\n1;1;1;0;0;\n;;;": "",
	"1,,1,1,\n,,,,\n1,1,1,,":                                   "",
	"x\t\tx\tx\t\n\t\t\t\t\nx\tx\tx\t\t":                       "",
	"Table\nX.XX.\n.....\nXXX..":                               "",
	"grid = [[1,0,1,1,0],\n[0,0,0,0,0],\n[1,1,1,0,0]]":         "",
	`<FreeNono><Nonograms><Nonogram name="T"><line> x _ x x _ </line><line>_____</line><line> x x x _ _ </line></Nonogram></Nonograms></FreeNono>`: "",

	// Named formats, loosely kept.
	`{"rows": ` + tableRowList + `, "cols": ` + tableColList + `, "grid": [[0, 0, 0, 0, 0], ["_", "", " ", ".", "-"], "....."]}`: "",
	samples["table.non"] + "rows done\n2020 by Ana":                                                                                                              "",
	`{"rows": ` + tableRowList + `, "cols": ` + tableColList + `, "grid": ["     ", "_____", "-----"]}`:                                                          "",
	"; a note\nwidth 5 // cells\nheight 3\nRows were hard to draw\nrows\n1,2 ; the top\n(checked)\nThis is the gap\n0\n% c\n3\ncolumns\n" + tableCols + "-- end": "",
}

func TestCluesAsPeopleTypeThem(t *testing.T) {
	for text, notices := range typed {
		for _, saved := range []string{text, strings.ToUpper(text) + "\n\n", "\n" + strings.ReplaceAll(text, "\n", " \r\n")} {
			file, err := format.Read("", []byte(saved))
			if err != nil || len(file.Puzzles) != 1 || !reflect.DeepEqual(uncredited(file.Puzzles[0]), nonogram.FromPicture(table)) || summaries(file.Notices) != notices {
				t.Errorf("%q gave %v, %v", saved, file, err)
				break
			}
		}
	}
}

func TestTypedTitlesAndPacks(t *testing.T) {
	lists := `"rowClues": ` + tableRowList + `, "colClues": ` + tableColList
	for text, want := range map[string]string{
		"A table\n\nRows\n" + tableRows + "Cols\n" + tableCols: `1 "A table"`,
		"Rows\n" + tableRows + "Cols\n" + tableCols:            `1 ""`,
		`{"name": "Mesa", ` + lists + "}":                      `1 "Mesa"`,
		"[{" + lists + "}, {" + lists + "}]":                   `2 ""`,
		"A B\nB A\n\nB B\nB B":                                 `2 ""`,
	} {
		if file := read(t, "", text); fmt.Sprintf("%d %q", len(file.Puzzles), file.Puzzles[0].Title) != want {
			t.Errorf("%q gave %v", text, file)
		}
	}
}

var typedRefusals = map[string]string{
	`{"rows": [null, [1]], "cols": [[1]]}`:      "null_clue",
	"rows = [[1], None]\ncols = [[1], [0]]":     "1 unknown_clue",
	"rows:\n- [1]\n- null\ncols:\n- [1]\n- [0]": "3 unknown_clue",
	"Rows\n1\n1 ?\nColumns\n1\n1":               "3 unknown_clue",
	"<puzzle><clues type='rows'>\n<line><count>0</count><count>1</count></line></clues></puzzle>": "2 hidden_number",
	"<freenono><nonogram>\n<line>x o</line></nonogram></freenono>":                                "2 stray_character",
	"color r #ff0000\nwidth 1\nheight 1\nrows\nr1\ncolumns\nr1":                                   "5:1 undeclared_colour",
	"Rows:\n1r\n1b\nColumns:\n1r\n1b":                                                             "2 coloured_run",
	"Rows:\n1\nl 1\n1\nColumns:\n1\n1":                                                            "3 bad_run",
	"rows = [[1.5], [1]]\ncols = [[1], [1]]":                                                      "1 bad_run",
	"rows = [[1], [1]\ncols = [[1], [1]]":                                                         "1 unclosed_list",
	"height = 3\nrows = [[1], [1]]\ncols = [[1], [1]]":                                            "2 row_count",
	"Rows:\n3\n1\nColumns:\n2\n2":                                                                 "named_flaw",
	"Rows:\n1\n1\nColumns:\n1\n1\n\n2":                                                            "named_flaw",
	"Rows:\n1\n1\nColumns:\n1\n0\ncontinued\n1":                                                   "named_flaw",
	"A 3x3\nRows:\n1\n1\nColumns:\n1\n2":                                                          "named_flaw",
	"row(1, 1).\nrow(2, 0).\ncol(1, 1).\ncol(2, 0).":                                              "1 scattered_clues",
	"row(1, 1).\ncol(1, 1).\nrow(2, 0).\ncol(2, 0).":                                              "1 scattered_clues",
	"rows = [[1], [1]]\nrows = [[2], [2]]\ncols = [[1], [1]]":                                     "doubt_lists",
	"rows = [[1], [1]] +\n[[0]]\ncols = [[1], [1]]":                                               "2 unused_numbers",
	"rows = [[[1, 0], [1, 0]], [[2, 0]]]\ncols = [[1], [1]]":                                      "1 unused_numbers",
	"row(1, [2]).\nrow(2, [1]).\ncol(1, [2]).\ncol(2, [1]).":                                      "1 scattered_clues",
	"R1: 1\nR3: 1\nC1: 1\nC2: 1":                                                                  "2 misnumbered",
	"Columns:\n2\n1\n\nZeilen:\n1\n2":                                                             "no_rows",
	"Rows:\n1 1\n1 1\n1 1":                                                                        "no_columns",
	"3x3\n2\n1\n\n2\n1":                                                                           "other_size",
	"2 2\n3\n1\n2\n2":                                                                             "unnamed_flaw",
	"4\n1\n3\n2 1\n1 1\n4\n2\n1\n1\n3":                                                            "undivided",
	",1,2,2\n2,,,\n2,,,":                                                                          "sheet_flaw",
	",2,,2\n2,,,\n2,,,":                                                                           "ambiguous",
	",1,n/a,2\n2,,,\n2,,,":                                                                        "sheet_flaw",
	"2, 0, 0\n1, 0, 1":                                                                            "unnamed_contradiction",
	",1,1\n1,,\n1,,":                                                                              "ambiguous",
	"█ █\n█ █":                                                                                    "spaces_as_cells",
	"pzprv3\nnonogram\n2\n2\n. 1 1\n1 . .\n1 . .":                                                 "saved_puzzlink",
	"SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Solo":                      "saved_other_game",
	"Filas:\n1\n1":                          "no_columns",
	"Filas:\n1\n\n1\n1\nColumnas:\n1\n1\n1": "ambiguous",
	"rows = [[1], [2]]\nold_rows = [[2], [1]]\ncols = [[2], [1]]": "ambiguous",
	"1,1\n1,1":              "ambiguous",
	"2, 1, 1\n2, 1":         "unnamed_flaw",
	"1 2 1\n3\n2\n1 1\n4":   "undivided",
	"n/a,1,1\n1,0,1\n0,1,0": "1 bad_bit",
	"0110\n1111\n110":       "3 ragged_grid",
	"Rows: " + strings.Repeat("1, ", 251) + "\nCols: 1, 1":            "size",
	strings.Repeat("[", 100_000) + "1" + strings.Repeat("]", 100_000): "unknown",
}

func TestTypedRefusalsNameTheirCause(t *testing.T) {
	for text, want := range typedRefusals {
		_, err := format.Read("", []byte(text))
		wantRefusal(t, text, err, want)
	}
}

func TestWholeNamedListsLoadThoughTheirSumsDiffer(t *testing.T) {
	want := nonogram.Puzzle{Rows: []nonogram.Clue{{2}, {2}}, Cols: []nonogram.Clue{{2}, {1}}, Start: nonogram.NewGrid(2, 2)}
	for _, text := range []string{"Rows:\n2\n2\n\nColumns:\n2\n1\n\nLevel: 3", "rows = [[2], [2]]\ncols = [[2], [1]]", "2 2\n2\n2\n2\n1"} {
		if got := read(t, "", text).Puzzles[0]; !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func TestAWrappedListIsOneList(t *testing.T) {
	for _, text := range []string{"rows = [2, 3,\n1]\ncols = [1, 2,\n2, 1]", "Rows:\n2,\n3,\n1,\nColumns:\n1, 2,\n2, 1,"} {
		if p := read(t, "", text).Puzzles[0]; fmt.Sprint(p.Rows, p.Cols) != "[2 3 1] [1 2 2 1]" {
			t.Errorf("%q gave %v", text, p)
		}
	}
}

func TestASquaresCountsAreNotTakenForClues(t *testing.T) {
	file := read(t, "", "Rows\n3\n1 1\n0\n1 1\nColumns\n3\n1 1\n0\n1 1") // as a 4×4 its sums agree too
	if p := file.Puzzles[0]; fmt.Sprint(p.Rows, p.Cols, summaries(file.Notices)) != "[1 1 0 1 1] [1 1 0 1 1]clue_counts" {
		t.Errorf("got %v", file)
	}
}

func TestReadClues(t *testing.T) {
	for _, boxes := range [][2]string{{tableRows, tableCols}, {"1,2\r\n\r\n3\r\n", "1 1, 1, 1 1, 1, 0"}, {tableRowList, tableColList}} {
		if p, err := format.ReadClues(boxes[0], boxes[1]); err != nil || !reflect.DeepEqual(p, nonogram.FromPicture(table)) {
			t.Errorf("%q gave %v, %v", boxes, p, err)
		}
	}
	for boxes, want := range map[[2]string]string{
		{" ", "1"}:            "format.no_rows",
		{"1", ""}:             "format.no_columns",
		{"1\n1", "1\n1 y"}:    `format.in_columns: format.at_line Line="2": format.bad_run`,
		{"1\ntwo\n1", "1\n1"}: `format.in_rows: format.at_line Line="2": format.bad_run`,
	} {
		if _, err := format.ReadClues(boxes[0], boxes[1]); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", boxes, err, want)
		}
	}
}

// BenchmarkTypedAtItsLimit reads a megabyte of each thing that the reader loops over.
func BenchmarkTypedAtItsLimit(b *testing.B) {
	for _, c := range [][3]string{
		{"", "rows cols ", ""}, {"", "rows=[[1],[1]]\n", ""}, {"Rows:\n", "1 1\n", "Cols:\n1"},
		{"([{([{", "[1],", "}])}])"}, {"[", "[1\n1],", "]"}, {"", "1 2\n\n", ""}, {"", "A B\nB A\n\n", ""}, {"", "0,1\n", ""},
		{"Rows: ", "1 2, ", "\nCols: 1"}, {",1\n", "1,,\n", ""}, {"", "row(1,2).\ncol(1,2).\n", ""}, {"", "top left ", ""}, {"% [] 1..\n", "1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2\n", ""},
	} {
		data := []byte(c[0] + strings.Repeat(c[1], 1_000_000/len(c[1])) + c[2])
		b.Run(strings.TrimSpace(c[1]), func(b *testing.B) {
			for b.Loop() {
				if _, err := format.Read("", data); err == nil {
					b.Fatal("it was read")
				}
			}
		})
	}
}

func FuzzTyped(f *testing.F) {
	for _, cases := range []map[string]string{typed, typedRefusals} {
		for text := range cases {
			f.Add(text[:min(len(text), 300)], tableCols)
		}
	}
	f.Fuzz(func(t *testing.T, text, columns string) {
		file, err := format.Read("", []byte(text))
		p, boxErr := format.ReadClues(text, columns)
		if boxErr == nil {
			file.Puzzles = append(file.Puzzles, p)
		}
		for _, err := range []error{err, boxErr} {
			if _, refused := domain.Reason(err); err != nil && !refused {
				t.Fatal(err)
			}
		}
		for _, p := range file.Puzzles {
			if err := p.Validate(); err != nil {
				t.Fatalf("got %v: %v", p, err)
			}
		}
	})
}
