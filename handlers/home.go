package handlers

import (
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/views"
)

const recentRooms = 12

func (s *Server) home(c echo.Context) error {
	visits, err := s.Store.Recent(c.Request().Context(), visitorOf(c).id, recentRooms)
	if err != nil { // the games can still be shown
		s.Log.Warn("cannot list recent rooms", "error", err)
	}
	now := s.Store.Now()
	recent := make([]views.RecentRoom, len(visits))
	for i, visit := range visits {
		recent[i] = views.RecentRoom{
			Section: kinds[visit.Kind].section, Path: roomPath(visit.Kind, visit.Link),
			Watching: !visit.Plays, Age: now.Sub(visit.At),
		}
		if err := json.Unmarshal([]byte(visit.Title), &recent[i].Title); err != nil {
			return err
		}
	}
	return render(c, http.StatusOK, views.Home(recent))
}
