package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

var widthByHeight = regexp.MustCompile(`(?i)\b(\d+) *[x×] *(\d+)\b`)

// readUnnamed reads a picture, or two lists with the rows first. text is the document without its comments.
func readUnnamed(doc document, text string, c *collection) error {
	found := tables(line{text: text, number: 1}, 0)
	if len(found) <= 2 && hasCluesOutside(doc, found) {
		found = nil
	}
	picture, pictureErr := typedPicture(doc, found)
	var lists collection
	err := readTwoLists(text, found, &lists)
	switch {
	case picture.Height() == 2 && len(lists.Puzzles) > 0 && !sameClues(picture.Puzzle, lists.Puzzles[0]):
		return ambiguous(picture.Puzzle, lists.Puzzles[0], domain.Say("format.doubt_picture"))
	case picture.Rows != nil:
		return c.addSolved(picture, nil)
	case len(lists.Puzzles) == 0 && pictureErr != nil:
		return pictureErr
	}
	*c = lists
	return err
}

// hasCluesOutside reports whether enough lines of bare numbers for a puzzle stand outside the tables, which then prove nothing.
func hasCluesOutside(doc document, tables []group) bool {
	const sizeLines = 2
	count := 0
	for _, l := range doc.lines {
		inside := slices.ContainsFunc(tables, func(t group) bool { return l.number >= t.number && (!t.closed || l.number <= t.lastLine) })
		if !inside && strings.ContainsAny(l.text, digits) && strings.Trim(l.text, digits+" \t,;") == "" {
			count += 1 + strings.Count(l.text, ", ")
		}
	}
	return count > sizeLines
}

func readTwoLists(text string, tables []group, c *collection) error {
	if len(tables) == 2 {
		return addUnnamed(tables[0].list(), tables[1].list(), c)
	}
	if strings.Count(text, "\n") > maxBareLines {
		return nil
	}
	paragraphs := clueParagraphs(linesOf(text, 1))
	lines := slices.Concat(paragraphs...)
	if len(lines) < 2 {
		return nil
	}
	width, height := statedSize(text)
	if size, ok := lines[0].sizes(2); ok && width == 0 && (len(lines) == 3 || len(lines) == 1+size[0]+size[1]) {
		width, height, lines = size[0], size[1], lines[1:]
	}
	if err := divideLines(paragraphs, lines, width, height, c); err != nil || len(c.Puzzles) != 1 || hasSize(c.Puzzles[0], width, height) {
		return err
	}
	p := c.Puzzles[0]
	*c = collection{}
	return domain.Refuse("format.other_size", "Width", width, "Height", height, "OtherWidth", p.Width(), "OtherHeight", p.Height())
}

// statedSize returns the size that a text gives, or zeros.
func statedSize(text string) (width, height int) {
	if size := widthByHeight.FindStringSubmatch(text); size != nil {
		return atoi(size[1]), atoi(size[2])
	}
	if w, h := widthName.FindStringSubmatch(text), heightName.FindStringSubmatch(text); w != nil && h != nil {
		return atoi(w[1]), atoi(h[1])
	}
	return 0, 0
}

// hasSize reports whether a puzzle agrees with a stated size, if there is one. People write it in both orders.
func hasSize(p nonogram.Puzzle, width, height int) bool {
	return width == 0 || p.Width() == width && p.Height() == height || p.Width() == height && p.Height() == width
}

// divideLines finds where the rows end among the lines of the paragraphs.
func divideLines(paragraphs [][]line, lines []line, width, height int, c *collection) error {
	switch {
	case len(lines) == 2:
		return addUnnamed(listInLine(lines[0]), listInLine(lines[1]), c)
	case len(lines) == width+height && nonogram.CheckSize(width, height) == nil:
		all := listByLines(lines[0], lines)
		if all.err != nil || len(all.readings[0]) != len(lines) {
			return all.err
		}
		p, swapped := divide(all.readings[0], width, height)
		if swapped && !contradictory(p) {
			c.notice(domain.Say("format.columns_first"))
			return c.add(p, nil)
		}
		return addSides(p, c)
	case !slices.ContainsFunc(paragraphs, func(p []line) bool { return len(p) != 2 || !lettered(p[0].text) }):
		for _, p := range paragraphs {
			if err := addUnnamed(listInLine(p[0]), listInLine(p[1]), c); err != nil {
				return err
			}
		}
		return nil
	}
	undivided := domain.Say("format.undivided", "Count", len(lines))
	var readings []nonogram.Puzzle
	if len(paragraphs[0]) > 1 { // a number on its own may be anything
		readings = countedReadings(lines)
	}
	if len(paragraphs) == 2 {
		rows, cols := listByLines(lines[0], paragraphs[0]), listByLines(lines[0], paragraphs[1])
		if readings = soundOnes(readings); len(readings) == 0 {
			return addUnnamed(rows, cols, c)
		}
		readings = append(readings, pairings(rows, cols)...)
	}
	switch sound := soundOnes(readings); len(sound) {
	case 0:
		return guess{&domain.Refusal{Message: undivided}}
	case 1:
		return addSides(sound[0], c)
	default:
		return ambiguous(sound[0], sound[1], undivided)
	}
}

