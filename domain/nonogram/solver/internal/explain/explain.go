// Package explain finds steps that a person can follow, where the solver only
// finds cells.
//
// A line is tried against the rules that players learn, from the easiest to the
// hardest. The plain rules need only counting from the ends of the line. The
// subtle ones need to know where each block can still go. The last rule takes
// any cell that the line solver forces, so together they miss nothing.
package explain

import (
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

type rule func(*view) Step

var (
	plainRules  = []rule{emptyClue, finishedLine, exactFit, lastRoom, edgeBlock, overlap, longestBlock, smallGap, nearEdge, lastBlock}
	subtleRules = []rule{tooLong, narrowedOverlap, finishedBlock, againstWall, unusableGap, outOfReach, anyForced}
	allRules    = slices.Concat(plainRules, subtleRules)
)

// Step is what one rule proves in one line.
type Step struct {
	Rank         int   // of its rule: the lower, the easier
	Paint, Cross []int // cells that were blank

	reason string // completes a message key
	block  int    // the length that the reason speaks of
	where  span   // and the cells
}

// Size returns how many cells the step settles.
func (s Step) Size() int { return len(s.Paint) + len(s.Cross) }

// Why gives the step's reason, counting cells from 1.
func (s Step) Why(l nonogram.Line, clue nonogram.Clue) domain.Message {
	return domain.Say("hint.line_"+s.reason, "Cause", l.Name(), "Clue", clue,
		"Block", s.block, "From", s.where.from+1, "To", s.where.to, "Count", s.Size())
}

// Finder finds steps. Its zero value is ready to use, and worth reusing.
type Finder struct{ solver line.Solver }

// Easiest returns the step of the easiest rule that settles a cell, if the clue forces any.
func (f *Finder) Easiest(clue nonogram.Clue, cells []nonogram.Cell) (Step, bool) {
	return f.firstStep(allRules, clue, cells)
}

// Plain is [Finder.Easiest] with the plain rules alone.
func (f *Finder) Plain(clue nonogram.Clue, cells []nonogram.Cell) (Step, bool) {
	return f.firstStep(plainRules, clue, cells)
}

func (f *Finder) firstStep(rules []rule, clue nonogram.Clue, cells []nonogram.Cell) (Step, bool) {
	v := view{clue: clue, cells: cells, forced: line.Read(cells), solver: &f.solver}
	before := v.forced
	if !v.solver.Solve(clue, len(cells), &v.forced) || v.forced == before {
		return Step{}, false
	}
	v.trim()
	for rank, rule := range rules {
		if step := rule(&v); step.Size() > 0 {
			step.Rank = rank
			return step, true
		}
	}
	return Step{}, false
}
