package planner

import (
	"context"

	"github.com/grilla/grilla/domain/robots"
)

// Optimized looks for the run with the fewest ticks, and then the fewest steps.
// It is never slower than [Greedy].
type Optimized struct{}

// Name returns "optimized".
func (Optimized) Name() string { return "optimized" }

// Clean implements [Strategy].
func (Optimized) Clean(ctx context.Context, board robots.Board, _ uint64) (*robots.Simulation, error) {
	f, err := newFloor(board)
	if err != nil {
		return nil, err
	}
	var best *robots.Simulation
	for _, patient := range []bool{false, true} {
		simulation, err := drive(ctx, f, deal(f), manners{takeOver: true, patient: patient})
		if err != nil {
			return nil, err
		}
		if best == nil || simulation.Ticks() < best.Ticks() {
			best = simulation
		}
	}
	return best, nil
}
