package views

import (
	"strconv"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// Outline returns the path, in cells, of the rectangle that has these two cells at its corners.
func Outline(from, to domain.Point) string {
	left, right := strconv.Itoa(min(from.X, to.X)), strconv.Itoa(max(from.X, to.X)+1)
	top, bottom := strconv.Itoa(min(from.Y, to.Y)), strconv.Itoa(max(from.Y, to.Y)+1)
	return "M" + left + " " + top + "H" + right + "V" + bottom + "H" + left + "z"
}

// RunsPath returns the path, in cells, of a grid's painted runs.
func RunsPath(grid nonogram.Grid) string {
	var path []byte
	for y, row := range grid {
		for x := 0; x < len(row); x++ {
			start := x
			for x < len(row) && row[x] == nonogram.Painted {
				x++
			}
			if x > start {
				path = append(path, Outline(domain.Point{X: start, Y: y}, domain.Point{X: x - 1, Y: y})...)
			}
		}
	}
	return string(path)
}
