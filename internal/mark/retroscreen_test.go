package mark

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const rightScreen = "testdata/retroscreen.py"

func screenMarker(t testing.TB, command ...string) Marker {
	if command == nil {
		command = []string{need(t, "python3"), "-S", "main.py"}
	}
	brief, err := RetroScreen(1, command)
	return marker(t, brief, err)
}

func TestRightRetroScreensGet100(t *testing.T) {
	t.Parallel()
	m, class := screenMarker(t), tree{}
	for name, change := range map[string][]string{
		"plain, with a crash at the end": {"except EOFError", "except KeyError"},
		"no prompt or blank line":        {`input("> ")`, "input()", "    print()\n", "", "while True:\n    try:\n        line = input()", "for line in sys.stdin.read().splitlines():\n    try:\n        pass"},
		"colours and Windows line ends":  {"print(row)", `print("\x1b[32m" + row + "\x1b[0m \r")`, "def show():", "def show():\n    print('\\x1b[2J\\x1b[H=== RetroScreen ===', end='')", `"> "`, `"--> "`},
		"stops at the edge, and silent":  {`raise ValueError("it would leave the screen")`, "moved = {(x - 1, y) for x, y in moved}", `print("Error:", error)`, "continue"},
	} {
		class[name+"/main.py"] = changed(t, rightScreen, change...)
	}
	for name, r := range markAll(t, m, class) {
		if r.Mark != 100 || r.Cases != len(patterns) || r.Problem != "" {
			t.Errorf("%s:\n%s", name, m.Feedback(r))
		}
	}
}

func TestARetroScreenThatNeverStopsLosesNothing(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	m := screenMarker(t, "./retroscreen")
	m.Build, m.Jobs = "gcc -w -o retroscreen *.c", 3
	results := markAll(t, m, tree{
		"repeats its last command/tp/main.c": changed(t, "testdata/retroscreen.c"),
		"waits without flushing/main.c":      changed(t, "testdata/retroscreen.c", `scanf("%31s", command);`, `while (scanf("%31s", command) != 1) pause();`, "#include <string.h>", "#include <string.h>\n#include <unistd.h>"),
		"broken/main.c":                      "int main() { return x; }",
	})
	for name, r := range results {
		if (r.Mark == 100) != (name != "broken") {
			t.Errorf("%s:\n%s", name, m.Feedback(r))
		}
	}
	wantIn(t, m.Feedback(results["broken"]), "Mark: 0 out of 100", "The build failed.", "main.c:1:")
}

func TestARetroScreensMistakeCostsItsOwnGroupAlone(t *testing.T) {
	t.Parallel()
	m, class := screenMarker(t), tree{}
	for name, change := range map[string][]string{
		"start, which prints nothing":         {"show()\nwhile", "while"},
		"new, with a symbol in use":           {"if words[0] in figures:", "if False:"},
		"delete, which leaves a hole":         {"del figures[words[0]]", "gone = figures.pop(words[0]); [f.difference_update(gone) for f in figures.values()]"},
		"move, which is left out":             {`== "move"`, `== "mover"`},
		"move, off the screen":                {"if not visible(moved):", "if False:"},
		"move, which forgets hidden pixels":   {"figures[words[0]] = moved", "figures[words[0]] = {p for p in moved if visible([p])}"},
		"combine, under the bottom symbol":    {"list(figures)[-1]", "list(figures)[0]"},
		"combine, which crashes":              {"figures.clear()", "figures.wipe()"},
		"delete_rect, on the top figure only": {"in list(figures):", "in list(figures)[-1:]:"},
		"delete_rect, which floods":           {"        for symbol in list(figures):", "        while True: print('x' * 9999)\n        for symbol in list(figures):"},
	} {
		class[name+".py"] = changed(t, rightScreen, change...)
	}
	results := markAll(t, m, class)
	for name, r := range results {
		if group, _, _ := strings.Cut(name, ","); !slices.Equal(failedGroups(r), []string{group}) || r.Mark < 83.3 || r.Mark == 100 {
			t.Errorf("%s:\n%s", name, m.Feedback(r))
		}
	}
	if r := results["move, which is left out"]; r.Mark != 83.3 || r.Cases != len(patterns)-2 {
		t.Errorf("a missing command:\n%s", m.Feedback(r))
	}
	wantIn(t, results["combine, which crashes"].Problem, "AttributeError")
	wantIn(t, results["delete_rect, which floods"].Problem, "more than 1 MB")
	wantIn(t, m.Feedback(results["new, with a symbol in use"]), "== new: a symbol that is in use draws nothing", "Expected:", "  <\n")
}

func TestOnlyAWholeScreenOfTheRightSizeIsRead(t *testing.T) {
	s := screenCase{width: 3, height: 2, pixels: "-x"}
	for output, want := range map[string]string{
		"---\n---\n\n> x--\n---\n\n> ": "x-- ---",
		"---\n---\n-x-\n\n--x\r\n":     "-x- --x",
		"x--\n---\nbye\n---\n":         "x-- ---",
		"----\n----\n":                 "",
		"--\n--\n":                     "",
		"---\n---\n---\n":              "",
		"...\n...\n":                   "",
		"> ---\n> ---\n":               "",
		"\x1b[1mx\x1b[0m--\x1b[K\n---": "x-- ---",
	} {
		if got := strings.Join(s.lastScreen(output, false), " "); got != want {
			t.Errorf("%q gives %q", output, got)
		}
	}
	if got := s.lastScreen("x--\n---\nx--\n--", true); !slices.Equal(got, []string{"x--", "---"}) {
		t.Errorf("cut short, it gives %q", got)
	}
}

// A case that an earlier screen answers would pass a program that stops, or ignores the command.
func TestEverySeedGivesCasesThatNeedTheirCommand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cases, err := screenCases(rapid.Uint64().Draw(t, "seed"))
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range cases {
			for end := range s.lines {
				if earlier := (screenCase{width: s.width, height: s.height}); earlier.expect(s.lines[:end]) == nil && s.accepts(earlier.right[0]) {
					t.Fatalf("%s passes after %d of %q", s.name, end, s.lines)
				}
			}
			others := slices.DeleteFunc(slices.Clone(s.lines), func(line string) bool { return strings.HasPrefix(line, s.group+" ") || line == s.group })
			without := s
			without.right = nil
			if without.expect(others) == nil && len(s.lines) > 0 && s.accepts(without.right[0]) {
				t.Fatalf("%s passes with no %s: %q", s.name, s.group, s.lines)
			}
		}
	})
}

func FuzzLastScreen(f *testing.F) {
	f.Add("---\n---\n> \x1b[1mx--\n---\n", true)
	f.Fuzz(func(t *testing.T, output string, cut bool) {
		screen := screenCase{width: 3, height: 2, pixels: "-x"}.lastScreen(output, cut)
		if screen != nil && (len(screen) != 2 || len(screen[0]) != 3 || strings.Trim(screen[0]+screen[1], "-x") != "") {
			t.Errorf("%q", screen)
		}
	})
}

func BenchmarkSixtyRetroScreens(b *testing.B) {
	benchmarkSixty(b, screenMarker(b, need(b, "python3"), "main.py"), "main.py", changed(b, rightScreen))
}
