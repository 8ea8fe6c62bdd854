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
			p, err := parseXMLPuzzle(e)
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

// palette is what a puzzle's colours mean in black and white.
type palette struct {
	black map[string]bool          // by name; "" is the default colour
	marks map[string]nonogram.Cell // by their character in an image
}

func paletteOf(puzzle *element) palette {
	p := palette{
		black: map[string]bool{"black": true},
		marks: map[string]nonogram.Cell{"X": nonogram.Painted, "x": nonogram.Painted, "#": nonogram.Painted, ".": nonogram.Blank},
	}
	background := cmp.Or(puzzle.word("backgroundcolor"), "white")
	for _, colour := range puzzle.all("color") {
		name, mark, rgb := colour.word("name"), colour.attr("char"), strings.TrimPrefix(colour.content(), "#")
		p.black[name] = name == "black" || rgb == "000" || rgb == "000000"
		if delete(p.marks, mark); p.black[name] || name == background {
			p.marks[mark] = shade(name != background)
		}
	}
	usual := puzzle.word("defaultcolor")
	p.black[""] = usual == "" || usual == background || p.black[usual]
	return p
}

func parseXMLPuzzle(e *element) (p solved, err error) {
	if kind := e.word("type"); kind != "" && kind != "grid" {
		return p, e.refuse(domain.Say("format.triangular"))
	}
	colours := paletteOf(e)
	for _, clues := range e.all("clues") {
		switch clues.word("type") {
		case "rows":
			p.Rows, err = parseXMLClues(clues, colours, nonogram.Row)
		case "columns":
			p.Cols, err = parseXMLClues(clues, colours, nonogram.Col)
		}
		if err != nil {
			return p, err
		}
	}
	goal, err := parseXMLGoal(e, colours)
	if p.Rows == nil || p.Cols == nil {
		return goal, err
	}
	if err == nil && sameClues(goal.Puzzle, p.Puzzle) {
		p.solution = goal.solution
	}
	return p, line{number: e.line}.checkSize(p.Width(), p.Height())
}

func parseXMLGoal(puzzle *element, colours palette) (solved, error) {
	for _, solution := range puzzle.all("solution") {
		if images := solution.all("image"); len(images) > 0 && cmp.Or(solution.word("type"), "goal") == "goal" {
			return parseXMLImage(images[0], colours)
		}
	}
	return solved{}, puzzle.refuse(domain.Say("format.xml_no_clues"))
}

func parseXMLClues(e *element, colours palette, lineAt func(int) nonogram.Line) (clues []nonogram.Clue, err error) {
	for _, l := range e.all("line") {
		if l.content() != "" {
			return nil, l.refuse(domain.Say("format.xml_bare_text", "Found", excerpt(l.content())))
		}
		clue := nonogram.Clue{}
		for _, count := range l.all("count") {
			if !colours.black[count.word("color")] {
				return nil, count.refuse(colourPuzzle())
			}
			if clue, err = appendRun(clue, count.content()); err != nil {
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
func parseXMLImage(e *element, colours palette) (p solved, err error) {
	var picture nonogram.Grid
	var row []nonogram.Cell
	at, inRow := line{number: e.line}, false
	for _, mark := range string(e.text) {
		switch cell, known := colours.marks[string(mark)]; {
		case mark == '\n':
			at.number++
		case mark == '|' && inRow:
			if picture = append(picture, row); len(row) != picture.Width() {
				return p, at.refuse(domain.Say("nonogram.ragged_grid", "Row", len(picture), "Got", len(row), "Want", picture.Width()))
			}
			if err := at.checkSize(picture.Width(), picture.Height()); err != nil {
				return p, err
			}
			row, inRow = nil, false
		case mark == '|':
			inRow = true
		case inRow && known:
			row = append(row, cell)
		case unicode.IsSpace(mark):
		case inRow:
			return p, at.refuse(domain.Say("format.coloured_run", "Found", string(mark)))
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
	b.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<puzzleset>\n" + `<puzzle type="grid" defaultcolor="black">` + "\n")
	for _, credit := range [][2]string{{"title", p.Title}, {"author", p.Author}, {"copyright", p.Licence}} {
		if credit[1] != "" {
			fmt.Fprintf(&b, "<%s>%s</%[1]s>\n", credit[0], html.EscapeString(credit[1]))
		}
	}
	b.WriteString(`<color name="white" char=".">FFFFFF</color>` + "\n" + `<color name="black" char="X">000000</color>` + "\n")
	section := func(kind string, clues []nonogram.Clue) {
		fmt.Fprintf(&b, "<clues type=%q>\n", kind)
		for _, clue := range clues {
			b.WriteString("<line>")
			for _, run := range clue {
				fmt.Fprintf(&b, "<count>%d</count>", run)
			}
			b.WriteString("</line>\n")
		}
		b.WriteString("</clues>\n")
	}
	section("columns", p.Cols)
	section("rows", p.Rows)
	if p.solution != nil {
		fmt.Fprintf(&b, "<solution type=\"goal\"><image>\n|%s|\n</image></solution>\n", strings.Join(drawnRows(p.solution, "X", "."), "|\n|"))
	}
	return b.String() + "</puzzle>\n</puzzleset>\n"
}
