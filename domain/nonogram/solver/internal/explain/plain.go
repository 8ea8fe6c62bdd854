package explain

// The plain rules. Each may assume that the ones before it found nothing, so
// from edgeBlock on there is at least one open block.

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

func emptyClue(v *view) Step {
	if len(v.blocks) > 0 {
		return Step{}
	}
	return Step{Rule: "empty", Cross: v.blanks(v.window)}
}

func finishedLine(v *view) Step {
	if !v.blocks.Satisfied(v.cells) {
		return Step{}
	}
	return Step{Rule: "finished", Cross: v.blanks(v.window)}
}

// exactFit fills a line, or what is left of it, that has no cell to spare.
func exactFit(v *view) Step {
	if v.open.Span() != v.window.length() {
		return Step{}
	}
	step := Step{Rule: "exact", where: v.window, block: v.open[0].Length}
	start := v.window.from
	for j, block := range v.open {
		step.Cross = append(step.Cross, v.blanks(span{start, start + v.open.Gap(j)})...)
		start += v.open.Gap(j)
		step.Paint = append(step.Paint, v.blanks(span{start, start + block.Length})...)
		start += block.Length
	}
	switch {
	case len(v.open) == 1:
		step.Rule, step.Colour = "exact_block", v.open[0].Paint
	case len(v.inColour(v.open[0].Paint)) < len(v.open):
		step.Rule = "touching"
	}
	return step
}

// lastRoom paints a line whose crosses leave just the cells that its clue needs.
func lastRoom(v *view) Step {
	room := 0
	for _, gap := range v.stretches(usable) {
		room += gap.length()
	}
	if room != v.open.Clue().Sum() {
		return Step{}
	}
	return Step{Rule: "room", block: v.blocks.Clue().Sum(), Paint: v.blanks(v.window)}
}

// outerBlock is the first or the last open block, pushed against its end of the window.
type outerBlock struct {
	span
	edge  int // the window's cell at that end
	index int // among the open blocks
}

func (v *view) outerBlocks() [2]outerBlock {
	from, to, last := v.window.from, v.window.to, len(v.open)-1
	return [2]outerBlock{
		{span{from, from + v.open[0].Length}, from, 0},
		{span{to - v.open[last].Length, to}, to - 1, last},
	}
}

// edgeBlock completes a block that touches an end of the window.
func edgeBlock(v *view) (best Step) {
	for _, outer := range v.outerBlocks() {
		paint := v.at(outer.edge)
		if !paint.IsPaint() {
			continue
		}
		step := v.closing("closed", outer.span, []int{outer.index})
		if step.Colour, step.Paint = paint, v.blanks(outer.span); len(step.Paint) > 0 {
			step.Rule, step.where = "edge", cellAt(outer.edge)
		}
		best = larger(best, step)
	}
	return best
}

// overlap paints the middle of a block that is longer than the window's slack.
func overlap(v *view) (best Step) {
	slack, start := v.window.length()-v.open.Span(), v.window.from
	for j, block := range v.open {
		start += v.open.Gap(j)
		best = larger(best, v.middle("overlap", block, span{start, start + block.Length + slack}))
		start += block.Length
	}
	return best
}

// middle paints what a block covers wherever it lies within its reach.
func (v *view) middle(rule string, block nonogram.Block, reach span) Step {
	if reach.length() == block.Length {
		rule = "placed"
	}
	covered := span{reach.to - block.Length, reach.from + block.Length}
	return Step{Rule: rule, Colour: block.Paint, block: block.Length, where: reach, Paint: v.blanks(covered)}
}

// longestBlock closes a run that is as long as any open block of its colour.
func longestBlock(v *view) (best Step) {
	for _, run := range v.runs() {
		best = larger(best, v.closing("closed", run, v.inColour(v.cells[run.from])))
	}
	return best
}

// smallGap crosses the gaps that are shorter than every open block.
func smallGap(v *view) Step {
	shortest := slices.Min(v.open.Clue())
	gaps := slices.DeleteFunc(v.stretches(usable), func(gap span) bool { return gap.length() >= shortest })
	return Step{Rule: "gap", block: shortest, Cross: v.blanks(gaps...)}
}

// nearEdge extends a painted cell that is too close to an end for any block to come before its own.
func nearEdge(v *view) (best Step) {
	for _, outer := range v.outerBlocks() {
		for i := outer.from; i < outer.to; i++ {
			if !v.cells[i].IsPaint() {
				continue
			}
			inwards := span{i, outer.to}
			if outer.edge != outer.from {
				inwards = span{outer.from, i}
			}
			best = larger(best, Step{Rule: "near_edge", Colour: v.cells[i], block: outer.length(), where: cellAt(i), Paint: v.blanks(inwards)})
		}
	}
	return best
}

// onlyBlock joins the painted cells of a colour that has one open block.
func onlyBlock(v *view) (best Step) {
	for _, paint := range v.palette[1:] {
		blocks := v.inColour(paint)
		if len(blocks) != 1 {
			continue
		}
		if runs := v.stretches(func(cell nonogram.Cell) bool { return cell == paint }); len(runs) > 1 {
			held := span{runs[0].from, runs[len(runs)-1].to}
			best = larger(best, Step{Rule: "join", Colour: paint, block: v.open[blocks[0]].Length, where: held, Paint: v.blanks(held)})
		}
	}
	return best
}

// lastBlock crosses what the only open block cannot reach from its painted cells.
func lastBlock(v *view) Step {
	if len(v.open) != 1 || len(v.runs()) == 0 {
		return Step{}
	}
	reach := v.reach(0)
	return Step{Rule: "last_reach", block: v.open[0].Length, where: reach, Cross: v.blanks(span{0, reach.from}, span{reach.to, len(v.cells)})}
}
