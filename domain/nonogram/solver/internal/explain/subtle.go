package explain

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

// tooLong crosses a cell that would join two runs into more than any open block, if they are all of one colour.
func tooLong(v *view) Step {
	if len(v.inColour(v.open[0].Paint)) < len(v.open) {
		return Step{}
	}
	runs := v.runs()
	for i := 1; i < len(runs); i++ {
		between, joined := span{runs[i-1].to, runs[i].from}, runs[i].to-runs[i-1].from
		if cells := v.blanks(between); between.length() == 1 && len(cells) == 1 && joined > slices.Max(v.open.Clue()) {
			return Step{Rule: "too_long", block: joined, where: between, Cross: cells}
		}
	}
	return Step{}
}

// narrowedOverlap is overlap within the reach that the marked cells leave to each block.
func narrowedOverlap(v *view) (best Step) {
	for j, block := range v.open {
		best = larger(best, v.middle("narrowed", block, v.reach(j)))
	}
	return best
}

// finishedBlock closes a run that no longer block can be part of.
func finishedBlock(v *view) (best Step) {
	for _, run := range v.runs() {
		best = larger(best, v.closing("no_longer", run, v.owners(run)))
	}
	return best
}

// againstWall extends a run, whichever block it is part of, away from a cross or another colour.
func againstWall(v *view) (best Step) {
	for _, run := range v.runs() {
		paint := v.cells[run.from]
		gaps := v.stretches(func(cell nonogram.Cell) bool { return cell == nonogram.Blank || cell == paint })
		gap := gaps[slices.IndexFunc(gaps, run.meets)]
		shortest := v.open[v.owners(run)[0]].Length
		covered := span{min(run.from, gap.to-shortest), max(run.to, gap.from+shortest)}
		best = larger(best, Step{Rule: "wall", Colour: paint, block: shortest, where: cellAt(run.from), Paint: v.blanks(covered)})
	}
	return best
}

// unusableGap crosses a gap that is too small for the blocks that can get to it.
func unusableGap(v *view) (best Step) {
	for _, gap := range v.stretches(usable) {
		shortest := 0
		for j, block := range v.open {
			if v.reach(j).meets(gap) && (shortest == 0 || block.Length < shortest) {
				shortest = block.Length
			}
		}
		if gap.length() < shortest {
			best = larger(best, Step{Rule: "unusable_gap", block: shortest, Cross: v.blanks(gap)})
		}
	}
	return best
}

// outOfReach crosses the cells before, between or after the reaches of the blocks.
func outOfReach(v *view) Step {
	var unreached []span
	from := 0
	for j := range v.open {
		reach := v.reach(j)
		unreached, from = append(unreached, span{from, reach.from}), reach.to
	}
	return Step{Rule: "reach", Cross: v.blanks(append(unreached, span{from, len(v.cells)})...)}
}

// anyForced takes the first cell on which all the placements of the clue agree.
func anyForced(v *view) Step {
	for _, i := range v.blanks(v.window) {
		switch cell := v.forced[i]; {
		case cell.IsPaint():
			return Step{Rule: "must_paint", Colour: cell, where: cellAt(i), Paint: []int{i}}
		case cell == nonogram.Crossed:
			return Step{Rule: "must_cross", where: cellAt(i), Cross: []int{i}}
		}
	}
	return Step{}
}
