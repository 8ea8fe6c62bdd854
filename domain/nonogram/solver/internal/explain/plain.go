package explain

// The plain rules. Each may assume that the ones before it found nothing, so
// from edgeBlock on there is at least one open block.

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

func emptyClue(v *view) Step {
	if len(v.clue) > 0 {
		return Step{}
	}
	return Step{reason: "empty", Cross: v.blanks(v.window)}
}

func finishedLine(v *view) Step {
	if !v.clue.Satisfied(v.cells) {
		return Step{}
	}
	return Step{reason: "finished", Cross: v.blanks(v.window)}
}

// exactFit fills a line, or what is left of it, that has no cell to spare.
func exactFit(v *view) Step {
	if v.open.Span() != v.window.length() {
		return Step{}
	}
	step := Step{reason: "exact", where: v.window, block: v.open[0]}
	if len(v.open) == 1 {
		step.reason = "exact_block"
	}
	start := v.window.from
	for _, block := range v.open {
		step.Paint = append(step.Paint, v.blanks(span{start, start + block})...)
		step.Cross = append(step.Cross, v.blanks(cellAt(start+block))...)
		start += block + 1
	}
	return step
}

// lastRoom paints a line whose crosses leave just the cells that its clue needs.
func lastRoom(v *view) Step {
	room := 0
	for _, gap := range v.stretches(usable) {
		room += gap.length()
	}
	if room != v.open.Sum() {
		return Step{}
	}
	return Step{reason: "room", block: v.clue.Sum(), Paint: v.blanks(v.window)}
}

// outerBlock is the first or the last open block, pushed against its end of the window.
type outerBlock struct {
	span
	edge int // the window's cell at that end
}

func (v *view) outerBlocks() [2]outerBlock {
	from, to := v.window.from, v.window.to
	return [2]outerBlock{
		{span{from, from + v.open[0]}, from},
		{span{to - v.open[len(v.open)-1], to}, to - 1},
	}
}

// edgeBlock completes a block that touches an end of the window.
func edgeBlock(v *view) (best Step) {
	for _, outer := range v.outerBlocks() {
		if !painted(v.at(outer.edge)) {
			continue
		}
		step := Step{reason: "edge", block: outer.length(), where: cellAt(outer.edge), Paint: v.blanks(outer.span), Cross: v.ends(outer.span)}
		if len(step.Paint) == 0 {
			step.reason, step.where = "closed", outer.span
		}
		best = larger(best, step)
	}
	return best
}

// overlap paints the middle of a block that is longer than the window's slack.
func overlap(v *view) (best Step) {
	slack, start := v.window.length()-v.open.Span(), v.window.from
	for _, block := range v.open {
		best = larger(best, v.middle("overlap", block, span{start, start + block + slack}))
		start += block + 1
	}
	return best
}

// middle paints what a block covers wherever it lies within its reach.
func (v *view) middle(reason string, block int, reach span) Step {
	if reach.length() == block {
		reason = "placed"
	}
	return Step{reason: reason, block: block, where: reach, Paint: v.blanks(span{reach.to - block, reach.from + block})}
}

// longestBlock closes a run that is as long as any open block.
func longestBlock(v *view) (best Step) {
	for _, run := range v.stretches(painted) {
		if run.length() == slices.Max(v.open) {
			best = larger(best, Step{reason: "closed", block: run.length(), where: run, Cross: v.ends(run)})
		}
	}
	return best
}

// smallGap crosses the gaps that are shorter than every open block.
func smallGap(v *view) Step {
	shortest := slices.Min(v.open)
	gaps := slices.DeleteFunc(v.stretches(usable), func(gap span) bool { return gap.length() >= shortest })
	return Step{reason: "gap", block: shortest, Cross: v.blanks(gaps...)}
}

// nearEdge extends a painted cell that is too close to an end for any block to come before its own.
func nearEdge(v *view) (best Step) {
	for _, outer := range v.outerBlocks() {
		for i := outer.from; i < outer.to; i++ {
			if v.cells[i] != nonogram.Painted {
				continue
			}
			inwards := span{i, outer.to}
			if outer.edge != outer.from {
				inwards = span{outer.from, i}
			}
			best = larger(best, Step{reason: "near_edge", block: outer.length(), where: cellAt(i), Paint: v.blanks(inwards)})
		}
	}
	return best
}

// lastBlock joins the painted cells of the only open block, and crosses what it cannot reach.
func lastBlock(v *view) Step {
	runs := v.stretches(painted)
	if len(v.open) != 1 || len(runs) == 0 {
		return Step{}
	}
	block, held := v.open[0], span{runs[0].from, runs[len(runs)-1].to}
	if len(runs) > 1 {
		return Step{reason: "join", block: block, where: held, Paint: v.blanks(held)}
	}
	reach := v.reach(0)
	return Step{reason: "last_reach", block: block, where: reach, Cross: v.blanks(span{0, reach.from}, span{reach.to, len(v.cells)})}
}
