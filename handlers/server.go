// Package handlers is the app's HTTP side: routes, the visitor's cookie, streams
// and errors. It is the app's own, and no library: its names may change.
//
// A handler reads the request, calls a room and renders a view. What all rooms
// share is in room.go; each kind of room adds a [game] to [kinds].
package handlers

import (
	"context"
	"log/slog"
	"net/http"
	"runtime"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/static"
)

// Store is what a server needs of its database.
type Store interface {
	room.Store
	room.Journal
	Ping(context.Context) error
}

// Config is all that a server is made from.
type Config struct {
	Store     Store
	CookieKey []byte
	Log       *slog.Logger
	// InitFile reads the puzzle that a bare POST /nonogram starts. It may be nil.
	InitFile func() (name string, data []byte, err error)
}

// Server is the web app.
type Server struct {
	Config
	echo     *echo.Echo
	hub      *room.Hub
	pool     *pool.Pool
	sessions *sessions.CookieStore

	streaming  context.Context // ends at EndStreams
	endStreams context.CancelFunc
}

// New returns a server, which the caller closes before the store.
func New(config Config) *Server {
	s := &Server{
		Config:   config,
		echo:     echo.New(),
		hub:      room.NewHub(config.Store, openGame, config.Log),
		pool:     pool.New(runtime.GOMAXPROCS(0)),
		sessions: newSessions(config.CookieKey),
	}
	s.streaming, s.endStreams = context.WithCancel(context.Background())
	s.echo.HTTPErrorHandler = s.answerError
	s.echo.Use(recoverPanics, secureHeaders(), s.identify, sameOrigin(), readForm)
	s.routes()
	return s
}

func (s *Server) routes() {
	s.echo.GET("/", s.home)
	s.echo.GET("/healthz", s.health)
	s.echo.GET(static.Prefix+":fingerprint/*", asset)
	s.echo.POST("/preferences", s.setPreferences)

	s.nonogramRoutes(s.rooms("nonogram"))
}

// ServeHTTP answers HEAD as it would GET; net/http drops the body.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead {
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
	}
	s.echo.ServeHTTP(w, r)
}

// EndStreams closes the open streams, which would otherwise hold up a shutdown for ever.
func (s *Server) EndStreams() { s.endStreams() }

// Close stops the rooms' background work.
func (s *Server) Close() {
	s.endStreams()
	s.hub.Close()
}

func (s *Server) health(c echo.Context) error {
	if err := s.Store.Ping(c.Request().Context()); err != nil {
		return c.String(http.StatusServiceUnavailable, "the store does not answer\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
