package mark

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	rightPut = "../plunit/testdata/proylcc.pl"
	module   = ":- module(proylcc, [put/8])."
	putHead  = "put(Content, [Y, X], Rows, Cols, Grid, NewGrid, RowSat, ColSat) :-"
	onOne    = putHead + " (Rows = [_] -> %s ; true),"
)

func putMarker(t testing.TB) Marker {
	need(t, "swipl")
	brief, err := Put(1)
	return marker(t, brief, err)
}

func TestRightPutsGet100(t *testing.T) {
	t.Parallel()
	m, right := putMarker(t), changed(t, rightPut)
	results := markAll(t, m, tree{
		"template/pengines_server/apps/proylcc/proylcc.pl": right,
		"template/pengines_server/apps/proylcc/init.pl":    ":- module(init, [init/3]).\ninit([], [], []).",
		"no module.pl":           changed(t, rightPut, module, "member(_, _) :- fail.\nformat_answer(_).\nmain :- halt(3).\n:- initialization(main, main)."),
		"unexported/ProyLCC.PL":  changed(t, rightPut, "[put/8]", "[]"),
		"other name/a.pl":        "put(_, _, _).",
		"other name/juego.pl":    right,
		"two files/proylcc.pl":   changed(t, rightPut, `painted(Cell) :- Cell == "#".`, ":- use_module(lib/cells)."),
		"two files/lib/cells.pl": ":- module(cells, [painted/1]).\n" + `painted(Cell) :- Cell == "#".`,
		"talkative.pl":           changed(t, rightPut, putHead, putHead+` print(Grid), format(user_error, "~w", [Grid]), writeln(user_output, 'grilla: failed '),`),
		"windows.pl":             "% funci\xf3n\r\n" + strings.ReplaceAll(right, "\n", "\r\n"),
		"typo elsewhere.pl":      right + "\nunused(X :- .\n",
		"zipped.zip":             tree{"proyecto/proylcc.pl": right}.zipped(),
	})
	for name, r := range results {
		if r.Mark != 100 || r.Passed != 90 || r.Problem != "" {
			t.Errorf("%s:\n%s", name, m.Feedback(r))
		}
	}
	if len(results) != 9 {
		t.Errorf("%d students", len(results))
	}
}

func TestABackupDoesNotStandInForTheWork(t *testing.T) {
	t.Parallel()
	const template = "put(_, _, _, _, Grid, Grid, 0, 0)."
	m, right := putMarker(t), changed(t, rightPut)
	results := markAll(t, m, tree{
		"named/backup/proylcc.pl": template, "named/src/final/proylcc.pl": right,
		"unnamed/a.pl": template, "unnamed/b.pl": right,
		"beside/proylcc.pl": template, "beside/other.pl": right,
		"broken/a/proylcc.pl": module + "\nput(X :- .", "broken/b/proylcc.pl": right,
		"worse/a/proylcc.pl": template, "worse/b/proylcc.pl": module + "\nput(X :- .",
	})
	for student, want := range map[string][]string{
		"named":   {"Mark: 100 ", "marked is src/final/proylcc.pl."},
		"unnamed": {"Mark: 100 ", "marked is b.pl."},
		"beside":  {"Mark: 0 ", "marked is proylcc.pl."},
		"broken":  {"Mark: 100 ", "marked is b/proylcc.pl."},
		"worse":   {"Mark: 0 ", "marked is a/proylcc.pl."},
	} {
		feedback := m.Feedback(results[student])
		wantIn(t, feedback, want...)
		if strings.Contains(feedback, "Errors while loading") || results[student].Problem != "" {
			t.Errorf("%s is told of a file that was not marked:\n%s", student, feedback)
		}
	}
}

