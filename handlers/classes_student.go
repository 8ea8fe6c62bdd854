package handlers

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/classview"
)

func showStudent(r studentRequest) error {
	tasks, err := r.page.Tasks(ctxOf(r))
	if err != nil {
		return err
	}
	if who(r).Returning {
		r.page.Visit(ctxOf(r))
	}
	return render(r, http.StatusOK, classview.StudentPage(r.server.proxies.Origin(r), tasks))
}

func sendStudentLive(r studentRequest) error {
	tasks, err := r.page.Tasks(ctxOf(r))
	if err != nil {
		return err
	}
	return sendLive(r, classview.StudentFragments(r.server.proxies.Origin(r), tasks))
}

func sendStudentState(r studentRequest) error {
	state, err := r.page.State(ctxOf(r), views.PathOf)
	return sendJSON(r, state, err)
}

func sendStudentQR(r studentRequest) error { return r.server.sendQR(r, views.PathOf(r.page.Ref())) }

func forgetStudent(r studentRequest) error {
	if err := r.page.Forget(ctxOf(r)); err != nil {
		return err
	}
	return goBack(r, "/rooms")
}

func onlyTheTeacher(reason string) func(studentRequest) error {
	return func(studentRequest) error { return &play.ForbiddenError{Reason: domain.Say(reason)} }
}

// signStudentOut leads on to the class's way in, for whoever is next at this browser.
func (s *Server) signStudentOut(c echo.Context) error {
	code, err := s.play.SignOutStudent(ctxOf(c), who(c), c.Param("id"))
	if code == "" {
		return leadTo(c, "/join", err)
	}
	return leadTo(c, "/join/"+url.PathEscape(code), err)
}

// withKey takes the field "key" for one of a student's links, which open tries, and leads back to that link.
func (s *Server) withKey(open echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		path, err := views.PathOf(refOf(c)), open(c)
		asked, needed := errors.AsType[*play.KeyError](err)
		if !needed {
			return leadTo(c, path, err)
		}
		err = leadTo(c, path, s.play.SignIn(ctxOf(c), who(c), asked, c.FormValue("key")))
		return formPage(c, err, path, func(form views.Form) templ.Component { return classview.KeyPage(asked, path, form) })
	}
}

// checkClass reloads the page of a student's work once what it says of the class is out of date, as when that is closed.
func checkClass(r *roomRequest) error {
	if r.QueryParam("mark") != r.room.ClassMark() {
		return reload(r)
	}
	return r.NoContent(http.StatusNoContent)
}

func nextTask(r *roomRequest) error {
	ref, err := r.room.NextTask(ctxOf(r))
	return enter(r, ref, err)
}
