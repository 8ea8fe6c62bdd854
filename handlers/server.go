// Package handlers is the app's routes. A handler reads the request, calls package play and renders a view.
//
// Files are named GAME_PAGE.go. What all rooms share is in room.go, and what differs by kind is listed in [kinds].
package handlers

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/lan"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/static"
)

// Config is all that a server is made from.
type Config struct {
	Play      *play.Service
	CookieKey []byte
	Log       *slog.Logger
	// RateLimit is how many requests a second one address may send. With 0, no address is limited.
	RateLimit int
	Proxies   middleware.Proxies
	// Network is nil for a server that has one fixed address.
	Network *lan.Network
}

// Server is the web app.
type Server struct {
	play     *play.Service
	log      *slog.Logger
	echo     *echo.Echo
	sessions *sessions.CookieStore
	cookie   string // its name

	policies   middleware.Policies
	proxies    middleware.Proxies
	network    *lan.Network
	limits     *middleware.Limits
	bodies     *middleware.Bodies
	metrics    *middleware.Metrics
	countFrame func()

	streaming  context.Context // ends at EndStreams
	endStreams context.CancelFunc
}

// New returns a server.
func New(config Config) *Server {
	if config.Network != nil {
		config.Proxies.Network = config.Network.Origin
	}
	s := &Server{
		play:     config.Play,
		log:      config.Log,
		echo:     echo.New(),
		sessions: withQueryValues(newSessions(config.CookieKey)),
		cookie:   cookieName(config.CookieKey),
		policies: middleware.Policies{},
		proxies:  config.Proxies,
		network:  config.Network,
		limits:   middleware.NewLimits(config.RateLimit, config.Proxies),
		bodies:   middleware.NewBodies(),
		metrics:  middleware.NewMetrics(config.Log),
	}
	s.streaming, s.endStreams = context.WithCancel(context.Background())
	s.echo.HTTPErrorHandler = s.answerError
	s.echo.SchemeExtractor = s.proxies.Scheme
	s.echo.IPExtractor = func(r *http.Request) string { return s.proxies.ClientAddress(r).String() }
	s.echo.Use(s.policies.Find, s.bodies.Respond, s.metrics.Observe, middleware.Recover(), middleware.SecureHeaders(),
		middleware.UnlessPublic(s.identify, s.limits.Rate, s.recognise, middleware.SameOrigin(s.proxies.PublicURL), s.bodies.Pace, middleware.ReadForm, limitFields, reloadOutdated, createOnce))
	s.routes()
	s.measure()
	return s
}

func (s *Server) routes() {
	s.echo.GET("/", s.home)
	s.policies.Declare(s.echo.GET("/healthz", s.health), middleware.Policy{Public: true})
	s.policies.Declare(s.echo.GET("/manifest.webmanifest", sendManifest), middleware.Policy{Public: true})
	s.policies.Declare(s.echo.GET(static.Prefix+":fingerprint/*", asset), middleware.Policy{Public: true})
	s.policies.Declare(s.echo.POST("/preferences", s.setPreferences), middleware.Policy{MakesNoRoom: true})

	s.nonogramRoutes(s.roomRoutes("nonogram"))
	s.robotsRoutes(s.roomRoutes("robots"))
	s.retroscreenRoutes(s.roomRoutes("retroscreen"))
	s.classRoutes()
	s.myRoomsRoutes()
	s.courseRoutes()
	s.meRoutes()
	s.networkRoutes()
}

func (s *Server) measure() {
	s.metrics.Gauge("grilla_rooms_in_memory", "Rooms that this process holds in memory.", s.play.RoomsInMemory)
	s.metrics.Gauge("grilla_streams_open", "Pages that follow a room through this process.", s.limits.Streams)
	s.metrics.Gauge("grilla_workers_busy", "Workers that are solving or planning.", s.play.WorkersBusy)
	s.metrics.Gauge("grilla_work_waiting", "Requests that wait for a worker.", s.play.WorkWaiting)
	s.countFrame = s.metrics.Counter("grilla_frames_total", "Frames sent on streams.")
}

// Metrics returns the handler that Prometheus scrapes. It belongs on an address that the public cannot reach.
func (s *Server) Metrics() http.Handler { return s.metrics.Handler() }

// ServeHTTP answers HEAD as it would GET; net/http drops the body.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead {
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
		r.Header.Set(streamHeader, "once")
	}
	s.echo.ServeHTTP(w, r)
}

// EndStreams closes the open streams, which would otherwise hold up a shutdown for ever.
func (s *Server) EndStreams() { s.endStreams() }

func (s *Server) health(c echo.Context) error {
	switch err := s.play.Health(ctxOf(c)); {
	case errors.Is(err, room.ErrFull):
		return c.String(http.StatusServiceUnavailable, "the disk is full\n")
	case err != nil:
		return c.String(http.StatusServiceUnavailable, "the store does not answer\n")
	case s.play.Lagging(): // it still serves, so a load balancer should keep it
		return c.String(http.StatusOK, "degraded: the database refuses to be listened to, so other replicas' moves show late\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

func ctxOf(c echo.Context) context.Context { return c.Request().Context() }
