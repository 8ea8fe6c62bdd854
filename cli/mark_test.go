package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/grilla/grilla/internal/mark/confine"
)

// blankScreen is a RetroScreen that knows no command.
const blankScreen = `for y in $(seq $2); do printf "%$1s\n" | tr ' ' -; done`

func inClassFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		name = filepath.Join("class", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestMarkWritesATableAWorkbookAndFeedback(t *testing.T) {
	if err := confine.Available(); err != nil {
		t.Skip(err)
	}
	inClassFolder(t, map[string]string{"Zoe_1_assignsubmission_file/main.sh": blankScreen})
	neighbour, _ := filepath.Abs("class/Zoe_1_assignsubmission_file/main.sh")
	if err := os.WriteFile("class/=copies.sh", []byte(`sh '`+neighbour+`' "$@"`), 0o600); err != nil {
		t.Fatal(err)
	}
	got := grilla(t, "", "mark", "retroscreen", "--seed", "7", "--allow", ".", "--feedback", "class/notes", "class", "--", "sh", "main.sh")
	rows := strings.Split(got.out, "\n")
	if got.status != 0 || len(rows) != 4 || !strings.Contains(got.err, "2 submissions with --seed 7") || !strings.Contains(got.err, "[2/2]") {
		t.Fatalf("got %+v", got)
	}
	if rows[0] != "student,mark,passed,cases,problem,start,new,delete,move,combine,delete_rect" ||
		!strings.HasPrefix(rows[1], "'=copies,0,0,") || !strings.Contains(rows[1], "Permission denied") || rows[2] != "Zoe,16.7,3,27,,100,0,0,0,0,0" {
		t.Errorf("the table is:\n%s", got.out)
	}
	if feedback, _ := os.ReadFile("class/notes/Zoe.txt"); !strings.Contains(string(feedback), "Mark: 16.7 out of 100") {
		t.Errorf("the feedback is:\n%s", feedback)
	}

	got = grilla(t, "", "mark", "retroscreen", "class", "--feedback", "class/notes", "--output", "marks.XLSX", "--", "sh", "main.sh")
	book, err := excelize.OpenFile("marks.XLSX")
	if err != nil || got.out != "" {
		t.Fatalf("%v: %+v", err, got)
	}
	if cells, _ := book.GetRows("retroscreen"); len(cells) != 3 || cells[1][0] != "=copies" || cells[2][1] != "16.7" {
		t.Errorf("the workbook has %q", cells)
	}
}

func TestMarkRefusesWhereItCannotConfine(t *testing.T) {
	confinement = func() error { return errors.New("no Landlock") }
	t.Cleanup(func() { confinement = confine.Available })
	inClassFolder(t, map[string]string{"ana/main.sh": `[ "$1" ] && ` + blankScreen, "ana/wrapped.sh": `[ "$BOX" = "$PWD" ] && ` + blankScreen})
	if got := grilla(t, "", "mark", "retroscreen", "class", "--", "sh", "main.sh"); got.status != 1 || got.out != "" || !strings.Contains(got.err, "--wrap") || !strings.Contains(got.err, "--unconfined") {
		t.Errorf("got %+v", got)
	}
	for want, args := range map[string][]string{
		"ana,16.7,":             {"--unconfined", "class", "--", "sh", "main.sh"},
		"ana,16.7,3":            {"--wrap", `env BOX="$PWD"`, "class", "--", "sh", "wrapped.sh"},
		"Mark: 16.7 out of 100": {"--one", "class/ana", "--", "sh", "main.sh"},
	} {
		if got := grilla(t, "", append([]string{"mark", "retroscreen"}, args...)...); got.status != 0 || !strings.Contains(got.out, want) {
			t.Errorf("%q: %+v", args, got)
		}
	}
}

func TestMarkNamesAWrongCallBeforeItRunsAnything(t *testing.T) {
	inClassFolder(t, map[string]string{"ana.sh": ""})
	for call, want := range map[string]string{
		"retroscreen class":                             "after PATH and --",
		"retroscreen class sh main.sh":                  "after PATH and --",
		"retroscreen class -- pyhton main.py":           "“pyhton” is not a program",
		"retroscreen nowhere -- sh":                     "no file named nowhere",
		"retroscreen class/ana.sh -- sh":                "add --one",
		"retroscreen --output no/marks.csv class -- sh": "no/marks.csv cannot be written",
		"put --output marks.pdf class":                  ".csv or .xlsx",
		"put --timeout 0s class":                        "above 0",
		"robots --boards 0 class -- sh":                 "from 1 to 1000",
	} {
		brief, rest, _ := strings.Cut(call, " ")
		if got := grilla(t, "", strings.Fields("mark "+brief+" --unconfined "+rest)...); got.status == 0 || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("%s: %+v", call, got)
		}
	}
}
