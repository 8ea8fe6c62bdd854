package planner

import (
	"context"

	"github.com/grilla/grilla/domain/robots"
)

// LowerBound returns a number of ticks that no run of the board can beat, whatever its strategy.
//
// In any run, the dirt that a robot cleans makes a route of the board's network
// that is no longer than the run. So it is enough to bound the longest route,
// which the farthest dirt, a spanning forest and a hunt for prizes do in turn,
// each within a fixed amount of work.
func LowerBound(ctx context.Context, board robots.Board) (int, error) {
	f, err := newFloor(board)
	if err != nil {
		return 0, err
	}
	if len(f.dirt) > maxNetworkDirt {
		return max(f.farthest(), f.nearestStopBound()), ctx.Err()
	}
	n, err := newNetwork(ctx, f)
	if err != nil {
		return 0, err
	}
	return n.lowerBound(ctx, f), ctx.Err()
}

func (n *network) lowerBound(ctx context.Context, f *floor) int {
	return prizeBound(ctx, n, max(f.farthest(), forestBound(ctx, n)))
}

// farthest returns the ticks that it takes just to clean the dirt farthest from any robot.
func (f *floor) farthest() (ticks int) {
	w := f.scratch.from(f.starts...)
	for _, dirt := range f.dirt {
		ticks = max(ticks, w.distance(dirt, far)+1)
	}
	return ticks
}

// nearestStopBound stands in for the forest where there is too much dirt for a
// network: each piece takes a tick, and the steps from the nearest other piece or start.
func (f *floor) nearestStopBound() int {
	ticks := 0
	for _, dirt := range f.dirt {
		f.scratch.from(dirt).nearest(func(cell int) bool { return cell != dirt && f.board.At(f.points[cell]) != robots.Clean })
		ticks += f.scratch.radius + 1
	}
	return ceilDiv(ticks, len(f.starts))
}
