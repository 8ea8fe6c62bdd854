package retroscreen

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func exported(t failer, d *Drawing, format string) string {
	file, err := d.Export(format)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(file)
}

func TestDiagrams(t *testing.T) {
	const two = "box a 0 0 9 3 web\nbox b 16 0 8 3 db\narrow c a b\n"
	for name, c := range map[string]struct{ script, format, want string }{
		"straight": {two, "plain", `
+-------+       +------+
|  web  |------>|  db  |
+-------+       +------+`},
		"followed": {two + "move b 0 4\nlabel c SQL", "plain", `
+-------+
|  web  |---+
+-------+   |
            | SQL
            |   +------+
            +-->|  db  |
                +------+`},
		"there and back": {two + "label c ask\narrow d b a", "plain", `
+-------+       +------+
|  web  |--ask->|  db  |
+-------+<------+------+`},
		"joined": {two + "box d 0 2 9 3\narrow e 12 0 12 3", "unicode", `
┌───────┐   │   ┌──────┐
│  web  ├───┼──►│  db  │
├───────┤   │   └──────┘
│       │   ▼
└───────┘`},
		"wrapped": {`box a 0 0 8 6 an unbreakable` + "\n" + `text t 9 1 SERVER  ñ\n \\n-`, "plain", `
+------+
|  an  | SERVER  ñ
|unbrea|  \n-
|kable |
|      |
+------+`},
		"cut and combined": {two + "new x 2 2 2 2\ncombine\ndelete_rect 4 0 1 9\nmove x 1 1", "plain", `
+--- ---+       +------+
|  w b  |------>|  db  |
+-xx ---+       +------+
  xx`},
		"fenced": {"text a 3 3 ```", "markdown", "\n````text\n```\n````"},
	} {
		if got := exported(t, drawn(t, 30, 9, c.script), c.format); got != c.want[1:]+"\n" {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

// No router would choose this route. If the test fails, drawings that people have stored have changed.
func TestStoredRoutesAreKept(t *testing.T) {
	d := drawn(t, 22, 6)
	for _, event := range []string{
		"box a 0 0 7 4 one two",
		"box b 14 0 8 3 db\nalign b 1 1\nstyle b double",
		"arrow c a b go\n# route c ^ 10 5 7 1 9 1 9 5 17 5 17 3",
		"move a 0 1\n# route c ^ 11 4 7 2 8 2 8 5 19 5 19 3",
		"move b -1 0", "undo",
	} {
		if _, err := d.Apply(event); err != nil {
			t.Fatal(err)
		}
	}
	const want = `
              ╔══════╗
+-----+       ║db    ║
| one |-+     ╚══════╝
| two | |          ^
+-----+ |  go      |
        +----------+
`
	if got := d.current.textFile(d.After(d.Steps()).PlainRows()); got != want[1:] || exported(t, d, "plain") != got || strings.Contains(d.Script(), "route") {
		t.Errorf("got\n%s\nfrom\n%s", got, d.Script())
	}
}

func TestAnArrowGoesWithItsEndAndComesBack(t *testing.T) {
	for _, line := range []string{"delete b", "delete_rect 16 0 9 9"} {
		d := drawn(t, 30, 3, "box a 0 0 9 3", "box b 16 0 8 3", "arrow c a b")
		before := shows(d)
		if notices := fmt.Sprint(play(t, d, line).Notices); !strings.Contains(notices, `stranded Count="1" Symbols="c"`) || len(d.Screen().Figures()) != 1 {
			t.Errorf("%s: %s", line, notices)
		}
		if play(t, d, "undo"); shows(d) != before {
			t.Errorf("%s was undone to %s", line, shows(d))
		}
	}
}

func TestALabelThatDoesNotFitIsNoticedAndKept(t *testing.T) {
	d := drawn(t, 12, 3)
	if notices := fmt.Sprint(play(t, d, "box a 0 0 5 3 database").Notices); !strings.Contains(notices, "cramped") {
		t.Errorf("got %s", notices)
	}
	if play(t, d, "resize a 10 3").Notices != nil || d.Screen().Rows()[1] != "|database|--" {
		t.Errorf("got %s", shows(d))
	}
}

func TestWhatChangesNothingIsNoStep(t *testing.T) {
	for _, line := range []string{"raise b", "lower x 3", "move b 0 0", "label b db", "resize x 2 2", "screen 20 5", "delete_rect 19 4 1 1", "move b 1 0\nmove b -1 0"} {
		d := drawn(t, 20, 5, "new x 0 0 2 2", "box b 4 0 6 3 db")
		if outcome := play(t, d, line); outcome.Event != "" || outcome.Notices != nil || d.Steps() != 2 {
			t.Errorf("%q gave %+v", line, outcome)
		}
		// Such steps were once stored, and the undo after one is meant for it.
		if _, err := d.Apply(line); err != nil || d.Steps() != 3 {
			t.Errorf("the event %q gave %v", line, err)
		}
	}
}

func TestTooManyBendsAreNotCalledCuts(t *testing.T) {
	zigzag := "path auto - -"
	for i := range maxCorners / 2 {
		zigzag += fmt.Sprint(" ", i, " ", i, " ", i+1, " ", i)
	}
	if _, err := drawn(t, 9, 9).Play(strings.Repeat(zigzag+"\n", 25)); err == nil || !strings.Contains(err.Error(), "too_many_bends") {
		t.Errorf("got %v", err)
	}
}

func TestAHugeBoxIsInstant(t *testing.T) {
	d := drawn(t, 4, 2, "box a -9996 -9997 9999 9999 far", "new x 3 0 1 1", "combine", "delete_rect 0 0 1 1")
	if shows(d) != "- |x --+-" || d.Work() > 200 {
		t.Errorf("%s took %d", shows(d), d.Work())
	}
}

// TestRoutes scatters boxes with room between them, and holds every arrow to the rules after each move.
func TestRoutes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const boxes = "abcdefghi"
		n := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		place := func(i int) image.Point { return image.Pt(6+i%3*30+n(0, 8), 4+i/3*16+n(0, 4)) }
		d := drawn(t, 100, 52)
		for i := range boxes {
			at := place(i)
			play(t, d, fmt.Sprintln("box", boxes[i:i+1], at.X, at.Y, n(7, 12), n(3, 6)))
		}
		for range 6 {
			i := n(0, 8)
			play(t, d, fmt.Sprintln("arrow auto", boxes[i:i+1], string(boxes[(i+n(1, 8))%9])))
		}
		for range 4 {
			i := n(0, 8)
			by := place(i).Sub(d.current.figures[i].Bounds().Min)
			play(t, d, fmt.Sprintln("move", boxes[i:i+1], by.X, by.Y))
			for _, arrow := range d.current.figures[len(boxes):] {
				if fault := routeFault(d.current, arrow); fault != "" {
					t.Fatalf("arrow %s %s:\n%s", arrow.Symbol(), fault, exported(t, d, "plain"))
				}
			}
		}
	})
}

