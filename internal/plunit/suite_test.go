package plunit

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/locale"
)

// runTests runs a suite as its heading says, against the right put/8 with one text replaced.
func runTests(t *testing.T, suite []byte, right, wrong string) (output string, passed bool) {
	t.Helper()
	if _, err := exec.LookPath("swipl"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip("SWI-Prolog is not installed")
	}
	put, err := os.ReadFile("testdata/proylcc.pl")
	if err != nil || !bytes.Contains(put, []byte(right)) {
		t.Fatalf("the right put/8 lacks %q: %v", right, err)
	}
	swipl := exec.CommandContext(t.Context(), "swipl", "-g", "run_tests", "-t", "halt", "proylcc.pl", "put_tests.pl")
	swipl.Dir, swipl.Env = t.TempDir(), append(os.Environ(), "LC_ALL=C.UTF-8")
	for name, data := range map[string][]byte{"proylcc.pl": bytes.Replace(put, []byte(right), []byte(wrong), 1), "put_tests.pl": suite} {
		if err := os.WriteFile(filepath.Join(swipl.Dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	text, err := swipl.CombinedOutput()
	return string(text), err == nil
}

func write(t *testing.T, lang locale.Language, seed uint64, puzzles ...nonogram.Puzzle) []byte {
	t.Helper()
	suite, err := Suite(lang, seed, puzzles...)
	if err != nil {
		t.Fatal(err)
	}
	return suite
}

func TestARightPutPassesThoughItLeavesChoicePoints(t *testing.T) {
	unsolvable := nonogram.Puzzle{Rows: []nonogram.Clue{{3, 3}, nil}, Cols: []nonogram.Clue{{1}, {2}}, Title: "'). halt."}
	large := nonogram.FromPicture(nonogram.NewGrid(120, 100))
	for lang, puzzles := range map[locale.Language][]nonogram.Puzzle{locale.English: nil, locale.Spanish: {unsolvable, large}} {
		if output, passed := runTests(t, write(t, lang, 1, puzzles...), "", ""); !passed || strings.Contains(output, "Warning") {
			t.Errorf("%s:\n%s", lang, output)
		}
	}
}

func TestAWrongPutFailsTheCaseOfItsRule(t *testing.T) {
	const mark, judge, exact = "mark(Old, Content, _)", "judge(Clue, Line, 1)", "Runs == Clue"
	const head = "put(Content, [Y, X], Rows, Cols, Grid, NewGrid, RowSat, ColSat) :-"
	suite := write(t, locale.English, 1, nonogram.FromPicture(nonogram.NewGrid(1, 1)))
	for _, wrong := range []struct{ rule, right, wrong, says string }{
		{"paint", mark, `mark(Old, "#", '#') :- var(Old), !. ` + mark, `Got:        G = [[_, _, _], [_, #, _], [_, _, _]], R = 0, C = 0`},
		{"cross", "mark(_, Content, Content)", `mark(_, _, "#")`, `Expected:   G = [[_, _, _], [_, "X", _], [_, _, _]], R = 0, C = 0`},
		{"position", "[Y, X]", "[X, Y]", `Goal:       put("#", [0, 2], [[3], [3], [3]], [[3], [3], [3]], [[_, _, _], [_, _, _], [_, _, _]], G, R, C)`},
		{"paint_over_cross", mark, `mark(Old, "#", Old) :- Old == "X". ` + mark, ""},
		{"cross_over_paint", "Old == Content", `Old == "#" ; Old == Content`, ""},
		{"erase_paint", "Old == Content", `Old == Content, Old == "X"`, ""},
		{"erase_cross", "Old == Content", `Old == Content, Old == "#"`, ""},
		{"erase_paint", mark, `mark(Old, Content, "_")`, ""},
		{"others", `Cell == "#"`, `Cell = "#"`, ""},
		{"others", "judge(ColClue, NewCol, ColSat)", "judge(ColClue, NewCol, ColSat), term_variables(NewGrid, Vs), maplist(=(_), Vs)", "[A, A, A]"},
		{"paint", mark, "mark(Old, Content, Old) :- var(Old), Old = Content. " + mark, "bound a blank"},
		{"row", "judge(RowClue, NewRow,", "judge(RowClue, Row,", ""},
		{"column", "judge(ColClue, NewCol, ColSat)", "ColSat = RowSat, ignore(ColClue = NewCol-_)", ""},
		{"cross_is_blank", `Cell == "#"`, "nonvar(Cell)", ""},
		{"cross_parts_runs", "runs([_|Cells], 0", `runs([Cell|Cells], N, Runs) :- Cell == "X", !, runs(Cells, N, Runs). runs([_|Cells], 0`, ""},
		{"empty", exact, exact + `, Clue \== []`, ""},
		{"empty_painted", judge, "judge([], _, 1). " + judge, ""},
		{"full", "runs([], N, [N])", "runs([], _, [])", ""},
		{"stops_by_painting", "judge(RowClue, NewRow, RowSat)", "(judge(RowClue, Row, 1) -> RowSat = 1 ; judge(RowClue, NewRow, RowSat))", ""},
		{"stops_by_erasing", "judge(ColClue, NewCol, ColSat)", "(maplist(nth0(X), Grid, Col), judge(ColClue, Col, 1) -> ColSat = 1 ; judge(ColClue, NewCol, ColSat))", ""},
		{"order", exact, "msort(Runs, Sorted), msort(Clue, Sorted)", ""},
		{"joined", exact, "sum_list(Runs, Sum), sum_list(Clue, Sum)", ""},
		{"missing_run", exact, `append(Runs, _, Clue), (Runs \== [] ; Clue == [])`, ""},
		{"extra_run", exact, "append(Clue, _, Runs)", ""},
		{"wide", head, head + " length(Rows, Side), X < Side,", "false"},
		{"tall", head, head + " length(Cols, Side), Y < Side,", "false"},
		{"one_cell", head, head + " (Cols = [_], Rows = [[1]] -> repeat, fail ; true),", "no answer"},
		{"paint", "M is N + 1", "M is N + Cell + _", "error"},
	} {
		output, passed := runTests(t, suite, wrong.right, wrong.wrong)
		if name := locale.English.T("plunit.case_" + wrong.rule); passed || !strings.Contains(output, name) || !strings.Contains(output, wrong.says) {
			t.Errorf("with %s, %q should fail and say %q:\n%s", wrong.wrong, name, wrong.says, output)
		}
	}
}

func TestEveryRuleHasAName(t *testing.T) {
	for _, rule := range rules() {
		if key := "plunit.case_" + rule.name; strings.Contains(locale.English.T(key), key) {
			t.Errorf("%s has no message", key)
		}
	}
}

func TestSeededCasesRepeatAndHaveEveryAnswer(t *testing.T) {
	if one := write(t, locale.English, 1); !bytes.Equal(one, write(t, locale.English, 1)) || bytes.Equal(one[500:], write(t, locale.English, 2)[500:]) {
		t.Error("the seed does not decide the cases")
	}
	cases, _ := Cases(1)
	answers := map[string]int{}
	for _, c := range cases[len(rules()):] {
		answers[fmt.Sprint(c.rowSat, c.colSat)]++
	}
	for _, answer := range []string{"0 0", "0 1", "1 0", "1 1"} {
		if answers[answer] < 5 {
			t.Errorf("the answers are %v", answers)
		}
	}
}

func TestAMissingPutIsNamedOnce(t *testing.T) {
	const module, head = ":- module(proylcc, [put/8]).", "\n\nput(Content, [Y, X], Rows, Cols, Grid, NewGrid, RowSat, ColSat)"
	for wrong, says := range map[string]string{
		"put(_, _, _).\n" + strings.Replace(head, "put(", "put(_, ", 1): "There is no put/8. What is defined is put/3, put/9.",
		strings.Replace(head, "put(", "poner(", 1):                      "There is no put/8. Is",
		":- module(proylcc, [])." + head:                                "does not export",
	} {
		output, passed := runTests(t, write(t, locale.English, 1), module+head, wrong)
		if passed || strings.Count(output, says) != 1 || strings.Count(output, ": failed") != 1 {
			t.Errorf("want %q once:\n%s", says, output)
		}
	}
}

func TestTheSuiteIsASCIIAndRunsAsUTF16(t *testing.T) {
	suite := write(t, locale.Spanish, 1)
	if at := bytes.IndexFunc(suite, func(r rune) bool { return r > unicode.MaxASCII }); at >= 0 {
		t.Errorf("not ASCII: %.20s", suite[at:])
	}
	saved, _ := encodings.UTF16(encodings.LittleEndian, encodings.UseBOM).NewEncoder().Bytes(bytes.ReplaceAll(suite, []byte("\n"), []byte("\r\n")))
	if output, passed := runTests(t, saved, "", ""); !passed || !strings.Contains(output, "90") {
		t.Errorf("a right put/8:\n%s", output)
	}
	if output, passed := runTests(t, saved, "[Y, X]", "[X, Y]"); passed || !strings.Contains(output, locale.Spanish.T("plunit.case_position")) {
		t.Errorf("a wrong put/8:\n%s", output)
	}
}
