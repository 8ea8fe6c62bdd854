package handlers

import (
	"encoding/json"
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// rooms adds the routes that every room has to a section, and returns the section for its game's own.
func (s *Server) rooms(section string) *echo.Group {
	g := s.echo.Group("/" + section)
	g.GET("/:id", s.seated((*seat).show))
	g.POST("/:id/moves", s.seated((*seat).play))
	g.GET("/:id/events", s.seated((*seat).stream))
	g.GET("/:id/state.json", s.seated((*seat).state))
	g.GET("/:id/export/:format", s.seated((*seat).export))
	g.POST("/:id/fork", s.seated((*seat).fork))
	g.POST("/:id/delete", s.seated((*seat).delete))
	return g
}

func (s *seat) show() error {
	s.tend()
	s.recordVisit()
	return s.page(http.StatusOK, s.Request().URL.RequestURI(), views.Form{Values: s.QueryParams()})
}

// recordVisit puts the room among the visitor's recent ones. A client that keeps no cookie has none.
func (s *seat) recordVisit() {
	if !s.visitor.known && !wantsPage(s) {
		return
	}
	var title domain.Message
	s.read(func() { title = s.game.title() })
	text, err := json.Marshal(title)
	if err == nil {
		err = s.server.Store.Visit(s.ctx(), s.visitor.id, s.room.ID, !s.watching, string(text))
	}
	if err != nil && s.ctx().Err() == nil { // the room is still worth showing
		s.server.Log.Warn("cannot record a visit", "room", s.room.ID, "error", err)
	}
}

func (s *seat) page(status int, here string, form views.Form) error {
	var html []byte
	var err error
	s.room.Read(func(stamp room.Stamp) {
		html, err = draw(s.view(here), s.game.page(views.Room{
			Form:      form,
			Section:   kinds[s.room.Kind].section,
			Title:     s.game.title(),
			Origin:    s.server.origin(s),
			Path:      s.path(),
			WatchPath: s.watchPath(),
			Watching:  s.watching,
			Owned:     s.owns(),
			Stamp:     stamp,
		}))
	})
	if err != nil {
		return err
	}
	s.Response().Header().Set("X-Robots-Tag", "noindex")
	return sendPage(s, status, html)
}

func (s *seat) play() error {
	if s.watching {
		return failure(http.StatusForbidden, "error.watching")
	}
	if err := s.game.move(s); err != nil {
		status, reason := explain(err)
		if !wantsPage(s) || status != http.StatusUnprocessableEntity {
			return err
		}
		return s.page(status, s.path(), views.Form{Values: s.Request().Form, Refusal: &reason})
	}
	s.tend()
	if fromHtmx(s) {
		return s.HTMLBlob(http.StatusOK, s.answer)
	}
	return s.Redirect(http.StatusSeeOther, s.path()+s.back)
}

func (s *seat) state() error {
	s.tend()
	var data []byte
	var err error
	s.room.Read(func(stamp room.Stamp) {
		data, err = json.Marshal(s.game.state(stateHead{Version: stamp.Version, WatchURL: s.watchPath()}))
	})
	if err != nil {
		return err
	}
	return s.JSONBlob(http.StatusOK, append(data, '\n'))
}

func (s *seat) export() error {
	game, ok := s.game.(exporter)
	if !ok {
		return echo.ErrNotFound
	}
	download, err := game.export(s, s.Param("format"))
	if err != nil {
		return err
	}
	return download.send(s)
}

// unknownFormat is an exporter's answer to a format that it does not have.
func unknownFormat(format string) error {
	return failure(http.StatusNotFound, "error.no_format", "Format", format)
}

func (s *seat) fork() error {
	if game, ok := s.game.(forker); ok {
		return game.fork(s)
	}
	return s.forkAt(math.MaxInt64, nil)
}

// forkAt sends the visitor to a copy of the room as it stood at a version. prepare is as for create.
func (s *seat) forkAt(version int64, prepare func(*seat) error) error {
	return s.copying(func() error {
		log, err := s.room.Log(s.ctx(), version)
		if err != nil {
			return err
		}
		return s.server.createFrom(s.Context, s.room.Kind, s.room.Setup, log, prepare)
	})
}

func (s *seat) owns() bool { return s.visitor.known && s.visitor.id == s.room.Creator }

func (s *seat) delete() error {
	if !s.owns() {
		return failure(http.StatusForbidden, "error.not_creator")
	}
	if err := s.room.Delete(s.ctx()); err != nil {
		return err
	}
	return s.Redirect(http.StatusSeeOther, "/")
}
