package retroscreen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/grilla/grilla/domain"
)

// pastedDiagrams returns the diagrams that the scenes paste.
func pastedDiagrams(t failer) (found []string) {
	files, _ := filepath.Glob("testdata/scenes/pasted*.txt")
	for _, file := range files {
		scene, err := os.ReadFile(file)
		if err != nil {
			t.Fatalf("%v", err)
		}
		_, rest, _ := strings.Cut(string(scene), "= paste\n")
		diagram, _, _ := strings.Cut(rest, "=\n=")
		found = append(found, diagram)
	}
	return found
}

func drawDiagramCommand(t *rapid.T, s Screen) string {
	n := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	pick := func(words string) string { return rapid.SampledFrom(strings.Split(words, ",")).Draw(t, "word") }
	symbol := func() string {
		if len(s.figures) == 0 {
			return "a"
		}
		return s.figures[n(0, len(s.figures)-1)].symbol
	}
	place := func() string { return fmt.Sprint(n(-2, 50), n(-1, 20)) }
	end := func() string {
		if n(0, 6) == 0 {
			return strings.ReplaceAll(place(), " ", ",")
		}
		return symbol() + pick(",,,:left,:top,:right:1,:bottom:0,:2")
	}
	words := func() string { return pick(`,go,日本 🚚,a much longer label,two\nrows`) }
	switch name := pick("box,box,text,arrow,arrow,arrow,lifeline,label,title,align,style,stroke,heads,ends,via,carry,move,move,fit,resize,copy,lower,delete,delete_rect,screen,undo"); name {
	case "box":
		return fmt.Sprintln(name, "auto", place(), n(1, 12), n(1, 5), words())
	case "text":
		return fmt.Sprintln(name, "auto", place(), "note")
	case "arrow":
		return fmt.Sprintln(name, "auto", end(), end(), words())
	case "lifeline":
		return fmt.Sprintln(name, "auto", symbol(), n(1, 9))
	case "label", "title":
		return fmt.Sprintln(name, symbol(), words())
	case "style", "stroke", "heads":
		return fmt.Sprintln(name, symbol(), pick(map[string]string{"style": "ascii,light,double", "stroke": "solid,dashed", "heads": "none,start,both,end"}[name]))
	case "ends":
		return fmt.Sprintln(name, symbol(), []string{"-", end()}[n(0, 1)], end())
	case "via":
		return fmt.Sprintln(name, symbol(), []string{"", place(), place() + " " + place()}[n(0, 2)])
	case "carry", "move", "align":
		return fmt.Sprintln(name, symbol(), n(-12, 12), n(-5, 5))
	case "resize":
		return fmt.Sprintln(name, symbol(), n(1, 14), n(1, 6))
	case "copy":
		return fmt.Sprintln(name, symbol(), "auto", n(-5, 5), n(-5, 5))
	case "delete_rect":
		return fmt.Sprintln(name, place(), n(1, 3), n(1, 2))
	case "screen":
		return fmt.Sprintln(name, n(30, 70), n(10, 30))
	case "undo":
		return name
	default:
		return fmt.Sprintln(name, symbol())
	}
}

// TestAnyDiagramIsDrawnAgainFromItsEventsAndItsScript plays every command for diagrams, on drawn figures and on pasted ones.
func TestAnyDiagramIsDrawnAgainFromItsEventsAndItsScript(t *testing.T) {
	starts := append(pastedDiagrams(t), "+-+\n+-+")
	rapid.Check(t, func(t *rapid.T) {
		d, replayed := imported(t, drawn(t, 50, 20), rapid.SampledFrom(starts).Draw(t, "start")), drawn(t, 50, 20)
		events := []string{d.Step(1)}
		for range 25 {
			line := drawDiagramCommand(t, d.current)
			outcome, err := d.Play(line)
			if _, refused := domain.Reason(err); err != nil && !refused || strings.Contains(fmt.Sprint(err), "wrong_ink") {
				t.Fatalf("%q: %v", line, err)
			}
			if t.Log(line); outcome.Event != "" {
				events = append(events, outcome.Event)
			}
		}
		for _, event := range events {
			if _, err := replayed.Apply(event); err != nil {
				t.Fatalf("%q: %v", event, err)
			}
		}
		if _, err := NewWith(d.current.width, d.current.height, d.current.Commands()); err != nil {
			t.Fatalf("%v in %q", err, d.current.Commands())
		}
		for name, other := range map[string]Screen{"events": replayed.current, "script": drawn(t, 50, 20, d.Script()).current, "snapshot": d.current.saved().screen()} {
			if !other.equal(d.current) || other.pieces != d.current.pieces {
				t.Fatalf("the %s draw\n%vwant\n%v", name, other, d.current)
			}
		}
		for _, row := range d.current.UnicodeRows() {
			if len(cellsOf(row)) != d.current.width {
				t.Fatalf("%q is not %d cells wide", row, d.current.width)
			}
		}
	})
}

// TestASmudgedDiagramComesBackAsItWas changes some cells of real diagrams to characters that could be lines.
func TestASmudgedDiagramComesBackAsItWas(t *testing.T) {
	diagrams := pastedDiagrams(t)
	rapid.Check(t, func(t *rapid.T) {
		cells := cellsOf(rapid.SampledFrom(diagrams).Draw(t, "diagram"))
		for range rapid.IntRange(1, 40).Draw(t, "smudges") {
			if i := rapid.IntRange(0, len(cells)-1).Draw(t, "cell"); cells[i] != "\n" {
				cells[i] = rapid.SampledFrom(each(`+-|<>^v:.'/\=o?"* a┼├┘─│►`)).Draw(t, "smudge")
			}
		}
		text := joined(cells)
		if source, err := readSheet(text); err == nil {
			checkLinks(t, newReading(source, source.outlines()))
		}
		d := imported(t, drawn(t, 1, 1), text)
		if got := exported(t, d, "plain"); got != (Screen{}).textFile(strings.Split(text, "\n")) {
			t.Fatalf("%s\ncomes back as\n%s", text, got)
		}
		if i := slices.IndexFunc(d.current.figures, func(f *Figure) bool { return f.is(walled) }); i >= 0 {
			play(t, d, "screen 99 60", "move "+d.current.figures[i].symbol+" 7 9")
		}
	})
}

// checkLinks holds that each link can be followed back, which the search for a connector's way rests on to come to an end.
func checkLinks(t failer, r *reading) {
	r.followLines()
	for p := range pixelsIn(r.bounds()) {
		for _, side := range sides {
			if q, ok := r.next(p, side); ok {
				if back, _ := r.next(q, side.reversed()); back != p {
					t.Fatalf("%v is linked to %v, and that to %v", p, q, back)
				}
			}
		}
	}
}
