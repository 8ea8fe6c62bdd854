package handlers

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/classview"
)

// longestCode keeps what is typed, or pasted by mistake, short in an address.
const longestCode = 24

func typedCode(text string) string { return plaintext.Shorten(class.CleanCode(text), longestCode) }

func (s *Server) askForCode(c echo.Context) error {
	if code := typedCode(c.QueryParam("code")); code != "" {
		return c.Redirect(http.StatusSeeOther, "/join/"+url.PathEscape(code))
	}
	return render(c, http.StatusOK, classview.CodePage(views.Form{}))
}

// atEntrance runs a handler for the class whose code the route names. A wrong code counts as a guess, and is asked for again.
func (s *Server) atEntrance(c echo.Context, handler func(play.Entrance) error) error {
	code := typedCode(c.Param("id"))
	var entrance play.Entrance
	err := s.limits.MayGuess(c, code)
	if err == nil {
		if entrance, err = s.play.Entrance(ctxOf(c), who(c), code); err == nil || errors.Is(err, play.ErrNoClass) {
			s.limits.Guessed(c, code, err == nil)
		}
	}
	if err == nil {
		return handler(entrance)
	}
	return formPage(c, err, "/join", func(form views.Form) templ.Component {
		form.Values = url.Values{"code": {code}}
		return classview.CodePage(form)
	})
}

func (s *Server) askForName(c echo.Context) error {
	return s.atEntrance(c, func(e play.Entrance) error { return render(c, http.StatusOK, classview.NamePage(e, views.Form{})) })
}

func (s *Server) joinClass(c echo.Context) error {
	return s.atEntrance(c, func(e play.Entrance) error {
		ref, err := s.play.Join(ctxOf(c), who(c), e, c.FormValue("name"), c.FormValue("key"))
		return formPage(c, enter(c, ref, err), "/join/"+e.Code, func(form views.Form) templ.Component { return classview.NamePage(e, form) })
	})
}

// sendCodeQR looks no class up, so it tells a guesser nothing.
func (s *Server) sendCodeQR(c echo.Context) error {
	return s.sendQR(c, "/join/"+url.PathEscape(typedCode(c.Param("id"))))
}
