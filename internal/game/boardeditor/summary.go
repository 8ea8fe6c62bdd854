package boardeditor

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
)

// Summary shows the board.
func (g *Game) Summary() game.Summary {
	board := g.Board()
	return game.Summary{
		State:   domain.Say("rooms.state_board", "Dirt", board.Count(robots.Dirt), "Count", board.Count(robots.Robot)),
		Picture: game.FloorThumbnail(board, func(domain.Point) bool { return true }),
	}
}
