package retroscreen

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// Import returns a script that adds a diagram, in ASCII or box-drawing characters, below or beside what the screen
// shows, and enlarges the screen if it has to. The diagram looks as it did: each closed outline is a box with its label,
// each line that reaches a box is a connector that follows it, and the rest is text. A Markdown fence around it is
// dropped, and a comment mark before every row becomes the drawing's prefix.
func (s Screen) Import(diagram string) (script string, err error) {
	source, err := readSheet(diagram)
	if err != nil {
		return "", err
	}
	at, err := s.placeFor(source.size)
	if err != nil {
		return "", err
	}
	// Each try needs fewer figures than the one before, and the last is one text.
	boxes := source.outlines()
	for try := 0; ; try++ {
		t := &tracing{reading: newReading(source, boxes), onto: s, origin: at, pinned: newPlane[bool](source.size), coarse: try > 1}
		t.read(try == 0)
		if err = t.writeExactly(); err == nil {
			return strings.Join(t.script, "\n") + "\n", nil
		}
		if try > 1 && len(boxes) == 0 {
			return "", err
		}
		if try > 1 {
			boxes = boxes[:len(boxes)*3/4]
		}
	}
}

// placeFor returns where a diagram of some size would cover nothing that is on the screen, or that a larger one would show.
func (s Screen) placeFor(size image.Point) (image.Point, error) {
	var used image.Rectangle
	for _, f := range s.figures {
		used = used.Union(f.Bounds())
	}
	places := []image.Point{{X: max(min(used.Min.X, s.width-size.X), 0), Y: used.Max.Y + 1}, {X: used.Max.X + margin}}
	if used.Empty() {
		places = []image.Point{{X: margin, Y: margin / 2}, {}}
	}
	for _, screen := range []image.Rectangle{s.bounds(), image.Rect(0, 0, MaxWidth, MaxHeight)} {
		for _, at := range places {
			if (image.Rectangle{Min: at, Max: at.Add(size)}).In(screen) {
				return at, nil
			}
		}
	}
	return image.Point{}, noPlace(size)
}

func noPlace(size image.Point) error {
	return domain.Refuse("retroscreen.no_place", "Width", size.X, "Height", size.Y)
}

// tracing is a script being written over a sheet, with the screen that it makes.
type tracing struct {
	*reading
	onto   Screen
	origin image.Point // of the sheet on the screen
	coarse bool        // all that is outside the boxes is one text, and all that is inside one is its label

	connectors []*trace
	shown      plane[*trace] // the last connector that each cell shows
	labelled   plane[bool]   // the cells of the connectors' labels
	unclaimed  []phrase
	pinned     plane[bool] // the cells that must have their own character, as their neighbours would give them another

	edit     edit
	script   commands
	boxNames []string
	err      error // the first refusal, after which it writes nothing
}

func (t *tracing) read(withConnectors bool) {
	t.shown, t.labelled = newPlane[*trace](t.size), newPlane[bool](t.size)
	if withConnectors {
		t.followLines()
		t.connectors = t.traces()
	}
	for _, c := range t.connectors {
		for p := range c.own {
			t.shown.set(p, c)
		}
	}
	t.unclaimed = t.label(t.connectors, t.shown)
	for _, c := range t.connectors {
		for _, words := range c.label {
			for p := range pixelsIn(words.area) {
				t.labelled.set(p, true)
			}
		}
	}
}

// writeExactly writes the script, and writes it again with the cells pinned that came out wrong.
func (t *tracing) writeExactly() error {
	for range 3 {
		if t.writeAll(); t.err != nil {
			return t.err
		}
		wrong := t.differences()
		if len(wrong) == 0 {
			return nil
		}
		for _, p := range wrong {
			t.pinned.set(p, true)
		}
	}
	return noPlace(t.size)
}

// differences returns the cells of the sheet that the screen does not show.
func (t *tracing) differences() (cells []image.Point) {
	c := t.edit.paint()
	for p := range pixelsIn(t.bounds()) {
		if cmp.Or(c.character(c.offset(p.Add(t.origin)), false), secondHalf) != t.at(p) {
			cells = append(cells, p)
		}
	}
	return cells
}

// write adds a command to the script, and applies it.
func (t *tracing) write(words ...any) {
	if t.script.add(words...); t.err == nil {
		t.err = t.edit.runLine(t.script[len(t.script)-1])
	}
}

func (t *tracing) writeAll() {
	t.edit, t.script, t.boxNames = t.onto.edit(), nil, nil
	if needed := t.onto.bounds().Union(t.bounds().Add(t.origin)); needed != t.onto.bounds() {
		t.write("screen", needed.Max)
	}
	if t.prefix != t.onto.Prefix() && (t.prefix != "" || len(t.onto.figures) == 0) {
		t.write("prefix", spellPrefix(t.prefix))
	}
	if t.coarse {
		t.writeText(t.runsOf(func(p image.Point) bool { return !t.isWall(p) && t.boxAround(pixel(p)) < 0 }))
	}
	for i := range t.boxes {
		t.writeBox(i)
	}
	missing := newPlane[bool](t.size)
	for _, p := range t.differences() {
		missing.set(p, t.shown.at(p) == nil && !t.labelled.at(p))
	}
	loose := newPlane[string](t.size) // the text that each cell is in
	for _, rows := range paragraphs(t.runsOf(missing.at)) {
		name := t.writeText(rows)
		for _, row := range rows {
			for p := range pixelsIn(row) {
				loose.set(p, name)
			}
		}
	}
	for _, c := range t.connectors {
		t.writeConnector(c, loose)
	}
	if heads := t.looseHeads(); heads > 0 {
		t.script = append(t.script, fmt.Sprint(looseComment, heads))
	}
}

