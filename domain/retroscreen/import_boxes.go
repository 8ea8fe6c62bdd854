package retroscreen

import (
	"cmp"
	"image"
	"slices"
)

// outlineSteps bounds the cells that the search for outlines reads, on a sheet made to look like corners everywhere.
const outlineSteps = 100 * MaxWidth * MaxHeight

// softCorners has the ASCII characters besides + and * that make each corner.
var softCorners = map[joins]string{right | down: "./,", left | down: `.\,`, right | up: "'`\\", left | up: "'/`"}

// isCorner reports whether a cell can be a corner that turns between two sides.
func (s *sheet) isCorner(p image.Point, turn joins) bool {
	char := s.at(p)
	if isASCII(char) {
		return char == "+" || char == "*" || isOneOf(char, softCorners[turn])
	}
	return lineGlyph(char).joins&turn == turn
}

// runsAlong reports whether a character is a stroke, or a joint in one, along an axis.
func runsAlong(char string, a axis) bool {
	if isASCII(char) {
		return isOneOf(char, [...]string{across: "-=~.+*", upright: "|:!+*"}[a])
	}
	both := [...]joins{across: left | right, upright: up | down}[a]
	return lineGlyph(char).joins&both == both || char == [...]string{across: "—", upright: "¦"}[a]
}

// beads are the heads that point no way.
const beads = "oOxX●○◆◇■□•✕×"

func isBead(char string) bool { return isOneOf(char, beads) }

// finder looks for the outlines on a sheet.
type finder struct {
	*sheet
	steps int
}

// outlines returns the closed outlines: those that hold others first, and else in reading order.
func (s *sheet) outlines() []image.Rectangle {
	f := finder{sheet: s}
	var boxes []image.Rectangle
	for p := range pixelsIn(s.bounds()) {
		if f.steps < outlineSteps && s.isCorner(p, right|down) {
			if box, ok := f.outlineFrom(p); ok {
				boxes = append(boxes, box)
			}
		}
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(b.Dx()*b.Dy(), a.Dx()*a.Dy()) })
	boxes = boxes[:min(len(boxes), maxNamed)]
	for range 3 { // an outline may have passed for a table's cell because of one that has now gone
		all := slices.Clone(boxes)
		if boxes = slices.DeleteFunc(boxes, func(box image.Rectangle) bool { return s.isBetweenLines(box, all) }); len(boxes) == len(all) {
			break
		}
	}
	depths := map[image.Rectangle]int{}
	for _, box := range boxes {
		for _, other := range boxes {
			if box.In(other) {
				depths[box]++
			}
		}
	}
	slices.SortFunc(boxes, func(a, b image.Rectangle) int { return cmp.Or(depths[a]-depths[b], a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) })
	return boxes
}

// outlineFrom returns the smallest outline that has a top left corner. One whose
// other corners are where lines cross a larger one gives way to that.
func (f *finder) outlineFrom(corner image.Point) (box image.Rectangle, found bool) {
	rights := f.cornersAlong(corner, right, left|down)
	if len(rights) == 0 {
		return box, false
	}
	for _, bottom := range f.cornersAlong(corner, down, right|up) {
		for _, top := range rights {
			far := image.Pt(top.X, bottom.Y)
			if f.steps++; !f.isCorner(far, left|up) {
				continue
			}
			isPlain := !f.goesOn(top, right) && !f.goesOn(far, right) // or its wall may be a table's next
			if !f.isWall(corner, bottom, false) || !f.isWall(top, far, isPlain) || !f.isEdge(corner, top) || !f.isEdge(bottom, far) {
				continue
			}
			closed := span(corner, far)
			if closed.Dx() == 2 || closed.Dy() == 2 && f.goesOn(corner, up) && f.goesOn(bottom, down) { // the crack between two boxes that touch
				return box, found
			}
			crossed := f.goesOn(top, up) && f.goesOn(top, right) && !f.goesOn(corner, up) || f.goesOn(bottom, left) && f.goesOn(bottom, down) && !f.goesOn(corner, left)
			if !crossed {
				return closed, true
			}
			if !found {
				box, found = closed, true
			}
		}
	}
	return box, found
}

// goesOn reports whether a line leaves a cell in a direction.
func (s *sheet) goesOn(p image.Point, direction joins) bool {
	char := s.at(p)
	return (isASCII(char) || lineGlyph(char).joins&direction != 0) && runsAlong(s.at(p.Add(direction.step())), axisOf(direction))
}

// cornersAlong returns the corners of one kind that an edge or a wall could reach.
func (f *finder) cornersAlong(from image.Point, direction, turn joins) (corners []image.Point) {
	blanks, strays := 0, 0
	for p := from.Add(direction.step()); p.In(f.bounds()) && blanks < 2 && (strays < 3 || direction == right); p = p.Add(direction.step()) {
		f.steps++
		char := f.at(p)
		if blanks++; char != " " {
			blanks = 0
		}
		if strays++; runsAlong(char, axisOf(direction)) {
			strays = 0
		}
		if f.isCorner(p, turn) {
			if corners = append(corners, p); !isASCII(char) && lineGlyph(char).joins&direction == 0 {
				break
			}
		}
	}
	return corners
}

