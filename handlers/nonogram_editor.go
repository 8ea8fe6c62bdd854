package handlers

import (
	"net/http"
	"slices"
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
	ref, err := s.play.StartPuzzleEditor(ctxOf(c), who(c), width, height)
	return enter(c, ref, err)
}

func moveDraft(r *move, e play.PuzzleEditor) (err error) {
	switch text := r.cellMove("paint"); strings.ToLower(strings.TrimSpace(text)) {
	case "trace":
		err = traceImage(r, e)
	case "credits":
		err = e.Credit(ctxOf(r), readCredits(r))
	default:
		err = e.Move(ctxOf(r), text)
	}
	if err == nil && !fromHtmx(r) { // htmx's stream brings the review
		e.ReviewNow(ctxOf(r))
	}
	return err
}

// readCredits leaves alone a field that holds what its field "was_…" says the page showed.
func readCredits(c form) (edit puzzleeditor.Edit) {
	read := func(field string) (text string, left bool) {
		text, was := c.FormValue(field), fieldsOf(c)["was_"+field]
		return text, len(was) > 0 && slices.Equal(strings.Fields(text), strings.Fields(was[0]))
	}
	var secret string
	edit.To.Title, edit.Left.Title = read("title")
	edit.To.Author, edit.Left.Author = read("author")
	edit.To.Licence, edit.Left.Licence = read("licence")
	secret, edit.Left.Secret = read("secret")
	edit.To.Secret = secret != ""
	return edit
}

// publishDraft takes the credits if they are sent, and goes back to the draft, where the link shows.
func publishDraft(r *roomRequest, e play.PuzzleEditor) error {
	var credits *puzzleeditor.Edit
	if r.Request().Form.Has("title") {
		credits = new(readCredits(r))
	}
	if err := e.Publish(ctxOf(r), credits); err != nil {
		return r.refused(err)
	}
	return r.Redirect(http.StatusSeeOther, r.path()+"#published-link")
}