func spellPrefix(prefix string) string {
	if mark, spaced := strings.CutSuffix(prefix, " "); prefix == "" || spaced && mark == strings.TrimSpace(mark) {
		return mark
	}
	return quote(escaper.Replace(prefix))
}

func (t *tracing) writeText(rows []image.Rectangle) (name string) {
	if len(rows) > 0 && t.err == nil {
		words, at := t.wordsFor(rows)
		name = t.edit.freeName(textKind)
		t.write("text", name, at.Add(t.origin), words)
	}
	return name
}

// looseHeads counts the arrowheads that are a part of no connector, outside the labels of plain boxes.
func (t *tracing) looseHeads() (count int) {
	for _, words := range t.unclaimed {
		for p := range pixelsIn(words.area) {
			points, _ := pointing(t.at(p))
			if points == 0 || t.isLetter(p) && t.touchesWord(p) || words.box >= 0 && !t.holdsBoxes(t.boxes[words.box]) {
				continue
			}
			behind := p.Sub(points.step())
			slanted := axisOf(points) == upright && (isOneOf(t.at(behind.Add(left.step())), `/\`) || isOneOf(t.at(behind.Add(right.step())), `/\`))
			if runsAlong(t.at(behind), axisOf(points)) || slanted {
				count++
			}
		}
	}
	return count
}

// labelOf returns the rows of a box's label: the words in it, above any box or connector that it holds.
func (t *tracing) labelOf(i int) (rows []image.Rectangle) {
	box := t.boxes[i]
	floor := box.Max.Y
	for _, other := range t.boxes {
		if other != box && other.In(box) && !t.coarse {
			floor = min(floor, other.Min.Y)
		}
	}
	pointedAt := func(words phrase) bool {
		return slices.ContainsFunc(t.connectors, func(c *trace) bool {
			return slices.ContainsFunc(c.ends[:], func(e ending) bool { return e.onWords && e.box < 0 && e.target.In(words.area) })
		})
	}
	for _, words := range t.unclaimed {
		if words.box == i && words.area.Min.Y < floor && !pointedAt(words) {
			rows = append(rows, words.area)
		}
	}
	return rows
}

// writeBox leaves a label centred if that puts it where it was, and otherwise aligns it.
func (t *tracing) writeBox(i int) {
	if t.err != nil {
		return
	}
	box, name := t.boxes[i], t.edit.freeName(boxKind)
	r := recipe{kind: boxKind, size: box.Size()}
	if rows := t.labelOf(i); rows != nil {
		exact, at := t.wordsFor(rows)
		want := textPatches(rowsOfWords(exact), at.Sub(box.Min))
		var centred []string
		for _, row := range want {
			centred = append(centred, joined(row.text))
		}
		r.words = escaper.Replace(strings.Join(centred, "\n"))
		if got, _ := r.boxLabel(); !slices.EqualFunc(got, want, patch.equal) {
			r.words, r.aligned, r.labelAt = exact, true, at.Sub(box.Min)
		}
	}
	title := t.titleOf(box)
	r.title = t.spellTitle(title, box)
	t.inkBox(i, &r, title)
	t.boxNames = append(t.boxNames, name)
	t.write("box", name, box.Add(t.origin), r.words)
	t.writeLooks(name, &r, image.Point{})
}

func (t *tracing) writeLooks(name string, r *recipe, labelAt image.Point) {
	for _, line := range r.looks(name, labelAt) {
		t.write(line)
	}
}

func (t *tracing) writeConnector(c *trace, loose plane[string]) {
	if t.err != nil {
		return
	}
	c.name = t.edit.freeName(arrowKind)
	var ends [2]reference
	r := recipe{kind: arrowKind, corners: c.corners}
	for i, e := range c.ends {
		switch {
		case e.box >= 0 && (!e.inside || !t.hung.at(e.cell)):
			ends[i].name = t.boxNames[e.box]
		case c.follows[i] != nil:
			ends[i].name = c.follows[i].name
		case e.onWords && !t.hung.at(e.cell):
			ends[i].name = loose.at(e.target)
		}
		if e.headed {
			r.heads |= startHead << i
		}
	}
	t.write("path", c.name, ends[0], ends[1], shifted(c.corners, t.origin))
	if t.err != nil {
		return
	}
	drawn := t.edit.figure(c.name)
	r.from, r.to, r.heading = drawn.from, drawn.to, drawn.heading
	var labelAt image.Point
	if c.label != nil {
		var rows []image.Rectangle
		for _, words := range c.label {
			rows = append(rows, words.area)
		}
		r.words, labelAt = t.wordsFor(rows)
	}
	t.inkConnector(c, &r)
	t.writeLooks(c.name, &r, labelAt.Sub(c.corners[0]))
}
