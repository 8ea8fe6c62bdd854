package puzzle

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
)

// Summary shows only what has been marked. The first win stands, whatever is played after it.
// Its helps are those of this room: a class adds those of the forks.
func (g *Game) Summary() game.Summary {
	summary := game.Summary{Picture: game.NonogramThumbnail(g.Board.Grid(), g.Puzzle.Colouring, !g.solved)}
	if g.Published {
		if summary.State = domain.Say("rooms.state_published"); !g.ByPlayer {
			summary.Secret = g.Subject
		}
		return summary
	}
	satisfied, lines := g.satisfiedClues()
	summary.State = domain.Say("rooms.state_lines", "Percent", 100*satisfied/max(lines, 1))
	summary.Result = game.Result{Done: new(g.solved), Progress: game.Share(satisfied, lines), Seconds: new(int(g.Clock.Elapsed.Seconds())), Helps: new(g.helps)}
	if win, won := g.FirstWin(); won {
		summary.Result.Done, summary.Result.Seconds = new(true), new(int(win.Time().Seconds()))
	}
	if summary.Result.Finished() {
		summary.State, summary.Result.Progress = domain.Say("rooms.state_solved"), new(1.0)
	}
	return summary
}

// satisfiedClues leaves out the lines with nothing to paint, which a blank board satisfies.
func (g *Game) satisfiedClues() (satisfied, lines int) {
	for line := range g.Puzzle.Lines() {
		switch met := g.Board.Satisfied(line); {
		case !met:
			lines++
		case len(g.Puzzle.Clue(line)) > 0:
			lines, satisfied = lines+1, satisfied+1
		}
	}
	return satisfied, lines
}