func routeFault(s Screen, arrow *Figure) string {
	corners, from, to := arrow.route().corners, s.inView(s.figure(arrow.from.name)), s.inView(s.figure(arrow.to.name))
	others := slices.DeleteFunc(s.Figures(), func(f *Figure) bool { return f == arrow })
	for i := 1; i < len(corners); i++ {
		if by := corners[i].Sub(corners[i-1]); (by.X == 0) == (by.Y == 0) {
			return "has a stroke that is neither across nor upright"
		}
	}
	switch {
	case !corners[0].Sub(towards(corners[0], corners[1]).step()).In(from):
		return "does not leave its figure"
	case !arrow.tip(1).Add(arrow.heading.step()).In(to):
		return "does not point at its figure"
	case !arrow.Bounds().In(s.bounds()):
		return "leaves the screen"
	case slices.ContainsFunc(others, func(f *Figure) bool { return f.kind == boxKind && arrow.touches(f.Bounds()) }):
		return "runs through a box"
	case slices.ContainsFunc(others, func(f *Figure) bool { return f.touches(pixel(arrow.tip(1))) }):
		return "shares the pixel of its head"
	}
	return ""
}

func TestAnArrowGoesRoundABoxAndKeepsThatWayUntilItIsFreed(t *testing.T) {
	d := drawn(t, 40, 12, "box a 0 4 5 3", "box b 30 4 5 3", "arrow c a b")
	straight := d.Screen().Rows()[5]
	if play(t, d, "box w 14 2 5 7"); routeFault(d.current, d.current.figures[2]) != "" || len(d.current.figures[2].corners) < 4 {
		t.Errorf("got\n%s", d.Screen())
	}
	round := d.current.figures[2]
	if play(t, d, "delete w"); !slices.Equal(d.current.figures[2].Way(), round.Way()) {
		t.Errorf("got\n%s", d.Screen())
	}
	if play(t, d, "via c"); d.Screen().Rows()[5] != straight {
		t.Errorf("got\n%s", d.Screen())
	}
}

func TestPicturesShowADiagramsCharacters(t *testing.T) {
	const characters = "añЖλ►─━═╭┌-"
	screen := drawn(t, 101, 1, "text a 0 0 "+characters).Screen()
	if svg := string(screen.SVG()); !strings.Contains(svg, `textLength="48">añЖλ<`) || strings.Count(svg, "-<") != 1 {
		t.Errorf("got %s", svg)
	}
	picture, err := png.Decode(bytes.NewReader(screen.PNG()))
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for x, r := range []rune(characters + " ") {
		var dots []byte
		for i := range 8 * 16 {
			dots = append(dots, picture.(*image.Paletted).ColorIndexAt(16+x*8+i%8, 16+i/8))
		}
		if blank := slices.Max(dots) == 0; seen[string(dots)] || blank != (r == ' ') {
			t.Errorf("%q is blank, or looks like another character", r)
		}
		seen[string(dots)] = true
	}
}
