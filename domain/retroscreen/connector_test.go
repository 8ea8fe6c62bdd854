package retroscreen

import (
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var update = flag.Bool("update", false, "rewrite the pictures in testdata/scenes")

// TestScenes plays each file of testdata/scenes. A line "= FORMAT" is followed by the
// export that is due at that point, and "= paste" by a diagram to import; "=" ends either.
func TestScenes(t *testing.T) {
	files, _ := filepath.Glob("testdata/scenes/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no scenes")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := playScene(t, string(want))
			if *update {
				err = os.WriteFile(file, []byte(got), 0o600)
			} else if got != string(want) {
				t.Errorf("got\n%s", got)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

// playScene also holds the drawing to what its events, its snapshot, its script and its figures' commands draw.
func playScene(t *testing.T, scene string) string {
	width, height, _ := ScriptSize(scene)
	d, replayed := drawn(t, width, height), drawn(t, width, height)
	run := func(input string) {
		if event := play(t, d, input).Event; event != "" {
			if _, err := replayed.Apply(event); err != nil {
				t.Fatal(err)
			}
		}
	}
	var got strings.Builder
	for scene != "" {
		var line, block string
		line, scene, _ = strings.Cut(scene, "\n")
		got.WriteString(line + "\n")
		format, ok := strings.CutPrefix(line, "= ")
		if !ok {
			run(line)
			continue
		}
		block, scene, _ = strings.Cut("\n"+scene, "\n=\n")
		switch block = strings.TrimPrefix(block+"\n", "\n"); format {
		case "paste":
			script, err := d.Screen().Import(block)
			if err != nil {
				t.Fatal(err)
			}
			if run(script); exported(t, d, "plain") != block {
				t.Errorf("pasted as\n%s", exported(t, d, "plain"))
			}
		case "figures":
			block = strings.Join(connections(d.current), "\n") + "\n"
		default:
			block = exported(t, d, format)
		}
		got.WriteString(block + "=\n")
		started, err := NewWith(d.current.width, d.current.height, d.current.Commands())
		if err != nil {
			t.Fatal(err)
		}
		for name, other := range map[string]*Drawing{"events": replayed, "script": drawn(t, width, height, d.Script()), "figures": started} {
			if exported(t, other, "plain")+exported(t, other, "unicode") != exported(t, d, "plain")+exported(t, d, "unicode") {
				t.Errorf("the %s draw\n%s", name, exported(t, other, "plain"))
			}
		}
		if restored := d.current.saved().screen(); !restored.equal(d.current) {
			t.Errorf("the snapshot draws\n%s", restored)
		}
	}
	return got.String()
}

// connections describes each figure by its words and, if it is a connector, by those of what it joins.
func connections(s Screen) (lines []string) {
	var nameOf func(symbol string) string
	nameOf = func(symbol string) string {
		switch f := s.figure(symbol); {
		case f == nil:
			return "·"
		case f.is(connector):
			return "(" + nameOf(f.from.name) + ")"
		default:
			return strings.Join(strings.Fields(f.Title()+" "+strings.ReplaceAll(f.words, `\n`, " ")), " ")
		}
	}
	for _, f := range s.figures {
		if !f.is(connector) {
			lines = append(lines, strings.TrimSpace(fmt.Sprint(f.Kind(), " ", nameOf(f.symbol))))
			continue
		}
		from, to := nameOf(f.from.name), nameOf(f.to.name)
		if f.heads == startHead || f.heads != endHead && from > to {
			from, to = to, from
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintln(from, []string{"--", "->", "->", "<>"}[f.heads], to, f.words)))
	}
	slices.Sort(lines)
	return lines
}

// drawNetwork scatters named boxes with room between them, and joins some with connectors of every look.
func drawNetwork(t *rapid.T) *Drawing {
	n := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	d, style := drawn(t, 100, 44), styleNames()[max(n(-4, 4), 0)]
	for i := range 9 {
		play(t, d, fmt.Sprintln("box", fmt.Sprint("b", i), 6+i%3*30+n(0, 6), 4+i/3*13+n(0, 3), n(9, 13), n(3, 6), fmt.Sprint("node", i)), "style it "+style)
	}
	joined := map[[2]int]bool{}
	for i := range n(1, 6) {
		from := n(0, 8)
		to := (from + n(1, 8)) % 9
		if joined[[2]int{from, to}] {
			continue
		}
		joined[[2]int{from, to}] = true
		play(t, d, fmt.Sprintf("arrow c%d b%d b%d", i, from, to), "style it "+style)
		if n(0, 3) == 0 {
			play(t, d, "stroke it dashed")
		}
		if n(0, 2) == 0 {
			play(t, d, fmt.Sprint("label it call", i))
		}
		if n(0, 5) == 0 {
			play(t, d, "heads it both")
		}
	}
	return d
}

// isAmbiguous reports whether a reader could not tell either: a connector bends, or has its label, right by another that shares no trunk with it.
func isAmbiguous(s Screen) bool {
	for _, f := range s.figures {
		for _, g := range s.figures {
			if !f.is(connector) || !g.is(connector) || f.tip(0) == g.tip(0) {
				continue
			}
			bends := f.Way()[1:max(len(f.corners)-1, 1)]
			label := f.labelArea()
			if slices.ContainsFunc(bends, func(p image.Point) bool { return crosses(g.Way(), pixel(p).Inset(-1)) }) ||
				!label.Empty() && !crosses(f.Way(), label) && crosses(g.Way(), label.Inset(-margin)) {
				return true
			}
		}
	}
	return false
}

func TestWhatIsExportedIsPastedBackWithTheSameConnections(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawNetwork(t)
		if isAmbiguous(d.current) {
			t.Skip()
		}
		format := rapid.SampledFrom([]string{"plain", "unicode", "markdown"}).Draw(t, "format")
		text := exported(t, d, format)
		back := imported(t, drawn(t, 1, 1), text)
		if got, want := connections(back.current), connections(d.current); !slices.Equal(got, want) || exported(t, back, format) != text {
			t.Fatalf("%s\ncomes back as %q\nwant %q", text, got, want)
		}
	})
}

