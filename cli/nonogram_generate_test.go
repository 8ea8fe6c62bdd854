package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestGeneratedPuzzlesNeedTheLogicOfTheirLevel(t *testing.T) {
	for level, logic := range map[string]string{"easy": "line", "medium": "line", "hard": "probe"} {
		for _, to := range []string{"pl", "pbm"} {
			made := grilla(t, "", "nonogram", "generate", "--width", "12", "--height", "9", "--level", level, "--seed", "0", "--to", to)
			solved := grilla(t, made.out, "nonogram", "solve", "--json", "-")
			if made.status != 0 || made.err != "" || !strings.Contains(solved.out, `"verdict":"unique","logic":"`+logic) {
				t.Errorf("%s as %s: made %+v, solved %+v", level, to, made, solved)
			}
		}
	}
}

func TestTheSeedThatGenerateShowsGivesThePuzzleAgain(t *testing.T) {
	first := grilla(t, "", "nonogram", "generate")
	again := grilla(t, "", "nonogram", "generate", "--seed", regexp.MustCompile(`\d+`).FindString(first.err))
	if first.status != 0 || first.out == "" || again.out != first.out {
		t.Errorf("got %+v, then %+v", first, again)
	}
}

func TestGenerateRefusesWhatCannotExist(t *testing.T) {
	for args, want := range map[string]outcome{
		"--width 3 --height 3 --level hard": {status: 1, err: "3×3 is too small for a hard puzzle"},
		"--width 251":                       {status: 1, err: "251×15"},
		"--colours 9":                       {status: 1, err: "1 to 8 colours"},
		"--level expert":                    {status: 2, err: "expert"},
	} {
		got := grilla(t, "", strings.Fields("nonogram generate "+args)...)
		if got.status != want.status || got.out != "" || !strings.Contains(got.err, want.err) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

func TestGenerateInColourWritesJSONUnlessTold(t *testing.T) {
	made := grilla(t, "", "nonogram", "generate", "--colours", "3", "--seed", "1")
	solved := grilla(t, made.out, "nonogram", "solve", "--json", "-")
	if !strings.Contains(made.out, `"row_colours"`) || !regexp.MustCompile(`"unique".*"[.a-c]*c[.a-c]*"`).MatchString(solved.out) {
		t.Errorf("made %+v, solved %+v", made, solved)
	}
	if got := grilla(t, "", "nonogram", "generate", "--colours", "3", "--to", "pl"); got.status != 1 || got.out != "" {
		t.Errorf("as Prolog: %+v", got)
	}
}
