package handlers

import (
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics, like the log, know a request by its route and never by its address, which may be a secret link.
type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	frames   prometheus.Counter
}

func (s *Server) newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	gauge := func(name, help string, value func() int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	gauge("grilla_rooms_in_memory", "Rooms that this process holds in memory.", s.hub.Len)
	gauge("grilla_streams_open", "Pages that follow a room through this process.", s.limits.openStreams)
	gauge("grilla_workers_busy", "Workers that are solving or planning.", s.pool.Busy)
	gauge("grilla_work_waiting", "Requests that wait for a worker.", s.pool.Waiting)
	return &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "grilla_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "grilla_request_duration_seconds", Help: "Time to answer a request that is not a stream.",
			Buckets: []float64{.001, .0025, .005, .01, .02, .05, .1, .25, 1, 5, 15},
		}, []string{"method", "route"}),
		frames: add.NewCounter(prometheus.CounterOpts{Name: "grilla_frames_total", Help: "Frames sent on streams."}),
	}
}

// Metrics returns the handler that Prometheus scrapes. It belongs on an address that the public cannot reach.
func (s *Server) Metrics() http.Handler {
	return promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{})
}

// observe counts and logs each request, once it is answered.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		r, route, status, took := c.Request(), c.Path(), c.Response().Status, time.Since(start)
		method := "other" // a client can make up any number
		if r.Method == http.MethodGet || r.Method == http.MethodPost {
			method = r.Method
		}
		s.metrics.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
		if !strings.HasSuffix(route, "/events") {
			s.metrics.seconds.WithLabelValues(method, route).Observe(took.Seconds())
		}
		if s.Log.Enabled(r.Context(), slog.LevelDebug) {
			s.Log.Debug("request", "method", method, "route", route, "status", status, "took", took, "client", c.RealIP())
		}
		return nil
	}
}
