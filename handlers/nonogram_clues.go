package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/views/nonogramview"
)

// checkClues says how the start page's two boxes stand, while they are typed in.
func (s *Server) checkClues(c echo.Context) error {
	if !filled(c, "rows") || !filled(c, "columns") {
		return render(c, http.StatusOK, nonogramview.ClueStatus(nil, false))
	}
	p, err := s.play.CheckClues(ctxOf(c), c.FormValue("rows"), c.FormValue("columns"))
	status, refused := domain.Reason(err)
	if err == nil {
		status = domain.Say("clues.agree", "Width", p.Width(), "Height", p.Height())
	} else if !refused {
		return err
	}
	return render(c, http.StatusOK, nonogramview.ClueStatus(&status, !refused))
}
