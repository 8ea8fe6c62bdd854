package format

// Most people and programs have a layout of their own, and nearly all are one idea: a
// list of row clues and a list of column clues. This file finds the two lists by their
// names, unnamed.go finds them without, and list.go and brackets.go cut one into clues.

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

const (
	maxTypedBytes = 1 << 20 // the largest puzzle fits, even as JSON with a number on each line
	maxReadings   = 8       // of one side
	// With no names and no brackets, the longest text that can be read is a pack of three lines for each puzzle.
	maxBareLines = 3 * maxPuzzles
	// blanked stands where a comment was, so that its line is not taken for an empty clue.
	blanked = "\x01"
)

var (
	word       = regexp.MustCompile(`[\pL_]+`)
	rowName    = regexp.MustCompile(`(?i)row|fila|horizontal`)
	columnName = regexp.MustCompile(`(?i)col(?:$|[^o]|o[^ru])|vertical`) // but not colour
	// numbered matches what follows the name in "Row 2: 4 1".
	numbered = regexp.MustCompile(`^ *\d+ *[:=][ \t]*[^\s]`)
	// These match other ways to name each clue: "R2: 4 1" and "row 4 1".
	rowPrefix    = regexp.MustCompile(`(?im)^ *(?:[rf]\d+ *:(.*)|(?:row|fila):? +(\d[\d ,]*))$`)
	columnPrefix = regexp.MustCompile(`(?im)^ *(?:c\d+ *:(.*)|col(?:umna?)?:? +(\d[\d ,]*))$`)

	heightName = sizeName(`height|alto|(?:n|num)?_?(?:rows|filas)|row_?count`)
	widthName  = sizeName(`width|ancho|(?:n|num)?_?(?:cols|columns|columnas)|col(?:umn)?_?count`)
	titleName  = regexp.MustCompile(`(?im)(?:^|[{,])\s*["']?(?:title|name|t[ií]tulo|nombre)["']? *[:=] *(?:"(.*?)"|'(.*?)'|(\pL.*))`)

	comment        = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|(?s:/\*.*?(?:\*/|$))|(?:#|//|%).*`)
	headingComment = regexp.MustCompile(`(?i)^[#/% ]+(?:rows?|filas|cols?|columna?s?|horizontal|vertical)\pL*(?: \pL+)?\W*$`)
	typography     = strings.NewReplacer("“", `"`, "”", `"`, "–", "-", "·", "-")
	// typeSyntax is what a program's source puts around a list: int[][], []int and MiniZinc's 1..n.
	typeSyntax = regexp.MustCompile(`\b(?:\[\])+|(?:\[\])+\b|\b1\.\.\w+ *,`)
)

func sizeName(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?im)\b(?:` + names + `)["']?[ \t]*[:=(]?[ \t]*([1-9]\d*)\)?[ \t]*(?:[:;,]?[ \t\x01]*$|[,;}][ \t]*["'\pL])`)
}

// A guess is the refusal of a text that may well be something else.
type guess struct{ error }

// readTyped reads clues as people and their programs write them. If it sees none, it adds nothing.
func readTyped(doc document, c *collection) error {
	if len(doc.text) > maxTypedBytes {
		return nil
	}
	text := withoutComments(doc.text)
	text = rowPrefix.ReplaceAllString(columnPrefix.ReplaceAllString(text, "col 0: ${1}${2}"), "row 0: ${1}${2}")
	rows, cols := namedLists(text)
	if len(rows) == 0 || len(cols) == 0 {
		err := readUnnamed(doc, text, c)
		if _, unsure := errors.AsType[guess](err); len(c.Puzzles) == 0 && (err == nil || unsure) && len(rows) != len(cols) {
			return guess{missingList(len(rows) > 0)}
		}
		return err
	}
	if puzzles := inPairs(rows, cols); len(puzzles) > 1 {
		for _, p := range puzzles {
			if err := c.add(p, nil); err != nil {
				return err
			}
		}
		return nil
	}
	p, err := choose(merge(rows).sized(heightName, text, "format.row_count"), merge(cols).sized(widthName, text, "format.column_count"))
	p.Title = typedTitle(doc)
	return c.add(p, err)
}

func missingList(hasRows bool) error {
	if hasRows {
		return domain.Refuse("format.no_columns")
	}
	return domain.Refuse("format.no_rows")
}

// withoutComments keeps a comment that is only a list's name, and the number of each line.
// It also undoes a word processor's quotes and dashes.
func withoutComments(text string) string {
	text = typography.Replace(text)
	if strings.ContainsAny(text, "#/%") { // far quicker than the search that it saves
		text = comment.ReplaceAllStringFunc(text, func(found string) string {
			if found[0] == '"' || found[0] == '\'' || headingComment.MatchString(found) {
				return found
			}
			return blanked + strings.Repeat("\n"+blanked, strings.Count(found, "\n"))
		})
	}
	if strings.Contains(text, "[]") || strings.Contains(text, "1..") {
		text = typeSyntax.ReplaceAllString(text, " ")
	}
	return text
}

// namedLists returns the lists that follow a name for the rows, and one for the columns.
func namedLists(text string) (rows, cols []list) {
	var side *[]list
	start, number := 0, 1
	finish := func(end int) {
		if side != nil {
			lines := linesOf(text[start:end], number)
			if last := &lines[len(lines)-1]; end < len(text) && len(lines) > 1 && !strings.ContainsAny(last.text, closers) {
				lines = lines[:len(lines)-1] // it is the start of the next name's line
			}
			if l := listOf(lines); l.found() {
				*side = append(*side, l)
			}
		}
	}
	for _, at := range word.FindAllStringIndex(text, -1) {
		next, from := &rows, at[1]
		if name := text[at[0]:at[1]]; columnName.MatchString(name) {
			next = &cols
		} else if !rowName.MatchString(name) {
			continue
		}
		if numbered.MatchString(text[at[1]:]) {
			if from = at[0]; next == side && numbered.MatchString(word.ReplaceAllString(text[start:min(start+20, len(text))], "")) {
				continue
			}
		}
		finish(at[0])
		number += strings.Count(text[start:from], "\n")
		side, start = next, from
	}
	finish(len(text))
	return rows, cols
}

// inPairs returns a puzzle for each pair of lists, if they all make one.
func inPairs(rows, cols []list) (puzzles []nonogram.Puzzle) {
	if len(rows) != len(cols) {
		return nil
	}
	for i := range rows {
		p, err := choose(rows[i], cols[i])
		if err != nil || flawed(p) {
			return nil
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// merge makes the lists of one side into readings of one list. In a program, most are not the clues.
func merge(lists []list) list {
	all := lists[0]
	for _, l := range lists[1:] {
		if l.err == nil && len(all.readings) < maxReadings {
			all.doubt = domain.Say("format.doubt_lists", "First", all.at.number, "Second", l.at.number)
			all.readings, all.err = append(all.readings, l.readings...), nil
		}
	}
	return all
}

// choose returns the one reading whose clues fit their lines and add up. If there is none, it returns the likeliest.
func choose(rows, cols list) (nonogram.Puzzle, error) {
	if err := cmp.Or(rows.err, cols.err); err != nil {
		return nonogram.Puzzle{}, err
	}
	var sound []nonogram.Puzzle
	for _, r := range rows.readings {
		for _, c := range cols.readings {
			p := nonogram.Puzzle{Rows: r, Cols: c}
			if !flawed(p) && !slices.ContainsFunc(sound, func(other nonogram.Puzzle) bool { return sameClues(p, other) }) {
				sound = append(sound, p)
			}
		}
	}
	switch len(sound) {
	case 0:
		return nonogram.Puzzle{Rows: rows.readings[0], Cols: cols.readings[0]}, nil
	case 1:
		return sound[0], nil
	}
	if slices.EqualFunc(sound[0].Rows, sound[1].Rows, slices.Equal) {
		return nonogram.Puzzle{}, ambiguous(sound[0], sound[1], cols.doubt)
	}
	return nonogram.Puzzle{}, ambiguous(sound[0], sound[1], rows.doubt)
}

func ambiguous(a, b nonogram.Puzzle, doubt domain.Message) error {
	return domain.Refuse("format.ambiguous", "Width", a.Width(), "Height", a.Height(), "OtherWidth", b.Width(), "OtherHeight", b.Height(), "Cause", doubt)
}

func flawed(p nonogram.Puzzle) bool {
	_, is := p.Flaw()
	return is
}

// typedTitle returns what is named as the title, or else a first line of plain words.
func typedTitle(doc document) string {
	if named := titleName.FindStringSubmatch(doc.text); named != nil {
		return named[1] + named[2] + named[3]
	}
	first := strings.TrimRight(doc.first().text, ",;\t")
	if !hasKey(doc.first()) || strings.ContainsAny(first, ":=_"+openers) || strings.HasPrefix(first, "import ") ||
		heading.MatchString(first) || lettered(first) {
		return ""
	}
	return first
}

var heading = regexp.MustCompile(`(?i)\b(?:rows?|filas?|col(?:umn|umna)?s?|horizontal\w*|vertical\w*|width|height|package|from)\b`)
