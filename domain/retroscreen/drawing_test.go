package retroscreen

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// TestMain fixes the seed of the property tests. -rapid.seed tries another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type failer interface{ Fatalf(string, ...any) }

// drawn returns a drawing that has accepted each input.
func drawn(t failer, width, height int, inputs ...string) *Drawing {
	d, err := New(width, height)
	if err != nil {
		t.Fatalf("%v", err)
	}
	play(t, d, inputs...)
	return d
}

func play(t failer, d *Drawing, inputs ...string) (last Outcome) {
	for _, input := range inputs {
		var err error
		if last, err = d.Play(input); err != nil {
			t.Fatalf("%.80q: %v", input, err)
		}
	}
	return last
}

func twoFigures(t failer) *Drawing { return drawn(t, 10, 5, "new x 3 1 4 2", "new o 1 0 3 2") }

func shows(d *Drawing) string { return strings.Join(d.Screen().Rows(), " ") }

func TestRefusalsSayWhyAndChangeNothing(t *testing.T) {
	for input, want := range map[string]string{
		"new x 0 0 1 1":       `symbol_in_use Symbol="x"`,
		"copy x o":            `symbol_in_use Symbol="o"`,
		"move X 1 1":          `no_such_figure Symbol="X"`,
		"new a 10 0 1 1":      `outside Bottom="4" Right="9" Symbol="a"`,
		"move x -7 0":         "outside",
		"frame a -1 -1 12 7":  "outside",
		"line a -3 1 1 -3":    "outside",
		"new - 0 0 1 1":       "not_a_symbol",
		"new ñ 0 0 1 1":       "not_a_symbol",
		"delete ab":           "no_such_figure",
		"new ab 0 0 1 1":      "not_a_symbol",
		"copy x ab":           "not_a_symbol",
		"box 1a 0 0 3 3":      "not_a_name",
		"box a-b 0 0 3 3":     "not_a_name",
		"new a 0 0 10000 1":   "not_a_number",
		"move x 1.5 0":        "not_a_number",
		"move x 0x1 0":        "not_a_number",
		"move x +1 0":         "plus_sign",
		"delete auto":         "not_a_name",
		"text a 0 0":          "wrong_arguments: retroscreen.usage_text",
		`text a 0 0 \n`:       "empty_text",
		"text a 0 0 a\u200bb": `no_width Code="U+200B"`,
		"text a 0 0 \x1b[2J":  "no_width",
		"text a 0 0 a\xf1o":   "not_utf8",
		"text a 0 0 " + strings.Repeat("z", 2*maxWords): "too_many_characters",
		"dots a 1 1 2":                          "wrong_arguments: retroscreen.usage_dots",
		"arrow a x:middle o":                    "not_an_anchor",
		"arrow a x:1 o":                         "place_without_side",
		"arrow a x:left:2 o":                    `no_such_place Anchor="x:left:2" Max="1"`,
		"lifeline a x:top 3":                    "cannot_hang",
		"heads x none":                          "not_a_connector",
		"heads x left":                          "unknown_choice",
		"title x Rack":                          "cannot_title",
		"path a - - 0 0 1 1":                    "crooked_path",
		"move x@0 1 1":                          "figure_gone",
		`prefix "a\nb"`:                         "wrong_prefix",
		"box a 0 0 3 3\nink a +-+":              `wrong_ink Length="8"`,
		"lifeline a x 1\nmove a 1 0":            "end_attached",
		"arrow a x q":                           `no_such_figure Symbol="q"`,
		"arrow a 20 20 30 30":                   "outside",
		"arrow a 0 0 99999 0":                   "not_a_number",
		"arrow a x o\narrow b a x\nends a b -":  "circular_ends",
		"arrow a x o\nmove a 1 0":               `arrow_attached From="x" Symbol="a" To="o"`,
		"label x words":                         "cannot_label",
		"box a 0 0 5 3\ncombine\nlabel a words": "cannot_label",
		"delete_rect 3 1 1 1\nresize x 2 2":     "cannot_resize",
		"align x 1 1":                           "cannot_align",
		"style x light":                         "cannot_style",
		"style x bold":                          "unknown_style",
		"screen 3 1":                            `screen_too_small Height="1" Symbol="x" Width="3"`,
		"screen 201 1":                          "wrong_size",
		"new a 0 0 0 1":                         "size_too_small",
		"raise x 0":                             "steps_too_few",
		"move x 1":                              "wrong_arguments: retroscreen.usage_move",
		"copy x a 1":                            "wrong_arguments: retroscreen.usage_copy",
		"new a 1 1 1 1 1 1 1":                   "wrong_arguments: retroscreen.usage_new",
		"redo":                                  "nothing_to_redo",
		"mvoe x 1 1":                            `unknown_command Nearest="move"`,
		"help Deleterect":                       `unknown_command Nearest="delete_rect"`,
		"comb":                                  `unknown_command Nearest="combine"`,
		"nw x 1 1 1 1":                          `unknown_command Nearest="new"`,
		"copiar x y":                            `unknown_command Nearest="copy"`,
		"circle o 3 3 2":                        "unknown_word",
		"rotate x":                              "unknown_word",
		"hello":                                 "unknown_word",
		"quit":                                  `unknown_command Nearest="exit"`,
		"\x1b[2J":                               "Word=\"\uFFFD[2J\"",
		strings.Repeat("z", 999):                `Word="` + strings.Repeat("z", 24) + `…"`,
		"clear\r\n\r\n# note\r\ncombine":        `script_refused Line="4": retroscreen.nothing_to_combine`,
		"clear\rundo\rundo":                     `script_refused Line="3": move.nothing_to_undo`,
		"\n\nclear\nnew":                        `script_refused Line="4"`,
		strings.Repeat("\n", MaxScriptBytes+1):  "script_too_large",
		"line a 0 0 9999 9999\ncopy a b\nclear": `script_refused Line="2": retroscreen.too_many_pieces`,
		"line a 0 0 9999 9999\n" + strings.Repeat("delete_rect 9 0 1 1\n", 9000): "script_too_slow",
	} {
		d := twoFigures(t)
		_, err := d.Play(input)
		if reason, ok := domain.Reason(err); !ok || !strings.Contains(reason.String(), want) {
			t.Errorf("%.40q gave %v, want %s", input, err, want)
		}
		if d.Script() != twoFigures(t).Script() || shows(d) != shows(twoFigures(t)) {
			t.Errorf("%.40q changed the drawing", input)
		}
	}
}

