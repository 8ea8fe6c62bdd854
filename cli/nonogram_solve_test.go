package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
)

const (
	cornerPuzzle    = "2x2:2/1/2/1\n"
	diagonalsPuzzle = "2x2:1/1/1/1\n"
)

func puzzleToSolve(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSolveTellsEachVerdict(t *testing.T) {
	for _, c := range []struct{ puzzle, timeout, want string }{
		{cornerPuzzle, "0", "one solution, proved by line logic.\n\n##\n#.\n\n"},
		{diagonalsPuzzle, "1m", "several solutions. These two differ in 4 cells.\n\n"},
		{"2x2:2//2/\n", "1m", "no solution, proved by line logic.\n\n"},
		{"2x2:2/1/2/2\n", "1m", "no solution. The row"},
		{`init([[1]], [[1]], [["X"]]).`, "1m", "no solution that keeps the starting cells"},
		{diagonalsPuzzle, "1ns", "unknown. Time or memory ran out"},
	} {
		got := grilla(t, c.puzzle, "nonogram", "solve", "--timeout", c.timeout, "-")
		if got.status != 0 || !strings.HasPrefix(got.out, "Standard input: "+c.want) || got.err != "" {
			t.Errorf("%q: got %+v, want %q", c.puzzle, got, c.want)
		}
	}
	if got := grillaIn(t, "es", cornerPuzzle, "nonogram", "solve", "-"); !strings.Contains(got.out, "una sola solución") {
		t.Errorf("in Spanish: got %+v", got)
	}
}

func TestSolvePrintsJSON(t *testing.T) {
	for puzzle, want := range map[string]string{
		cornerPuzzle: `{"file":"-","verdict":"unique","logic":"line","solutions":[["##","#."]]}`,
		"1x1:1/\n":   `{"file":"-","verdict":"none","logic":"line","solutions":[]}`,
	} {
		if got := grilla(t, puzzle, "nonogram", "solve", "--json", "-"); got != (outcome{out: want + "\n"}) {
			t.Errorf("%q: got %+v", puzzle, got)
		}
	}
}

func TestSolveKeepsOrderAndGoesOnPastBadFiles(t *testing.T) {
	args := []string{"nonogram", "solve", "--json", "--jobs", "4", "no-such.non", puzzleToSolve(t, "prose.txt", "not a puzzle")}
	var files []string
	for i := range 40 {
		files = append(files, puzzleToSolve(t, fmt.Sprint(i), []string{cornerPuzzle, diagonalsPuzzle}[i%2]))
	}
	got := grilla(t, "", append(args, files...)...)
	if got.status != 1 || !strings.Contains(got.err, "no-such.non") || !strings.Contains(got.err, "prose.txt") {
		t.Errorf("status %d, errors %q", got.status, got.err)
	}
	lines := json.NewDecoder(strings.NewReader(got.out))
	for i, file := range files {
		var line struct{ File, Verdict string }
		if err := lines.Decode(&line); err != nil || line.File != file || line.Verdict != []string{"unique", "multiple"}[i%2] {
			t.Fatalf("line %d is %+v, %v", i, line, err)
		}
	}
}

func TestSolveTakesEveryPuzzleOfAFile(t *testing.T) {
	got := grilla(t, "init([[1]], [[1]], [[_]]).\ninit([[]], [[]], [[_]]).\n", "nonogram", "solve", "-")
	for _, want := range []string{"puzzle 1 of 2: one solution, proved by line logic.\n\n#\n", "puzzle 2 of 2: one solution, proved by line logic.\n\n.\n"} {
		if !strings.Contains(got.out, want) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

func TestSolveRefusesWrongCalls(t *testing.T) {
	for _, args := range [][]string{{}, {"--jobs=-1", "-"}, {"--timeout=-1s", "-"}, {"--timeout=soon", "-"}} {
		if got := grilla(t, cornerPuzzle, append([]string{"nonogram", "solve"}, args...)...); got.status != 2 || got.out != "" {
			t.Errorf("%v: got %+v", args, got)
		}
	}
}

func TestInterruptedSolvePrintsNoVerdict(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var out strings.Builder
	status := Run(ctx, []string{"grilla", "nonogram", "solve", "-"}, strings.NewReader(diagonalsPuzzle), &out, io.Discard)
	if status != statusInterrupted || out.Len() != 0 {
		t.Errorf("status %d, output %q", status, out.String())
	}
}

func TestSolveStopsWhenItCannotWrite(t *testing.T) {
	reader, out := io.Pipe()
	reader.CloseWithError(errors.New("disk full"))
	var errs strings.Builder
	status := Run(t.Context(), []string{"grilla", "nonogram", "solve", "-"}, strings.NewReader(cornerPuzzle), out, &errs)
	if status != statusRefused || !strings.Contains(errs.String(), "disk full") {
		t.Errorf("status %d, errors %q", status, errs.String())
	}
}

func TestSolutionsFitTheScreen(t *testing.T) {
	first, _ := nonogram.ParseGrid("#.#", ".##")
	second, _ := nonogram.ParseGrid(".##", "#.#")
	for screen, want := range map[int]string{
		0:  "#.#\n.##\n\n.##\n#.#\n",
		5:  "▒·█\n·▒█\n\n·▒█\n▒·█\n",
		15: "▒▒· ██\n· ▒▒██\n\n· ▒▒██\n▒▒· ██\n",
		16: "▒▒· ██    · ▒▒██\n· ▒▒██    ▒▒· ██\n",
	} {
		if got := drawSolutions([]nonogram.Grid{first, second}, nil, screen); got != want {
			t.Errorf("in %d columns:\n%s", screen, got)
		}
	}
}

func TestColourSolutionsAreDrawnAsLetters(t *testing.T) {
	first, _ := nonogram.ParseGrid("r.g", ".rg")
	second, _ := nonogram.ParseGrid(".rg", "r.g")
	for screen, want := range map[int]string{
		0:  "r.g\n.rg\n\n.rg\nr.g\n",
		16: "R · g     · R g \n· R g     R · g \n",
	} {
		if got := drawSolutions([]nonogram.Grid{first, second}, nil, screen); got != want {
			t.Errorf("in %d columns:\n%s", screen, got)
		}
	}
	dot, _ := nonogram.ParseGrid("r")
	red := nonogram.Palette{dot[0][0]: {R: 200}}
	t.Setenv("NO_COLOR", "")
	if got := drawSolutions([]nonogram.Grid{dot}, terminalColours(red, 80), 80); got != "\x1b[38;2;255;255;255;48;2;200;0;0mr \x1b[0m\n" {
		t.Errorf("got %q", got)
	}
	if t.Setenv("NO_COLOR", "1"); terminalColours(red, 80) != nil {
		t.Error("NO_COLOR is ignored")
	}
}
