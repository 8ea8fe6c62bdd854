package retroscreen

import (
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// model is the rules told the slow, obvious way: a figure is a set of pixels.
type model struct {
	screen  image.Rectangle
	figures []modelFigure // bottom first
}

// pixels has the character of each, or ownSymbol.
type pixels map[image.Point]rune

const ownSymbol = -1

type modelFigure struct {
	symbol  string
	pixels  pixels
	letters pixels // those of its words
	modelDesign
}

func pixelsOf(rectangles ...image.Rectangle) pixels {
	set := pixels{}
	for _, r := range rectangles {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				set[image.Pt(x, y)] = ownSymbol
			}
		}
	}
	return set
}

func (set pixels) where(keep func(image.Point) bool) pixels {
	kept := maps.Clone(set)
	maps.DeleteFunc(kept, func(p image.Point, _ rune) bool { return !keep(p) })
	return kept
}

func (set pixels) moved(by image.Point) pixels {
	moved := maps.Clone(set)
	clear(moved)
	for p, character := range set {
		moved[p.Add(by)] = character
	}
	return moved
}

func linePixels(from, to image.Point) pixels {
	if to.Y < from.Y {
		from, to = to, from
	}
	d := to.Sub(from)
	n := max(d.X, -d.X, d.Y)
	set := pixels{from: ownSymbol}
	for i := 1; i <= n; i++ {
		along := func(length int) int { return int(math.Round(float64(i*length) / float64(n))) }
		set[from.Add(image.Pt(along(d.X), along(d.Y)))] = ownSymbol
	}
	return set
}

func (m model) depth(symbol string) int {
	return slices.IndexFunc(m.figures, func(f modelFigure) bool { return f.symbol == symbol })
}

func (m model) outside(f modelFigure) bool {
	return len(f.pixels.where(func(p image.Point) bool { return p.In(m.screen) })) == 0
}

// play takes a well-formed command whose symbols are letters and whose words start with "W".
// It leaves the choice of routes to the command's event.
func (m model) play(line, event string) (next model, accepted bool) {
	line, label, labelled := strings.Cut(strings.TrimSpace(line), " W")
	if labelled {
		label = "W" + label
	}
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
	given := len(n)
	n = append(n, 0, 0, 0, 0)
	point, box := image.Pt(n[0], n[1]), image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3])
	screen, figures, depth := m.screen, slices.Clone(m.figures), -1
	if slices.Contains([]string{"delete", "move", "copy", "raise", "lower", "label", "resize"}, words[0]) {
		if depth = m.depth(symbols[0]); depth < 0 {
			return m, false
		}
	}
	switch words[0] {
	case "new", "frame", "box", "text":
		figures = append(figures, modelDesign{kind: words[0], label: label, box: box, at: point}.figure(symbols[0]))
	case "line":
		figures = append(figures, modelFigure{symbol: symbols[0], pixels: linePixels(point, image.Pt(n[2], n[3]))})
	case "dots":
		f := modelFigure{symbol: symbols[0], pixels: pixels{}}
		for i := 0; i < given; i += 2 {
			f.pixels[image.Pt(n[i], n[i+1])] = ownSymbol
		}
		figures = append(figures, f)
	case "arrow":
		arrow, ok := m.arrow(symbols[1:], point, image.Pt(n[2], n[3]), label)
		if !ok {
			return m, false
		}
		figures = append(figures, arrow.figure(symbols[0]))
	case "label", "resize":
		changed, ok := figures[depth].changed(words[0], label, point)
		if !ok {
			return m, false
		}
		figures[depth] = changed.figure(symbols[0])
	case "screen":
		screen = image.Rectangle{Max: point}
	case "copy":
		f := figures[depth].moved(point)
		f.symbol, f.ends = symbols[1], nil
		figures = append(figures, f)
	case "move":
		if figures[depth].ends != nil {
			return m, false
		}
		figures[depth] = figures[depth].moved(point)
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
			for p := range f.pixels {
				all.pixels[p] = m.top(p).pixels[p]
			}
		}
		if len(figures) != 1 || figures[0].kind == "text" || figures[0].kind == "box" || figures[0].kind == "arrow" {
			figures = []modelFigure{all}
		}
	case "delete_rect":
		for i, f := range figures {
			if left := f.pixels.where(func(p image.Point) bool { return !p.In(box) }); len(left) < len(f.pixels) {
				figures[i] = modelFigure{symbol: f.symbol, pixels: left}
			}
		}
		figures = slices.DeleteFunc(figures, func(f modelFigure) bool { return f.ends == nil && m.outside(f) })
	}
	next = model{screen, figures}
	for range figures {
		next.figures = slices.DeleteFunc(slices.Clone(next.figures), func(f modelFigure) bool {
			return slices.ContainsFunc(f.ends, func(end string) bool { return next.depth(end) < 0 })
		})
	}
	for i, f := range next.figures {
		if f.ends == nil && next.outside(f) || next.depth(f.symbol) != i {
			return m, false
		}
	}
	next.takeDecisions(event)
	return next, true
}

// top returns the figure that a pixel shows: the highest, but on the screen an arrow's head shows through other arrows.
func (m model) top(p image.Point) (top modelFigure) {
	for _, f := range m.figures {
		if f.pixels[p] != 0 {
			top = f
		}
	}
	top = m.showsThrough(p, top)
	for _, f := range m.figures {
		if top.kind == "arrow" && f.kind == "arrow" && f.corners[len(f.corners)-1] == p && p.In(m.screen) {
			top = f
		}
	}
	return top
}

func (m model) String() string {
	var text strings.Builder
	for y := range m.screen.Dy() {
		for x := range m.screen.Dx() {
			switch f := m.top(image.Pt(x, y)); f.pixels[image.Pt(x, y)] {
			case 0:
				text.WriteByte('-')
			case ownSymbol:
				text.WriteString(f.symbol)
			default:
				text.WriteRune(f.pixels[image.Pt(x, y)])
			}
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
		if f.Symbol() != want.symbol || string(f.Kind()) != want.kind || want.ends == nil && m.outside(want) ||
			!maps.EqualFunc(pixelsOf(pieces...), want.pixels, func(_, _ rune) bool { return true }) || f.Area() != len(want.pixels) || f.Bounds() != bounds {
			t.Fatalf("figure %d is %s %v in %v, want %v", i, f.Symbol(), pieces, f.Bounds(), want)
		}
		if fewest := want.pixels.pieces(bounds); len(pieces) != fewest {
			t.Fatalf("%s has the pieces %v, want %d", f.Symbol(), pieces, fewest)
		}
		if total += len(pieces) + f.extra; want.kind == "arrow" {
			total -= min(len(pieces), f.extra)
		}
	}
	if s.pieces != total {
		t.Fatalf("the screen counts %d pieces of %d", s.pieces, total)
	}
}

// pieces counts the runs of the rows that differ from the row above.
func (set pixels) pieces(bounds image.Rectangle) (n int) {
	has := func(x, y int) bool { return set[image.Pt(x, y)] != 0 }
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		runs, differs := 0, false
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			differs = differs || has(x, y) != has(x, y-1)
			if has(x, y) && !has(x-1, y) {
				runs++
			}
		}
		if differs {
			n += runs
		}
	}
	return n
}
