package handlers

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// classRoutes adds the routes of classes. An :id under /classes is one of a class's links, or a student's own.
func (s *Server) classRoutes() {
	g := s.echo.Group("/" + play.ClassSection)
	post := func(path string, handler echo.HandlerFunc) {
		s.policies.Declare(g.POST(path, handler), middleware.Policy{MakesNoRoom: true})
	}
	g.GET("", s.showChoices)
	g.POST("", s.createClass)
	s.policies.Declare(g.GET("/pictures/:picture", sendPicture), middleware.Policy{Public: true})

	g.GET("/:id", s.inClass(showClass, showStudent))
	g.GET("/:id/live", orReload(s.inClass(sendClassLive, sendStudentLive)))
	g.GET("/:id/state.json", s.inClass(sendClassState, sendStudentState))
	g.GET("/:id/qr.png", s.inClass(sendClassQR, sendStudentQR))
	g.GET("/:id/export/:format", s.inClass(exportClass, nil))
	g.POST("/:id/fork", s.inClass(forkClass, nil))
	g.POST("/:id/tasks", s.inClass(addTasks, nil))
	g.POST("/:id/race", s.inClass(raceStudents, nil))
	post("/:id/moves", s.inClass(playInClass, nil))
	post("/:id/name", s.inClass(renameClass, onlyTheTeacher("class.teacher_names")))
	post("/:id/delete", s.inClass(deleteClass, onlyTheTeacher("class.teacher_deletes")))
	post("/:id/forget", s.inClass(forgetClass, forgetStudent))
	post("/:id/relink", s.inClass(relinkClass, nil))
	post("/:id/key", s.withKey(func(c echo.Context) error {
		_, err := s.play.OpenStudent(ctxOf(c), who(c), c.Param("id"))
		return err
	}))
	post("/:id/leave", s.signStudentOut)

	s.echo.GET("/join", s.askForCode)
	s.echo.GET("/join/:id", s.askForName)
	s.echo.POST("/join/:id", s.joinClass)
	s.echo.GET("/join/:id/qr.png", s.sendCodeQR)
}

// classRequest is a request to a class, by one of its links.
type classRequest struct {
	echo.Context
	server *Server
	class  play.Class
}

// studentRequest is a request to a student's own page.
type studentRequest struct {
	echo.Context
	server *Server
	page   play.StudentPage
}

// inClass runs one handler if the route's :id is a class's link, and the other, unless that is nil, if it is a student's.
func (s *Server) inClass(ofClass func(classRequest) error, ofStudent func(studentRequest) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		class, err := s.play.OpenClass(ctxOf(c), who(c), c.Param("id"))
		if err == nil {
			return ofClass(classRequest{c, s, class})
		}
		if !errors.Is(err, room.ErrNotFound) {
			return err
		}
		page, err := s.play.OpenStudent(ctxOf(c), who(c), c.Param("id"))
		switch {
		case err != nil:
			return err
		case ofStudent == nil:
			return echo.ErrNotFound
		}
		return ofStudent(studentRequest{c, s, page})
	}
}

// sendLive answers with what changes on a page that polls, or with 304 if the page has that already.
func sendLive(c echo.Context, fragments []views.Fragment) error {
	answer, err := renderHTML(ctxOf(c), visitorOf(c).view("/"), views.Reply(fragments))
	if err != nil {
		return err
	}
	tag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(answer))
	if c.Response().Header().Set("ETag", tag); c.Request().Header.Get("If-None-Match") == tag {
		return c.NoContent(http.StatusNotModified)
	}
	return c.HTMLBlob(http.StatusOK, answer)
}

// orReload is for a route that a page polls. Once the page's link has ended, or is no longer its browser's, the page is loaded again to say so.
func orReload(handler echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := handler(c)
		if status, _ := explain(err); fromHtmx(c) && (status == http.StatusForbidden || status == http.StatusNotFound) {
			return reload(c)
		}
		return err
	}
}

func reload(c echo.Context) error {
	c.Response().Header().Set("HX-Refresh", "true")
	return c.NoContent(http.StatusNoContent)
}
