package retroscreen

import (
	"image"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
)

// sheet is a pasted diagram, without its margins and comment marks.
type sheet struct {
	size   image.Point
	cells  []string // row by row
	prefix string   // as [Screen.Prefix] returns it
}

var (
	fence = regexp.MustCompile("^ *(?:```+|~~~+)[\\w-]*$")
	// commentMark matches the marks that may start a row of a comment. Those that also draw lines need a space after them.
	commentMark = regexp.MustCompile(`^(?://[/!]?|#+|;+|(?:\*|--|%+)(?: |$))`)
	// unseen are characters without width that text picks up on its way through editors and web pages.
	unseen = strings.NewReplacer(byteOrderMark, "", "\u200B", "", "\u200E", "", "\u200F", "", "\u2060", "", "\u00AD", "")
)

func readSheet(text string) (*sheet, error) {
	rows, err := readRows(text)
	if err != nil {
		return nil, err
	}
	if rows = cropped(rows); len(rows) > 2 && fence.MatchString(rows[0]) && fence.MatchString(rows[len(rows)-1]) {
		rows = cropped(rows[1 : len(rows)-1])
	}
	s := &sheet{}
	s.prefix, rows = cutPrefix(rows)
	cells := make([][]string, len(rows))
	for y, row := range rows {
		cells[y] = cellsOf(row)
	}
	switch s.size = sizeOf(cells); {
	case s.size.X == 0:
		return nil, domain.Refuse("retroscreen.empty_diagram")
	case s.size.X > MaxWidth || s.size.Y > MaxHeight:
		return nil, domain.Refuse("retroscreen.diagram_too_large", "Width", s.size.X, "Height", s.size.Y, "MaxWidth", MaxWidth, "MaxHeight", MaxHeight)
	}
	s.cells = slices.Repeat([]string{" "}, s.size.X*s.size.Y)
	for y, row := range cells {
		copy(s.cells[y*s.size.X:], row)
	}
	return s, nil
}

func readRows(text string) (rows []string, err error) {
	tooLong := domain.Refuse("retroscreen.diagram_too_long", "Max", MaxScriptBytes>>20)
	if len(text) > MaxScriptBytes {
		return nil, tooLong
	}
	length := 0
	for row := range strings.SplitSeq(lineEnds.Replace(unseen.Replace(text)), "\n") {
		row, err := tidy(row)
		if reason, refused := domain.Reason(err); refused {
			return nil, domain.Refuse("retroscreen.on_line", "Line", len(rows)+1, "Cause", reason)
		}
		if length += len(row); length > MaxScriptBytes { // tabs can make it so
			return nil, tooLong
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// cutPrefix takes off the comment mark that every row starts with, if they do, with the margins inside it.
func cutPrefix(rows []string) (prefix string, rest []string) {
	if len(rows) == 0 {
		return "", rows
	}
	markOf := func(row string) string { return strings.TrimSpace(commentMark.FindString(row)) }
	mark := markOf(rows[0])
	for _, row := range rows {
		if mark == "" || markOf(row) != mark {
			return "", rows
		}
		rest = append(rest, row[len(mark):])
	}
	drawing := cropped(rest)
	above := slices.IndexFunc(rest, func(row string) bool { return row != "" })
	if above < 0 || drawsWith(drawing, mark) {
		return "", rows
	}
	indent := strings.Repeat(" ", len(rest[above])-len(drawing[0]))
	prefix = strings.Repeat("\n", above) + mark + indent + strings.Repeat("\n", len(rest)-above-len(drawing))
	if len(prefix)+strings.Count(prefix, "\n")+len(`""`) > maxPrefix {
		return "", rows
	}
	return prefix, drawing
}

// drawsWith reports whether every row also ends with a mark, which is then the wall of a frame.
func drawsWith(rows []string, mark string) bool {
	return !slices.ContainsFunc(rows, func(row string) bool { return !strings.HasSuffix(row, mark) })
}

func (s *sheet) bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

func (s *sheet) index(p image.Point) int { return p.Y*s.size.X + p.X }

// at returns a space for a cell outside the sheet.
func (s *sheet) at(p image.Point) string {
	if p.X < 0 || p.Y < 0 || p.X >= s.size.X || p.Y >= s.size.Y {
		return " "
	}
	return s.cells[s.index(p)]
}

// row returns the cells of a rectangle that is one row high.
func (s *sheet) row(r image.Rectangle) []string { return s.cells[s.index(r.Min):][:r.Dx()] }

// isLetter reports whether a cell holds a part of a word.
func (s *sheet) isLetter(p image.Point) bool {
	char := s.at(p)
	r, _ := utf8.DecodeRuneInString(char)
	return unicode.IsLetter(r) || unicode.IsDigit(r) || char == secondHalf || isWide(char)
}

func (s *sheet) hasLetter(r image.Rectangle) bool {
	return slices.ContainsFunc(slices.Collect(pixelsIn(r)), s.isLetter)
}

// touchesWord reports whether a cell has a letter on its left or its right.
func (s *sheet) touchesWord(p image.Point) bool {
	return s.isLetter(p.Add(left.step())) || s.isLetter(p.Add(right.step()))
}

// plane has a value for each cell of a sheet, and the zero value all around it.
type plane[T any] struct {
	size   image.Point
	values []T
}

func newPlane[T any](size image.Point) plane[T] { return plane[T]{size, make([]T, size.X*size.Y)} }

func (l plane[T]) at(p image.Point) (value T) {
	if p.X < 0 || p.Y < 0 || p.X >= l.size.X || p.Y >= l.size.Y {
		return value
	}
	return l.values[p.Y*l.size.X+p.X]
}

func (l plane[T]) set(p image.Point, value T) { l.values[p.Y*l.size.X+p.X] = value }

// pixelsIn yields the pixels of a rectangle in reading order.
func pixelsIn(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
