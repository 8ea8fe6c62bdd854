package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/views/nonogramview"
)

// print shows a puzzle's or a draft's sheet on a page of its own. A draft also has an answer key, at "?solution".
func (s *seat) print() error {
	sheet := nonogramview.Printout{RoomPath: s.path()}
	s.read(func() { sheet.Title = s.game.title() })
	switch game := s.game.(type) {
	case puzzleRoom:
		if sheet.Puzzle = game.Puzzle; game.Name != nil {
			sheet.Puzzle.Title = s.visitor.lang.Tell(*game.Name)
		}
	case draftRoom:
		snapshot := game.snapshot(s)
		sheet.Puzzle, sheet.HasKey, sheet.IsKey = snapshot.Handout(), true, s.QueryParams().Has("solution")
		if sheet.IsKey {
			sheet.Puzzle = snapshot.Puzzle()
			sheet.Puzzle.Start = snapshot.Picture
		}
	default:
		return echo.ErrNotFound
	}
	err := s.solving(func(context.Context) error {
		export, err := format.Write(format.SVG, sheet.Puzzle, nil)
		sheet.SVG = string(export.Data)
		return err
	})
	if err != nil {
		return err
	}
	return render(s, http.StatusOK, nonogramview.PrintPage(sheet))
}
