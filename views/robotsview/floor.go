package robotsview

import (
	"fmt"
	"image"
	"regexp"
	"strconv"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// Up to this side, a floor's rulers number every cell and its cells are large enough without a zoom.
const roomyFloorSide = robots.MaxPlainSide

var placeInText = regexp.MustCompile(`(\(-?\d+,) (-?\d+\))`)

// unbroken keeps each place that a text names, such as (3, 0), on one line.
func unbroken(text string) string { return placeInText.ReplaceAllString(text, "$1\u00a0$2") }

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

// floorArea returns the outline of cells given in row-major order. Those side by side are one
// rectangle, which grows down for as long as the next row has one just like it.
func floorArea(cells []domain.Point) string {
	var areas []image.Rectangle
	ending := map[image.Rectangle]int{} // by the row that would continue it
	for len(cells) > 0 {
		length := 1
		for length < len(cells) && cells[length] == cells[0].Add(domain.Point{X: length}) {
			length++
		}
		row := image.Rect(0, 0, length, 1).Add(image.Point(cells[0]))
		area, continued := ending[row]
		if !continued {
			area, areas = len(areas), append(areas, row)
		}
		areas[area].Max, ending[row.Add(image.Pt(0, 1))], cells = row.Max, area, cells[length:]
	}
	var path []byte
	for _, area := range areas {
		path = fmt.Appendf(path, "M%d %dh%dv%dh-%[3]dz", area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	}
	return string(path)
}

func floorMiddle(p domain.Point) string { return fmt.Sprint(float64(p.X)+.5, float64(p.Y)+.5) }

// floorLeg returns the way that a robot takes between two ticks, with steps in one direction as one line.
func floorLeg(run *robots.Run, robot, from, to int) string {
	at := run.Robot(robot, from).Place
	path, straight := []byte("M"+floorMiddle(at)), domain.Point{}
	turn := func() {
		if straight.X != 0 {
			path = fmt.Append(path, "h", straight.X)
		} else if straight.Y != 0 {
			path = fmt.Append(path, "v", straight.Y)
		}
		straight = domain.Point{}
	}
	for tick := from + 1; tick <= to; tick++ {
		next := run.Robot(robot, tick).Place
		step := domain.Point{X: next.X - at.X, Y: next.Y - at.Y}
		if next != at && step.X*straight.X+step.Y*straight.Y <= 0 {
			turn()
		}
		at, straight = next, straight.Add(step)
	}
	turn()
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
