// Package explain finds steps that a person can follow, where the solver only
// finds cells.
//
// A line is tried against the rules that players learn, from the easiest to the
// hardest. The plain rules need only counting from the ends of the line. The
// subtle ones need to know where each block can still go. The last rule takes
// any cell that the line solver forces, so together they miss nothing.
//
// Colour adds rules about the crossing lines (crossing.go), and notes (notes.go).
package explain

import (
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

type rule func(*view) Step

var (
	plainRules = []rule{emptyClue, finishedLine, exactFit, lastRoom, edgeBlock, overlap, crossingLacks,
		longestBlock, smallGap, nearEdge, onlyBlock, lastBlock, crossingRoom}
	subtleRules = []rule{tooLong, narrowedOverlap, finishedBlock, againstWall, unusableGap, outOfReach, anyForced, crossingFit}
	allRules    = slices.Concat(plainRules, subtleRules)
)

// Step is what one rule proves in one line.
type Step struct {
	Rule         string          // completes a message key
	Rank         int             // of its rule: the lower, the easier
	Paint, Cross []int           // cells that were blank
	With         nonogram.Paints // what each cell of Paint takes
	Colour       nonogram.Cell   // the paint that the reason speaks of, if any

	block int  // the length that the reason speaks of
	where span // and the cells
}

// Size returns how many cells the step settles.
func (s Step) Size() int { return len(s.Paint) + len(s.Cross) }

// takeColours fills in With, from the line as it is after the step.
func (s *Step) takeColours(cells []nonogram.Cell) {
	s.With = make(nonogram.Paints, len(s.Paint))
	for k, i := range s.Paint {
		s.With[k] = cells[i]
	}
}

// Why gives the step's reason, counting cells from 1.
func (s Step) Why(l nonogram.Line, blocks nonogram.Blocks, colours nonogram.Colouring) domain.Message {
	why := domain.Say("hint.line_"+s.Rule, "Cause", l.Name(), "Clue", colours.Spell(blocks),
		"Block", s.block, "From", s.where.from+1, "To", s.where.to, "Count", s.Size())
	if s.Colour.IsLetter() {
		why.Key, why.Args["Colour"] = "hint.colour_"+s.Rule, colours.ColourName(s.Colour)
	}
	return why
}

// Finder finds steps. Its zero value is ready to use, and worth reusing.
type Finder struct{ solver line.Solver }

// Easiest returns the step of the easiest rule that settles a cell, if the blocks force any.
// Crossing is as [Stock.Crossing] returns it, or nil for a line on its own.
func (f *Finder) Easiest(blocks nonogram.Blocks, cells []nonogram.Cell, crossing []Colours) (Step, bool) {
	return f.firstStep(allRules, view{blocks: blocks, cells: cells, crossing: crossing})
}

// Plain is [Finder.Easiest] with the plain rules alone.
func (f *Finder) Plain(blocks nonogram.Blocks, cells []nonogram.Cell, crossing []Colours) (Step, bool) {
	return f.firstStep(plainRules, view{blocks: blocks, cells: cells, crossing: crossing})
}

func (f *Finder) firstStep(rules []rule, v view) (Step, bool) {
	if v.solver = &f.solver; !v.solve() {
		return Step{}, false
	}
	v.trim()
	for rank, rule := range rules {
		if step := rule(&v); step.Size() > 0 {
			step.Rank = rank
			step.takeColours(v.forcedAcross)
			return step, true
		}
	}
	return Step{}, false
}
