package retroscreen

import (
	"image"
	"slices"
)

// phrase is words in one row, with single spaces between them.
type phrase struct {
	area image.Rectangle
	box  int // the smallest box that it is in, or -1
}

// runsOf returns the phrases that some cells of a sheet make, in reading order.
func (s *sheet) runsOf(wanted func(image.Point) bool) (runs []image.Rectangle) {
	for p := range pixelsIn(s.bounds()) {
		if s.at(p) == " " || !wanted(p) {
			continue
		}
		n := len(runs) - 1
		if n >= 0 && runs[n].Min.Y == p.Y && (runs[n].Max.X == p.X || runs[n].Max.X == p.X-1 && s.at(p.Add(left.step())) == " ") {
			runs[n].Max.X = p.X + 1
		} else {
			runs = append(runs, pixel(p))
		}
	}
	return runs
}

// labeller gives connectors their words.
type labeller struct {
	*reading
	phrases  []phrase
	phraseAt plane[int] // which phrase each cell is in, from 1
	taken    []bool
}

// label gives each trace its label, and returns the phrases that are left. shown has the cells that show a connector.
func (r *reading) label(traces []*trace, shown plane[*trace]) []phrase {
	l := labeller{reading: r, phraseAt: newPlane[int](r.size)}
	overwritten := newPlane[bool](r.size) // the walls that a label is written across
	for _, t := range traces {
		for _, stroke := range strokesOf(t.corners) {
			for p := range pixelsIn(stroke) {
				if stroke.Dx() > 1 && r.isWall(p) && !runsAlong(r.at(p), upright) && r.touchesWord(p) {
					overwritten.set(p, true)
				}
			}
		}
	}
	for _, run := range r.runsOf(func(p image.Point) bool { return shown.at(p) == nil && (!r.isWall(p) || overwritten.at(p)) }) {
		l.phrases = append(l.phrases, phrase{run, r.boxAround(run)})
		for p := range pixelsIn(run) {
			l.phraseAt.set(p, len(l.phrases))
		}
	}
	l.taken = make([]bool, len(l.phrases))

	traces = slices.DeleteFunc(slices.Clone(traces), func(t *trace) bool { return r.hung.at(t.ends[0].cell) })
	slices.SortStableFunc(traces, func(a, b *trace) int { return lengthOf(a.corners) - lengthOf(b.corners) })
	pointedAt := l.pointedAt(traces)
	for _, places := range labelPlaces {
		for _, t := range traces {
			for _, stroke := range strokesOf(t.corners) {
				if area, grows := places(stroke); t.label == nil && !area.Empty() {
					l.take(t, stroke, area, grows)
				}
			}
		}
	}
	for _, t := range traces {
		l.takeMore(t)
	}
	for _, i := range pointedAt {
		l.taken[i] = false
	}
	var rest []phrase
	for i, p := range l.phrases {
		if !l.taken[i] {
			rest = append(rest, p)
		}
	}
	return rest
}

// boxAround returns the smallest box that a rectangle is inside, or -1.
func (r *reading) boxAround(area image.Rectangle) int {
	for i, box := range slices.Backward(r.boxes) {
		if area.In(box.Inset(1)) {
			return i
		}
	}
	return -1
}

// pointedAt keeps the words at which connectors end from being taken for labels.
func (l *labeller) pointedAt(traces []*trace) (kept []int) {
	for _, t := range traces {
		for _, e := range t.ends {
			if i := l.phraseAt.at(e.target) - 1; e.onWords && e.box < 0 && i >= 0 {
				l.taken[i], kept = true, append(kept, i)
			}
		}
	}
	return kept
}

// labelPlaces has where a stroke's label may be, the likeliest first, and the directions in which more of its rows may be.
var labelPlaces = []func(stroke image.Rectangle) (area image.Rectangle, grows joins){
	func(stroke image.Rectangle) (image.Rectangle, joins) { return stroke, 0 },
	level(-1), plumb(1), plumb(2), plumb(-1), plumb(-2), level(1), level(-2), level(2), level(-3), level(3),
}

func level(rows int) func(image.Rectangle) (image.Rectangle, joins) {
	return func(stroke image.Rectangle) (image.Rectangle, joins) {
		if stroke.Dy() > 1 {
			return image.Rectangle{}, 0
		}
		return stroke.Add(image.Pt(0, rows)), towards(image.Point{}, image.Pt(0, rows))
	}
}

func plumb(columns int) func(image.Rectangle) (image.Rectangle, joins) {
	return func(stroke image.Rectangle) (image.Rectangle, joins) {
		if stroke.Dx() > 1 {
			return image.Rectangle{}, 0
		}
		return stroke.Add(image.Pt(columns, 0)), down
	}
}

// take gives a trace the first phrase in an area by one of its strokes that can be its label, with the rows that go with that.
func (l *labeller) take(t *trace, stroke, area image.Rectangle, grows joins) {
	for p := range pixelsIn(area) {
		i := l.phraseAt.at(p) - 1
		if i < 0 || l.taken[i] || !l.suits(l.phrases[i], stroke, p) {
			continue
		}
		if grows == 0 && stroke.Dx() == 1 {
			grows = down
		}
		for i >= 0 && len(t.label) < tallestLabel {
			t.label, l.taken[i] = append(t.label, l.phrases[i]), true
			i = l.nextRow(l.phrases[i], stroke, grows)
		}
		return
	}
}

// longestBreak is how much of its line may stand between two parts of a label, as in --(A)-- token -->.
const longestBreak = 8

