package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views/nonogramview"
)

func readFilter(c echo.Context) play.Filter {
	return play.Filter{Pack: c.QueryParam("pack"), Size: c.QueryParam("size"), Level: solver.Level(c.QueryParam("level"))}
}

func (s *Server) showGallery(c echo.Context) error {
	gallery, err := s.play.Gallery(ctxOf(c), who(c), readFilter(c))
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, nonogramview.GalleryPage(gallery))
}

func (s *Server) showCalendar(c echo.Context) error {
	calendar, err := s.play.Calendar(ctxOf(c), who(c), c.QueryParam("month"))
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, nonogramview.CalendarPage(calendar))
}
