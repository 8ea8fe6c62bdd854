package explain

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// span is the cells from one place up to, and without, another.
type span struct{ from, to int }

func (s span) length() int         { return s.to - s.from }
func (s span) meets(o span) bool   { return s.from < o.to && o.from < s.to }
func cellAt(i int) span            { return span{i, i + 1} }
func painted(c nonogram.Cell) bool { return c == nonogram.Painted }
func usable(c nonogram.Cell) bool  { return c != nonogram.Crossed }

// view is a line that can fit its clue, as a player sees it.
type view struct {
	clue  nonogram.Clue
	cells []nonogram.Cell

	window span          // what is left between the finished ends
	open   nonogram.Clue // the blocks that go there
	before int           // how many blocks come before them

	forced line.Known
	solver *line.Solver
}

// at returns a cell. Beyond the ends of the line, all are crossed.
func (v *view) at(i int) nonogram.Cell {
	if i < 0 || i >= len(v.cells) {
		return nonogram.Crossed
	}
	return v.cells[i]
}

// trim sets aside the crosses, and the blocks closed by crosses, at both ends.
func (v *view) trim() {
	from, left := v.finishedEnd(0, 1)
	last, right := v.finishedEnd(len(v.cells)-1, -1)
	v.window, v.open, v.before = span{from, last + 1}, v.clue[left:len(v.clue)-right], left
}

// finishedEnd walks in from one end of a line that has a blank cell. It returns
// the first cell that is not finished with, and how many blocks it passed.
func (v *view) finishedEnd(start, step int) (stop, blocks int) {
	stop = start
	for i := start; v.cells[i] != nonogram.Blank; i += step {
		if v.cells[i] == nonogram.Crossed {
			if i != stop {
				blocks++
			}
			stop = i + step
		}
	}
	return stop, blocks
}

// stretches returns the longest spans of the window whose cells all pass the test.
func (v *view) stretches(test func(nonogram.Cell) bool) []span {
	var spans []span
	for i := v.window.from; i < v.window.to; i++ {
		switch last := len(spans) - 1; {
		case !test(v.cells[i]):
		case last >= 0 && spans[last].to == i:
			spans[last].to++
		default:
			spans = append(spans, cellAt(i))
		}
	}
	return spans
}

// blanks returns the blank cells of the spans.
func (v *view) blanks(spans ...span) []int {
	var cells []int
	for _, s := range spans {
		for i := s.from; i < s.to; i++ {
			if v.at(i) == nonogram.Blank {
				cells = append(cells, i)
			}
		}
	}
	return cells
}

// ends returns the blank cells on either side of a span.
func (v *view) ends(s span) []int { return v.blanks(cellAt(s.from-1), cellAt(s.to)) }

// reach returns the cells from the earliest start of an open block to its latest end.
func (v *view) reach(j int) span {
	s := span{from: len(v.cells)}
	for start := range v.solver.Starts(len(v.cells), v.before+j).Places() {
		s = span{min(s.from, start), start + v.open[j]}
	}
	return s
}

// owners returns the lengths of the blocks that a painted run can be part of, shortest first.
func (v *view) owners(run span) []int {
	var lengths []int
	for j, block := range v.open {
		starts := v.solver.Starts(len(v.cells), v.before+j)
		for start := max(run.to-block, 0); start <= run.from; start++ {
			if starts.Has(start) {
				lengths = append(lengths, block)
				break
			}
		}
	}
	slices.Sort(lengths)
	return lengths
}

// larger returns the step that settles more cells, and a when they tie.
func larger(a, b Step) Step {
	if b.Size() > a.Size() {
		return b
	}
	return a
}
