package retroscreen

import (
	"cmp"
	"image"
	"slices"
	"strings"
)

// titleOf returns the words in a box's top edge, with a space on either hand if they have one.
func (t *tracing) titleOf(box image.Rectangle) (title image.Rectangle) {
	edge := sideOf(box, up)
	isEdge := func(p image.Point) bool {
		char := t.at(p)
		between := t.touchesWord(p) && !runsAlong(t.at(p.Add(left.step())), across) && !runsAlong(t.at(p.Add(right.step())), across) && t.at(p.Add(left.step())) != " "
		inText := t.at(p.Add(left.step())) == " " && t.at(p.Add(right.step())) == ">" || between && p.X > edge.Min.X+1 && p.X < edge.Max.X-2
		return t.shown.at(p) != nil || t.labelled.at(p) || drawsLine(char) && (!isASCII(char) || isOneOf(char, "-=+|~") && !inText)
	}
	for p := edge.Min.Add(right.step()); p.X < edge.Max.X-1; p.X++ {
		switch {
		case !isEdge(p):
			title = title.Union(pixel(p))
		case t.hasLetter(title):
			return title
		default:
			title = image.Rectangle{}
		}
	}
	if !t.hasLetter(title) {
		return image.Rectangle{}
	}
	return title
}

// spellTitle returns the words with which the title command puts a title where it is.
func (t *tracing) spellTitle(title, box image.Rectangle) string {
	if title.Empty() {
		return ""
	}
	text, x := joined(t.row(title)), title.Min.X-box.Min.X
	words := strings.TrimSpace(text)
	if _, quoted := unquote(words); x == titleInset && text == " "+words+" " && !quoted {
		return words
	}
	return quote(strings.Repeat("-", x-1) + text)
}

// sample is a cell of a line as the sheet has it. Its character is empty where it shows something else.
type sample struct {
	stitch
	seen string
}

// commonest returns the character that most of the samples with some joins show, or "".
func commonest(samples []sample, j joins) (best string) {
	counts := map[string]int{}
	for _, s := range samples {
		if s.joins == j && s.seen != "" && s.seen != " " && (runsAlong(s.seen, axisOf(j)) && lineGlyph(s.seen).joins.count() <= 2 || s.seen == "I") {
			if counts[s.seen]++; counts[s.seen] > counts[best] {
				best = s.seen
			}
		}
	}
	return best
}

// chooseStroke sets the style and the stroke that are most like some samples, and returns their usual characters by axis.
func (r *recipe) chooseStroke(samples []sample) (usual [2]string) {
	usual = [2]string{across: commonest(samples, left|right), upright: commonest(samples, up|down)}
	var gaps, strokes int
	for _, s := range samples {
		g := lineGlyph(s.seen)
		if !s.joins.straight() && g.style == round || r.style == ascii && g.joins != 0 {
			r.style = g.style
		}
		if points, _ := pointing(s.seen); points != 0 && !isASCII(s.seen) && usual == [2]string{} {
			r.style = cmp.Or(r.style, light)
		}
		if s.joins == left|right && s.seen == " " {
			gaps++
		} else if s.joins == left|right && s.seen != "" {
			strokes++
		}
	}
	main := cmp.Or(usual[across], usual[upright])
	if g := lineGlyph(main); g.style != ascii && !g.style.meets(r.style) {
		r.style = g.style
	}
	r.dashed = lineGlyph(main).dashed || main == ":" || main == "." || gaps > 0 && 2*gaps >= strokes
	return usual
}

// inkBox gives a box the characters of its outline, where its style would not.
func (t *tracing) inkBox(i int, r *recipe, title image.Rectangle) {
	box := t.boxes[i]
	var samples []sample
	for _, c := range r.outline() {
		p := c.at.Add(box.Min)
		walls, seen := t.walls.at(p), t.at(p)
		joinsAnother := len(walls) > 1 && !isASCII(seen) && lineGlyph(seen).joins.count() > 2 && !t.pinned.at(p)
		if t.shown.at(p) != nil || t.labelled.at(p) || p.In(title) || joinsAnother || walls[len(walls)-1] != i {
			seen = ""
		}
		samples = append(samples, sample{c, seen})
	}
	usual, differs := r.chooseStroke(samples), false
	var ink []string
	for n, c := range r.outline() {
		char, p := samples[n].seen, c.at.Add(box.Min)
		if char == "" && c.joins.straight() && !r.gapped() {
			char = usual[axisOf(c.joins)]
		}
		switch {
		case char == "" || char == c.char && !isASCII(char) && !t.pinned.at(p):
			char = defaultInk
		case char == defaultInk: // it cannot be spelled, and is left to a text
		case char != c.char || !isASCII(char):
			differs = true
		}
		ink = append(ink, char)
	}
	if differs {
		r.ink = joined(ink)
	}
}

// inkConnector gives a connector the characters of its line, where its style would not.
func (t *tracing) inkConnector(c *trace, r *recipe) {
	var samples []sample
	for _, s := range r.stitches() {
		samples = append(samples, sample{s, t.seenOn(c, s)})
	}
	usual, differs := r.chooseStroke(samples), false
	var ink []string
	for n, s := range r.stitches() {
		char := samples[n].seen
		switch {
		case char == "" && s.joins.straight():
			char = cmp.Or(usual[axisOf(s.joins)], r.stroke(s.joins&(right|down)).char)
		case char == "":
			char = defaultInk
		case !isASCII(char) && lineGlyph(char).joins.count() > 2 && !t.isWall(s.at) && !t.hung.at(s.at) && !t.pinned.at(s.at):
			char = defaultInk // a fork or a crossing, which joins by itself for as long as it is one
		}
		ink, differs = append(ink, char), differs || char != s.char || !isASCII(char)
	}
	if differs {
		r.ink = joined(ink)
	}
}

// seenOn returns the character that a connector has in a cell: a space where it must leave the cell out, and nothing where something will cover it.
func (t *tracing) seenOn(c *trace, s stitch) string {
	char, top := t.at(s.at), t.shown.at(s.at)
	isJunction := t.arms.at(s.at).count() > 2 && weakArms[char] == 0
	switch {
	case c.own[s.at] && isJunction && s.joins.straight() && !t.pinned.at(s.at) && (top != c || t.linked(s.at).count() > 2):
		return "" // a branch or a message shows its joint there
	case c.own[s.at]:
		return char
	case t.pinned.at(s.at):
	case t.labelled.at(s.at) && char != " ", top != nil && slices.Index(t.connectors, top) > slices.Index(t.connectors, c):
		return ""
	case char != " " && top == nil && t.isLetter(s.at) && t.boxAround(pixel(s.at)) == t.boxAround(pixel(c.corners[0])):
		return "" // words show through it
	case slices.ContainsFunc(c.label, func(words phrase) bool { return s.at.In(words.area) }):
		return ""
	}
	return " "
}
