package handlers

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/retroscreenview"
)

func (s *Server) retroscreenRoutes(g *echo.Group) {
	g.GET("", showRetroscreenStart)
	g.POST("", s.createConsole)
	g.GET("/:id/completion", s.inRoom(only(completeLine)))
	g.GET("/:id/past", s.inRoom(only(showPast)))
}

func showRetroscreenStart(c echo.Context) error {
	return render(c, http.StatusOK, retroscreenview.StartPage(views.Form{}))
}

func (s *Server) createConsole(c echo.Context) error {
	ref, err := s.startAskedConsole(c)
	return formPage(c, s.enterFromFile(c, ref, err), "/retroscreen", retroscreenview.StartPage)
}

// startAskedConsole starts a sample, a diagram, or a screen of the size that the form or else its script names.
func (s *Server) startAskedConsole(c echo.Context) (ref play.Ref, err error) {
	if sample := c.FormValue("sample"); sample != "" {
		return s.play.StartSample(ctxOf(c), who(c), sample)
	}
	var text string
	start, width, height := s.play.StartConsole, console.DefaultWidth, console.DefaultHeight
	if hasDiagram(c) {
		start, width, height = s.play.StartDiagram, console.DiagramWidth, console.DiagramHeight
		text, err = readText(c, "diagram")
	} else {
		text, err = readScript(c)
		if w, h, named := retroscreen.ScriptSize(text); named {
			width, height = w, h
		}
	}
	form := numbers{c: c, err: err}
	width, height = form.get("width", "form.width", width), form.get("height", "form.height", height)
	if form.err != nil {
		return play.Ref{}, form.err
	}
	return start(ctxOf(c), who(c), width, height, text)
}

// hasDiagram reports whether a form's text or file is a diagram. A client may send every field, and leave this one blank beside a script.
func hasDiagram(c form) bool {
	return filled(c, "diagram") || fieldsOf(c).Has("diagram") && !filled(c, "script") && !filled(c, "move")
}

// readText returns the text that a form uploads as "file", or else holds in a field. It is "" if none was given: an empty file is a blank line.
func readText(c form, field string) (string, error) {
	file, err := upload(c)
	switch {
	case file.Name != "":
		return cmp.Or(plaintext.Decode(file.Data), "\n"), err
	case filled(c, field):
		return c.FormValue(field), err
	}
	return "", err
}

// readScript returns the script that a form uploads as "file" or holds in "script", or "" if it has neither.
func readScript(c form) (string, error) {
	script, err := readText(c, "script")
	if err == nil && strings.TrimSpace(script) == "" && (script != "" || fieldsOf(c).Has("script")) {
		err = domain.Refuse("retroscreen.empty_script")
	}
	return script, err
}
