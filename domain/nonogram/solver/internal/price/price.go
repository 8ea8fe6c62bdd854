// Package price proves cells by counting, which clause learning is poor at: it
// needs an exponential time to see that n pigeons fill n holes.
//
// Give every cell a price. A row earns the price of each cell that it paints,
// and a column pays it, so in a solution the books balance at zero. Now let each
// line pick the placement that profits it most, and call the total the surplus.
// If holding a cell to one value costs its row and its column more than the
// whole surplus, no solution has that value. (This is a Lagrangian relaxation,
// with reduced-cost fixing.)
//
// Any prices give a sound proof; good ones leave a small surplus. To find them,
// sweeps over the board set each price so that the cell's row and column are
// equally keen to paint it. The first sweeps use a soft maximum over placements,
// which cannot get stuck on ties, and they inflate the prices: the next sweep
// undoes the inflation that adds to the surplus, and leaves what sharpens the
// proof. The last sweeps use the true maximum. Everything is in integers, so the
// proof has no rounding.
package price

import (
	"context"
	"math"
	"slices"

	"github.com/grilla/grilla/domain/nonogram"
)

const (
	softSweeps = 16
	hardSweeps = 10
	inflation  = 5 // a soft sweep adds this fraction to each price

	unit       = 1 << 12    // a profit that makes a placement e times likelier
	maxPrice   = 128 * unit // keeps a line's profit well inside 32 bits
	impossible = -1 << 29   // the profit of no placement
)

// Market is a puzzle's lines, with the prices reached so far.
type Market struct {
	width, height int
	lines         []ledger // rows, then columns
	prices        []int32  // by cell, in reading order
	soft          maximum
	backward      bool // the direction of the next sweep
}

// Cost returns how many states [Market.Prove] visits, and the bytes that a Market takes.
func Cost(p nonogram.Puzzle) (visits, bytes int) {
	states := 0
	for l := range p.Lines() {
		states += p.Length(l) * (p.Clue(l).Span() + 2)
	}
	return states * (softSweeps + hardSweeps + 3), 4 * states
}

// New returns a market in which every price is zero.
func New(p nonogram.Puzzle) *Market {
	m := &Market{width: p.Width(), height: p.Height(), prices: make([]int32, p.Width()*p.Height()), soft: softMaximum()}
	for l := range p.Lines() {
		m.lines = append(m.lines, newLedger(p.Clue(l), p.Length(l)))
	}
	return m
}

// Outcome is how far [Market.Prove] got.
type Outcome int

// The outcomes.
const (
	Hopeless   Outcome = iota // the surplus is far too large to prove anything
	Close                     // nothing is proved, but another call may do it
	Proved                    // some cells are
	NoSolution                // the surplus is below zero
)

// Prove improves the prices, and fills in the Blank cells of known that they
// prove. If ctx ends first, it proves none.
func (m *Market) Prove(ctx context.Context, known nonogram.Grid) Outcome {
	m.haggle(ctx, known, m.prices, m.soft, softSweeps)
	prices := slices.Clone(m.prices)
	surplus := m.haggle(ctx, known, prices, nil, hardSweeps)
	switch {
	case ctx.Err() != nil:
		return Hopeless
	case surplus < 0:
		return NoSolution
	}

	outcome, found := Hopeless, known.Clone()
	m.sweep(known, prices, nil, func(x, y int, row, column offer) {
		price := prices[y*m.width+x]
		best := max(row.crossed, row.painted+price) + max(column.crossed, column.painted-price)
		loss, cell := best-row.painted-column.painted, nonogram.Crossed
		if other := best - row.crossed - column.crossed; other > loss {
			loss, cell = other, nonogram.Painted
		}
		if int64(loss) > surplus {
			found[y][x], outcome = cell, Proved
		} else if int64(loss) > surplus/3 {
			outcome = max(outcome, Close)
		}
	})
	copy(known, found)
	return outcome
}

// haggle sweeps the board to and fro, improving the prices, and returns the surplus.
func (m *Market) haggle(ctx context.Context, known nonogram.Grid, prices []int32, best maximum, sweeps int) int64 {
	// A sweep reads what the one before it wrote, so the first only looks.
	surplus := m.sweep(known, prices, best, func(int, int, offer, offer) {})
	for i := 0; i < sweeps && ctx.Err() == nil; i++ {
		surplus = m.sweep(known, prices, best, func(x, y int, row, column offer) {
			fair := (column.painted-column.crossed)/2 - (row.painted-row.crossed)/2
			if best != nil {
				fair += fair / inflation
			}
			prices[y*m.width+x] = limit(fair)
		})
	}
	return surplus
}

// sweep passes over every cell, in the opposite order to the last sweep, and
// returns the surplus. At each open cell it calls visit, which may change its price.
func (m *Market) sweep(known nonogram.Grid, prices []int32, best maximum, visit func(x, y int, row, column offer)) int64 {
	for i := range m.lines {
		m.lines[i].begin(m.backward)
	}
	for at := range prices {
		if m.backward {
			at = len(prices) - 1 - at
		}
		x, y := at%m.width, at/m.width
		row, column := &m.lines[y], &m.lines[m.height+x]
		var earned, paid offer
		switch known[y][x] {
		case nonogram.Painted:
			earned.crossed, paid.crossed = impossible, impossible
		case nonogram.Crossed:
			earned.painted, paid.painted = impossible, impossible
		default:
			visit(x, y, row.offer(x, best), column.offer(y, best))
			earned.painted, paid.painted = prices[at], -prices[at]
		}
		row.pass(x, earned, best)
		column.pass(y, paid, best)
	}
	m.backward = !m.backward
	surplus := int64(0)
	for i := range m.lines {
		surplus += int64(m.lines[i].profit())
	}
	return surplus
}

func limit(price int32) int32 { return min(max(price, -maxPrice), maxPrice) }

// maximum chooses between two profits. It lists the bonus for having two
// choices, by how far apart they are; with no list it is the true maximum.
type maximum []int32

const bonusStep = unit / 32

// softMaximum returns the maximum that is log(exp a + exp b).
func softMaximum() maximum {
	bonus := make(maximum, 8*unit/bonusStep)
	for i := range bonus {
		bonus[i] = int32(unit * math.Log1p(math.Exp(-(float64(i)+0.5)*bonusStep/unit)))
	}
	return bonus
}

func (bonus maximum) of(a, b int32) int32 {
	best := max(a, b)
	if apart := uint(best-min(a, b)) / bonusStep; apart < uint(len(bonus)) {
		best += bonus[apart]
	}
	return best
}
