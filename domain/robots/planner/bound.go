package planner

import (
	"context"

	"github.com/grilla/grilla/domain/robots"
)

// LowerBound returns a number of ticks that no run of the board can beat, whatever its strategy.
func LowerBound(ctx context.Context, board robots.Board) (int, error) {
	f, err := newFloor(board)
	if err != nil {
		return 0, err
	}
	bound, field := (2*len(f.dirt)+len(f.starts)-1)/len(f.starts), f.field(f.starts...)
	for _, dirt := range f.dirt {
		bound = max(bound, int(field[dirt])+1)
	}
	return bound, ctx.Err()
}
