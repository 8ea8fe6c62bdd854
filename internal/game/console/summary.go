package console

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
)

// Summary shows the screen, with each character twice as tall as it is wide. A drawing has no end, and so no result.
func (g *Game) Summary() game.Summary {
	screen := g.Drawing.Screen()
	cells := screen.Cells()
	return game.Summary{
		State: domain.Say("rooms.state_figures", "Count", len(screen.Figures())),
		Picture: game.NewThumbnail(screen.Width(), 2*screen.Height(), func(at domain.Point) game.Tone {
			switch cells[at.Y/2][at.X].Text {
			case " ":
				return game.Ground
			case ".", ",", "'", "`", ":", "~":
				return game.Faint
			case "#", "@", "%", "&", "*", "M", "W", "+", "-", "|":
				return game.Accent
			}
			return game.Strong
		}),
	}
}
