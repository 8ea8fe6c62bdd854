package handlers

import (
	"net/http"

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
	table, err := history.CSV()
	return download(c, table, err)
}
