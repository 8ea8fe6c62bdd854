package nonogram

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
)

// Line names one row or column, counted from 0.
type Line struct {
	Column bool
	Index  int
}

// Row names a row.
func Row(index int) Line { return Line{Index: index} }

// Col names a column.
func Col(index int) Line { return Line{Column: true, Index: index} }

// At returns the place of the line's i-th cell.
func (l Line) At(i int) domain.Point {
	if l.Column {
		return domain.Point{X: l.Index, Y: i}
	}
	return domain.Point{X: i, Y: l.Index}
}

// Name returns the line as a person counts it: "row 1" for Row(0).
func (l Line) Name() domain.Message {
	if l.Column {
		return domain.Say("nonogram.column", "Number", l.Index+1)
	}
	return domain.Say("nonogram.row", "Number", l.Index+1)
}

// Clue lists the lengths of a line's painted runs, in order. An empty line has an empty Clue.
// With their colours they are [Blocks].
type Clue []int

// Runs returns the lengths of the blocks that the cells spell.
func Runs(cells []Cell) Clue { return BlocksOf(cells).Clue() }

// Satisfied reports whether the painted runs equal the clue, whether or not they agree
// with the puzzle's solution. It takes no account of colours, as [Puzzle.Satisfied] does.
func (c Clue) Satisfied(cells []Cell) bool { return slices.Equal(c, Runs(cells)) }

// Sum returns how many cells the clue paints.
func (c Clue) Sum() int {
	sum := 0
	for _, run := range c {
		sum += run
	}
	return sum
}

// Span returns the length of the shortest line that can hold a black and white clue. [Blocks.Span] is for any clue.
func (c Clue) Span() int { return c.Sum() + max(len(c)-1, 0) }

// String returns the clue as a player reads it: "2 1", or "0" when it is empty.
func (c Clue) String() string {
	if len(c) == 0 {
		return "0"
	}
	words := make([]string, len(c))
	for i, run := range c {
		words[i] = strconv.Itoa(run)
	}
	return strings.Join(words, " ")
}

// MarshalJSON writes an empty clue as [], even when it is nil.
func (c Clue) MarshalJSON() ([]byte, error) { return json.Marshal(append([]int{}, c...)) }
