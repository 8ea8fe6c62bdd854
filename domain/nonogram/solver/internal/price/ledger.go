package price

// A clue is read as a pattern of states: a gap, a state for each cell of the
// first block, a gap, and so on. Each cell of the line is in the state of the
// cell before it, if that is a gap, or else in the next one.

import (
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

// offer is a profit for each value of a cell.
type offer struct{ crossed, painted int32 }

// ledger follows one line's best profits during a sweep. A profit that is held
// up at impossible is too high, never too low, which keeps the proofs sound.
type ledger struct {
	paints   []bool // by state, in the direction of the sweep
	backward bool
	// before has, for each state of the next cell, the best profit of the cells already passed.
	before []int32
	// history has before as it was at each cell. The next sweep comes the other
	// way, and reads there the best profit of the cells that it has yet to pass.
	history []int32
}

func newLedger(clue nonogram.Clue, length int) ledger {
	paints := []bool{false}
	for _, run := range clue {
		paints = append(append(paints, slices.Repeat([]bool{true}, run)...), false)
	}
	return ledger{paints: paints, before: make([]int32, len(paints)), history: make([]int32, length*len(paints))}
}

func (l *ledger) begin(backward bool) {
	if backward != l.backward {
		slices.Reverse(l.paints)
		l.backward = backward
	}
	for state := range l.before {
		l.before[state] = 0
		if state > 1 {
			l.before[state] = impossible
		}
	}
}

func (l *ledger) at(cell int) []int32 { return l.history[cell*len(l.before):][:len(l.before)] }

// offer returns the line's best profit for each value of the next cell, leaving out its own price.
func (l *ledger) offer(cell int, best maximum) offer {
	o, after := offer{impossible, impossible}, l.at(cell)
	for state, before := range l.before {
		if profit := before + after[len(after)-1-state]; l.paints[state] {
			o.painted = best.of(o.painted, profit)
		} else {
			o.crossed = best.of(o.crossed, profit)
		}
	}
	return o
}

// pass moves past a cell that brings the given profits.
func (l *ledger) pass(cell int, brings offer, best maximum) {
	history, previous := l.at(cell), int32(impossible)
	for state, profit := range l.before {
		history[state] = profit
		if l.paints[state] {
			profit += brings.painted
		} else {
			profit += brings.crossed
			previous = best.of(previous, profit)
		}
		l.before[state], previous = max(previous, impossible), profit
	}
}

// profit returns the best of the whole line, once a sweep has passed its last cell.
func (l *ledger) profit() int32 { return l.before[len(l.before)-1] }
