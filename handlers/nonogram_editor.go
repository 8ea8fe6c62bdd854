package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/play"
)

func (s *Server) createDraft(c echo.Context) error {
	form := numbers{c: c}
	width, height := form.get("width", "form.width", play.DefaultPuzzleSide), form.get("height", "form.height", play.DefaultPuzzleSide)
	if form.err != nil {
		return form.err
	}
	path, err := s.play.StartPuzzleEditor(ctxOf(c), who(c), width, height)
	return enter(c, path, err)
}

func moveDraft(r *roomRequest, e play.PuzzleEditor) (err error) {
	switch move := r.cellMove("paint"); strings.ToLower(strings.TrimSpace(move)) {
	case "trace":
		err = traceImage(r, e)
	case "credits":
		err = e.Credit(ctxOf(r), readCredits(r))
	default:
		err = e.Move(ctxOf(r), move)
	}
	if err == nil && !fromHtmx(r) { // htmx's stream brings the review
		e.ReviewNow(ctxOf(r))
	}
	return err
}

func readCredits(c echo.Context) puzzleeditor.Credits {
	return puzzleeditor.Credits{
		Title: c.FormValue("title"), Author: c.FormValue("author"), Licence: c.FormValue("licence"), Secret: c.FormValue("secret") != "",
	}
}

// publishDraft takes the credits if they are sent, and goes back to the draft, where the link shows.
func publishDraft(r *roomRequest, e play.PuzzleEditor) error {
	var credits *puzzleeditor.Credits
	if r.Request().Form.Has("title") {
		credits = new(readCredits(r))
	}
	if err := e.Publish(ctxOf(r), credits); err != nil {
		return r.refused(err)
	}
	return r.Redirect(http.StatusSeeOther, e.Path()+"#published-link")
}
