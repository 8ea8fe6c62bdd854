package retroscreen

import (
	"image"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// modelDesign is what the model remembers of a figure that can be drawn again.
type modelDesign struct {
	kind, label string
	box         image.Rectangle
	at          image.Point // of a text, or of an arrow's label
	ends        []string
	corners     []image.Point
	head        rune
	joint       bool // it starts on the line that it follows
	yields      bool
}

func (d modelDesign) figure(symbol string) modelFigure {
	set, letters := pixels{}, pixels{}
	write := func(text string, at image.Point, within func(image.Point) bool) {
		for x, r := range []rune(text) {
			if p := at.Add(image.Pt(x, 0)); strings.TrimSpace(string([]rune(text)[:x+1])) != "" && within(p) {
				set[p], letters[p] = r, r
			}
		}
	}
	anywhere := func(image.Point) bool { return true }
	rows := strings.Split(strings.NewReplacer(`\\`, `\`, `\n`, "\n").Replace(d.label), "\n")
	for p := range pixelsOf(d.box) {
		side, end := p.X == d.box.Min.X || p.X == d.box.Max.X-1, p.Y == d.box.Min.Y || p.Y == d.box.Max.Y-1
		switch {
		case d.kind == "box":
			set[p] = map[[2]bool]rune{{true, true}: '+', {true, false}: '|', {false, true}: '-', {false, false}: ' '}[[2]bool{side, end}]
		case d.kind == "new", d.kind == "frame" && (side || end):
			set[p] = ownSymbol
		}
	}
	for i := 1; i < len(d.corners); i++ {
		for p := range linePixels(d.corners[i-1], d.corners[i]) {
			set[p] = map[bool]rune{true: '-', false: '|'}[d.corners[i-1].Y == d.corners[i].Y]
		}
	}
	for i := 1; i < len(d.corners)-1; i++ {
		set[d.corners[i]] = '+'
	}
	if inside := d.box.Size().Sub(image.Pt(2, 2)); d.kind == "box" && inside.X > 0 && inside.Y > 0 {
		rows = wrapped(rows, inside.X)
		for y, row := range rows {
			at := image.Pt(1+(inside.X-len([]rune(row)))/2, 1+max(inside.Y-len(rows), 0)/2+y)
			write(row, d.box.Min.Add(at), func(p image.Point) bool { return p.In(d.box.Inset(1)) })
		}
	} else if d.kind != "box" {
		for y, row := range rows {
			write(row, d.at.Add(image.Pt(0, y)), anywhere)
		}
	}
	if d.kind == "arrow" {
		if d.joint {
			set[d.corners[0]] = '+'
			delete(letters, d.corners[0])
		}
		set[d.corners[len(d.corners)-1]] = d.head
		delete(letters, d.corners[len(d.corners)-1])
	}
	return modelFigure{symbol, set, letters, d}
}

func wrapped(rows []string, width int) (lines []string) {
	n := strconv.Itoa(width)
	line := regexp.MustCompile(`.{1,` + n + `}(?: +|$)|.{` + n + `}`)
	for _, row := range rows {
		for _, found := range line.FindAllString(strings.TrimSpace(row), -1) {
			lines = append(lines, strings.TrimSpace(found))
		}
	}
	return lines
}

func (f modelFigure) moved(by image.Point) modelFigure {
	f.pixels, f.letters, f.corners = f.pixels.moved(by), f.letters.moved(by), slices.Clone(f.corners)
	if f.kind != "" {
		f.box, f.at = f.box.Add(by), f.at.Add(by)
	}
	for i := range f.corners {
		f.corners[i] = f.corners[i].Add(by)
	}
	return f
}

// changed does what label or resize says, if it can be done.
func (d modelDesign) changed(command, label string, size image.Point) (modelDesign, bool) {
	if command == "resize" {
		d.box.Max = d.box.Min.Add(size)
		return d, d.kind == "box" || d.kind == "new" || d.kind == "frame"
	}
	d.label = label
	return d, d.kind == "box" || d.kind == "arrow" || d.kind == "text" && label != ""
}

// arrow starts as an elbow between two points, or between the middles of what is in view of its ends.
func (m model) arrow(ends []string, from, to image.Point, label string) (modelDesign, bool) {
	d, points := modelDesign{kind: "arrow", label: label, head: '>'}, []image.Point{from, to}
	for i, end := range ends {
		if m.depth(end) < 0 {
			return d, false
		}
		var bounds image.Rectangle
		for p := range maps.Keys(m.figures[m.depth(end)].pixels) {
			bounds = bounds.Union(pixel(p))
		}
		d.ends, points[i] = ends, middle(bounds.Intersect(m.screen))
	}
	d.at, d.corners = points[0], slices.Compact([]image.Point{points[0], {X: points[1].X, Y: points[0].Y}, points[1]})
	switch by := points[1].Sub(points[0]); {
	case by.Y > 0:
		d.head = 'v'
	case by.Y < 0:
		d.head = '^'
	case by.X < 0:
		d.head = '<'
	}
	return d, true
}

// takeDecisions does what an event's comments say.
func (m *model) takeDecisions(event string) {
	for _, comment := range strings.Split(event, "\n# ")[1:] {
		fields := strings.Fields(comment)[1:]
		var points []image.Point
		for i := len(fields) % 2; i < len(fields); i += 2 {
			x, _ := strconv.Atoi(fields[i])
			y, _ := strconv.Atoi(fields[i+1])
			points = append(points, image.Pt(x, y))
		}
		if fields[0] == "screen" {
			m.screen.Max = points[0]
			continue
		}
		d := m.figures[m.depth(fields[0])].modelDesign
		d.head, d.at, d.corners, d.yields = rune(fields[1][0]), points[1], points[2:], true
		d.joint = d.ends != nil && m.figures[m.depth(d.ends[0])].hasLineAt(d.corners[0])
		m.figures[m.depth(fields[0])] = d.figure(fields[0])
	}
}

func (f modelFigure) hasLineAt(p image.Point) bool {
	for i, corner := range f.corners {
		if linePixels(f.corners[max(i-1, 0)], corner)[p] != 0 {
			return true
		}
	}
	return f.kind == "box" && p.In(f.box) && !p.In(f.box.Inset(1))
}

// showsThrough returns the figure whose word, or else whose bend, a pixel shows in place of the line of the top one.
func (m model) showsThrough(p image.Point, top modelFigure) modelFigure {
	if top.kind != "arrow" || !top.yields || top.letters[p] != 0 || p == top.corners[len(top.corners)-1] || !p.In(m.screen) {
		return top
	}
	var under []modelFigure
	for _, f := range m.figures[:m.depth(top.symbol)] {
		if f.pixels[p] != 0 && f.kind != "arrow" {
			under = nil
		}
		under = append(under, f)
	}
	for _, f := range under {
		if f.letters[p] > ' ' {
			return f
		}
	}
	for _, f := range under {
		if top.pixels[p] != '+' && len(f.corners) > 2 && slices.Contains(f.corners[1:len(f.corners)-1], p) {
			return f
		}
	}
	return top
}

// trimmed makes all empty models equal.
func (m model) trimmed() model { return model{m.screen, append([]modelFigure{}, m.figures...)} }
