package planner

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain/robots"
)

const (
	maxNetworkDirt = robots.MaxSide * robots.MaxSide // with more, the table of distances would be too large
	maxNear        = 64                              // the length of a stop's list of nearest stops: more than a ruin removes at once
	apart          = 1 << 13                         // the distance between stops that walls keep apart
)

// legOf returns a distance of the floor as one of the network. One that is too long
// for it is understated, which keeps a bound true and only misleads a search.
func legOf(distance int) int16 {
	if distance >= far {
		return apart
	}
	return int16(min(distance, apart-1))
}

// network is a board reduced to the distances between its stops, as if robots
// never got in each other's way. The stops are numbered: first the dirt, then
// the robots' starts, and last the end, which is no distance from anywhere.
//
// A route goes from a start through some dirt to the end. It takes a tick for
// each step, and one for each piece of dirt.
type network struct {
	dirt, robots int
	cells        []int     // by stop
	distances    [][]int16 // by stop and stop
	near         [][]int16 // by dirt: the other stops that it can reach, nearest first, without the end
	cheapest     int       // the fewest ticks that a piece of dirt adds to a route
}

func newNetwork(ctx context.Context, f *floor) (*network, error) {
	n := &network{dirt: len(f.dirt), robots: len(f.starts), cells: slices.Concat(f.dirt, f.starts), cheapest: 1}
	for stop, to := range n.cells {
		row := make([]int16, n.end()+1)
		w := f.scratch.from(to)
		for other, from := range n.cells {
			switch {
			case other < stop:
				row[other] = n.distances[other][stop]
			case f.waves == nil:
				row[other] = legOf(f.manhattan(from, to))
			default:
				row[other] = legOf(w.distance(from, far))
			}
		}
		n.distances = append(n.distances, row)
		if stop < n.dirt {
			n.near = append(n.near, nearest(row[:n.end()], maxNear))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	n.distances = append(n.distances, make([]int16, n.end()+1))
	return n, nil
}

func (n *network) start(robot int) int { return n.dirt + robot }

func (n *network) end() int { return len(n.cells) }

// nearest returns so many stops in order of distance, by a counting sort. It drops the one at no distance, and those out of reach.
func nearest(distances []int16, most int) []int16 {
	var longest int16
	for _, distance := range distances {
		longest = max(longest, distance%apart)
	}
	ahead := make([]int, longest+2) // ahead[d]: how many stops come before the next one at distance d
	for _, distance := range distances {
		if 0 < distance && distance < apart {
			ahead[distance+1]++
		}
	}
	for distance := range longest + 1 {
		ahead[distance+1] += ahead[distance]
	}
	stops := make([]int16, min(ahead[longest+1], most))
	for stop, distance := range distances {
		if 0 < distance && distance < apart && ahead[distance] < len(stops) {
			stops[ahead[distance]] = int16(stop)
			ahead[distance]++
		}
	}
	return stops
}

// cautious returns the network with a tick added to each leg for every piece of
// dirt that it cannot avoid crossing, as a robot must stop on what is still
// there. Its routes take no longer than they say, but for traffic. The plain
// network's may, though only they can count on dirt being gone.
func (n *network) cautious(ctx context.Context, f *floor) (*network, error) {
	dirty, ticks, depths := make([]int32, len(f.points)), make([]int32, len(f.points)), make([]int32, len(f.points))
	for _, cell := range f.dirt {
		dirty[cell] = 1
	}
	cautious, queue := *n, make([]int, 0, len(f.points))
	cautious.distances, cautious.cheapest = slices.Clone(n.distances), 0
	for stop, from := range n.cells {
		for cell := range ticks {
			ticks[cell], depths[cell] = far, far
		}
		ticks[from], depths[from], queue = -dirty[from], 0, append(queue[:0], from)
		for i := 0; i < len(queue); i++ {
			cell := queue[i]
			for _, side := range &f.sides[cell] {
				if side == none || depths[side] <= depths[cell] {
					continue
				}
				if depths[side] == far {
					depths[side], queue = depths[cell]+1, append(queue, side)
				}
				ticks[side] = min(ticks[side], ticks[cell]+dirty[cell]+1)
			}
		}
		ticks[from], cautious.distances[stop] = 0, make([]int16, n.end()+1)
		for other, cell := range n.cells {
			cautious.distances[stop][other] = legOf(int(ticks[cell]))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return &cautious, nil
}
