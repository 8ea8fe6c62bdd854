package handlers

import (
	"encoding/json"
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
			Now:       s.server.Store.Now(),
		}))
	})
	if err != nil {
		return err
	}
	return sendPage(s, status, html)
}

// refused answers a browser's refused form with the room, where the reason stands beside what was typed.
// Any other error, and any other client, get err.
func (s *seat) refused(err error) error {
	if reason, refused := domain.Reason(err); refused && wantsPage(s) {
		return s.page(http.StatusUnprocessableEntity, s.path(), views.Form{Values: s.Request().Form, Refusal: &reason})
	}
	return err
}

func (s *seat) play() error {
	if s.watching {
		return errWatching
	}
	if err := s.game.move(s); err != nil {
		return s.refused(err)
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
	return s.forkAll(nil)
}

// forkAll sends the visitor to a copy of the room with its whole log. prepare is as for create.
func (s *seat) forkAll(prepare func(*seat) error) error {
	return s.copying(func() error {
		log, err := s.room.Log(s.ctx())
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
