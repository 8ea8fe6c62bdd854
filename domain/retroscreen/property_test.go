package retroscreen

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func drawCommand(t *rapid.T, width, height int) string {
	n := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	symbol := func() string { return rapid.SampledFrom([]string{"a", "b", "c", "x", "X"}).Draw(t, "symbol") }
	place := func() string { return fmt.Sprint(n(-4, width), n(-3, height)) }
	words := func() string {
		return rapid.SampledFrom([]string{"", "W", "W-ñ", "Web server a", `W\\n\n  z`}).Draw(t, "words")
	}
	switch name := rapid.SampledFrom(strings.Fields(
		"new new frame line line copy copy move move delete_rect delete_rect delete_rect combine raise lower delete undo undo redo clear "+
			"box box box text arrow arrow arrow arrow label resize dots screen move",
	)).Draw(t, "command"); name {
	case "new", "frame":
		return fmt.Sprintln(name, symbol(), place(), n(1, 9), n(1, 6))
	case "box":
		return fmt.Sprintln(name, symbol(), place(), n(1, 9), n(1, 6), words())
	case "text":
		return fmt.Sprintln(name, symbol(), place(), cmp.Or(words(), "W"))
	case "arrow":
		return fmt.Sprintln(name, symbol(), []string{place() + " " + place(), symbol() + " " + symbol()}[min(n(0, 3), 1)], words())
	case "label":
		return fmt.Sprintln(name, symbol(), words())
	case "resize":
		return fmt.Sprintln(name, symbol(), n(1, 9), n(1, 6))
	case "screen":
		return fmt.Sprintln(name, n(1, width+4), n(1, height+4))
	case "line", "dots":
		return fmt.Sprintln(name, symbol(), place(), place())
	case "copy":
		return fmt.Sprintln(name, symbol(), symbol(), []string{fmt.Sprint(n(-6, 6), n(-4, 4)), ""}[n(0, 1)])
	case "move":
		return fmt.Sprintln(name, symbol(), n(-6, 6), n(-4, 4))
	case "delete_rect":
		return fmt.Sprintln(name, place(), n(1, 5), n(1, 5))
	case "raise", "lower":
		return fmt.Sprintln(name, symbol(), []string{"", "1", "2"}[n(0, 2)])
	case "delete":
		return fmt.Sprintln(name, symbol())
	default:
		return name + "\n"
	}
}

func applyWithinArea(t *rapid.T, d *Drawing, event string) {
	before, bounds := d.Screen().UnicodeRows(), d.Screen().bounds()
	change, err := d.Apply(event)
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range d.Screen().UnicodeRows() {
		for x, r := range []rune(row) {
			if p := image.Pt(x, y); !p.In(change.Area) && (!p.In(bounds) || r != []rune(before[y])[x]) {
				t.Fatalf("%q changed %d %d, outside %v", event, x, y, change.Area)
			}
		}
	}
}

func reloaded(t *rapid.T, d *Drawing) *Drawing {
	var again Drawing
	data, err := d.MarshalBinary()
	if err = cmp.Or(err, again.UnmarshalBinary(data)); err != nil || again.Work() != d.Work() {
		t.Fatalf("%v, with %d work of %d", err, again.Work(), d.Work())
	}
	return &again
}

// TestDrawingFollowsTheModel plays one drawing directly and another through
// its events and snapshots, then rebuilds both from the script and from the whole session.
func TestDrawingFollowsTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.SampledFrom([]int{1, 5, 12, 66, 130}).Draw(t, "width"), rapid.IntRange(1, 8).Draw(t, "height")
		played, replayed := drawn(t, width, height), drawn(t, width, height)
		past, now := []model{{screen: image.Rect(0, 0, width, height)}}, 0
		var session strings.Builder
		for i := range 80 {
			line := drawCommand(t, width, height)
			resolved, _ := replayed.Resolve(line)
			past[now].check(t, replayed.Screen())

			var accepted bool
			var next model
			switch line {
			case "undo\n":
				accepted, now = now > 0, max(now-1, 0)
			case "redo\n":
				accepted, now = now < len(past)-1, min(now+1, len(past)-1)
			default:
				if next, accepted = past[now].play(line, resolved.Event); accepted && !reflect.DeepEqual(next.trimmed(), past[now].trimmed()) {
					past, now = append(past[:now+1], next), now+1
				} else if resolved.Event != "" {
					t.Fatalf("%q is a step, and changes nothing in the model", line)
				}
			}
			if outcome, err := played.Play(line); (err == nil) != accepted || outcome.Event != resolved.Event {
				t.Fatalf("%q gave %v, %v; resolved as %v; the model accepts it: %v", line, outcome, err, resolved, accepted)
			}
			past[now].check(t, played.Screen())
			if resolved.Event != "" {
				session.WriteString(line)
				applyWithinArea(t, replayed, resolved.Event)
			}
			if i%16 == 15 {
				replayed = reloaded(t, replayed)
			}
		}
		past[now].check(t, drawn(t, width, height, replayed.Script()).Screen())
		past[now].check(t, drawn(t, width, height, session.String()).Screen())
		for n := range now + 1 {
			past[n].check(t, played.After(n))
		}
	})
}

func TestCombineOfManyFiguresFollowsTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, m := drawn(t, 30, 12), model{screen: image.Rect(0, 0, 30, 12)}
		n := rapid.IntRange(-3, 28)
		var lines []string
		for _, symbol := range "abcdefghijklmnop" {
			name := rapid.SampledFrom([]string{"line", "frame"}).Draw(t, "command")
			lines = append(lines, fmt.Sprintln(name, string(symbol), n.Draw(t, "x"), n.Draw(t, "y")/3, n.Draw(t, "w")+4, n.Draw(t, "h")/2+2),
				fmt.Sprintln("move", string(symbol), n.Draw(t, "dx")/4, n.Draw(t, "dy")/8))
		}
		for _, line := range append(lines, "combine") {
			_, _ = d.Play(line)
			m, _ = m.play(line, "")
		}
		m.check(t, d.Screen())
	})
}