// countedReadings returns the ways in which lines of one number can give the size: both
// sides at the top in either order, one for a square, or each before its own list.
func countedReadings(lines []line) (readings []nonogram.Puzzle) {
	var all list
	if all.add(lines); all.err != nil || len(lines) > 2*nonogram.MaxSide {
		return nil
	}
	clues := all.readings[0]
	count := func(i int) int {
		if i >= len(clues) || len(clues[i]) != 1 {
			return len(clues) // too many for any layout
		}
		return clues[i][0]
	}
	add := func(rows, cols []nonogram.Clue) {
		if min(len(rows), len(cols)) > 1 {
			readings = append(readings, nonogram.Puzzle{Rows: slices.Clip(rows), Cols: cols})
		}
	}
	first := count(0)
	if second := count(1); len(clues) == 2+first+second {
		add(clues[2:2+first], clues[2+first:])
		add(clues[2:2+second], clues[2+second:])
	}
	if len(clues) == 1+2*first {
		add(clues[1:1+first], clues[1+first:])
	}
	if len(clues) == 2+first+count(1+first) {
		add(clues[1:1+first], clues[2+first:])
	}
	return readings
}

func addSides(p nonogram.Puzzle, c *collection) error {
	return addUnnamed(list{readings: [][]nonogram.Clue{p.Rows}}, list{readings: [][]nonogram.Clue{p.Cols}}, c)
}

// clueParagraphs returns the stretches of lines that look like clues.
func clueParagraphs(lines []line) (paragraphs [][]line) {
	numeric := slices.ContainsFunc(lines, func(l line) bool { return isClue(l) && !widthByHeight.MatchString(l.text) })
	other := func(l line) bool {
		if numeric {
			return !isClue(l) || widthByHeight.MatchString(l.text) || prose.MatchString(unknown.ReplaceAllString(l.text, ""))
		}
		return !lettered(l.text)
	}
	for part := range split(lines, other) {
		if other(part[0]) {
			part = part[1:]
		}
		if len(part) > 0 {
			paragraphs = append(paragraphs, part)
		}
	}
	return paragraphs
}

// addUnnamed takes two lists for a puzzle only if they make a sound one, as nothing else says that they are clues.
func addUnnamed(rows, cols list, c *collection) error {
	if !rows.found() || !cols.found() {
		return nil
	}
	p, err := choose(rows, cols)
	if err == nil {
		p, err = withoutCounts(p, c)
	}
	switch flaw, flawed := p.Flaw(); {
	case isAmbiguous(err):
		return err
	case err != nil:
		return guess{err}
	case min(p.Width(), p.Height()) < 2:
		return nil
	case flawed && len(c.Puzzles) == 0:
		return guess{domain.Refuse("format.unnamed_flaw", "Cause", flaw)}
	case len(c.Puzzles) == 0 && contradictory(p):
		return guess{domain.Refuse("format.unnamed_contradiction")}
	case len(c.Puzzles) == 0:
		c.notice(domain.Say("format.rows_first"))
	}
	return c.add(p, nil)
}

// divide parts clues into the rows and then the columns, or the other way round if only that makes them add up.
func divide(clues []nonogram.Clue, width, height int) (p nonogram.Puzzle, swapped bool) {
	p = nonogram.Puzzle{Rows: clues[:height:height], Cols: clues[height:]}
	if other := (nonogram.Puzzle{Rows: clues[width:], Cols: clues[:width:width]}); flawed(p) && !flawed(other) {
		return other, true
	}
	return p, false
}
