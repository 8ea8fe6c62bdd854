package handlers

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// seat is one request's place in a room.
type seat struct {
	echo.Context
	server   *Server
	room     *room.Room
	game     game
	visitor  *visitor
	watching bool // it came by the watch link

	answer []byte // the fragments that a move answers htmx with
	back   string // a query or anchor to add where a plain form returns to the room
}

// resolver works out what a move comes to, with the room locked and without changing the game.
type resolver = func(now time.Time) (room.Outcome, error)

func (s *Server) seatIn(c echo.Context, r *room.Room, link string) *seat {
	return &seat{Context: c, server: s, room: r, game: r.Game().(game), visitor: visitorOf(c), watching: link != r.Play}
}

// seated runs a handler in the room that the route's :id names.
func (s *Server) seated(handler func(*seat) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		link := c.Param("id")
		r, err := s.hub.Open(c.Request().Context(), link)
		if err != nil {
			return err
		}
		defer r.Release()
		if !strings.HasPrefix(c.Path(), roomPath(r.Kind, "")) {
			return room.ErrNotFound
		}
		return handler(s.seatIn(c, r, link))
	}
}

// only makes a handler for rooms of one kind.
func only[G game](handler func(G, *seat) error) func(*seat) error {
	return func(s *seat) error {
		game, ok := s.game.(G)
		if !ok {
			return echo.ErrNotFound
		}
		return handler(game, s)
	}
}

// create stores a room with setup as its JSON, and sends the visitor to it.
// prepare, unless nil, may first play moves in it.
func (s *Server) create(c echo.Context, kind string, setup any, prepare func(*seat) error) error {
	text, err := json.Marshal(setup)
	if err != nil {
		return err
	}
	return s.createFrom(c, kind, string(text), nil, prepare)
}

func (s *Server) createFrom(c echo.Context, kind, setup string, log []room.Event, prepare func(*seat) error) error {
	v := visitorOf(c)
	r, err := s.hub.Create(c.Request().Context(), kind, v.id, setup, log)
	if err != nil {
		return err
	}
	defer r.Release()
	seat := s.seatIn(c, r, r.Play)
	if prepare != nil {
		if err := prepare(seat); err != nil {
			return err
		}
	}
	seat.tend()
	if err := v.remember(c); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, seat.path()+seat.back)
}

func (s *seat) ctx() context.Context { return s.Request().Context() }

// path returns the address by which the visitor came, so a watcher never learns the play link.
func (s *seat) path() string {
	if s.watching {
		return s.watchPath()
	}
	return roomPath(s.room.Kind, s.room.Play)
}

func (s *seat) watchPath() string { return roomPath(s.room.Kind, s.room.Watch) }

func (s *seat) view(here string) views.Visitor {
	v := s.visitor.view(here)
	v.RoomPath = s.path()
	return v
}

// moveText returns the field "move", followed by the fields "arg" with which a plain form completes it.
func (s *seat) moveText() string {
	return strings.Join(append([]string{s.FormValue("move")}, s.Request().Form["arg"]...), " ")
}

// read calls read while the game stands still.
func (s *seat) read(read func()) { s.room.Read(func(room.Stamp) { read() }) }

// commit plays a move, and adds what it touched to the answer.
func (s *seat) commit(resolve resolver) error {
	var drawErr error
	var answer func(room.Frame)
	if fromHtmx(s) {
		answer = func(frame room.Frame) {
			var html []byte
			html, drawErr = s.drawFrame(frame)
			s.say(html)
		}
	}
	actor := "" // a client that keeps no cookie is somebody new each time
	if s.visitor.known {
		actor = s.visitor.tag()
	}
	err := s.room.Commit(s.ctx(), actor, resolve, answer)
	return cmp.Or(err, drawErr)
}

// reply adds fragments that only the sender gets to the answer.
func (s *seat) reply(fragments ...views.Fragment) error {
	html, err := draw(s.view(s.path()), views.Reply(fragments))
	s.say(html)
	return err
}

func (s *seat) say(html []byte) {
	if s.answer != nil {
		html = slices.Concat(s.answer, html)
	}
	s.answer = html
}

func (s *seat) drawFrame(frame room.Frame) ([]byte, error) {
	var fragments []views.Fragment
	if len(frame.Parts) > 0 {
		fragments = s.game.fragments(frame.Parts, s.watching)
	}
	return draw(views.Visitor{Lang: s.visitor.lang, RoomPath: s.path()}, views.Frame(frame, fragments))
}

func (s *seat) tend() {
	if game, ok := s.game.(tender); ok {
		game.tend(s.server, s.room)
	}
}
