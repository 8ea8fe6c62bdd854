package format

import (
	"cmp"
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

func sniffXML(doc document) bool { return strings.HasPrefix(doc.first().text, "<") }

// readXML reads the format of webpbn.com: a puzzleset, or a puzzle on its own. It also reads FreeNono's.
func readXML(doc document, c *collection) error {
	top, err := parseXMLTree(doc)
	if err != nil {
		return err
	}
	if len(top.all("svg")) > 0 {
		return domain.Refuse("format.image")
	}
	for _, set := range append(top.all("puzzleset"), top) {
		author, licence := set.textOf("author"), set.textOf("copyright")
		for _, e := range set.all("puzzle") {
			p, err := parseXMLPuzzle(e, c)
			p.Title, p.Author, p.Licence = e.textOf("title"), cmp.Or(e.textOf("author"), author), cmp.Or(e.textOf("copyright"), licence)
			if err := c.addSolved(p, err); err != nil {
				return err
			}
		}
	}
	for _, root := range top.all("freenono") {
		for _, set := range append(root.all("nonograms"), root) {
			for _, e := range set.all("nonogram") {
				if err := c.addSolved(parseFreeNono(e)); err != nil {
					return err
				}
			}
		}
	}
	if len(c.Puzzles) == 0 {
		return domain.Refuse("format.xml_no_puzzle")
	}
	return nil
}

func parseXMLPuzzle(e *element, c *collection) (p solved, err error) {
	if kind := e.word("type"); kind != "" && kind != "grid" {
		return p, e.refuse(domain.Say("format.triangular"))
	}
	colours := parseXMLColours(e)
	defer colours.noteGuesses(c)
	var rows, cols []nonogram.Blocks
	for _, clues := range e.all("clues") {
		switch clues.word("type") {
		case "rows":
			rows, err = parseXMLClues(clues, colours, nonogram.Row)
		case "columns":
			cols, err = parseXMLClues(clues, colours, nonogram.Col)
		}
		if err != nil {
			return p, err
		}
	}
	p.Puzzle = colours.puzzle(rows, cols)
	goal, err := colours.colour(parseXMLGoal(e, colours))
	if rows == nil || cols == nil {
		return goal, err
	}
	if err == nil && sameClues(goal.Puzzle, p.Puzzle) {
		p.solution = goal.solution
	}
	return p, line{number: e.line}.checkSize(p.Width(), p.Height())
}

func parseXMLGoal(puzzle *element, colours xmlColours) (solved, error) {
	for _, solution := range puzzle.all("solution") {
		if images := solution.all("image"); len(images) > 0 && cmp.Or(solution.word("type"), "goal") == "goal" {
			return parseXMLImage(images[0], colours)
		}
	}
	return solved{}, puzzle.refuse(domain.Say("format.xml_no_clues"))
}

func parseXMLClues(e *element, colours xmlColours, lineAt func(int) nonogram.Line) (clues []nonogram.Blocks, err error) {
	for _, l := range e.all("line") {
		if l.content() != "" {
			return nil, l.refuse(domain.Say("format.xml_bare_text", "Found", excerpt(l.content())))
		}
		var clue nonogram.Blocks
		for _, count := range l.all("count") {
			colours.admit(count.word("color"))
			if clue, err = colours.appendBlock(clue, count.content(), count.word("color")); err != nil {
				return nil, count.refuse(reason(err))
			}
		}
		if counts := len(l.all("count")); counts > 1 && len(clue) < counts { // webpbn writes a blotted number as 0
			return nil, l.refuse(domain.Say("format.hidden_number", "Cause", lineAt(len(clues)).Name()))
		}
		clues = append(clues, clue)
	}
	return clues, nil
}

// parseXMLImage reads rows that each stand between two "|".
func parseXMLImage(e *element, colours xmlColours) (p solved, err error) {
	var picture nonogram.Grid
	var row []nonogram.Cell
	at, inRow := line{number: e.line}, false
	for _, mark := range string(e.text) {
		switch _, known := colours.marks[string(mark)]; {
		case mark == '\n':
			at.number++
		case mark == '|' && inRow:
			if picture = append(picture, row); len(row) != picture.Width() {
				return p, at.refuse(raggedRow(picture))
			}
			if err := at.checkSize(picture.Width(), picture.Height()); err != nil {
				return p, err
			}
			row, inRow = nil, false
		case mark == '|':
			inRow = true
		case inRow && (known || !unicode.IsSpace(mark)):
			cell, err := colours.cell(string(mark))
			if err != nil {
				return p, at.refuse(reason(err))
			}
			row = append(row, cell)
		case unicode.IsSpace(mark):
		default:
			return p, at.refuse(domain.Say("format.stray_character", "Found", string(mark)))
		}
	}
	if inRow {
		return p, at.refuse(domain.Say("format.cut_short"))
	}
	return fromPicture(picture)
}

func writeXML(p solved) string {
	var b strings.Builder
	b.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<puzzleset>\n")
	background := "white"
	if p.Background == nil {
		b.WriteString(`<puzzle type="grid" defaultcolor="black">` + "\n")
	} else {
		background = "background"
		b.WriteString(`<puzzle type="grid" defaultcolor="black" backgroundcolor="background">` + "\n")
	}
	for _, credit := range [][2]string{{"title", p.Title}, {"author", p.Author}, {"copyright", p.Licence}} {
		if credit[1] != "" {
			fmt.Fprintf(&b, "<%s>%s</%[1]s>\n", credit[0], html.EscapeString(credit[1]))
		}
	}
	colour := func(name, mark string, cell nonogram.Cell) {
		fmt.Fprintf(&b, "<color name=%q char=%q>%s</color>\n", name, mark, strings.ToUpper(p.RGB(cell).String()[1:]))
	}
	colour(background, ".", nonogram.Blank)
	colour("black", "X", nonogram.Painted)
	for _, paint := range p.Colours.Paints() {
		colour(paint.String(), paint.String(), paint)
	}
	section := func(kind string, clues []nonogram.Blocks) {
		fmt.Fprintf(&b, "<clues type=%q>\n", kind)
		for _, blocks := range clues {
			b.WriteString("<line>")
			for _, block := range blocks {
				if p.Coloured() {
					fmt.Fprintf(&b, "<count color=%q>%d</count>", block.Paint, block.Length)
				} else {
					fmt.Fprintf(&b, "<count>%d</count>", block.Length)
				}
			}
			b.WriteString("</line>\n")
		}
		b.WriteString("</clues>\n")
	}
	rows, cols := sides(p.Puzzle)
	section("columns", cols)
	section("rows", rows)
	if p.solution != nil {
		fmt.Fprintf(&b, "<solution type=\"goal\"><image>\n|%s|\n</image></solution>\n", strings.Join(drawnRows(p.solution, "X", "."), "|\n|"))
	}
	return b.String() + "</puzzle>\n</puzzleset>\n"
}
