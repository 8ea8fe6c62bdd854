// Package lesson teaches nonograms: a tutorial on one small board, and a lesson for each rule that hints use.
//
// A lesson is no room, and stores nothing. An [Exercise] takes only marks that are
// right, so its board is all its state, and travels in the page's address.
package lesson

import (
	"slices"
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// Tutorial names the lesson for somebody who has never seen a nonogram.
const Tutorial = "basics"

// Rule is the lesson of one rule: a line that is worked through, and one to try alone.
type Rule struct {
	Name  string
	Group Group

	reasons  string // the ends of the keys of the hints that it explains
	examples [2]example
}

// Group says which puzzles need a rule.
type Group string

// The groups of rules, in the order in which they are taught.
const (
	Plain  Group = "plain"  // any puzzle
	Subtle Group = "subtle" // medium and hard ones
	Colour Group = "colour"
)

// example is a clue with its line's marks. In colour it has no clue, and its cells are the rows of a picture, whose first is to be marked.
type example struct {
	clue  nonogram.Clue
	cells string
}

// colours are those of the examples.
var colours = nonogram.Palette{
	grid("b")[0][0]: {R: 0x1f, G: 0x5f, B: 0xc4},
	grid("y")[0][0]: {R: 0xf2, G: 0xc2, B: 0x30},
}

// rules are in the order in which hints try them. The solver says what is to do in each example, and why.
var rules = []Rule{
	{"empty", Plain, "empty", [2]example{{nil, "....."}, {nil, ".X..X.."}}},
	{"finished", Plain, "finished", [2]example{{nonogram.Clue{1, 2}, ".#.##."}, {nonogram.Clue{3, 1}, "..###.#."}}},
	{"exact", Plain, "exact exact_block", [2]example{{nonogram.Clue{2, 2}, "....."}, {nonogram.Clue{1, 3}, "XX....."}}},
	{"room", Plain, "room", [2]example{{nonogram.Clue{1, 2}, ".XX.."}, {nonogram.Clue{3, 2}, "...XXX.."}}},
	{"edge", Plain, "edge", [2]example{{nonogram.Clue{3, 1}, "#......."}, {nonogram.Clue{1, 2}, "......#X"}}},
	{"overlap", Plain, "overlap placed narrowed", [2]example{{nonogram.Clue{4}, "......"}, {nonogram.Clue{5}, "........"}}},
	{"closed", Plain, "closed no_longer", [2]example{{nonogram.Clue{1, 2, 1}, "....##...."}, {nonogram.Clue{1, 1}, "...#..."}}},
	{"gap", Plain, "gap unusable_gap", [2]example{{nonogram.Clue{2}, "...X.X..."}, {nonogram.Clue{3}, "...X..X..."}}},
	{"near_edge", Plain, "near_edge", [2]example{{nonogram.Clue{4}, ".#........"}, {nonogram.Clue{3}, "......#."}}},
	{"last", Plain, "join last_reach", [2]example{{nonogram.Clue{2}, "...#..."}, {nonogram.Clue{4}, "....#.#..."}}},
	{"too_long", Subtle, "too_long", [2]example{{nonogram.Clue{2, 2}, "...#.#..."}, {nonogram.Clue{1, 1, 2}, "...#.#.."}}},
	{"wall", Subtle, "wall", [2]example{{nonogram.Clue{2, 2}, "..X#...."}, {nonogram.Clue{3, 2}, ".....#X..."}}},
	{"reach", Subtle, "reach", [2]example{{nonogram.Clue{3, 1}, "...#....."}, {nonogram.Clue{1, 2}, "....#.."}}},
	{"forced", Subtle, "must_paint must_cross", [2]example{{nonogram.Clue{1, 3}, "..#....."}, {nonogram.Clue{2, 1}, "....#.."}}},
	{"touching", Colour, "touching", [2]example{{nil, "bbyyy"}, {nil, "yybb.by"}}},
	{"crossing", Colour, "crossing crossing_room crossing_paint crossing_cross", [2]example{{nil, ".bb.. y..yy"}, {nil, "y...y. .bbb.b"}}},
}

// Rules returns the lessons that follow the tutorial, easiest first.
func Rules() []Rule { return slices.Clone(rules) }

// For returns the name of the lesson that explains a hint. Only the rules of one line have lessons.
func For(hint solver.Hint) (string, bool) {
	reason := hint.Rule()
	for _, rule := range rules {
		if slices.Contains(strings.Fields(rule.reasons), reason) {
			return rule.Name, true
		}
	}
	return "", false
}

// After returns the name of the lesson that follows one, or "" after the last.
func After(name string) string {
	if next := slices.IndexFunc(rules, func(r Rule) bool { return r.Name == name }) + 1; next < len(rules) {
		return rules[next].Name
	}
	return ""
}

// Example returns the rule's first exercise, as it starts.
func (r Rule) Example() *Exercise { return r.exercise(0) }

func (r Rule) exercise(step int) *Exercise {
	p, row := r.examples[step].puzzle(), nonogram.Row(0)
	e := &Exercise{Lesson: r.Name, Step: step, Steps: len(r.examples), Shown: step == 0, Puzzle: p, Board: p.StartGrid(), known: p.StartGrid()}
	next := func() (solver.Hint, bool) { return solver.BlocksHint(row, p.Colouring, p.Blocks(row), e.known[0]) }
	if p.Height() > 1 {
		e.Lines = []nonogram.Line{row}
		next = func() (solver.Hint, bool) { return solver.LineHintIn(p, e.known, row) }
	}
	e.Hint, _ = next()
	for hint, more := e.Hint, true; more; hint, more = next() {
		mark(e.known, hint)
	}
	return e
}

func (x example) puzzle() nonogram.Puzzle {
	cells := grid(strings.Fields(x.cells)...)
	if p := (nonogram.Picture{Grid: cells, Colouring: nonogram.Colouring{Colours: colours}}).Puzzle(); p.Coloured() {
		return p
	}
	return nonogram.Puzzle{Rows: []nonogram.Clue{x.clue}, Cols: make([]nonogram.Clue, cells.Width()), Start: cells}
}

// mark carries a hint out.
func mark(board nonogram.Grid, hint solver.Hint) {
	for i, at := range hint.Paint {
		board[at.Y][at.X] = hint.PaintAt(i)
	}
	for _, at := range hint.Cross {
		board[at.Y][at.X] = nonogram.Crossed
	}
}

// grid reads one of the package's own boards.
func grid(rows ...string) nonogram.Grid {
	g, err := nonogram.ParseGrid(rows...)
	if err != nil {
		panic(err)
	}
	return g
}
