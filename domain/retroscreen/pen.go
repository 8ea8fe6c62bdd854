package retroscreen

import (
	"image"
	"slices"
)

// pen is what a connector's ink says about how to draw it along another way.
type pen struct {
	at     map[image.Point]glyph // its characters, with the joins of their cells; but for those of its ends
	usual  map[joins]string      // the commonest character of each kind of stroke and bend
	heads  [2]string
	joints [2]glyph
	spaced bool // its strokes across have a gap in every other cell
	padded bool // its label stands in the line with a space on either hand
}

func penOf(f *Figure) pen {
	p := pen{at: map[image.Point]glyph{}, usual: map[joins]string{}}
	cells, ink := f.stitches(), cellsOf(f.ink)
	for end, a := range f.anchors() {
		take := func() string {
			i := end * (len(ink) - 1)
			char := ink[i]
			cells, ink = slices.Delete(cells, i, i+1), slices.Delete(ink, i, i+1)
			return char
		}
		if len(ink) > 0 && a.joint && (!f.hasHead(end) || drawsLine(ink[end*(len(ink)-1)])) {
			p.joints[end] = glyph{char: take(), joins: f.inward(end)}
		}
		if len(ink) > 0 && f.hasHead(end) {
			p.heads[end] = take()
		}
	}
	counts, label := map[glyph]int{}, f.labelArea().Sub(f.at)
	for i, c := range cells {
		own := glyph{char: ink[i], joins: c.joins}
		if own.char == " " && beside(label, c.at) {
			p.padded = true
			continue
		}
		p.at[c.at.Add(f.at)] = own
		if own.char == " " {
			p.spaced = p.spaced || f.dashed && c.joins == left|right
		} else if counts[own]++; counts[own] > counts[glyph{char: p.usual[c.joins], joins: c.joins}] {
			p.usual[c.joins] = own.char
		}
	}
	return p
}

// beside reports whether a pixel is just left or right of a label.
func beside(label image.Rectangle, p image.Point) bool {
	return !label.Empty() && p.Y >= label.Min.Y && p.Y < label.Max.Y && (p.X == label.Min.X-1 || p.X == label.Max.X)
}

// inkFor returns the ink of a connector that has a new way, new heads or a new label.
func (p pen) inkFor(f *Figure) string {
	cells, label := f.stitches(), f.labelArea().Sub(f.at)
	ink, last := make([]string, len(cells)), len(cells)-1
	for i, c := range cells {
		j := c.joins
		if i == 0 || i == last {
			j = f.inward(min(i, 1)).bothWays()
		}
		old, stays := p.at[c.at.Add(f.at)]
		switch {
		case i > 0 && i < last && j == left|right && (p.padded && beside(label, c.at) || p.spaced && c.gap):
			ink[i] = " "
		case stays && old.joins == j && (old.char != " " || !p.spaced && i > 0 && i < last):
			ink[i] = old.char
		default:
			ink[i] = p.character(f, j)
		}
	}
	for end, a := range f.anchors() {
		i, inward := end*last, f.inward(end)
		if joint := p.joints[end]; a.joint && (joint.char != "" || !f.hasHead(end)) {
			if ink[i] = joint.char; joint.char == "" || joint.joins != inward && !isASCII(joint.char) {
				ink[i] = f.style.line(inward | (arrowhead-1)&^inward.bothWays()).char
			}
			i = min(max(i+1-2*end, 0), last)
		}
		if f.hasHead(end) {
			ink[i] = p.head(f, end)
		}
	}
	return joined(ink)
}

// character returns what the pen draws a stroke or a bend with.
func (p pen) character(f *Figure, j joins) string {
	soft := slices.ContainsFunc([]joins{up | left, up | right, down | left, down | right}, func(bend joins) bool {
		return isOneOf(p.usual[bend], ".,'`")
	})
	switch {
	case j != j.bothWays() && soft:
		return map[bool]string{true: ".", false: "'"}[j&down != 0]
	case j != j.bothWays():
		return f.style.bend(j).char
	case p.usual[j] != "" && p.usual[j] != defaultInk:
		return p.usual[j]
	}
	return f.stroke(j & (right | down)).char
}

// head returns the head of one end, turned to point where it now does. An end that had none gets the other's.
func (p pen) head(f *Figure, end int) string {
	char, points := p.heads[end], f.inward(end).reversed()
	if char == "" {
		char = p.heads[1-end]
	}
	if _, family := pointing(char); family != nil {
		return family[slices.Index(sides[:], points)]
	}
	if char == "" || char == defaultInk || char == "(" && points != left || char == ")" && points != right {
		return f.style.line(arrowhead | f.inward(end)).char
	}
	return char
}
