package format_test

import (
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram/format"
)

// refusals pairs a file with its place and cause.
var refusals = []struct{ name, text, want string }{
	{"", " \n\t\n", "empty"},
	{"", "Dear teacher,\nhere is my puzzle.", "unknown"},
	{"", "PK\x03\x04\x14\x00\x00\x00", "not_text"},
	{"", "#\x00.\x00", "not_text"}, // UTF-16 without its mark
	{"", "\x89PNG\r\n", "image"},
	{"", `<svg xmlns="http://www.w3.org/2000/svg"/>`, "image"},

	{"", "width 2\nrows\n1\n", "non_missing"},
	{"", "width 1\nheight 1\nrows\n1\n", "non_missing"},
	{"", "width 1\nheight two\n", "2 bad_side"},
	{"", "height 1\nwidth 251\n", "2 size"},
	{"", "width 1\nheight 2\ncolumns\n1\nrows\n1\n", "5 row_count"},
	{"", "width 1\nheight 1\nrows\n1\ncolumns\n1\n1\n", "5 column_count"},
	{"", "width 1\nheight 1\nrows\n  1, -2\ncolumns\n1\n", "4:6 bad_run"},
	{"", "width 1\nheight 1\nrows\n" + strings.Repeat("1 ", 251) + "\ncolumns\n1\n", "4:501 long_clue"},
	{"", "width 1\nheight 1\nrows\n1\nrows\n1\n", "5 non_repeated"},
	{"", "width 2\nheight 1\ngoal \"101\"\n", "3 cell_count"},
	{"", "width 2\nheight 1\ngoal 1?\n", "3:7 bad_bit"},

	{"", "<puzzleset>\n<puzzle></clues>", "2:16 syntax"},
	{"", "<puzzleset>\n<puzzle>", "2:8 cut_short"},
	{"", "<html/>", "xml_no_puzzle"},
	{"", "<puzzle>\n<clues type='rows'><line/></clues></puzzle>", "1 xml_no_clues"},
	{"", "<puzzle><clues type='rows'>\n<line>1 2</line></clues></puzzle>", "2 xml_bare_text"},
	{"", "<puzzle><clues type='rows'><line>\n<count>a</count></line></clues></puzzle>", "2 bad_run"},
	{"", "<puzzle><solution><image>|X|\n|XX|</image></solution></puzzle>", "2 ragged_grid"},
	{"", "<puzzle><solution type='saved'><image>|X|</image></solution></puzzle>", "1 xml_no_clues"},
	{"", "<puzzle type='triddler'/>", "1 triangular"},
	{"", "<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><puzzle>&e;</puzzle>", "1:56 syntax"},

	{"", "#T\n:\n1\n:\n1\n", "1 triangular"},
	{"", ":\n:\n1\n", "size"},
	{"a.g", "Kite\n:\n1\n", "olsak_layout"},

	{"", "2 1\n1\n1\n", "1 clue_count"},
	{"", "0 1\n1\n", "1 size"},
	{"a.nin", "five by five", "1 nin_header"},
	{"", "1 2\n1\n1\n#\n1\n", "1 row_count"},
	{"a.mk", "five by five", "1 mk_layout"},
	{"", "1\n2\n1\n1\n\n2\n", "1 row_count"}, // the width before the height
	{"a.cwd", "1\n1\n1\n1\n", "1 cwd_layout"},
	{"", "$1\n1\n", "1 clue_count"},

	{"", "2x1:1/1", "1 clue_count"},
	{"", "2x1:1/1.a/1", "1:9 bad_run"},
	{"", "2x1:1/1/2,A3", "1:12 stray_character"},
	{"", "2x1:1/1/2,AAA", "1:13 past_the_board"},
	{"", "15x15#4821", "1 tatham_seed"},
	{"", "99999999999999999999x1:", "1 size"},

	{"", "https://puzz.link/p?nonogram/2/1/11", "1:36 cut_short"},
	{"", "https://puzz.link/p?nonogram/2/1/11h", "1:36 past_the_board"},
	{"", "https://puzz.link/p?nonogram/2/1/1é1", "1:35 stray_character"},
	{"", "https://puzz.link/p?sudoku/9/9/g", "1 puzzlink_layout"},

	{"", "P1 2 1\n1", "cell_count"},
	{"", "P1 2 1\n1 2", "2:3 bad_bit"},
	{"", "P4 9 2\n\xff\xff\xff", "cell_count"},
	{"", "P4 99999 99999\n", "size"},
	{"", "P6 1 1 255\n\x00\x00\x00", "colour"},
	{"", "P1 2", "pbm_header"},
	{"", "#.\n\n#\n", "3 ragged_grid"},
	{"", "```\n#.\n#o\n```", "3:2 picture_mark"},
	{"", "#.\n#o\n", "2:2 picture_mark"},
	{"", strings.Repeat("#", 251), "size"},

	{"", "{\"rows\": [[1]],\n \"cols\": [[1]}", "2:14 syntax"},
	{"", samples["table.json"] + "{]", "2:2 syntax"},
	{"", `[{"rows": [[1]], "cols": [[1]]}`, "1:31 cut_short"},
	{"", `{"rows": [[1]]}`, "json_fields"},
	{"", `{"rows": [[1.5]], "cols": [[1]]}`, "bad_run"},
	{"", `{"rows": [[null]], "cols": [[1]]}`, "bad_run"},
	{"", `{"rows": [[1]], "cols": [[1]], "grid": [7]}`, "json_fields"},
	{"", `{"rows": [[1]], "cols": [[1]], "grid": [[1]]}`, "bad_mark"}, // a start, or the solution?
	{"", `{"rows": [[-1]], "cols": [[1]]}`, "bad_run"},
	{"", `{"rows": [[1]], "cols": [[1]], "grid": ["o"]}`, "bad_mark"},
	{"", `{"rows": [[1]], "cols": [[1]], "grid": [".."]}`, "ragged_grid"},

	{"", "% init([[1]], [[1]], [[_]]).\n", "prolog_no_fact"},
	{"", "init(R, C, G) :- level(R, C, G).", "prolog_no_fact"},
	{"", "start :-\n    true,\n    init([[1]], [[1]], [[_]]).", "prolog_no_fact"},
	{"", "/* old\ninit([[1]], [[1]], [[_]]).", "1:1 prolog_open_comment"},
	{"", "init([[1]], [[1]]).", "1:1 prolog_arity"},
	{"", "init([[1]], [1], [[_]]).", "1:14 prolog_want_list"},
	{"", "init([[1]],\n [[1],\n [[_]]).", "2:6 prolog_unclosed"},
	{"", "init([[1], [1], [0]], [[2]],\n[[_],\n [_,\n [_]\n]).", "3:4 prolog_unclosed"},
	{"", "init([[1], [1], [0]], [[2]],\n[[_],\n [_\n [_]\n]).", "3:3 prolog_unclosed"},
	{"", "init([[1], [1], [0]], [[2]],\n[[_],\n [_],\n [_\n]\n).", "4:3 prolog_unclosed"},
	{"", "init([[1,\n[1], [0]],\n[[2]],\n[[_], [_], [_]]).", "1:9 prolog_unclosed"},
	{"", "init([[1]] [[1]], [[_]]).", "1:12 prolog_want_comma"},
	{"", "init([[1],], [[1]], [[_]]).", "1:11 prolog_want_value"},
	{"", "init([[1]], [[1]], [[_]])).", "1:26 prolog_after_end"},
	{"", "init([[1]], [[1]],", "1:19 prolog_unfinished"},
	{"", "init([[1]], [[1]], [[\"#]]).", "1:22 prolog_open_quote"},
	{"", "init([[1.5]], [[1]], [[_]]).", "1:8 bad_run"},
	{"", "init([[1]], [[1]], [[\"O\"]]).", "1:22 prolog_bad_cell"},
	{"", "init([[1]], [[1]], [[1]]).", "1:22 prolog_bad_cell"},
	{"", "init([[1]], [[1]], [[_], [_]]).", "1:20 grid_height"},
	{"", "init([[1]], [[1]],\n[[_, _]]).\ninit([[1]], [[1]], [[_]]).", "2:2 prolog_ragged"},
	{"", "init([], [], []).", "1:6 size"},
	{"", "easy([[1]], [[1]], [[_]]).\ninit([[1]], [[1]], [[_]).", "2:24 prolog_unclosed"},
	{"", "easy([[1]], [[1]], [[_]).", "1:24 prolog_unclosed"},
}

