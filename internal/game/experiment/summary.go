package experiment

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
)

// Summary shows a bar for the mean ticks of each setting so far.
func (g *Game) Summary() game.Summary {
	const height, barWidth = 24, 4
	summaries, tallest := g.Summaries(), 1.0
	for _, summary := range summaries {
		tallest = max(tallest, summary.Ticks.Mean)
	}
	width := max(len(summaries)*barWidth+1, height)
	return game.Summary{
		State:  domain.Say("rooms.state_runs", "Done", len(g.Results), "Count", g.Sweep.Runs(), "Runs", g.Sweep.Runs()),
		Result: game.Result{Done: new(g.Done()), Progress: game.Share(len(g.Results), g.Sweep.Runs())},
		Picture: game.NewThumbnail(width, height, func(at domain.Point) game.Tone {
			if bar := at.X / barWidth; at.X%barWidth > 0 && bar < len(summaries) && float64(height-at.Y) <= (height-2)*summaries[bar].Ticks.Mean/tallest {
				return game.Accent
			}
			return game.Ground
		}),
	}
}
