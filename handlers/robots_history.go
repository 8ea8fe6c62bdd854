package handlers

import (
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/views/robotsview"
)

func (s *Server) showHistory(c echo.Context) error {
	history, err := s.play.History(ctxOf(c), who(c), c.QueryParam)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, robotsview.HistoryPage(history, c.QueryParams()))
}

func (s *Server) exportHistory(c echo.Context) error {
	history, err := s.play.History(ctxOf(c), who(c), c.QueryParam)
	if err != nil {
		return err
	}
	table, err := history.Table(extensionOf(c))
	return download(c, table, err)
}

// extensionOf returns the format that a download's route ends in, such as "csv".
func extensionOf(c echo.Context) string { return strings.TrimPrefix(path.Ext(c.Path()), ".") }
