package planner

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain/robots"
)

// fewestTicks tries everything that up to three robots can do under the rules, tick by tick.
func fewestTicks(f *floor) int {
	type state struct {
		at    [3]int
		dirty uint64
	}
	var start state
	copy(start.at[:], f.starts)
	for _, cell := range f.dirt {
		start.dirty |= 1 << cell
	}
	seen, frontier := map[state]bool{start: true}, []state{start}
	for ticks := 0; ; ticks++ {
		var following []state
		for _, from := range frontier {
			if from.dirty == 0 {
				return ticks
			}
			var act func(robot int, to state)
			act = func(robot int, to state) {
				if robot == len(f.starts) {
					if !seen[to] {
						seen[to], following = true, append(following, to)
					}
					return
				}
				here := from.at[robot]
				cells := []int{here}
				if to.dirty &^= 1 << here; from.dirty&(1<<here) == 0 {
					cells = append(cells, f.sides[here][:]...)
				}
				for _, cell := range cells {
					other := slices.Index(from.at[:robot], cell)
					if cell != none && !slices.Contains(to.at[:robot], cell) && (other < 0 || to.at[other] != here) {
						to.at[robot] = cell
						act(robot+1, to)
					}
				}
			}
			act(0, from)
		}
		frontier = following
	}
}

func TestTheBoundNeverExceedsTheExhaustiveOptimum(t *testing.T) {
	var boards, tight, reached int
	for seed := uint64(0); boards < 300; seed++ {
		board := walledBoard(seed, 5, 6)
		if board.Count(robots.Robot) > 3 {
			continue
		}
		boards++
		optimum, bound := fewestTicks(must(newFloor(board))), must(LowerBound(t.Context(), board))
		ticks := clean(t, Optimized{}, board).Ticks()
		if bound > optimum || ticks < optimum {
			t.Fatalf("the bound is %d, the optimum %d and the optimized run %d on\n%s", bound, optimum, ticks, board)
		}
		if bound == optimum {
			tight++
		}
		if ticks == optimum {
			reached++
		}
	}
	if tight < 290 || reached < 290 {
		t.Errorf("of %d optima, the bound meets %d and optimized %d", boards, tight, reached)
	}
}

// shortestLongestRoute tries every way to share out and order the dirt of a network.
func shortestLongestRoute(n *network) int {
	all := 1<<n.dirt - 1
	// route[set][stop]: the ticks to clean a set of dirt from a stop.
	route := [][]int{make([]int, n.end())}
	for set := 1; set <= all; set++ {
		route = append(route, filled(n.end(), 100*far))
		for stop := range n.end() {
			for rest := set; rest != 0; rest &= rest - 1 {
				first := bits.TrailingZeros(uint(rest))
				route[set][stop] = min(route[set][stop], int(n.distances[stop][first])+1+route[set&^(1<<first)][first])
			}
		}
	}
	longest := filled(all+1, 100*far)
	longest[0] = 0
	for robot := range n.robots {
		for set := all; set > 0; set-- {
			for part := set; part > 0; part = (part - 1) & set {
				longest[set] = min(longest[set], max(longest[set&^part], route[part][n.start(robot)]))
			}
		}
	}
	return longest[all]
}

func TestEachArgumentBoundsTheLongestRoute(t *testing.T) {
	exact := 0
	for seed := range uint64(200) {
		board := walledBoard(seed, 12, 9)
		if seed%2 == 0 {
			board = must(robots.Recipe{Dirt: new(9)}.Draw(seed))
		}
		f := must(newFloor(board))
		n := must(newNetwork(t.Context(), f))
		want := shortestLongestRoute(n)
		bounds := []int{f.farthest(), f.nearestStopBound(), forestBound(t.Context(), n), prizeBound(t.Context(), n, 1)}
		if slices.Max(bounds) > want || newTourSearch(newPrizeHunt(n)).refute(want) {
			t.Fatalf("the bounds are %v, but routes of %d ticks exist on\n%s", bounds, want, board)
		}
		if slices.Max(bounds) == want {
			exact++
		}
	}
	if exact < 195 {
		t.Errorf("only %d of 200 bounds are exact", exact)
	}
}

// Whatever the prizes, a search that gets through rules out just the ticks that are too few.
func TestToursRuleOutExactlyWhatIsImpossible(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		board := walledBoard(seed, 9, 8)
		if seed%2 == 0 {
			board = must(robots.Recipe{Width: new(7), Dirt: new(8), Robots: new(1 + random.IntN(4))}.Draw(seed))
		}
		n := must(newNetwork(t.Context(), must(newFloor(board))))
		want, h, weights := shortestLongestRoute(n), newPrizeHunt(n), make([]float64, n.dirt)
		for dirt := range weights {
			weights[dirt] = 1 + random.Float64()
		}
		h.setPrizes(weights)
		if s := newTourSearch(h); n.robots <= 4 && !s.refute(want-1) || s.refute(want) {
			t.Fatalf("the shortest routes take %d ticks on\n%s", want, board)
		}
	}
}

// Too large to try every way, these boards have a known optimum: each robot can sweep a row of its own, and no faster.
func TestTheBoundIsExactOnRowsOfDirt(t *testing.T) {
	for _, length := range []int{7, 9, 15} {
		board := parse(slices.Repeat([]string{"R" + strings.Repeat("*", length)}, 8)...)
		n := must(newNetwork(t.Context(), must(newFloor(board))))
		if got := prizeBound(t.Context(), n, 1); got != 2*length || newTourSearch(newPrizeHunt(n)).refute(2*length) {
			t.Errorf("rows of %d have a bound of %d", length, got)
		}
	}
}
