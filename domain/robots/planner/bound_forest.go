package planner

// Routes make a forest that joins all dirt to the starts, so they take at least
// the steps of the shortest such forest. Routes also touch a start at most once
// and dirt at most twice. Charging a toll for each touch, and refunding those
// allowed, keeps the bound true and makes the forest look more like routes
// (Held and Karp). The tolls rise where the forest branches.

import (
	"context"
	"math"
)

const (
	forestWork   = 20_000_000 // pairs of stops looked at
	forestRounds = 120
	tollUnit     = 1024 // tolls are whole numbers of this fraction of a step, so that sums are exact
)

// forestBound returns the ticks that the robots need if they share out the least possible work evenly.
func forestBound(ctx context.Context, n *network) int {
	tolls, excess, heading := make([]int32, n.end()), make([]int, n.end()), make([]float64, n.end())
	rounds := min(forestRounds, 1+forestWork/(n.dirt*n.end()))
	best := 0
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		best = max(best, shortestForest(n, tolls, excess))
		// The stride falls from a part of the mean leg to next to nothing.
		stride := 0.25 * float64(best) / float64(n.dirt) * math.Pow(0.01, float64(round+1)/float64(rounds))
		for stop := range tolls {
			heading[stop] = 0.6*float64(excess[stop]) + 0.4*heading[stop]
			tolls[stop] = max(0, tolls[stop]+int32(stride*heading[stop]))
		}
	}
	return ceilDiv(ceilDiv(best, tollUnit)+n.dirt, n.robots)
}

// shortestForest returns the tolled length of the shortest forest, less the
// refunds, by Prim's algorithm. It sets how many touches each stop has too many.
func shortestForest(n *network, tolls []int32, excess []int) (length int) {
	type link struct{ dirt, to, cost int32 }
	outside := make([]link, n.dirt)
	for dirt := range outside {
		outside[dirt] = link{dirt: int32(dirt), cost: math.MaxInt32}
	}
	join := func(stop, allowed int) (cheapest int) {
		excess[stop] = -allowed
		length -= allowed * int(tolls[stop])
		row, toll, least := n.distances[stop], tolls[stop], int32(math.MaxInt32)
		for i := range outside {
			l := &outside[i]
			if cost := int32(row[l.dirt])*tollUnit + toll + tolls[l.dirt]; cost < l.cost {
				l.to, l.cost = int32(stop), cost
			}
			if l.cost < least {
				cheapest, least = i, l.cost
			}
		}
		return cheapest
	}
	var cheapest int
	for robot := range n.robots {
		cheapest = join(n.start(robot), 1)
	}
	for len(outside) > 0 {
		l := outside[cheapest]
		outside[cheapest] = outside[len(outside)-1]
		outside = outside[:len(outside)-1]
		cheapest = join(int(l.dirt), 2)
		length += int(l.cost)
		excess[l.dirt]++
		excess[l.to]++
	}
	return length
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
