package cli

import (
	"os"
	"strings"
	"testing"
)

func TestOutputHoldsWhatWouldBePrinted(t *testing.T) {
	t.Chdir(t.TempDir())
	for call, stdin := range map[string]string{
		"nonogram suite --seed 1":                                    "",
		"nonogram generate --width 5 --height 5 --seed 1 --to png":   "",
		"nonogram convert --to non -":                                "#.\n##\n",
		"robots run --seed 1 --json":                                 "",
		"robots sweep --seed 1 --seeds 1 --strategy greedy --dirt 4": "",
		"retroscreen 4 2 --to png":                                   "new x 0 0 2 2\n",
	} {
		printed, got := grilla(t, stdin, strings.Fields(call)...), grilla(t, stdin, strings.Fields(call+" --output result")...)
		if file, _ := os.ReadFile("result"); got.status != 0 || got.out != "" || len(file) == 0 || string(file) != printed.out {
			t.Errorf("%s wrote %d bytes for %d: %+v", call, len(file), len(printed.out), got)
		}
	}
}

func TestARefusalLeavesTheOutputAsItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("kept", []byte("#.\n##\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"kept", "new"} {
		if got := grilla(t, "", "nonogram", "convert", "--to", "non", "--output", name, "missing"); got.status != 1 {
			t.Errorf("got %+v", got)
		}
	}
	if _, err := os.Stat("new"); err == nil {
		t.Error("an empty file was left")
	}
	got := grilla(t, "", "nonogram", "convert", "--to", "non", "--output", "kept", "kept")
	if file, _ := os.ReadFile("kept"); got.status != 0 || !strings.Contains(string(file), "width 2") {
		t.Errorf("written over itself, it is %q: %+v", file, got)
	}
}
