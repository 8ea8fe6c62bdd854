package cli

import (
	"strings"
	"testing"
)

func TestSuiteHasCasesOnTheGivenPuzzles(t *testing.T) {
	got := grilla(t, cornerFact, "nonogram", "suite", "--seed", "7", "-")
	for _, want := range []string{"seed 7.", "test('puzzle 1, case 20',", "[[2], [1], []], [[1], [2]],", `[["#", _], ["X", _], [_, _]], _, _, _)`} {
		if got.status != 0 || got.err != "" || !strings.Contains(got.out, want) {
			t.Fatalf("no %s in %+v", want, got)
		}
	}
	if got := grillaIn(t, "es", "", "nonogram", "suite"); got.status != 0 || !strings.Contains(got.out, "test('nonograma 3, caso 1',") {
		t.Errorf("with no file: %+v", got)
	}
	if got := grilla(t, strings.Repeat("1x1:1/1\n", 101), "nonogram", "suite", "-"); !strings.Contains(got.err, "first 100") || strings.Contains(got.out, "puzzle 101") {
		t.Errorf("with too many puzzles it says %q", got.err)
	}
}

func TestSuiteWritesNothingIfAFileIsRefused(t *testing.T) {
	if got := grilla(t, cornerFact, "nonogram", "suite", "-", "lost.pl"); got.status != 1 || got.out != "" || !strings.Contains(got.err, "lost.pl") {
		t.Errorf("got %+v", got)
	}
}
