package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram/format"
)

// Facts that differ in their width, which tells which one was read.
const (
	narrow = `([[1]], [[1]], [[_]])`
	wide   = `([[2]], [[1],[1]], [[_,_]])`
)

var programs = []struct {
	text    string
	widths  []int
	notices string
}{
	{"init" + wide + ".", []int{2}, ""},
	{"init " + wide + " .% done", []int{2}, ""},
	{"'init'" + wide + ".", []int{2}, ""},
	{"/* init" + narrow + ". */\n% init" + narrow + ".\ninit" + wide + ".", []int{2}, ""},
	{"init(% 1x2 (a.\n[[2]], /* ], */ [[1],[1]], [[#/**/,_]]).", []int{2}, ""},
	{"note('% /*', \"it's\", 0'%, 0'', 'a''b\\''). init" + wide + ".", []int{2}, ""},
	{"note(\"init" + narrow + ".\").\ninit" + wide + ".", []int{2}, ""},
	{":- module(init, [init/3])\ninit" + wide + ".", []int{2}, ""},
	{"first([H|_], H) :- \\+ H = x,\ninit" + narrow + ".\ninit" + wide + ".", []int{2}, ""},
	{"init([R|Rs], C, G) :- other([R|Rs], C, G).\ninit" + wide + ".", []int{2}, ""},
	{"This one isn't hard, (I think):\ninit" + wide + ".\ntry a larger one", []int{2}, ""},
	{"init(Rows, Cols, Grid).\ninit" + wide + ".\n/* unclosed", []int{2}, ""},
	{"init" + wide + ".\ninit" + narrow + ".", []int{2, 1}, ""},
	{"easy" + narrow + ".\ninit" + wide + ".", []int{2, 1}, ""},
	{"easy" + wide + ".\nhard" + narrow + ".", []int{2, 1}, "prolog_other_fact"},
	{"init" + strings.TrimSuffix(wide, ")") + ", level(2)).", []int{2}, "prolog_other_fact"},
	{"init([[1],\ninit" + wide + ".", []int{2}, "skipped 2:1 prolog_unfinished"},
	{"init" + wide + ".\ninit([[1]], [[1]], [[]]).", []int{2}, "skipped 2:21 prolog_ragged"},
	{"init" + wide, []int{2}, "prolog_no_stop"},
	{"init" + wide + "\n:- dynamic seen/1.", []int{2}, "prolog_no_stop"},
	{"init([[1]], [[1]], [[X]]).", []int{1}, "1:22 prolog_bare_x"},
}

func TestWhichFactIsThePuzzle(t *testing.T) {
	for _, c := range programs {
		file := read(t, "", c.text)
		var widths []int
		for _, p := range file.Puzzles {
			widths = append(widths, p.Width())
		}
		if !slices.Equal(widths, c.widths) || summaries(file.Notices) != c.notices {
			t.Errorf("%q: got widths %v and notices %q", c.text, widths, summaries(file.Notices))
		}
	}
}

func TestCellSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"#": {`"#"`, `'#'`, `#`, `“#”`, `‘#’`},
		"X": {`"X"`, `'X'`, `"x"`, `x`},
		".": {`_`, `"_"`, `'_'`, `-`, `"-"`, `_G12`, `Cell`},
	} {
		for _, cell := range spellings {
			if got := read(t, "", "init([[1]], [[1]], [["+cell+"]]).").Puzzles[0].Start[0][0]; got.String() != want {
				t.Errorf("%s is %v, want %s", cell, got, want)
			}
		}
	}
}

const clues = `[[2],[1]], [[1],[2]]`

var goals = map[string]string{
	`put("#", [0,1], ` + clues + `, [["#",_],[_,_]], G, R, C)`:         "G = [[\"#\", \"#\"], [_, _]],\nR = 1,\nC = 0.",
	`put("#", [0,0], ` + clues + `, [["#","#"],[_,_]], G, R, C).`:      "G = [[_, \"#\"], [_, _]],\nR = 0,\nC = 0.",
	`?- put('X', [1,0], ` + clues + `, [[#,A],[#,#]], Grid, Row, Col)`: "Grid = [[#, A], ['X', #]],\nRow = 1,\nCol = 1.",
	`put("X", [1,0], ` + clues + `, [[_,_],['X',_]], G, _, _)`:         "G = [[_, _], [_, _]].",
	`put("#", [0,1], ` + clues + `, [["#",_],[_,_]], _, 1, 0)`:         "true.",
	`put("#", [0,1], ` + clues + `, [["#",_],[_,_]], G, 1, 1)`:         "false.",
	`put("#", [0,1], ` + clues + `, [["#",_],[_,_]], _, S, S)`:         "false.",
	`put("#", [0,0], [[1]], [[1]], [[_]], _, S, S)`:                    "S = 1.",
}

func TestPutPrintsItsBindings(t *testing.T) {
	for goal, want := range goals {
		if got, err := format.Put(goal); got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", goal, got, err, want)
		}
	}
}

func TestPutRefusals(t *testing.T) {
	for goal, want := range map[string]string{
		``:                "1:1 prolog_unfinished",
		`halt`:            "put_goal",
		`put("#", [0,0])`: "put_goal",
		`put("#", [0,0], [[1]], [[1]], [[_]], G, R, C), halt`: "1:46 prolog_after_end",
		`put(_, [0,0], [[1]], [[1]], [[_]], G, R, C)`:         "1:5 put_content",
		`put("#", [0], [[1]], [[1]], [[_]], G, R, C)`:         "1:10 put_position",
		`put("#", [0,-1], [[1]], [[1]], [[_]], G, R, C)`:      "1:10 outside",
		`put("#", [1,0], [[1]], [[1]], [[_]], G, R, C)`:       "1:10 outside",
		`put("#", [0,0], Rows, [[1]], [[_]], G, R, C)`:        "1:17 prolog_want_list",
		`put("#", [0,0], [[1]], [[1]], [[_]], [], R, C)`:      "1:38 put_output",
	} {
		_, err := format.Put(goal)
		wantRefusal(t, goal, err, want)
	}
}