// TestNoWordIsCoveredAndEveryEndStaysOnItsFigure moves the boxes of a drawn network, and of its pasted twin.
func TestNoWordIsCoveredAndEveryEndStaysOnItsFigure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawNetwork(t)
		if rapid.Bool().Draw(t, "pasted") {
			d = imported(t, drawn(t, 100, 44), exported(t, d, "unicode"))
		}
		for range 3 {
			box := d.current.figures[rapid.IntRange(0, 8).Draw(t, "box")]
			play(t, d, spell("move", box.symbol, image.Pt(rapid.IntRange(0, 3).Draw(t, "dx"), rapid.IntRange(0, 1).Draw(t, "dy"))))
			text := exported(t, d, "plain")
			for _, f := range d.current.figures {
				for end, a := range f.anchors() {
					if a.name != "" && !d.current.figure(a.name).touches(span(f.tip(end), f.tip(end).Sub(f.inward(end).step()))) {
						t.Fatalf("%s has left %s:\n%s", f.symbol, a.name, text)
					}
				}
				if !strings.Contains(text, f.words) {
					t.Fatalf("%q is covered:\n%s", f.words, text)
				}
			}
		}
	})
}

func TestACommandActsOnlyOnTheFigureThatItWasMeantFor(t *testing.T) {
	for _, replacement := range [][]string{{"delete a", "text a 0 0 note"}, {"undo", "text a 0 0 note"}, {"delete a", "box a 0 0 9 3"}, {"combine"}, {"clear"}} {
		d := drawn(t, 20, 5, "box a 0 0 9 3")
		guarded := "a@" + d.current.figures[0].ID()
		if outcome := play(t, d, "move a 1 0", "undo", "label "+guarded+" db"); outcome.Event != "label a db" {
			t.Fatalf("the event is %q", outcome.Event)
		}
		play(t, d, append([]string{"undo"}, replacement...)...)
		if _, err := d.Play("label " + guarded + " db"); err == nil || !strings.Contains(err.Error(), "figure_gone") {
			t.Errorf("after %q: %v", replacement, err)
		}
	}
}

