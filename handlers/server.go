// Package handlers is the app's HTTP side: routes, the visitor's cookie, streams
// and errors. It is the app's own, and no library: its names may change.
//
// A handler reads the request, calls a room and renders a view. What all rooms
// share is in room.go; each kind of room adds a [hosted] game to [kinds].
package handlers

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/static"
)

const (
	healthRoute = "/healthz"
	assetRoute  = static.Prefix + ":fingerprint/*"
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

	// RateLimit is how many requests a second one address may send. With 0, no address is limited.
	RateLimit int
	// Retention is how long a room that nobody uses is kept. With 0, for ever.
	Retention time.Duration
	// PublicURL is the scheme and host of shared links. With nil, they are the request's.
	PublicURL *url.URL
	// TrustedProxies may say whom they forward for, and by which scheme.
	TrustedProxies []netip.Prefix
}

// Server is the web app.
type Server struct {
	Config
	echo     *echo.Echo
	hub      *room.Hub
	pool     *pool.Pool
	forks    *pool.Pool
	images   *pool.Pool
	sessions *sessions.CookieStore
	metrics  *metrics

	limits      *limits
	patience    time.Duration
	bodiesBytes atomic.Int64 // see maxBodiesBytes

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
		forks:    pool.New(forksAtOnce),
		images:   pool.New(imagesAtOnce),
		sessions: withQueryValues(newSessions(config.CookieKey)),
		limits:   newLimits(config.RateLimit),
		patience: Patience,
	}
	s.metrics = s.newMetrics()
	s.streaming, s.endStreams = context.WithCancel(context.Background())
	s.echo.HTTPErrorHandler = s.answerError
	s.echo.SchemeExtractor = s.scheme
	s.echo.IPExtractor = func(r *http.Request) string { return s.clientAddress(r).String() }
	s.echo.Use(s.observe, recoverPanics, secureHeaders(), forVisitors(s.identify, s.limitRate, s.sameOrigin(), s.paceBody, readForm))
	s.routes()
	if s.Retention > 0 {
		s.hub.Expire(s.Retention)
	}
	return s
}

func (s *Server) routes() {
	s.echo.GET("/", s.home)
	s.echo.GET(healthRoute, s.health)
	s.echo.GET(assetRoute, asset)
	s.echo.POST("/preferences", s.setPreferences)

	s.nonogramRoutes(s.rooms("nonogram"))
	s.robotsRoutes(s.rooms("robots"))
	s.retroscreenRoutes(s.rooms("retroscreen"))
}

// ServeHTTP answers HEAD as it would GET; net/http drops the body.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead {
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
		r.Header.Set(streamHeader, "once")
	}
	answer := &response{wire: wire{w, s.patience}, request: r, status: http.StatusOK}
	defer answer.finish()
	s.echo.ServeHTTP(answer, r)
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
