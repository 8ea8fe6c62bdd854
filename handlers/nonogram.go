package handlers

import (
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/game/puzzle"
)

func (s *Server) nonogramRoutes(g *echo.Group) {
	g.POST("", s.createPuzzle)
}

func (s *Server) createPuzzle(c echo.Context) error {
	picture, err := maker.GalleryPicture("07")
	if err != nil {
		return err
	}
	return s.create(c, puzzleKind, puzzle.Setup{Puzzle: picture.Puzzle(), Subject: &picture.Title}, nil)
}
