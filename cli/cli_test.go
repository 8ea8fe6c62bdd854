package cli

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestMain gives the tests a home of their own, as --room keeps its sender's id in the user's configuration folder.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "grilla-home-")
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		err = errors.Join(err, os.Setenv(name, home))
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home) //nolint:errcheck // it is a temporary folder
	m.Run()
}

// outcome is what a call of the program left behind.
type outcome struct {
	status   int
	out, err string
}

// grilla calls the program in English, as a shell would.
func grilla(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	return grillaIn(t, "C", stdin, args...)
}

func grillaIn(t *testing.T, posixLocale, stdin string, args ...string) outcome {
	t.Helper()
	t.Setenv("LC_ALL", posixLocale)
	var out, err strings.Builder
	status := Run(t.Context(), append([]string{"grilla"}, args...), strings.NewReader(stdin), &out, &err)
	return outcome{status, out.String(), err.String()}
}

func TestHelpGoesToStandardOutput(t *testing.T) {
	got := grilla(t, "", "--help")
	if got.status != 0 || !strings.Contains(got.out, "retroscreen") || got.err != "" {
		t.Errorf("got %+v", got)
	}
}

func TestWrongCallHasStatus2(t *testing.T) {
	got := grillaIn(t, "es_AR.UTF-8", "", "--no-such-flag")
	if got.status != 2 || got.out != "" || !strings.Contains(got.err, "--no-such-flag") || !strings.Contains(got.err, "Usa") {
		t.Errorf("got %+v", got)
	}
}

func TestNoticesCannotDriveTheTerminal(t *testing.T) {
	if got := printable("a\x1b[2Jb\r"); got != "a\uFFFD[2Jb\uFFFD" {
		t.Errorf("got %q", got)
	}
}

func TestEveryHelpIsToldInTheTerminalsLanguage(t *testing.T) {
	for _, command := range []string{
		"", "serve", "backup", "retroscreen", "robots", "robots run", "robots check", "robots sweep",
		"nonogram", "nonogram convert", "nonogram put", "nonogram solve", "nonogram generate", "mark", "mark put", "mark robots", "mark retroscreen",
	} {
		got := grillaIn(t, "es_AR.UTF-8", "", append(strings.Fields(command), "--help")...)
		if !strings.HasPrefix(got.out, "Uso: grilla "+command) || regexp.MustCompile(`help\.\w|\b(the|for|Flags)\b`).MatchString(got.out) {
			t.Errorf("%q:\n%s", command, got.out)
		}
		if wide := regexp.MustCompile(`.{81,}`).FindString(got.out); wide != "" {
			t.Errorf("%q has a line past 80 columns: %s", command, wide)
		}
	}
}