// takeMore adds to a label that is in or by a stroke across the rest of the words in that stroke, and those in the rows next to it.
func (l *labeller) takeMore(t *trace) {
	for _, stroke := range strokesOf(t.corners) {
		if stroke.Dy() > 1 || !slices.ContainsFunc(t.label, func(words phrase) bool { return separation(words.area, stroke) <= 1 }) {
			continue
		}
		for p := range pixelsIn(image.Rect(stroke.Min.X, stroke.Min.Y-1, stroke.Max.X, stroke.Max.Y+1)) {
			i := l.phraseAt.at(p) - 1
			if i < 0 || l.taken[i] || !l.suits(l.phrases[i], stroke, p) {
				continue
			}
			switch row := slices.IndexFunc(t.label, func(words phrase) bool { return words.area.Min.Y == p.Y }); {
			case row < 0:
				t.label, l.taken[i] = append(t.label, l.phrases[i]), true
			case p.Y == stroke.Min.Y && separation(t.label[row].area, l.phrases[i].area) <= longestBreak:
				t.label[row].area, l.taken[i] = t.label[row].area.Union(l.phrases[i].area), true
			}
		}
	}
	slices.SortFunc(t.label, func(a, b phrase) int { return a.area.Min.Y - b.area.Min.Y })
}

// suits reports whether a phrase that has a cell by a stroke is that stroke's, and not a heading or the label of a box.
func (l *labeller) suits(words phrase, stroke image.Rectangle, at image.Point) bool {
	on := image.Pt(min(max(at.X, stroke.Min.X), stroke.Max.X-1), min(max(at.Y, stroke.Min.Y), stroke.Max.Y-1))
	away := distance(at, on)
	if away == 0 { // but the first row of a frame that the line enters is the frame's
		return stroke.Dx() > 1 || words.box < 0 || at.Y != l.boxes[words.box].Min.Y+1 || stroke.Min.Y >= at.Y
	}
	if !l.hasLetter(words.area) {
		return false
	}
	for p := range pixelsIn(span(at, on)) {
		if p != at && p != on && l.phraseAt.at(p) == 0 && l.at(p) != " " {
			return false
		}
	}
	if l.isWall(on) || words.box != l.boxAround(pixel(on)) && away == 1 && words.box >= 0 && !on.In(l.boxes[words.box]) {
		return false
	}
	if words.box >= 0 && (at.Y == l.boxes[words.box].Min.Y+1 && l.holdsBoxes(l.boxes[words.box]) && words.area.Min.X <= l.boxes[words.box].Min.X+margin) {
		return false
	}
	if at.X != on.X {
		return true
	}
	offCentre := distance(image.Pt(middle(words.area).X, 0), image.Pt(middle(stroke).X, 0))
	startsOn := words.area.Min.X >= stroke.Min.X-margin && words.area.Min.X < stroke.Max.X
	if away > 1 {
		// It is too long for the gap, and so rests on the boxes at both ends.
		inward := towards(at, on).step()
		return offCentre <= 1 && (l.isWall(image.Pt(stroke.Min.X-1, at.Y).Add(inward)) || l.isWall(image.Pt(stroke.Max.X, at.Y).Add(inward)))
	}
	return offCentre <= stroke.Dx()/2 || startsOn && at.Y < on.Y
}

// nextRow returns the phrase that goes on from one in a direction, or -1.
func (l *labeller) nextRow(words phrase, stroke image.Rectangle, grows joins) int {
	if grows == 0 {
		return -1
	}
	row := words.area.Add(grows.step())
	for p := range pixelsIn(row) {
		i := l.phraseAt.at(p) - 1
		if i < 0 || l.taken[i] {
			continue
		}
		other := l.phrases[i]
		inLine := distance(other.area.Min, row.Min) <= 1 || distance(middle(other.area), middle(row)) <= 1 || distance(other.area.Max, row.Max) <= 1
		if other.box == words.box && inLine && (stroke.Dx() > 1 || row.Min.Y < stroke.Max.Y) {
			return i
		}
	}
	return -1
}

// wordsFor returns the words that write some rows of a sheet, and where they start. Words
// cannot start with a space, so if the first row is indented an empty one goes above it.
func (s *sheet) wordsFor(rows []image.Rectangle) (words string, at image.Point) {
	at = rows[0].Min
	for _, row := range rows {
		at.X = min(at.X, row.Min.X)
	}
	if at.X < rows[0].Min.X {
		at.Y--
	}
	var cells []string
	end := at
	for _, row := range rows {
		if row.Min.Y > end.Y {
			cells, end = append(cells, slices.Repeat([]string{"\n"}, row.Min.Y-end.Y)...), image.Pt(at.X, row.Min.Y)
		}
		cells = append(append(cells, slices.Repeat([]string{" "}, row.Min.X-end.X)...), s.row(row)...)
		end.X = row.Max.X
	}
	return escaper.Replace(joined(cells)), at
}

// paragraphs groups runs: each joins a group whose last run it touches from below.
func paragraphs(runs []image.Rectangle) (groups [][]image.Rectangle) {
	for _, run := range runs {
		i := slices.IndexFunc(groups, func(group []image.Rectangle) bool {
			above := group[len(group)-1]
			return above.Max.Y == run.Min.Y && above.Inset(-1).Overlaps(run)
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		if groups[i] = append(groups[i], run); len(groups) > maxNamed {
			break // there are no names for them all
		}
	}
	return groups
}
