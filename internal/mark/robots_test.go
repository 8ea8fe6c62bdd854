package mark

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/agent"
	"github.com/grilla/grilla/internal/locale"
)

// corridor is cleaned in 4 ticks: three steps to the right, and one to clean.
func corridorMarker(t *testing.T, sense *int) Marker {
	board, err := robots.ParseBoard("R..*")
	if err != nil {
		t.Fatal(err)
	}
	student := agent.Agent{Label: "agent", Command: []string{"sh", "agent.sh"}, Sense: sense, Timeout: time.Minute}
	brief, err := Robots(t.Context(), 1, robots.Recipe{Layout: board}, 2, student)
	return marker(t, brief, err)
}

func TestAnAgentIsMarkedAgainstTheRivalsTicks(t *testing.T) {
	t.Parallel()
	const right = "while read seen; do echo right; done"
	m, class := corridorMarker(t, nil), tree{}
	wanted := map[string]struct {
		script  string
		mark    float64
		passed  int
		problem string
	}{
		"direct":    {right, 100, 2, ""},
		"noisy":     {"while read seen; do echo $seen >&2; echo 'RIGHT # why'; done", 100, 2, ""},
		"slow":      {"for i in 1 2 3 4; do read seen; echo wait; done; " + right, 50, 2, ""},
		"idle":      {"yes wait | head -n 5000; cat >/dev/null", 0, 0, ""},
		"exits":     {"exit 0", 0, 0, "exit status 0"},
		"one crash": {"read seen; echo right; read seen; [ -e again ] || { >again; echo 'Error: lost' >&2; exit 3; }; echo right; " + right, 50, 1, "Tick 1: It stopped early (exit status 3). Error: lost"},
		"leftover":  {"while read seen; do echo right; echo right; done", 0, 0, "more lines"},
	}
	for name, want := range wanted {
		class[name+".sh"] = want.script
	}
	results := markAll(t, m, class)
	for name, r := range results {
		if want := wanted[name]; r.Mark != want.mark || r.Passed != want.passed || !strings.Contains(r.Problem, want.problem) || want.problem == "" && r.Problem != "" {
			t.Errorf("%s:\n%s", name, m.Feedback(r))
		}
	}
	wantIn(t, m.Feedback(results["slow"]), "R..*", "clean by tick 4, like the optimized strategy", "clean at tick 8, which earns 50 out of 100")

	if exits := results["exits"]; strings.Count(m.Feedback(exits), "== board") != 1 || exits.outcomes[0].plan != nil {
		t.Errorf("one problem is told twice, or has a plan with no moves:\n%s", m.Feedback(exits))
	}

	dir, crashed := t.TempDir(), results["one crash"]
	crashed.Student = "../a:b"
	if err := m.SaveFeedback(dir, crashed); err != nil {
		t.Fatal(err)
	}
	feedback, _ := os.ReadFile(filepath.Join(dir, "%2E.%2Fa%3Ab.txt"))
	plan, _ := os.ReadFile(filepath.Join(dir, "%2E.%2Fa%3Ab.board-1.json"))
	wantIn(t, string(feedback), "Error: lost", "board-1.json")
	if run, err := robots.ReadPlan(plan); err != nil || run.Ticks() != 1 {
		t.Errorf("the plan is %s: %v", plan, err)
	}
}

func TestWithSensesTheRivalIsTheExplorerAndSilenceTimesOut(t *testing.T) {
	t.Parallel()
	m := corridorMarker(t, new(1))
	m.Timeout = 200 * time.Millisecond
	wantIn(t, m.Feedback(markAll(t, m, tree{"silent.sh": "sleep 600"})["silent"]), "Mark: 0 out of 100", "stopped after 200ms", "like the explorer strategy")
}

func TestWhatKeepsAnAgentFromStartingIsToldOnce(t *testing.T) {
	t.Parallel()
	student := agent.Agent{Label: "agent", Command: []string{"sh", "agent.sh"}, Timeout: 100 * time.Millisecond}
	brief, err := Robots(t.Context(), 1, robots.Recipe{Width: new(3), Height: new(3)}, 2, student)
	m := marker(t, brief, err)
	results := markAll(t, m, tree{"compiles.sh": "sleep 600", "packed/work.rar": "Rar!"})
	wantIn(t, m.Feedback(results["compiles"]), "compile it with --build", "Every other case failed with the same problem.")
	if feedback := m.Feedback(results["packed"]); strings.Count(feedback, "\n") != 3 || !strings.Contains(feedback, "work.rar was not unpacked") {
		t.Errorf("an archive gets:\n%s", feedback)
	}
}

func TestACrashIsToldInTheMarkersLanguage(t *testing.T) {
	t.Parallel()
	m := corridorMarker(t, nil)
	m.Lang = locale.Spanish
	wantIn(t, markAll(t, m, tree{"a.sh": "exit 3"})["a"].Problem, "(código de salida 3)")
}
