package cli

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/retroscreen"
)

func TestRetroscreenPiped(t *testing.T) {
	const blank, drawn = "---\n---\n\n> ", "\n-xx\n---\n\n> "
	utf16 := "\xff\xfe" + strings.Join(strings.Split("new x 1 0 2 1\r\n", ""), "\x00") + "\x00"
	for name, c := range map[string]struct {
		in   string
		want outcome
	}{
		"no input":         {"", outcome{0, blank, ""}},
		"no final newline": {"new x 1 0 2 1", outcome{0, blank + drawn, ""}},
		"notes and exit":   {"\uFEFFnew x 1 0 2 1\r\n\n# note\nEXIT\nclear\n", outcome{0, blank + drawn + drawn + drawn, ""}},
		"UTF-16":           {utf16, outcome{0, blank + drawn, ""}},
		"a refusal":        {"new x 1 0 2 1\nmove x\nexit", outcome{1, blank + drawn + drawn, "Line 2: Usage: move SYMBOL DX DY\n"}},
		"CR alone":         {"new x 1 0 2 1\r\rmove x\r", outcome{1, blank + drawn + drawn + drawn, "Line 3: Usage: move SYMBOL DX DY\n"}},
		"a notice": {"new x 1 0 2 1\ndelete_rect 0 0 3 1", outcome{0, blank + drawn + "\n" + blank,
			"Line 2: Figure x was removed: it had no pixel left inside the screen.\n"}},
		"another size": {"# retroscreen 9 9", outcome{0, blank + "\n" + blank, "Line 1: This script was written for a screen of 9×9.\n"}},
		"list":         {"new x 1 0 2 1\nlist", outcome{0, blank + drawn + "\n-xx\n---\n\nx  at 1 0  2×1  2 pixels, 2 in view\n\n> ", ""}},
		"an endless line": {strings.Repeat("x", 2*retroscreen.MaxScriptBytes) + "\nnew x 1 0 2 1",
			outcome{1, blank + "\n" + blank + drawn, "Line 1: A script can be up to 4 MB.\n"}},
	} {
		if got := grilla(t, c.in, "retroscreen", "3", "2"); got != c.want {
			t.Errorf("%s: got %#v, want %#v", name, got, c.want)
		}
	}
}

func TestRetroscreenHelpIsTranslatedWhole(t *testing.T) {
	for _, lang := range []string{"en_US", "es_AR"} {
		got := grillaIn(t, lang, "help\n", "retroscreen", "1", "1").out
		for _, command := range retroscreen.Commands() {
			if !strings.Contains(got, "\n"+string(command)+" ") || strings.Contains(got, "retroscreen.") {
				t.Errorf("%s: %s is not explained in\n%s", lang, command, got)
			}
		}
	}
}

func TestRetroscreenWrongCalls(t *testing.T) {
	for args, want := range map[string]string{"0 5": "cannot be 0×5", "10 101": "200×100", "10": "<height>", "3 3 --to gif": "png"} {
		got := grilla(t, "", append([]string{"retroscreen"}, strings.Fields(args)...)...)
		if got.status != 2 || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

func TestRetroscreenExports(t *testing.T) {
	script := grilla(t, "NEW x 1 0 2 1\nclear\nundo\n", "retroscreen", "3", "2", "--to", "script")
	if want := (outcome{0, "# retroscreen 3 2\nnew x 1 0 2 1\n", ""}); script != want {
		t.Errorf("got %+v", script)
	}
	if got := grilla(t, script.out, "retroscreen", "3", "2", "--to", "txt"); got != (outcome{0, "-xx\n---\n", ""}) {
		t.Errorf("got %+v", got)
	}
	if got := grilla(t, "", "retroscreen", "3", "2", "--to", "txt"); got.status != 1 || !strings.Contains(got.err, "empty") {
		t.Errorf("got %+v", got)
	}
	got := grilla(t, "clear\ncombine\n", "retroscreen", "3", "2", "--to", "png")
	if got != (outcome{1, "", "The script was not run. Line 2: There are no figures to combine.\n"}) {
		t.Errorf("got %+v", got)
	}
}

func TestRetroscreenDiagrams(t *testing.T) {
	if got := grilla(t, "text a 1 0 a-", "retroscreen", "4", "1", "--plain"); got != (outcome{0, "    \n\n> \n a- \n\n> ", ""}) {
		t.Errorf("got %#v", got)
	}
	got := grilla(t, "+---+  +--+\r\n| a |->|  |\r\n+---+  +--+", "retroscreen", "1", "1", "--diagram", "-", "--to", "unicode")
	if got != (outcome{0, "┌───┐  ┌──┐\n│ a ├─►│  │\n└───┘  └──┘\n", ""}) {
		t.Errorf("got %+v", got)
	}
	if got := grilla(t, "# retroscreen 3 1\nscreen 9 1\ntext a 7 0 hi", "retroscreen", "3", "1", "--to", "plain"); got != (outcome{0, "hi\n", ""}) {
		t.Errorf("got %+v", got)
	}
}

// onWrite calls a function for each write.
type onWrite func(text []byte)

func (w onWrite) Write(text []byte) (int, error) {
	w(text)
	return len(text), nil
}

func TestRetroscreenStopsWaitingWhenInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	silent, writer := io.Pipe()
	defer writer.Close()
	atPrompt := onWrite(func(text []byte) {
		if string(text) == promptText {
			interrupt()
		}
	})
	if status := Run(ctx, []string{"./retroscreen", "3", "2"}, silent, atPrompt, io.Discard); status != statusInterrupted {
		t.Errorf("status %d", status)
	}
}

// BenchmarkRetroscreenPiped shows that time and memory for each command do not grow with their number.
func BenchmarkRetroscreenPiped(b *testing.B) {
	const round = "new a 5 5 90 40\nframe b 20 10 150 80\nline c 0 0 199 99\ndelete_rect 30 0 5 100\nmove a 3 1\ncombine\nundo\nlower c\ncopy a d 9 9\nclear\n"
	for _, commands := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(commands), func(b *testing.B) {
			script := strings.Repeat(round, commands/10)
			var before, last runtime.MemStats
			for b.Loop() {
				runtime.GC()
				runtime.ReadMemStats(&before)
				prompts := 0
				out := onWrite(func(text []byte) {
					if len(text) == len(promptText) {
						if prompts++; prompts > commands {
							runtime.GC()
							runtime.ReadMemStats(&last)
						}
					}
				})
				if status := Run(b.Context(), []string{"retroscreen", "200", "100"}, strings.NewReader(script), out, io.Discard); status != 0 {
					b.Fatalf("status %d", status)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*commands), "µs/command")
			b.ReportMetric((float64(last.HeapAlloc)-float64(before.HeapAlloc))/float64(commands), "live-B/command")
		})
	}
}
