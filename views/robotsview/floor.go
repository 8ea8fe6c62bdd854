package robotsview

import (
	"fmt"
	"strconv"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// Up to this side, a floor's rulers number every cell and its cells are large enough without a zoom.
const roomyFloorSide = robots.MaxPlainSide

func floorSide(board robots.Board) int { return max(board.Width(), board.Height()) }

func floorSize(board robots.Board) string {
	return fmt.Sprintf("across-%d down-%d", board.Width(), board.Height())
}

func floorBox(board robots.Board) string {
	return fmt.Sprintf("0 0 %d %d", board.Width(), board.Height())
}

// floorPlace returns the classes that put an element on a cell.
func floorPlace(p domain.Point) string {
	return "x-" + strconv.Itoa(p.X) + " y-" + strconv.Itoa(p.Y)
}

// robotHue returns the class that gives a robot its colour.
func robotHue(robot int) string { return "hue-" + strconv.Itoa(robot+1) }

// floorRuler returns the numbers on a ruler of that many cells.
func floorRuler(board robots.Board, cells int) (numbers []int) {
	step := 1
	if floorSide(board) > roomyFloorSide {
		step = 5
	}
	for n := 0; n < cells; n += step {
		numbers = append(numbers, n)
	}
	return numbers
}

// floorArea returns the outline of cells given in row-major order, with those side by side as one rectangle.
func floorArea(cells []domain.Point) string {
	var path []byte
	for len(cells) > 0 {
		length := 1
		for length < len(cells) && cells[length] == cells[0].Add(domain.Point{X: length}) {
			length++
		}
		path = fmt.Appendf(path, "M%d %dh%dv1h-%[3]dz", cells[0].X, cells[0].Y, length)
		cells = cells[length:]
	}
	return string(path)
}

// floorLine returns the line through the middles of cells.
func floorLine(cells []domain.Point) string {
	var points []byte
	for i, p := range cells {
		if i == 0 || p != cells[i-1] {
			points = fmt.Appendf(points, "%d.5,%d.5 ", p.X, p.Y)
		}
	}
	return string(points)
}

// floorInset returns where the tile of a column or row starts.
func floorInset(n int) string { return strconv.Itoa(n) + ".04" }

// floorDots says where on a cell, in hundredths, each robot that crossed it has its dot, in order of arrival.
var floorDots = [...]domain.Point{{X: 22, Y: 22}, {X: 78, Y: 78}, {X: 78, Y: 22}, {X: 22, Y: 78}, {X: 50, Y: 22}, {X: 50, Y: 78}, {X: 22, Y: 50}, {X: 78, Y: 50}}

func floorDot(cell domain.Point, rank int) string {
	return fmt.Sprintf("M%d.%d %d.%dh0", cell.X, floorDots[rank].X, cell.Y, floorDots[rank].Y)
}

// strandedDirt returns the dirt to mark as out of reach. With no robot yet, that would be all of it.
func strandedDirt(board robots.Board) []domain.Point {
	if board.Count(robots.Robot) == 0 {
		return nil
	}
	return board.Unreachable()
}
