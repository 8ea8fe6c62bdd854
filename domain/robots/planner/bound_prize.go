package planner

// Put a prize on each piece of dirt. If the robots cannot collect as much as
// all the prizes in T ticks, though each takes its own richest route with no
// regard for the others, then no run takes T ticks. That holds for any prizes,
// so they are moved towards the dirt that the richest routes leave out.
//
// To be found quickly, by dynamic programming over the ticks left, a richest
// route may collect a prize again, though not with only one other in between.
// Where that licence may be all that keeps T alive, the same is done again with
// true routes (bound_tours.go), and then they are tried together (bound_cover.go).

import (
	"context"
	"math"
	"slices"
)

const (
	maxHauls  = 150_000 // in the table; it also keeps a haul within an int32
	maxPrizes = 1024    // with more dirt, the budget allows too few rounds to be of use
	meanPrize = 4096
)

// A schedule says how to move the prizes to rule out one T. Each round moves
// them by a stride that shrinks, in a direction that remembers earlier rounds.
type schedule struct {
	rounds                  int
	stride, decay, momentum float64
}

var (
	coarse = schedule{rounds: 150, stride: 0.1 * meanPrize, decay: 0.97, momentum: 0.7}
	fine   = schedule{rounds: 100, stride: 0.02 * meanPrize, decay: 0.985, momentum: 0.9}
)

// An appraisal returns how much more than the prizes the robots' richest routes
// collect in so many ticks, if it can tell. It sets, for each piece of dirt, 1
// less the times that they collect it.
type appraisal func(ticks int, missed []int) (surplus int, ok bool)

// A haul is the most that can be collected from a piece of dirt on, itself included.
type haul struct {
	best, second int32 // second is the best that does not go on to next
	next, other  int16 // the dirt that each goes on to, or none
}

type leg struct{ to, ticks int16 }

type prizeHunt struct {
	*network
	legs    [][]leg // by stop: to the dirt it can reach, quickest first, cleaning included
	prizes  []int32
	total   int
	hauls   []haul  // by ticks left after cleaning it, and dirt
	richest []int32 // by ticks left: the best of those hauls
	work    int
}

// prizeBound raises a bound for as long as its work allows.
func prizeBound(ctx context.Context, n *network, bound int) int {
	if n.dirt > maxPrizes || bound*n.dirt > maxHauls {
		return bound
	}
	h := newPrizeHunt(n)
	bound = h.movePrizes(ctx, bound, coarse, h.surplus)
	if n.dirt > maxTourDirt {
		return bound
	}
	s := newTourSearch(h)
	for h.work = 0; h.work < h.budget() && bound*n.dirt < maxHauls && ctx.Err() == nil; bound++ {
		if bound = h.movePrizes(ctx, bound, fine, s.trueSurplus); !s.refute(bound) {
			break
		}
	}
	return bound
}

// budget returns how many legs may be looked at with the table's routes, and again with true ones.
func (h *prizeHunt) budget() int { return 10_000_000 + 15_000*h.dirt }

func newPrizeHunt(n *network) *prizeHunt {
	h := &prizeHunt{network: n, legs: make([][]leg, n.end()), prizes: make([]int32, n.dirt)}
	for stop := range h.legs {
		for _, dirt := range nearest(n.distances[stop][:n.dirt], n.dirt) {
			h.legs[stop] = append(h.legs[stop], leg{dirt, n.distances[stop][dirt] + 1})
		}
	}
	lonely := make([]float64, n.dirt)
	for dirt, near := range n.near {
		lonely[dirt] = float64(2 + n.distances[dirt][near[0]] + n.distances[dirt][near[min(1, len(near)-1)]])
	}
	h.setPrizes(lonely)
	return h
}

// setPrizes scales the weights, in place, to meanPrize, and makes them the prizes.
func (h *prizeHunt) setPrizes(weights []float64) {
	sum := 0.0
	for _, weight := range weights {
		sum += weight
	}
	h.total, h.hauls, h.richest = 0, h.hauls[:0], h.richest[:0]
	for dirt := range weights {
		weights[dirt] *= meanPrize * float64(h.dirt) / sum
		h.prizes[dirt] = int32(weights[dirt])
		h.total += int(h.prizes[dirt])
	}
}

// movePrizes returns the first number of ticks, from bound on, that it cannot
// rule out. It leaves in place the prizes that came closest to doing so.
func (h *prizeHunt) movePrizes(ctx context.Context, bound int, s schedule, appraise appraisal) int {
	weights, heading, missed := make([]float64, h.dirt), make([]float64, h.dirt), make([]int, h.dirt)
	for dirt, prize := range h.prizes {
		weights[dirt] = float64(prize)
	}
	closest, least := slices.Clone(weights), math.MaxInt
	for round := 0; round < s.rounds && h.work < h.budget() && ctx.Err() == nil; round++ {
		surplus, ok := appraise(bound, missed)
		for ; ok && surplus < 0 && bound*h.dirt < maxHauls; surplus, ok = appraise(bound, missed) {
			bound++
			round, least = min(round, s.rounds/4), math.MaxInt
		}
		if !ok {
			break
		}
		if surplus < 0 {
			return bound + 1
		}
		if surplus < least {
			least = surplus
			copy(closest, weights)
		}
		norm := 1e-9
		for dirt := range heading {
			heading[dirt] = s.momentum*heading[dirt] + (1-s.momentum)*float64(missed[dirt])
			norm += heading[dirt] * heading[dirt]
		}
		stride := s.stride * math.Pow(s.decay, float64(round)) * math.Sqrt(float64(h.dirt)/norm)
		for dirt := range weights {
			weights[dirt] = max(1, weights[dirt]+stride*heading[dirt])
		}
		h.setPrizes(weights)
	}
	h.setPrizes(closest)
	return bound
}

// fillHauls extends the table to that many ticks.
func (h *prizeHunt) fillHauls(ticks int) {
	for left := len(h.richest); left < ticks; left++ {
		richest := int32(0)
		for dirt := range h.dirt {
			haul := h.onward(dirt, left)
			haul.best += h.prizes[dirt]
			haul.second += h.prizes[dirt]
			h.hauls, richest = append(h.hauls, haul), max(richest, haul.best)
		}
		h.richest = append(h.richest, richest)
	}
}

// onward returns what can be collected after a stop, with that many ticks left.
func (h *prizeHunt) onward(stop, ticks int) haul {
	found := haul{next: none, other: none}
	for _, leg := range h.legs[stop] {
		h.work++
		left := ticks - int(leg.ticks)
		if left < 0 || h.richest[left] <= found.second {
			break
		}
		after := &h.hauls[left*h.dirt+int(leg.to)]
		prize := after.best
		if int(after.next) == stop {
			prize = after.second
		}
		if prize > found.best {
			found = haul{prize, found.best, leg.to, found.next}
		} else if prize > found.second {
			found.second, found.other = prize, leg.to
		}
	}
	return found
}

// surplus is an [appraisal] of the table's routes.
func (h *prizeHunt) surplus(ticks int, missed []int) (surplus int, ok bool) {
	h.fillHauls(ticks)
	for dirt := range missed {
		missed[dirt] = 1
	}
	for robot := range h.robots {
		from, left := h.start(robot), ticks
		richest := h.onward(from, left)
		surplus += int(richest.best)
		for dirt := int(richest.next); dirt != none; {
			missed[dirt]--
			left -= int(h.distances[from][dirt]) + 1
			haul := h.hauls[left*h.dirt+dirt]
			if int(haul.next) == from {
				haul.next = haul.other
			}
			from, dirt = dirt, int(haul.next)
		}
	}
	return surplus - h.total, true
}