func TestAFigureCanBeNamedBeforeItsSymbolIsKnown(t *testing.T) {
	d, replayed := drawn(t, 20, 5), drawn(t, 20, 5)
	for _, line := range []string{"text auto 0 4 mine", "box auto@k3 0 0 9 3", "text auto 9 4 theirs", "label auto@k3 db\nfit auto@k3"} {
		if _, err := replayed.Apply(play(t, d, line).Event); err != nil {
			t.Fatal(err)
		}
	}
	if f := replayed.current.figure("b"); f.ID() != "k3" || f.words != "db" || strings.Contains(d.Script(), "k3") {
		t.Errorf("got %s %q from\n%s", f.ID(), f.words, d.Script())
	}
}

func TestADrawingHoldsAThousandNamedFigures(t *testing.T) {
	var script strings.Builder
	for i := range maxNamed / 2 {
		fmt.Fprintf(&script, "box auto %d %d 4 3\narrow auto it:right %d,%d\n", i%25*8, i/25*5, i%25*8+6, i/25*5+1)
	}
	d := drawn(t, MaxWidth, MaxHeight, script.String(), "new x 0 0 1 1")
	if _, err := d.Play("text auto 0 0 more"); err == nil || !strings.Contains(err.Error(), "too_many_figures") || d.current.figures[999].symbol != "arrow1000" {
		t.Errorf("got %v after %s", err, d.current.figures[999].symbol)
	}
}

func TestAScriptOfTooManyConnectorsIsToldSo(t *testing.T) {
	run := scriptRun{scratch: drawn(t, 40, 9, "box a 0 0 5 3", "box b 20 4 5 3"), routing: maxScriptWork}
	run.scratch.work = maxScriptWork
	if err := run.play("arrow c a b"); err == nil || !strings.Contains(err.Error(), "too_much_routing") {
		t.Errorf("got %v", err)
	}
}

func TestWideCharactersTakeTwoCells(t *testing.T) {
	for _, char := range []string{"日", "🚚", "⚠️", "👩‍💻", "🇪🇸", "👍🏽", "한"} {
		d := drawn(t, 6, 1, "text a 0 0 a"+char+"b")
		if cells := d.current.Cells()[0]; cells[1].Text != char || cells[2].Text != "" || cells[3].Text != "b" || shows(d) != "a"+char+"b--" {
			t.Errorf("%s is drawn as %s", char, shows(d))
		}
		if svg := string(d.current.SVG()); !strings.Contains(svg, char) || len(d.current.PNG()) == 0 {
			t.Errorf("%s is missing from %s", char, svg)
		}
		if play(t, d, "new x 2 0 1 1"); shows(d) != "a xb--" {
			t.Errorf("half of %s shows as %s", char, shows(d))
		}
	}
}

func TestArrowheadsThatWillNotFollowAreCounted(t *testing.T) {
	d := drawn(t, 40, 9)
	script, err := d.Screen().Import("+--------+\n| a -> b |--> out\n+--------+\n\nparse --> check <-- lex\n")
	outcome := play(t, d, script)
	change, _ := drawn(t, 40, 9).Apply(outcome.Event)
	if got := fmt.Sprint(outcome.Notices, change.Notices()); err != nil || strings.Count(got, `loose_heads Count="2"`) != 2 || strings.Contains(d.Script(), "arrowheads") {
		t.Errorf("got %s, %v", got, err)
	}
}
