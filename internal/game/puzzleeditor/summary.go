package puzzleeditor

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
)

// Summary shows the picture, which whoever has a link to the draft can see.
func (g *Game) Summary() game.Summary {
	state := "rooms.state_draft"
	if g.Link != "" {
		state = "rooms.state_draft_published"
	}
	return game.Summary{State: domain.Say(state), Picture: game.NonogramThumbnail(g.Picture, g.Colouring, false)}
}
