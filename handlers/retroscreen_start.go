package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game/console"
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
	path, err := s.startAskedConsole(c)
	return formPage(c, enter(c, path, err), "/retroscreen", retroscreenview.StartPage)
}

// startAskedConsole starts a sample, or a screen of the size that the form or else its script names.
func (s *Server) startAskedConsole(c echo.Context) (path string, err error) {
	if sample := c.FormValue("sample"); sample != "" {
		return s.play.StartSample(ctxOf(c), who(c), sample)
	}
	script, err := readScript(c)
	width, height, named := retroscreen.ScriptSize(script)
	if !named {
		width, height = console.DefaultWidth, console.DefaultHeight
	}
	form := numbers{c: c, err: err}
	width, height = form.get("width", "form.width", width), form.get("height", "form.height", height)
	if form.err != nil {
		return "", form.err
	}
	return s.play.StartConsole(ctxOf(c), who(c), width, height, script)
}

// readScript returns the script that a form uploads as "file" or holds in "script", or "" if it has neither.
func readScript(c echo.Context) (string, error) {
	file, err := upload(c)
	script := c.FormValue("script")
	if file.Name != "" {
		script = retroscreen.DecodeScript(file.Data)
	}
	if err == nil && strings.TrimSpace(script) == "" && (file.Name != "" || c.Request().Form.Has("script")) {
		err = domain.Refuse("retroscreen.empty_script")
	}
	return script, err
}