func TestAWrongPutLosesItsRule(t *testing.T) {
	t.Parallel()
	m := putMarker(t)
	mistakes := map[string][]string{
		"order":         {"Runs == Clue", "msort(Runs, Sorted), msort(Clue, Sorted)"},
		"empty_painted": {"judge(Clue, Line, 1)", "judge([], _, 1). judge(Clue, Line, 1)"},
		"erase_cross":   {"Old == Content", `Old == Content, Old == "#"`},
		"empty":         {"Runs == Clue", `Runs == Clue, Clue \== []`},
	}
	class := tree{}
	for rule, change := range mistakes {
		class[rule+".pl"] = changed(t, rightPut, change...)
	}
	results := markAll(t, m, class)
	for rule, r := range results {
		groups := slices.DeleteFunc(failedGroups(r), func(group string) bool { return group == "seeded" })
		if !slices.Contains(groups, rule) || len(groups) > 4 || r.Mark == 100 || r.Problem != "" {
			t.Errorf("%s fails %v, with %q", rule, groups, r.Problem)
		}
	}
	wantIn(t, m.Feedback(results["erase_cross"]), "== crossing a crossed cell erases it\n"+
		`  Goal:       put("X", [1, 1], [[3], [3], [3]], [[3], [3], [3]], [[_, _, _], [_, "X", _], [_, _, _]], G, R, C)`+"\n"+
		"  Expected:   G = [[_, _, _], [_, _, _], [_, _, _]], R = 0, C = 0\n"+
		`  Got:        G = [[_, _, _], [_, "X", _], [_, _, _]], R = 0, C = 0`)
}

func TestAPutsTroubleIsNamedAndCostsOnlyItsOwnCase(t *testing.T) {
	t.Parallel()
	m, class := putMarker(t), tree{}
	wanted := map[string]struct {
		source  string
		passed  int
		problem string
	}{
		"halts":       {":- initialization(halt).\nput(_, _, _, _, _, _, _, _).", 0, "halts.pl did not finish loading. It called halt."},
		"nine":        {"put(_, _, _, _, _, _, _, _, _).", 0, "no put/8, but there is a put/9"},
		"nothing":     {"poner(_).", 0, "no proylcc.pl"},
		"syntax":      {changed(t, rightPut, putHead, putHead+" )"), 0, "syntax.pl:4:"},
		"always true": {"put(_, _, _, _, _, _, _, _).", 0, ""},
		"halt in one": {changed(t, rightPut, putHead, fmt.Sprintf(onOne, "halt")), 89, "It called halt."},
		"loop in one": {changed(t, rightPut, putHead, fmt.Sprintf(onOne, "repeat, write(x), fail")), 89, "for ever"},
		"error":       {changed(t, rightPut, putHead, fmt.Sprintf(onOne, "helper(1)")), 89, "existence_error(procedure, helper/1)"},
	}
	for name, want := range wanted {
		class[name+".pl"] = want.source
	}
	for name, r := range markAll(t, m, class) {
		if want := wanted[name]; r.Passed != want.passed || r.Cases != 90 || !strings.Contains(r.Problem, want.problem) || want.problem == "" && r.Problem != "" {
			t.Errorf("%s:\n%s", name, m.Feedback(r))
		}
	}
}

func TestAPutThatSleepsIsStopped(t *testing.T) {
	t.Parallel()
	m := putMarker(t)
	m.Timeout = 200 * time.Millisecond
	r := markAll(t, m, tree{"a.pl": ":- sleep(600).\nput(_)."})["a"]
	wantIn(t, r.Problem, "a.pl did not finish loading. It was stopped after 200ms.")
}

func BenchmarkSixtyPuts(b *testing.B) {
	benchmarkSixty(b, putMarker(b), "proylcc.pl", changed(b, rightPut))
}

func benchmarkSixty(b *testing.B, m Marker, name, source string) {
	class := tree{}
	for i := range 60 {
		class[fmt.Sprint("student ", i, "/", name)] = source
	}
	for b.Loop() {
		for name, r := range markAll(b, m, class) {
			if r.Mark != 100 {
				b.Fatal(name, m.Feedback(r))
			}
		}
	}
}
