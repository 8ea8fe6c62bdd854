package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// roomRequest is a request to one room.
type roomRequest struct {
	echo.Context
	server  *Server
	visitor *visitor
	room    *play.Room
	kind    kind

	answer []byte // the fragments that htmx is answered with
	back   string // a query or anchor to add where a plain form returns to the room
}

// roomRoutes adds the routes that every room has to a section, and returns the section for its game's own.
func (s *Server) roomRoutes(section string) *echo.Group {
	g := s.echo.Group("/" + section)
	g.GET("/:id", s.inRoom(showRoom))
	s.policies.Declare(g.POST("/:id/moves", s.inRoom(playMoves)), middleware.Policy{MakesNoRoom: true, Quick: true, ByLink: true})
	s.policies.Declare(g.GET("/:id/events", s.inRoom(streamRoom)), middleware.Policy{Stream: true, ByLink: true})
	g.GET("/:id/state.json", s.inRoom(sendState))
	g.GET("/:id/export/:format", s.inRoom(exportRoom))
	g.POST("/:id/fork", s.inRoom(forkRoom))
	s.policies.Declare(g.POST("/:id/delete", s.deleteRoom), middleware.Policy{MakesNoRoom: true})
	g.POST("/:id/name", s.inRoom(renameRoom))
	g.POST("/:id/forget", s.forgetRoom)
	g.GET("/:id/qr.png", s.inRoom(sendRoomQR))
	g.GET("/:id/next", s.inRoom(nextTask))
	s.policies.Declare(g.GET("/:id/live", orReload(s.inRoom(checkClass))), middleware.Policy{ByLink: true})
	s.policies.Declare(g.POST("/:id/key", s.withKey(s.inRoom(func(*roomRequest) error { return nil }))), middleware.Policy{MakesNoRoom: true})
	return g
}

// inRoom runs a handler in the room that the route's :id names.
func (s *Server) inRoom(handler func(*roomRequest) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		opened, err := s.play.Open(ctxOf(c), who(c), refOf(c))
		if err != nil {
			return err
		}
		defer opened.Close()
		return handler(&roomRequest{Context: c, server: s, visitor: visitorOf(c), room: opened, kind: kinds[opened.KindName()]})
	}
}

// refOf returns the room that the address of a room's route names.
func refOf(c echo.Context) play.Ref {
	return play.Ref{Section: views.RefIn(c.Path()).Section, Link: c.Param("id")}
}

// path returns the address by which the visitor came.
func (r *roomRequest) path() string { return views.PathOf(r.room.Ref()) }

// only makes a handler for rooms of one kind.
func only[K play.Kind](handler func(*roomRequest, K) error) func(*roomRequest) error {
	return func(r *roomRequest) error {
		k, ok := play.As[K](r.room)
		if !ok {
			return echo.ErrNotFound
		}
		return handler(r, k)
	}
}

func showRoom(r *roomRequest) error {
	if r.visitor.Returning || wantsPage(r) { // a client that keeps no cookie has no recent rooms
		r.room.Visit(ctxOf(r))
	}
	return r.renderPage(http.StatusOK, r.Request().URL.RequestURI(), views.Form{Values: r.QueryParams()})
}

func sendState(r *roomRequest) error {
	state, err := r.room.State(ctxOf(r), views.PathOf)
	return sendJSON(r, state, err)
}

// exportRoom explains a refusal in the room, which a browser has not left for the download.
func exportRoom(r *roomRequest) error {
	file, err := r.room.Export(ctxOf(r), r.Param("format"))
	if status, reason := explain(err); err != nil && wantsPage(r) && status != http.StatusNotFound && status != http.StatusInternalServerError {
		return r.renderPage(status, r.path(), views.Form{Refusal: &reason})
	}
	return download(r, file, err)
}

func forkRoom(r *roomRequest) error {
	if err := r.server.limits.Copy(r, r.room.Size()); err != nil {
		return err
	}
	return r.kind.fork(r)
}

// forkWhole is for a kind whose fork has no fields.
func forkWhole(r *roomRequest) error {
	ref, err := r.room.Fork(ctxOf(r))
	return enter(r, ref, err)
}

func (s *Server) deleteRoom(c echo.Context) error {
	if err := s.play.Delete(ctxOf(c), who(c), refOf(c)); err != nil {
		return err
	}
	return goBack(c, "/")
}

// viewer returns what a view may know of the visitor. here is the page's own address.
func (r *roomRequest) viewer(here string) views.Visitor {
	v := r.visitor.view(here)
	v.RoomPath = r.path()
	return v
}

func (r *roomRequest) renderPage(status int, here string, form views.Form) error {
	view, err := r.kind.page(r, form)
	if err != nil {
		return err
	}
	about, origin := r.room.About(ctxOf(r)), r.server.proxies.Origin(r)
	if a := about.Assignment; a != nil && a.Closed && !r.room.Watching() && form.Refusal == nil {
		form.Refusal = new(domain.Say("class.closed")) // which goes, like any refusal, with the next move that is taken
	}
	var page []byte
	err = r.room.View(ctxOf(r), func(g play.Game, stamp room.Stamp) error {
		page, err = renderHTML(ctxOf(r), r.viewer(here), view(views.Room{
			Form:      form,
			Section:   r.room.Section(),
			Title:     g.Title(),
			Origin:    origin,
			Local:     middleware.Local(origin),
			Path:      r.path(),
			WatchPath: views.PathOf(r.room.WatchRef()),
			Watching:  r.room.Watching(),
			About:     about,
			Stamp:     stamp,
			Now:       r.server.play.Now(),
		}, g))
		return err
	})
	if err != nil {
		return err
	}
	return sendPage(r, status, page)
}

// refused answers a browser's refused form with the room, where the reason stands beside what was typed.
// Any other error, and any other client, get err.
func (r *roomRequest) refused(err error) error {
	if reason, refused := domain.Reason(err); refused && wantsPage(r) {
		return r.renderPage(http.StatusUnprocessableEntity, r.path()+r.back, refusedForm(r, reason))
	}
	return err
}

// renderFrame renders a frame alike for all who share the visitor's language and link.
func (r *roomRequest) renderFrame(ctx context.Context, g play.Game, frame room.Frame) ([]byte, error) {
	var fragments []views.Fragment
	if len(frame.Parts) > 0 {
		fragments = r.kind.fragments(g, frame.Parts, r.room.Watching())
	}
	return renderHTML(ctx, views.Visitor{Lang: r.visitor.Lang, RoomPath: r.path()}, views.Frame(frame, fragments))
}

// reply adds fragments that only the sender gets to the answer.
func (r *roomRequest) reply(fragments ...views.Fragment) error {
	rendered, err := renderHTML(ctxOf(r), r.viewer(r.path()), views.Reply(fragments))
	r.answer = append(r.answer, rendered...)
	return err
}

// sendAnswer answers with the fragments so far, unless rendering them failed.
func (r *roomRequest) sendAnswer(err error) error {
	if err != nil {
		return err
	}
	return r.HTMLBlob(http.StatusOK, r.answer)
}
