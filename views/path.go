package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
)

// Outline returns the path, in cells, of the rectangle that has these two cells at its corners.
func Outline(from, to domain.Point) string {
	left, right := strconv.Itoa(min(from.X, to.X)), strconv.Itoa(max(from.X, to.X)+1)
	top, bottom := strconv.Itoa(min(from.Y, to.Y)), strconv.Itoa(max(from.Y, to.Y)+1)
	return "M" + left + " " + top + "H" + right + "V" + bottom + "H" + left + "z"
}

// RunsPath returns the path, in cells, of a grid's runs of one paint.
func RunsPath(grid nonogram.Grid, paint nonogram.Cell) string {
	var path []byte
	for y, row := range grid {
		for x := 0; x < len(row); x++ {
			start := x
			for x < len(row) && row[x] == paint {
				x++
			}
			if x > start {
				path = append(path, Outline(domain.Point{X: start, Y: y}, domain.Point{X: x - 1, Y: y})...)
			}
		}
	}
	return string(path)
}

// strokesThrough returns strokes through the runs of one letter. They are relative, which is short and compresses well.
func strokesThrough(rows []string, letter byte) string {
	var path []byte
	for y, row := range rows {
		for x, gap := 0, strings.IndexByte(row, letter); gap >= 0; gap = strings.IndexByte(row[x:], letter) {
			if x == 0 {
				path = fmt.Appendf(path, "M%d %d", gap, y)
			} else {
				path = fmt.Appendf(path, "m%d 0", gap)
			}
			end := len(row) - len(strings.TrimLeft(row[x+gap:], string(rune(letter))))
			path, x = fmt.Appendf(path, "h%d", end-x-gap), end
		}
	}
	return string(path)
}

// lettersOf returns a painting's letters, but for its background's.
func lettersOf(painting *maker.Painting) []byte {
	letters := []byte(strings.Join(painting.Rows, ""))
	slices.Sort(letters)
	return slices.DeleteFunc(slices.Compact(letters), func(letter byte) bool { return letter == painting.Background })
}
