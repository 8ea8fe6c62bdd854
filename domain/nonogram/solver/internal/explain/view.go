package explain

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// span is the cells from one place up to, and without, another.
type span struct{ from, to int }

func (s span) length() int        { return s.to - s.from }
func (s span) meets(o span) bool  { return s.from < o.to && o.from < s.to }
func cellAt(i int) span           { return span{i, i + 1} }
func usable(c nonogram.Cell) bool { return c != nonogram.Crossed }

// view is a line that can fit its clue, as a player sees it.
type view struct {
	blocks   nonogram.Blocks
	cells    []nonogram.Cell
	crossing []Colours // by cell, or nil

	window span            // what is left between the finished ends
	open   nonogram.Blocks // the blocks that go there
	before int             // how many blocks come before them

	forced       []nonogram.Cell // the cells with all that the blocks force
	forcedAcross []nonogram.Cell // and with what they force given the crossing lines
	palette      line.Palette
	solver       *line.Solver
}

// solve works out what is forced, and reports whether the line fits and that is anything new.
func (v *view) solve() bool {
	if !slices.Contains(v.cells, nonogram.Blank) {
		return false
	}
	clue, palette := line.Alone(v.blocks)
	known := palette.Read(v.cells)
	settle := func(known line.Known) []nonogram.Cell {
		cells := slices.Clone(v.cells)
		if v.solver.Solve(clue, len(cells), known) {
			palette.Write(known, cells)
		}
		return cells
	}
	if v.palette = palette; v.crossing == nil {
		v.forced = settle(known)
		v.forcedAcross = v.forced
		return !slices.Equal(v.forced, v.cells)
	}
	across := slices.Clone(known)
	for i, cell := range v.cells {
		if cell != nonogram.Blank {
			continue
		}
		for ink, paint := range palette[1:] {
			if !v.crossing[i].has(paint) {
				across[1+ink].Flip(i)
			}
		}
	}
	if v.forcedAcross = settle(across); slices.Equal(v.forcedAcross, v.cells) {
		return false
	}
	v.forced = settle(known) // last, as the rules ask the solver where the blocks can start
	return true
}

// at returns a cell. Beyond the ends of the line, all are crossed.
func (v *view) at(i int) nonogram.Cell {
	if i < 0 || i >= len(v.cells) {
		return nonogram.Crossed
	}
	return v.cells[i]
}

// trim sets aside, at both ends, the crosses and the blocks that need nothing more.
func (v *view) trim() {
	from, left := v.finishedEnd(0, 0, 1)
	last, right := v.finishedEnd(len(v.cells)-1, len(v.blocks)-1, -1)
	v.window, v.open, v.before = span{from, last + 1}, v.blocks[left:len(v.blocks)-right], left
}

// finishedEnd walks in from cell i and block j, at one end of a line that has a blank cell.
// It returns the first cell that is not finished with, and how many blocks it passed.
func (v *view) finishedEnd(i, j, step int) (stop, blocks int) {
	for v.cells[i] != nonogram.Blank {
		if v.cells[i] == nonogram.Crossed {
			i += step
			continue
		}
		end := i
		for v.cells[end] == v.cells[i] {
			end += step
		}
		if (end-i)*step < v.blocks[j].Length || v.cells[end] == nonogram.Blank && !v.mayTouch(j, j+step) {
			break
		}
		i, j, blocks = end, j+step, blocks+1
	}
	return i, blocks
}

// mayTouch reports whether block j has a neighbour, and it is of another colour.
func (v *view) mayTouch(j, neighbour int) bool {
	return neighbour >= 0 && neighbour < len(v.blocks) && v.blocks[neighbour].Paint != v.blocks[j].Paint
}

// runs returns the window's longest spans of one paint.
func (v *view) runs() []span {
	var runs []span
	for i := v.window.from; i < v.window.to; i++ {
		switch {
		case !v.cells[i].IsPaint():
		case i > v.window.from && v.cells[i-1] == v.cells[i]:
			runs[len(runs)-1].to++
		default:
			runs = append(runs, cellAt(i))
		}
	}
	return runs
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

// closing returns the step that crosses the ends of a run, if it is as long as any of the open
// blocks that it may be part of. It leaves an end where a block of another colour may come next.
func (v *view) closing(rule string, run span, owners []int) Step {
	before, after := cellAt(run.from-1), cellAt(run.to)
	for _, j := range owners {
		if v.open[j].Length > run.length() {
			return Step{}
		}
		if v.open[j].Length < run.length() {
			continue
		}
		if j > 0 && v.open.Gap(j) == 0 {
			before = span{}
		}
		if j+1 < len(v.open) && v.open.Gap(j+1) == 0 {
			after = span{}
		}
	}
	return Step{Rule: rule, Colour: v.cells[run.from], block: run.length(), where: run, Cross: v.blanks(before, after)}
}

// inColour returns the open blocks of one paint.
func (v *view) inColour(paint nonogram.Cell) (blocks []int) {
	for j, block := range v.open {
		if block.Paint == paint {
			blocks = append(blocks, j)
		}
	}
	return blocks
}

// reach returns the cells from the earliest start of an open block to its latest end.
func (v *view) reach(j int) span {
	first, last := v.solver.Starts(len(v.cells), v.before+j).Ends()
	return span{first, last + v.open[j].Length}
}

// owners returns the open blocks that a painted run can be part of, shortest first.
func (v *view) owners(run span) []int {
	var owners []int
	for j, block := range v.open {
		starts := v.solver.Starts(len(v.cells), v.before+j)
		for start := max(run.to-block.Length, 0); start <= run.from; start++ {
			if starts.Has(start) {
				owners = append(owners, j)
				break
			}
		}
	}
	slices.SortFunc(owners, func(a, b int) int { return v.open[a].Length - v.open[b].Length })
	return owners
}

// larger returns the step that settles more cells, and a when they tie.
func larger(a, b Step) Step {
	if b.Size() > a.Size() {
		return b
	}
	return a
}