func TestScreenSizes(t *testing.T) {
	for size, ok := range map[[2]int]bool{{1, 1}: true, {200, 100}: true, {0, 5}: false, {5, -1}: false, {201, 1}: false, {1, 101}: false} {
		if _, err := New(size[0], size[1]); (err == nil) != ok {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestEventsHaveOneSpelling(t *testing.T) {
	for input, want := range map[string]string{
		"\uFEFF  NEW\t#  -0 007\u00a02 2\r\n": "new # 0 7 2 2",
		"UNDO":                                "undo",
		"Raise x":                             "raise x",
		"box AUTO 0 0 9 3   two  words ":      "box a 0 0 9 3 two  words",
		"new auto 0 0 1 1":                    "new # 0 0 1 1",
		"text t 0 0 a\tn\u0303\u00a0#":        "text t 0 0 a       ñ #",
		"dots d 1 1  02 2":                    "dots d 1 1 2 2",
		"copy x <":                            "copy x <",
		"":                                    "",
		" # new a 0 0 1 1":                    "",
		"# one\n# two":                        "",
		"Delete x\ncopy o a\nlist\nclear\nundo\nhelp\nCOMBINE\nexit\nnonsense": "delete x\ncopy o a\ncombine",
	} {
		if got := play(t, drawn(t, 10, 10, "new x 0 0 1 1", "new o 1 1 1 1"), input).Event; got != want {
			t.Errorf("%q gave the event %q, want %q", input, got, want)
		}
	}
}

func TestApplyTakesOnlyEvents(t *testing.T) {
	for _, event := range []string{"", "help", "undo", "redo", "new a 0 0 1 1\nundo", "delete a", "new auto 0 0 1 1", "# route a > 0 0 1 1"} {
		d := drawn(t, 3, 1)
		if _, err := d.Apply(event); err == nil || shows(d) != "---" {
			t.Errorf("%q was applied", event)
		}
	}
}

func TestScriptIsOneStep(t *testing.T) {
	d := twoFigures(t)
	outcome := play(t, d, "new a 9 4 1 1\nmove x 1 0\ndelete_rect 9 4 1 1\n")
	if got := fmt.Sprint(outcome.Notices); got != `[retroscreen.on_line Line="3": retroscreen.removed Count="1" Symbols="a"]` {
		t.Errorf("notices: %s", got)
	}
	after := shows(d)
	if play(t, d, "undo"); shows(d) != shows(twoFigures(t)) || d.Steps() != 2 {
		t.Errorf("undo left %s", shows(d))
	}
	if play(t, d, "redo"); shows(d) != after || d.Step(3) != outcome.Event {
		t.Errorf("redo left %s", shows(d))
	}
}

func TestHugeFiguresKeepTheirPixels(t *testing.T) {
	d := drawn(t, 4, 2, "new a -9000 -9000 9999 9999", "delete_rect -5000 -5000 2 1", "line b -9999 -9999 9000 9000", "delete b", "move a 5001 5000")
	if f := d.Screen().Figures()[0]; shows(d) != "a--a aaaa" || f.Area() != 9999*9999-2 {
		t.Errorf("%s, with %d pixels", shows(d), f.Area())
	}
}

// chequerboard punches the largest screen hole by hole.
func chequerboard() string {
	var script strings.Builder
	script.WriteString("new # 0 0 200 100\n")
	for i := range MaxWidth * MaxHeight / 2 {
		fmt.Fprintln(&script, "delete_rect", i%100*2+i/100%2, i/100, 1, 1)
	}
	return script.String()
}

func TestAnyPictureFitsThePiecesAndOneMoreDoesNot(t *testing.T) {
	d := drawn(t, MaxWidth, MaxHeight, chequerboard(), "copy # o -1 0")
	if _, err := d.Play("new a 0 0 1 1"); err == nil || d.Screen().pieces != maxPieces {
		t.Errorf("%d pieces: %v", d.Screen().pieces, err)
	}
	if play(t, d, "combine"); d.Screen().pieces != MaxHeight {
		t.Errorf("combined into %d pieces", d.Screen().pieces)
	}
}

func TestCombineRefusesBeforeItBuildsTooMuch(t *testing.T) {
	d := drawn(t, 9, 9, "new a 0 0 1 9999")
	for range 1000 {
		play(t, d, "new b 2 0 1 9999\nraise a\ncombine\nmove a -2 0")
	}
	play(t, d, "line b 0 0 9999 9999")
	if _, err := d.Play("combine"); err == nil || !strings.Contains(err.Error(), "too_many_pieces") {
		t.Errorf("got %v", err)
	}
}

func TestUndoGoesBackAThousandSteps(t *testing.T) {
	d := drawn(t, 3, 1, "new a -9000 0 9002 1")
	first := d.Screen()
	for range domain.HistoryDepth + 50 {
		if _, err := d.Apply("move a 1 0"); err != nil {
			t.Fatal(err)
		}
	}
	if first.String() != "aa-\n" {
		t.Errorf("an earlier screen changed to %q", first)
	}
	play(t, d, slices.Repeat([]string{"undo"}, domain.HistoryDepth)...)
	if left := d.Screen().Figures()[0].Bounds().Min.X; d.CanUndo() || left != -8950 || shows(d) != "aaa" || d.After(1).String() != "aa-\n" {
		t.Errorf("the figure starts at %d, and showed %q", left, d.After(1))
	}
}

func TestPastScreensAreDroppedAndDrawnAgain(t *testing.T) {
	d := drawn(t, 200, 1, "line a 0 0 9999 9999", "new b 0 0 200 1")
	var past []string
	for x := range 120 {
		past = append(past, shows(d))
		play(t, d, fmt.Sprint("delete_rect ", x+1, " 0 1 1"))
	}
	if d.steps[2].screen != nil || d.keptPieces > maxKeptPieces {
		t.Fatalf("%d pieces are kept", d.keptPieces)
	}
	for _, want := range slices.Backward(past) {
		if play(t, d, "undo"); shows(d) != want {
			t.Fatalf("undo to step %d shows %s", d.Steps(), shows(d))
		}
	}
	for _, want := range past[1:] {
		if play(t, d, "redo"); shows(d) != want {
			t.Fatalf("redo to step %d shows %s", d.Steps(), shows(d))
		}
	}
}

func TestListCountsWhatIsInView(t *testing.T) {
	got := fmt.Sprint(play(t, twoFigures(t), "new c 4 1 1 1", "lower c", "list").List)
	for _, want := range []string{`Count="6" Height="2" Showing="6" Symbol="o"`, `Showing="7" Symbol="x" Width="4" X="3" Y="1"`, `Showing="0" Symbol="c"`} {
		var found bool
		if _, got, found = strings.Cut(got, want); !found {
			t.Fatalf("%s is missing or out of order", want)
		}
	}
}

func TestComplete(t *testing.T) {
	screen := twoFigures(t).Screen()
	for typed, want := range map[string]string{
		"MO":           "move |[move]|move",
		" comb":        " combine|[combine]|combine",
		"d":            "d|[delete delete_rect dots]|",
		"de":           "delete|[delete delete_rect]|",
		"box ":         "box a |[a]|box",
		"style x d":    "style x double|[double]|style",
		"delete":       "delete|[delete delete_rect]|delete",
		"delete ":      "delete |[x o]|delete",
		"move o":       "move o |[o]|move",
		"move z":       "move z|[]|move",
		"new ":         "new # |[#]|new",
		"new x":        "new x|[]|new",
		"copy x\u00a0": "copy x\u00a0# |[#]|copy",
		"move x 1":     "move x 1|[]|move",
		"help un":      "help undo|[undo]|help",
		"clear a b ":   "clear a b |[]|clear",
		"nonsense ":    "nonsense |[]|",
	} {
		c := screen.Complete(typed)
		if got := fmt.Sprintf("%s|%v|%s", c.Line, c.Choices, c.Command); got != want {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}

func TestEverySymbolIsOfferedOnceAndDraws(t *testing.T) {
	d := drawn(t, 93, 1)
	for x := range 93 {
		play(t, d, fmt.Sprint(d.Screen().Complete("new ").Line, x, " 0 1 1"))
	}
	if shows(d) != symbolOrder || d.Screen().FreeSymbols() != "" || d.Screen().Complete("new ").Choices != nil {
		t.Errorf("drew %s", shows(d))
	}
}

func FuzzPlay(f *testing.F) {
	for _, seed := range []string{"new a 0 0 3 3\ndelete_rect 1 1 1 1\nundo", "line # -9999 9999 9999 -9999\ncombine", "\xff\xfec\x00", "help\rcopy x y 1 1", "# retroscreen 3 4",
		"box a 0 0 3 3 é\narrow b a x hi\nmove a 7 2\nstyle b round\nscreen 30 9", "arrow a 0 0 9 4\ndots b 1 1 2 2\ntext c 0 0 a\\nb\ncombine"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		d, input := twoFigures(t), plaintext.Decode(file)
		ScriptSize(input)
		d.Screen().Complete(string(file))
		outcome, err := d.Play(input)
		if _, refused := domain.Reason(err); err != nil && !refused {
			t.Fatalf("not a refusal: %v", err)
		}
		replayed := twoFigures(t)
		if outcome.Event != "" {
			if _, err := replayed.Apply(outcome.Event); err != nil {
				t.Fatal(err)
			}
		}
		if shows(replayed) != shows(d) || shows(drawn(t, 10, 5, d.Script())) != shows(d) {
			t.Errorf("the event %q or the script does not redraw %s", outcome.Event, shows(d))
		}
	})
}
