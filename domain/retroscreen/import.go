package retroscreen

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// Import returns a script that adds a diagram, in ASCII or box-drawing characters, below or
// beside what the screen shows, and enlarges the screen if it has to. The diagram looks as it
// did: each closed outline is a box with its label, each arrow that would be routed the
// same way is an arrow, and the rest is text. A Markdown fence around it is dropped.
func (s Screen) Import(diagram string) (script string, err error) {
	source, err := readSheet(diagram)
	if err != nil {
		return "", err
	}
	at, err := s.placeFor(source.bounds().Size())
	if err != nil {
		return "", err
	}
	// Each try needs fewer symbols than the one before, and the last is one text.
	boxes := source.outlines()
	boxes = boxes[:min(len(boxes), len(symbolOrder))]
	for try := 0; ; try++ {
		t := tracing{edit: s.edit(), source: source, at: at}
		if t.trace(boxes, try == 0, try > 1); t.err == nil && len(t.missing()) == 0 {
			return strings.Join(t.script, "\n") + "\n", nil
		}
		if try > 1 && len(boxes) == 0 {
			return "", cmp.Or(t.err, noPlace(source.bounds().Size()))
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
	edit
	source sheet
	at     image.Point // of the sheet on the screen
	script []string
	err    error // the first refusal, after which it writes nothing
}

// write plays a command, and returns the symbol of the top figure.
func (t *tracing) write(arguments ...any) string {
	if t.err != nil {
		return ""
	}
	var c call
	var event string
	if c, t.err = parse(fmt.Sprintln(arguments...)); t.err == nil {
		event, t.err = t.play(c)
	}
	command, _, _ := strings.Cut(event, "\n")
	if t.script = append(t.script, command); len(t.figures) == 0 {
		return ""
	}
	return t.figures[len(t.figures)-1].Symbol()
}

// trace draws the sheet. If it is coarse, all that is outside the boxes is one text.
func (t *tracing) trace(boxes []image.Rectangle, withArrows, coarse bool) {
	if needed := t.bounds().Union(t.source.bounds().Add(t.at)); needed != t.bounds() {
		t.write("screen", needed.Dx(), needed.Dy())
	}
	if coarse {
		t.writeText(t.outside(boxes))
	}
	symbols := make([]string, len(boxes))
	for i, box := range boxes {
		symbols[i] = t.writeBox(box, t.source.label(box, boxes))
	}
	if withArrows {
		t.writeArrows(boxes, symbols)
	}
	for _, rows := range chains(t.missing()) {
		t.writeText(rows)
	}
}

// outside returns the rows of the sheet with the boxes blanked.
func (t *tracing) outside(boxes []image.Rectangle) []patch {
	rows := make([][]rune, len(t.source.rows))
	for y, row := range t.source.rows {
		rows[y] = slices.Clone(row)
		for _, box := range boxes {
			for x := box.Min.X; x < box.Max.X && y >= box.Min.Y && y < box.Max.Y; x++ {
				rows[y][x] = ' '
			}
		}
	}
	return textPatches(rows, image.Point{})
}

// wordsFor returns the words that write some rows, and where they start. Words
// cannot start with a space, so if the first row is indented an empty one goes above it.
func wordsFor(rows []patch) (words string, at image.Point) {
	at = rows[0].area.Min
	for _, row := range rows {
		at.X = min(at.X, row.area.Min.X)
	}
	if at.X < rows[0].area.Min.X {
		at.Y--
	}
	var text strings.Builder
	y := at.Y
	for _, row := range rows {
		text.WriteString(strings.Repeat("\n", row.area.Min.Y-y) + strings.Repeat(" ", row.area.Min.X-at.X) + string(row.text))
		y = row.area.Min.Y
	}
	return escaper.Replace(text.String()), at
}

func (t *tracing) writeText(rows []patch) {
	if len(rows) > 0 {
		words, at := wordsFor(rows)
		t.write("text", autoSymbol, t.at.X+at.X, t.at.Y+at.Y, words)
	}
}

// writeBox leaves a label centred if that puts it where it was, and otherwise aligns it.
func (t *tracing) writeBox(box image.Rectangle, label []patch) (symbol string) {
	var rows []string
	for i, row := range label {
		label[i].area = row.area.Sub(box.Min)
		rows = append(rows, string(row.text))
	}
	words := escaper.Replace(strings.Join(rows, "\n"))
	centred, _ := recipe{words: words, size: box.Size()}.boxLabel()
	aligned := !slices.EqualFunc(centred, label, patch.equal)
	var labelAt image.Point
	if aligned {
		words, labelAt = wordsFor(label)
	}
	symbol = t.write("box", autoSymbol, t.at.X+box.Min.X, t.at.Y+box.Min.Y, box.Dx(), box.Dy(), words)
	if aligned {
		t.write("align", symbol, labelAt.X, labelAt.Y)
	}
	if s := lineCharacters[t.source.at(box.Min)].style; s != ascii {
		t.write("style", symbol, styles[s].name)
	}
	return symbol
}

// missing returns the runs of the sheet that the screen does not show, from the top left. One space does not end a run.
func (t *tracing) missing() (runs []patch) {
	if t.err != nil {
		return nil
	}
	shown := t.characters(' ', false)
	for y, row := range t.source.rows {
		for x, r := range row {
			if shown[t.offset(t.at.Add(image.Pt(x, y)))] == r {
				continue
			}
			start := x
			if n := len(runs) - 1; n >= 0 && runs[n].area.Min.Y == y && (runs[n].area.Max.X == x || runs[n].area.Max.X == x-1 && row[x-1] == ' ') {
				start, runs = runs[n].area.Min.X, runs[:n]
			}
			runs = append(runs, patch{area: image.Rect(start, y, x+1, y+1), text: row[start : x+1]})
		}
	}
	return runs
}

// chains groups runs into paragraphs and connectors: each run joins a group whose last run it touches from below.
func chains(runs []patch) (groups [][]patch) {
	for _, run := range runs {
		i := slices.IndexFunc(groups, func(group []patch) bool {
			above := group[len(group)-1].area
			return above.Max.Y == run.area.Min.Y && above.Inset(-1).Overlaps(run.area)
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		if groups[i] = append(groups[i], run); len(groups) > len(symbolOrder) {
			break // there are no symbols for them all
		}
	}
	return groups
}
