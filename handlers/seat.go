package handlers

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// solveTimeout is for the solver, while a player waits.
const solveTimeout = 5 * time.Second

// seat is one request's place in a room.
type seat struct {
	echo.Context
	server   *Server
	room     *room.Room
	game     hosted
	visitor  *visitor
	watching bool // it came by the watch link

	answer []byte // the fragments that a move answers htmx with
	back   string // a query or anchor to add where a plain form returns to the room
}

// resolver works out what a move comes to, with the room locked and without changing the game.
type resolver = func(now time.Time) (room.Outcome, error)

func (s *Server) seatIn(c echo.Context, r *room.Room, link string) *seat {
	return &seat{Context: c, server: s, room: r, game: r.Game().(hosted), visitor: visitorOf(c), watching: link != r.Play}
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
func only[G hosted](handler func(G, *seat) error) func(*seat) error {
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

// cellMove is moveText, unless a board without scripts sent the field "cell": that is verb at the cell, where the page then returns.
func (s *seat) cellMove(verb string) string {
	cell := s.FormValue("cell")
	if cell == "" {
		return s.moveText()
	}
	if row, col, ok := game.Pair(strings.Fields(cell)...); ok {
		s.back = fmt.Sprintf("#c%d-%d", row, col)
	}
	return verb + " " + cell
}

// solving runs solver work that a player waits for. The wait for a worker and the work each have solveTimeout.
func (s *seat) solving(work func(context.Context) error) error {
	waiting, stopWaiting := context.WithTimeout(s.ctx(), solveTimeout)
	defer stopWaiting()
	return s.server.pool.Do(waiting, func() error {
		ctx, cancel := context.WithTimeout(s.ctx(), solveTimeout)
		defer cancel()
		return work(ctx)
	})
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

// answerWith answers a GET with fragments that are the visitor's own, drawn while the game stands still.
func (s *seat) answerWith(fragments func() []views.Fragment) (err error) {
	if s.read(func() { err = s.reply(fragments()...) }); err != nil {
		return err
	}
	return s.HTMLBlob(http.StatusOK, s.answer)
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
