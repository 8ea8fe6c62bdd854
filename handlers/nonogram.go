package handlers

import (
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/game/puzzle"
)

func (s *Server) nonogramRoutes(g *echo.Group) {
	g.POST("", s.createPuzzle)
	s.puzzleRoutes(g)
}

func (s *Server) createPuzzle(c echo.Context) error {
	name, data, err := upload(c, "file")
	if err != nil {
		return err
	}
	if name == "" {
		data = []byte(c.FormValue("puzzle"))
	}
	if len(data) > 0 {
		file, err := format.Read(name, data)
		if err != nil {
			return err
		}
		return s.create(c, puzzleKind, puzzle.Setup{Puzzle: file.Puzzles[0], Notices: file.Notices}, nil)
	}
	picture, err := maker.GalleryPicture("07")
	if err != nil {
		return err
	}
	return s.create(c, puzzleKind, puzzle.Setup{Puzzle: picture.Puzzle(), Subject: &picture.Title}, nil)
}
