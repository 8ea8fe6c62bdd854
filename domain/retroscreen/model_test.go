package retroscreen

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// model is the rules told the slow, obvious way: a figure is a set of pixels.
type model struct {
	screen  image.Rectangle
	figures []modelFigure // bottom first
}

type pixels map[image.Point]bool

type modelFigure struct {
	symbol string
	pixels pixels
}

func pixelsOf(rectangles ...image.Rectangle) pixels {
	set := pixels{}
	for _, r := range rectangles {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				set[image.Pt(x, y)] = true
			}
		}
	}
	return set
}

func (set pixels) where(keep func(image.Point) bool) pixels {
	kept := maps.Clone(set)
	maps.DeleteFunc(kept, func(p image.Point, _ bool) bool { return !keep(p) })
	return kept
}

func (set pixels) moved(by image.Point) pixels {
	moved := pixels{}
	for p := range set {
		moved[p.Add(by)] = true
	}
	return moved
}

func linePixels(from, to image.Point) pixels {
	if to.Y < from.Y {
		from, to = to, from
	}
	d := to.Sub(from)
	n := max(d.X, -d.X, d.Y)
	set := pixels{from: true}
	for i := 1; i <= n; i++ {
		along := func(length int) int { return int(math.Round(float64(i*length) / float64(n))) }
		set[from.Add(image.Pt(along(d.X), along(d.Y)))] = true
	}
	return set
}

func (m model) depth(symbol string) int {
	return slices.IndexFunc(m.figures, func(f modelFigure) bool { return f.symbol == symbol })
}

func (m model) outside(f modelFigure) bool {
	return len(f.pixels.where(func(p image.Point) bool { return p.In(m.screen) })) == 0
}

// play takes a well-formed command whose symbols are letters.
func (m model) play(line string) (next model, accepted bool) {
	words := strings.Fields(line)
	var symbols []string
	var n []int
	for _, word := range words[1:] {
		if number, err := strconv.Atoi(word); err == nil {
			n = append(n, number)
		} else {
			symbols = append(symbols, word)
		}
	}
	n = append(n, 0, 0, 0, 0)
	point, box := image.Pt(n[0], n[1]), image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3])
	figures, depth := slices.Clone(m.figures), -1
	if slices.Contains([]string{"delete", "move", "copy", "raise", "lower"}, words[0]) {
		if depth = m.depth(symbols[0]); depth < 0 {
			return m, false
		}
	}
	switch words[0] {
	case "new":
		figures = append(figures, modelFigure{symbols[0], pixelsOf(box)})
	case "frame":
		figures = append(figures, modelFigure{symbols[0], pixelsOf(box).where(func(p image.Point) bool {
			return p.X == box.Min.X || p.Y == box.Min.Y || p.X == box.Max.X-1 || p.Y == box.Max.Y-1
		})})
	case "line":
		figures = append(figures, modelFigure{symbols[0], linePixels(point, image.Pt(n[2], n[3]))})
	case "copy":
		figures = append(figures, modelFigure{symbols[1], figures[depth].pixels.moved(point)})
	case "move":
		figures[depth].pixels = figures[depth].pixels.moved(point)
	case "delete":
		figures = slices.Delete(figures, depth, depth+1)
	case "clear":
		figures = nil
	case "raise", "lower":
		by := map[string]int{"raise": 1, "lower": -1}[words[0]]
		for i := 0; (n[0] == 0 || i < n[0]) && depth+by >= 0 && depth+by < len(figures); i++ {
			figures[depth], figures[depth+by] = figures[depth+by], figures[depth]
			depth += by
		}
	case "combine":
		all := modelFigure{pixels: pixels{}}
		for _, f := range figures {
			all.symbol = f.symbol
			maps.Copy(all.pixels, f.pixels)
		}
		figures = []modelFigure{all}
	case "delete_rect":
		for i, f := range figures {
			figures[i].pixels = f.pixels.where(func(p image.Point) bool { return !p.In(box) })
		}
		figures = slices.DeleteFunc(figures, m.outside)
	}
	next = model{m.screen, figures}
	for i, f := range figures {
		if m.outside(f) || next.depth(f.symbol) != i {
			return m, false
		}
	}
	return next, true
}

