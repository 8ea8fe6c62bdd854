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
	var width, height int
	if size := widthByHeight.FindStringSubmatch(text); size != nil {
		width, height = atoi(size[1]), atoi(size[2])
	} else if w, h := widthName.FindStringSubmatch(text), heightName.FindStringSubmatch(text); w != nil && h != nil {
		width, height = atoi(w[1]), atoi(h[1])
	} else if size, ok := lines[0].sizes(2); ok && (len(lines) == 3 || len(lines) == 1+size[0]+size[1]) {
		width, height, lines = size[0], size[1], lines[1:]
	}
	switch {
	case len(lines) == 2:
		return addUnnamed(listInLine(lines[0]), listInLine(lines[1]), c)
	case len(lines) == width+height && nonogram.CheckSize(width, height) == nil:
		all := listByLines(lines[0], lines)
		if all.err != nil || len(all.readings[0]) != len(lines) {
			return all.err
		}
		p, swapped := divide(all.readings[0], width, height)
		if swapped {
			c.notice(domain.Say("format.columns_first"))
			return c.add(p, nil)
		}
		return addUnnamed(list{readings: [][]nonogram.Clue{p.Rows}}, list{readings: [][]nonogram.Clue{p.Cols}}, c)
	case !slices.ContainsFunc(paragraphs, func(p []line) bool { return len(p) != 2 || !lettered(p[0].text) }):
		for _, p := range paragraphs {
			if err := addUnnamed(listInLine(p[0]), listInLine(p[1]), c); err != nil {
				return err
			}
		}
		return nil
	case len(paragraphs) == 2:
		return addUnnamed(listByLines(lines[0], paragraphs[0]), listByLines(lines[0], paragraphs[1]), c)
	}
	return guess{domain.Refuse("format.undivided", "Count", len(lines))}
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
	switch flaw, flawed := p.Flaw(); {
	case err != nil && reason(err).Key == "format.ambiguous":
		return err
	case err != nil:
		return guess{err}
	case min(p.Width(), p.Height()) < 2:
		return nil
	case flawed && len(c.Puzzles) == 0:
		return guess{domain.Refuse("format.unnamed_flaw", "Cause", flaw)}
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