// isWall reports whether most of what is between two corners is a wall. Lines may cross it, and end in it.
// A ragged one may have rows that are a column or two out of line, as right walls often do.
func (f *finder) isWall(top, bottom image.Point, isRagged bool) bool {
	proper := 0
	for y := top.Y + 1; y < bottom.Y; y++ {
		f.steps++
		char := f.at(image.Pt(top.X, y))
		points, _ := pointing(char)
		switch {
		case runsAlong(char, upright), points == left, points == right, isBead(char) && !f.touchesWord(image.Pt(top.X, y)):
			proper++
		case runsAlong(char, across):
		case isRagged && slices.ContainsFunc([]int{-2, -1, 1, 2}, func(dx int) bool { return lineGlyph(f.at(image.Pt(top.X+dx, y))).joins == up|down }):
			proper++
		case points != 0 && !f.touchesWord(image.Pt(top.X, y)), y == top.Y+1, y == bottom.Y-1, char == " " && f.at(image.Pt(top.X, y+1)) == " ":
			return false
		}
	}
	return 2*proper >= bottom.Y-top.Y-1
}

// isEdge reports whether what is between two corners is a solid or a dashed edge, or one with a title. A line with a head is none.
func (f *finder) isEdge(from, to image.Point) bool {
	var strokes, blanks, letters, others int
	for p := from.Add(right.step()); p.X < to.X; p.X++ {
		f.steps++
		char := f.at(p)
		switch points, _ := pointing(char); {
		case runsAlong(char, across):
			strokes++
		case char == " ":
			if blanks++; f.at(p.Add(right.step())) == " " {
				return false
			}
		case points != 0 && axisOf(points) == across && runsAlong(f.at(p.Sub(points.step())), across) && drawsLine(f.at(p.Add(points.step()))):
			return false
		case f.isLetter(p) && (f.touchesWord(p) || points == 0 && !isBead(char)):
			letters++
		case points == 0 && !isBead(char) && !runsAlong(char, upright):
			others++
		}
	}
	switch length := to.X - from.X - 1; {
	case letters > 0:
		return strokes > 0 || !isASCII(f.at(from))
	case blanks > 0:
		return others == 0 && blanks >= max(2, length/3) && strokes >= 2
	default:
		return 4*others <= length && 2*strokes >= length
	}
}

// isBetweenLines reports whether an outline is only the room between connectors: two that join
// the same boxes, or some that cross. The lines of a table cross too, but not at its outer corners.
func (s *sheet) isBetweenLines(box image.Rectangle, boxes []image.Rectangle) bool {
	var longer, same joins // the sides that are a part of another box's, and those that are the whole of one
	for _, other := range boxes {
		shared := box.Intersect(other)
		for _, side := range sides {
			if other == box || shared.Empty() || shared != sideOf(box, side) || !shared.In(sideOf(other, side.reversed())) {
				continue
			}
			if shared == sideOf(other, side.reversed()) {
				same |= side
			} else {
				longer |= side
			}
		}
	}
	crossings := 0
	for turn := range softCorners {
		outward := turn.reversed()
		corner := sideOf(sideOf(box, outward&(up|down)), outward&(left|right)).Min
		leaves := func(side joins) bool {
			beyond := corner.Add(side.step())
			return s.goesOn(corner, side) && !slices.ContainsFunc(boxes, func(other image.Rectangle) bool { return corner.In(other) && beyond.In(other) && !box.In(other) })
		}
		if s.goesOn(corner, outward&(up|down)) && s.goesOn(corner, outward&(left|right)) && (leaves(outward&(up|down)) || leaves(outward&(left|right))) {
			crossings++
		}
	}
	// A line that leaves boxes and comes back to them, as two branches that meet do, closes an outline with their edges.
	hangs := slices.ContainsFunc(sides[:], func(side joins) bool {
		edge := sideOf(box, side)
		isOnOther := func(p image.Point) bool {
			return slices.ContainsFunc(boxes, func(other image.Rectangle) bool {
				return p.In(sideOf(other, side.reversed())) && !other.In(box) && !box.In(other)
			})
		}
		return same == 0 && isOnOther(edge.Min) && isOnOther(edge.Max.Sub(image.Pt(1, 1)))
	})
	return same == 0 && longer.straight() || hangs && s.isBlank(box.Inset(1)) || crossings > 1 || crossings == 1 && s.isBlank(box.Inset(1))
}

// sideOf returns the row or the column along one side of a rectangle.
func sideOf(r image.Rectangle, side joins) image.Rectangle {
	switch side {
	case up:
		r.Max.Y = r.Min.Y + 1
	case down:
		r.Min.Y = r.Max.Y - 1
	case left:
		r.Max.X = r.Min.X + 1
	default:
		r.Min.X = r.Max.X - 1
	}
	return r
}

func (s *sheet) isBlank(r image.Rectangle) bool {
	for p := range pixelsIn(r) {
		if s.at(p) != " " {
			return false
		}
	}
	return true
}
