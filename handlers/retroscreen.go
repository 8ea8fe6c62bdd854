package handlers

import (
	"encoding/json"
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
	g.GET("", func(c echo.Context) error { return render(c, http.StatusOK, retroscreenview.StartPage(views.Form{})) })
	g.POST("", s.createDrawing)
	g.GET("/:id/completion", s.seated(only(drawingRoom.complete)))
	g.GET("/:id/past", s.seated(only(drawingRoom.showPast)))
}

func (s *Server) createDrawing(c echo.Context) error {
	start := s.drawScript
	if c.FormValue("sample") != "" {
		start = drawSample
	}
	name, d, err := start(c)
	if err != nil {
		return formPage(c, err, "/retroscreen", retroscreenview.StartPage)
	}
	setup, err := json.Marshal(console.Setup{Width: d.Screen().Width(), Height: d.Screen().Height(), Name: name})
	if err != nil {
		return err
	}
	return s.createFrom(c, drawingKind, string(setup), console.Log(d, d.Steps(), s.Store.Now()), nil)
}

func drawSample(c echo.Context) (*domain.Message, *retroscreen.Drawing, error) {
	sample := retroscreen.Sample{Name: c.FormValue("sample")}
	d, err := sample.Drawing()
	return new(sample.Title()), d, err
}

// drawScript makes a screen of the size that the form or else its script names, and runs the script if there is one.
func (s *Server) drawScript(c echo.Context) (*domain.Message, *retroscreen.Drawing, error) {
	script, sent, err := scriptOf(c)
	if err != nil {
		return nil, nil, err
	}
	width, height, named := retroscreen.ScriptSize(script)
	if !named {
		width, height = console.DefaultWidth, console.DefaultHeight
	}
	form := numbers{c: c}
	d, err := retroscreen.New(form.get("width", "form.width", width), form.get("height", "form.height", height))
	switch {
	case form.err != nil:
		err = form.err
	case err == nil && sent:
		err = s.pool.Do(c.Request().Context(), func() error {
			_, err := d.Play(script)
			return err
		})
	}
	return nil, d, err
}

// scriptOf returns the script that a form uploads as "file" or holds in "script", and whether it has either.
func scriptOf(c echo.Context) (script string, sent bool, err error) {
	name, file, err := upload(c)
	script = c.FormValue("script")
	if name != "" {
		script = retroscreen.DecodeScript(file)
	}
	if err == nil && strings.TrimSpace(script) == "" && (name != "" || c.Request().Form.Has("script")) {
		err = domain.Refuse("retroscreen.empty_script")
	}
	return script, script != "", err
}