func TestRefusalsNameTheirPlaceAndCause(t *testing.T) {
	for _, c := range refusals {
		_, err := format.Read(c.name, []byte(c.text))
		wantRefusal(t, c.text, err, c.want)
	}
}

// oversized pairs a file that asks for too much with its refusal.
var oversized = []struct{ text, want string }{
	{strings.Repeat("#", 8<<20+1), "too_large"},
	{"1 1" + strings.Repeat("\n", 1_000_001), "too_many_lines"},
	{strings.Repeat("1x1:/\n", 10_001), "too_many_puzzles"},
	{"1x1:/\n" + strings.Repeat("bad\n", 10_000), "too_many_puzzles"},
	{strings.Repeat("250x250:"+strings.Repeat("/", 499)+"\n", 129), "too_many_puzzles"},
	{"init(" + strings.Repeat("[", 100_000), "1:38 too_intricate"},
	{"init([" + strings.Repeat("_,", 300_000), "1:600003 too_intricate"},
	{strings.Repeat("<a>", 100_000), "1 too_intricate"},
	{"<a>" + strings.Repeat("<a/>", 500_000), "1 too_intricate"},
	{`{"rows":` + strings.Repeat("[", 100_000), "1:10008 syntax"},
	{`{"rows":[` + strings.Repeat("[],", 1_000_001), "json_too_long"},
}

func TestOversizedFilesAreRefused(t *testing.T) {
	for _, c := range oversized {
		_, err := format.Read("", []byte(c.text))
		wantRefusal(t, c.text, err, c.want)
	}
}

func TestNoticesAreBounded(t *testing.T) {
	notices := read(t, "", "1x1:/\n"+strings.Repeat("bad\n", 100)).Notices
	if len(notices) != 21 || summary(notices[20]) != "more_notices" {
		t.Errorf("got %s", summaries(notices))
	}
}

func BenchmarkReadOversized(b *testing.B) {
	for _, c := range oversized {
		b.Run(c.want, func(b *testing.B) {
			b.ReportAllocs()
			for data := []byte(c.text); b.Loop(); {
				if _, err := format.Read("", data); err == nil {
					b.Fatal("it was read")
				}
			}
		})
	}
}
