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
	n, err := newNetwork(ctx, f)
	if err != nil {
		return 0, err
	}
	return n.lowerBound(ctx), ctx.Err()
}

func (n *network) lowerBound(ctx context.Context) int {
	return prizeBound(ctx, n, max(n.farthest(), forestBound(ctx, n)))
}
