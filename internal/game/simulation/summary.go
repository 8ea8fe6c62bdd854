package simulation

import (
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
)

// Summary shows the board, whatever tick the playback is at. Its result is the best plan: a built-in strategy is none.
// A task shows only the dirt which that plan leaves, counts the strategies asked for as helps, and has no figures until it is started.
func (g *Game) Summary() game.Summary {
	summary := game.Summary{
		State: domain.Say("rooms.state_no_plan"), Picture: game.FloorThumbnail(g.Board(), func(domain.Point) bool { return true }),
		Bound: new(g.LowerBound()),
	}
	if g.Task.FixedBoard && !g.work.Started {
		return summary
	}
	summary.Result = game.Result{Done: new(false), Progress: new(0.0)}
	if helps := len(g.work.Helps); g.Task.FixedBoard && helps > 0 {
		summary.Result.Helps = &helps
	}
	best, planned := g.Best()
	if !planned {
		if !g.Task.FixedBoard {
			summary.State = domain.Say("rooms.state_ticks", "Count", slices.MinFunc(g.Runs, Compare).Ticks())
		}
		return summary
	}
	ticks := best.Ticks()
	dirt, left, steps := best.DirtLeft(0), best.DirtLeft(ticks), best.Travelled(ticks)
	summary.Result = game.Result{Done: new(left == 0), Progress: game.Share(dirt-left, dirt), Ticks: &ticks, Steps: &steps, Helps: summary.Result.Helps}
	summary.Score, summary.State = []int{left, ticks, steps}, domain.Say("rooms.state_clean")
	if g.Task.FixedBoard {
		summary.Picture = game.FloorThumbnail(g.Board(), func(at domain.Point) bool { return best.Dirty(at, ticks) })
	}
	if left > 0 {
		summary.State = domain.Say("rooms.state_dirt_left", "Left", left)
	}
	return summary
}