func (m model) String() string {
	var text strings.Builder
	for y := range m.screen.Dy() {
		for x := range m.screen.Dx() {
			symbol := "-"
			for _, f := range m.figures {
				if f.pixels[image.Pt(x, y)] {
					symbol = f.symbol
				}
			}
			text.WriteString(symbol)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// check holds a screen to the model: what it shows, and every pixel of every figure.
func (m model) check(t *rapid.T, s Screen) {
	if s.String() != m.String() || len(s.Figures()) != len(m.figures) {
		t.Fatalf("%d figures show\n%vwant %d and\n%v", len(s.Figures()), s, len(m.figures), m)
	}
	total := 0
	for i, f := range s.Figures() {
		want, pieces := m.figures[i], slices.Collect(f.Pieces())
		var bounds image.Rectangle
		for p := range want.pixels {
			bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
		if f.Symbol() != want.symbol || !maps.Equal(pixelsOf(pieces...), want.pixels) || f.Area() != len(want.pixels) || f.Bounds() != bounds {
			t.Fatalf("figure %d is %s %v in %v, want %v", i, f.Symbol(), pieces, f.Bounds(), want)
		}
		if fewest := want.pixels.pieces(bounds); len(pieces) != fewest {
			t.Fatalf("%s has the pieces %v, want %d", f.Symbol(), pieces, fewest)
		}
		total += len(pieces)
	}
	if s.pieces != total {
		t.Fatalf("the screen counts %d pieces of %d", s.pieces, total)
	}
}

// pieces counts the runs of the rows that differ from the row above.
func (set pixels) pieces(bounds image.Rectangle) (n int) {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		runs, differs := 0, false
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			differs = differs || set[image.Pt(x, y)] != set[image.Pt(x, y-1)]
			if set[image.Pt(x, y)] && !set[image.Pt(x-1, y)] {
				runs++
			}
		}
		if differs {
			n += runs
		}
	}
	return n
}

func drawCommand(t *rapid.T, width, height int) string {
	n := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	symbol := func() string { return rapid.SampledFrom([]string{"a", "b", "c", "x", "X"}).Draw(t, "symbol") }
	place := func() string { return fmt.Sprint(n(-4, width), n(-3, height)) }
	switch name := rapid.SampledFrom(strings.Fields(
		"new new frame line line copy copy move move delete_rect delete_rect delete_rect combine raise lower delete undo undo redo clear",
	)).Draw(t, "command"); name {
	case "new", "frame":
		return fmt.Sprintln(name, symbol(), place(), n(1, 9), n(1, 6))
	case "line":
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
	before := d.Screen().Rows()
	change, err := d.Apply(event)
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range d.Screen().Rows() {
		for x := range row {
			if row[x] != before[y][x] && !image.Pt(x, y).In(change.Area) {
				t.Fatalf("%q changed %d %d, outside %v", event, x, y, change.Area)
			}
		}
	}
}

// TestDrawingFollowsTheModel plays one drawing directly and another through
// its events, then rebuilds both from the script and from the whole session.
func TestDrawingFollowsTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.SampledFrom([]int{1, 5, 12, 66, 130}).Draw(t, "width"), rapid.IntRange(1, 8).Draw(t, "height")
		played, replayed := drawn(t, width, height), drawn(t, width, height)
		past, now := []model{{screen: image.Rect(0, 0, width, height)}}, 0
		var session strings.Builder
		for range 80 {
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
				if next, accepted = past[now].play(line); accepted {
					past, now = append(past[:now+1], next), now+1
				}
			}
			if outcome, err := played.Play(line); (err == nil) != accepted || outcome.Event != resolved.Event {
				t.Fatalf("%q gave %v, %v; resolved as %v; the model accepts it: %v", line, outcome, err, resolved, accepted)
			}
			past[now].check(t, played.Screen())
			if accepted {
				session.WriteString(line)
				applyWithinArea(t, replayed, resolved.Event)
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
			m, _ = m.play(line)
		}
		m.check(t, d.Screen())
	})
}
