// Package domain holds what Grilla's three games share: places on a grid,
// messages that can be told in any language, and a history for undo and redo.
//
// Nothing in it or below it opens a file or a socket, reads the clock or draws
// its own randomness.
package domain

// Point is a place on a grid. X is the column and Y the row, both counted from
// 0 at the top left.
type Point struct{ X, Y int }

// Add returns p moved by d.
func (p Point) Add(d Point) Point { return Point{p.X + d.X, p.Y + d.Y} }

// In reports whether p lies on a grid of the given size.
func (p Point) In(width, height int) bool {
	return p.X >= 0 && p.X < width && p.Y >= 0 && p.Y < height
}
