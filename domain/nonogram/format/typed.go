package format

// Most people and programs have a layout of their own, and nearly all are one idea: a list of row
// clues and a list of column clues. names.go finds the two lists by their names and unnamed.go
// without, list.go and brackets.go cut one into clues, and proof.go decides whether to believe them.

import (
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
	word = regexp.MustCompile(`[\pL_]+`)
	// These match other ways to name each clue: "R2: 4 1" and "row 4 1".
	rowPrefix    = regexp.MustCompile(`(?im)^ *(?:[rf](\d+) *:(.*)|(?:row|fila):? +(\d[\d ,]*))$`)
	columnPrefix = regexp.MustCompile(`(?im)^ *(?:c(\d+) *:(.*)|col(?:umna?)?:? +(\d[\d ,]*))$`)

	heightName = sizeName(`height|alto|(?:n|num)?_?(?:rows|filas)|row_?count`)
	widthName  = sizeName(`width|ancho|(?:n|num)?_?(?:cols|columns|columnas)|col(?:umn)?_?count`)
	titleName  = regexp.MustCompile(`(?im)(?:^|[{,])\s*["']?(?:title|name|t[ií]tulo|nombre)["']? *[:=] *(?:"(.*?)"|'(.*?)'|(\pL.*))`)

	comment        = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|(?s:/\*.*?(?:\*/|$))|(?:#|//|%).*`)
	headingComment = regexp.MustCompile(`(?i)^[#/% ]+(?:(?:rows?|filas|cols?|columna?s?|horizontal|vertical)\pL*(?: \pL+)?|(?:top|side|left) (?:clues|hints|numbers))\W*$|^#+ *(?:top|side|left)\W*$`)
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
	text = rowPrefix.ReplaceAllString(columnPrefix.ReplaceAllString(text, "col 0${1}: ${2}${3}"), "row 0${1}: ${2}${3}")
	rows, cols := namedLists(text)
	switch {
	case len(rows) == 0 && len(cols) == 0:
		return readUnnamed(doc, text, c)
	case len(rows) == 0 || len(cols) == 0:
		return readHalfNamed(doc, text, rows, cols, c)
	case isPack(rows, cols):
		for i := range rows {
			if err := c.add(proveNamed(rows[i], cols[i], c)); err != nil {
				return err
			}
		}
		return nil
	}
	row, col := merge(rows).sized(heightName, text, "format.row_count"), merge(cols).sized(widthName, text, "format.column_count")
	if width, height := statedSize(text); row.certain() && col.certain() {
		row.unsure = !hasSize(pairings(row, col)[0], width, height)
	}
	p, err := proveNamed(row, col, c)
	p.Title = typedTitle(doc)
	return c.add(p, err)
}

// readHalfNamed reads a text that names only one side as if it named none, unless that goes against the name.
func readHalfNamed(doc document, text string, rows, cols []list, c *collection) error {
	missing := guess{missingList(len(rows) > 0)}
	err := readUnnamed(doc, text, c)
	if _, unsure := errors.AsType[guess](err); len(c.Puzzles) == 0 && (err == nil || unsure) {
		return missing
	} else if err != nil {
		return err
	}
	p := c.Puzzles[0]
	misplaced := len(rows) > 0 && !byLine.cols.MatchString(text) && rows[0].reads(p.Cols) && !rows[0].reads(p.Rows) ||
		len(cols) > 0 && !byLine.rows.MatchString(text) && cols[0].reads(p.Rows) && !cols[0].reads(p.Cols)
	if picture := c.Solutions[0]; misplaced || picture != nil && !slices.Contains(slices.Concat(picture...), nonogram.Blank) {
		return missing
	}
	return nil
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

// typedTitle returns what is named as the title, or else a first line of plain words.
func typedTitle(doc document) string {
	if named := titleName.FindStringSubmatch(doc.text); named != nil {
		return named[1] + named[2] + named[3]
	}
	first := strings.TrimRight(doc.first().text, ",;\t")
	if !hasKey(doc.first()) || strings.ContainsAny(first, ":=_"+openers) || strings.HasPrefix(first, "import ") ||
		heading.MatchString(first) || placeHeading.MatchString(first) || lettered(first) {
		return ""
	}
	return first
}

var heading = regexp.MustCompile(`(?i)\b(?:rows?|filas?|col(?:umn|umna)?s?|horizontal\w*|vertical\w*|width|height|package|from)\b`)

var placeHeading = regexp.MustCompile(`(?i)^(?:top|side|left)(?: clues| hints| numbers)?$`)
