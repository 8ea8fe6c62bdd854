package retroscreen

import (
	"cmp"
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
)

// sheet is a pasted diagram, with a character for each cell.
type sheet struct {
	rows  [][]rune // all as long as the longest
	lines [][]joins
}

var fence = regexp.MustCompile("^ *(?:```+|~~~+)[\\w-]*$")

func readSheet(text string) (sheet, error) {
	if len(text) > MaxScriptBytes {
		return sheet{}, domain.Refuse("retroscreen.diagram_too_long", "Max", MaxScriptBytes>>20)
	}
	var rows []string
	cells := 0
	for row := range strings.SplitSeq(lineEnds.Replace(strings.TrimPrefix(text, byteOrderMark)), "\n") {
		row, err := narrow(row)
		if reason, refused := domain.Reason(err); refused {
			return sheet{}, domain.Refuse("retroscreen.on_line", "Line", len(rows)+1, "Cause", reason)
		}
		if cells += len(row); cells > MaxScriptBytes { // tabs can make it so
			return sheet{}, domain.Refuse("retroscreen.diagram_too_long", "Max", MaxScriptBytes>>20)
		}
		rows = append(rows, row)
	}
	if rows = cropped(rows); len(rows) > 2 && fence.MatchString(rows[0]) && fence.MatchString(rows[len(rows)-1]) {
		rows = cropped(rows[1 : len(rows)-1])
	}
	width := 0
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	switch {
	case width == 0:
		return sheet{}, domain.Refuse("retroscreen.empty_diagram")
	case width > MaxWidth || len(rows) > MaxHeight:
		return sheet{}, domain.Refuse("retroscreen.diagram_too_large", "Width", width, "Height", len(rows), "MaxWidth", MaxWidth, "MaxHeight", MaxHeight)
	}
	var s sheet
	for _, row := range rows {
		characters, lines := []rune(row+strings.Repeat(" ", width-utf8.RuneCountInString(row))), make([]joins, width)
		for x, r := range characters {
			lines[x] = lineCharacters[r].joins
		}
		s.rows, s.lines = append(s.rows, characters), append(s.lines, lines)
	}
	return s, nil
}

func (s sheet) bounds() image.Rectangle { return image.Rect(0, 0, len(s.rows[0]), len(s.rows)) }

// at returns a space for a cell outside the sheet.
func (s sheet) at(p image.Point) rune {
	if !p.In(s.bounds()) {
		return ' '
	}
	return s.rows[p.Y][p.X]
}

// joins reports whether the character at p can be a line that leaves by all of some sides.
func (s sheet) joins(p image.Point, by joins) bool {
	return p.In(s.bounds()) && s.lines[p.Y][p.X]&by == by
}

// reach returns, for each cell, how far a line runs from it to the right or down. Another line may cross it.
func (s sheet) reach(direction joins) [][]int {
	along, step := direction.bothWays(), direction.step()
	reach := make([][]int, len(s.rows))
	for y := range slices.Backward(s.rows) {
		reach[y] = make([]int, len(s.rows[y]))
		for x := range slices.Backward(s.rows[y]) {
			next := image.Pt(x, y).Add(step)
			crossed := s.joins(next, (arrowhead-1)&^along) && s.lines[y][x] == along && s.joins(next.Add(step), direction.reversed())
			if s.joins(next, along) || crossed {
				reach[y][x] = 1 + reach[next.Y][next.X]
			} else if s.joins(next, direction.reversed()) {
				reach[y][x] = 1
			}
		}
	}
	return reach
}

// outlines returns the smallest closed outline at each top left corner, the largest first.
func (s sheet) outlines() (boxes []image.Rectangle) {
	rightward, downward := s.reach(right), s.reach(down)
	closed := func(x, y int) (image.Rectangle, bool) {
		for h := 1; h <= downward[y][x]; h++ {
			if !s.joins(image.Pt(x, y+h), up|right) {
				continue
			}
			for w := 2; w <= min(rightward[y][x], rightward[y+h][x]); w++ {
				if downward[y][x+w] >= h && s.joins(image.Pt(x+w, y), left|down) && s.joins(image.Pt(x+w, y+h), left|up) {
					return image.Rect(x, y, x+w+1, y+h+1), true
				}
			}
		}
		return image.Rectangle{}, false
	}
	for y, row := range s.lines {
		for x := range row {
			if !s.joins(image.Pt(x, y), right|down) {
				continue
			}
			if box, ok := closed(x, y); ok {
				boxes = append(boxes, box)
			}
		}
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(b.Dx()*b.Dy(), a.Dx()*a.Dy()) })
	return boxes
}

// label returns what is written in a box above any box that it holds.
func (s sheet) label(box image.Rectangle, boxes []image.Rectangle) (rows []patch) {
	inside := box.Inset(1)
	for _, other := range boxes {
		if other != box && other.In(box) {
			inside.Max.Y = min(inside.Max.Y, other.Min.Y)
		}
	}
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		rows = append(rows, textPatches([][]rune{s.rows[y][inside.Min.X:inside.Max.X]}, image.Pt(inside.Min.X, y))...)
	}
	return rows
}
