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
	Name   string
	Subtle bool // only medium and hard puzzles need it

	reasons  string // the ends of the keys of the hints that it explains
	examples [2]example
}

type example struct {
	clue  nonogram.Clue
	cells string
}

// rules are in the order in which hints try them. The solver says what is to do in each example, and why.
var rules = []Rule{
	{"empty", false, "empty", [2]example{{nil, "....."}, {nil, ".X..X.."}}},
	{"finished", false, "finished", [2]example{{nonogram.Clue{1, 2}, ".#.##."}, {nonogram.Clue{3, 1}, "..###.#."}}},
	{"exact", false, "exact exact_block", [2]example{{nonogram.Clue{2, 2}, "....."}, {nonogram.Clue{1, 3}, "XX....."}}},
	{"room", false, "room", [2]example{{nonogram.Clue{1, 2}, ".XX.."}, {nonogram.Clue{3, 2}, "...XXX.."}}},
	{"edge", false, "edge", [2]example{{nonogram.Clue{3, 1}, "#......."}, {nonogram.Clue{1, 2}, "......#X"}}},
	{"overlap", false, "overlap placed narrowed", [2]example{{nonogram.Clue{4}, "......"}, {nonogram.Clue{5}, "........"}}},
	{"closed", false, "closed no_longer", [2]example{{nonogram.Clue{1, 2, 1}, "....##...."}, {nonogram.Clue{1, 1}, "...#..."}}},
	{"gap", false, "gap unusable_gap", [2]example{{nonogram.Clue{2}, "...X.X..."}, {nonogram.Clue{3}, "...X..X..."}}},
	{"near_edge", false, "near_edge", [2]example{{nonogram.Clue{4}, ".#........"}, {nonogram.Clue{3}, "......#."}}},
	{"last", false, "join last_reach", [2]example{{nonogram.Clue{2}, "...#..."}, {nonogram.Clue{4}, "....#.#..."}}},
	{"too_long", true, "too_long", [2]example{{nonogram.Clue{2, 2}, "...#.#..."}, {nonogram.Clue{1, 1, 2}, "...#.#.."}}},
	{"wall", true, "wall", [2]example{{nonogram.Clue{2, 2}, "..X#...."}, {nonogram.Clue{3, 2}, ".....#X..."}}},
	{"reach", true, "reach", [2]example{{nonogram.Clue{3, 1}, "...#....."}, {nonogram.Clue{1, 2}, "....#.."}}},
	{"forced", true, "must_paint must_cross", [2]example{{nonogram.Clue{1, 3}, "..#....."}, {nonogram.Clue{2, 1}, "....#.."}}},
}

// Rules returns the lessons that follow the tutorial, easiest first.
func Rules() []Rule { return slices.Clone(rules) }

// For returns the name of the lesson that explains a hint. Only the rules of one line have lessons.
func For(hint solver.Hint) (string, bool) {
	reason := strings.TrimPrefix(hint.Why.Key, "hint.line_")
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
	clue, row := r.examples[step].clue, nonogram.Row(0)
	start := grid(r.examples[step].cells)
	e := &Exercise{
		Lesson: r.Name, Step: step, Steps: len(r.examples), Shown: step == 0,
		Puzzle: nonogram.Puzzle{Rows: []nonogram.Clue{clue}, Cols: make([]nonogram.Clue, start.Width()), Start: start},
		Board:  start.Clone(), known: start.Clone(),
	}
	e.Hint, _ = solver.LineHint(row, clue, start[0])
	for hint, more := e.Hint, true; more; hint, more = solver.LineHint(row, clue, e.known[0]) {
		mark(e.known, hint)
	}
	return e
}

// mark carries a hint out.
func mark(board nonogram.Grid, hint solver.Hint) {
	for _, at := range hint.Paint {
		board[at.Y][at.X] = nonogram.Painted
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
