package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/views"
)

const recentRooms = 6

func (s *Server) home(c echo.Context) error {
	return render(c, http.StatusOK, views.Home(s.play.Recent(ctxOf(c), who(c), recentRooms)))
}
