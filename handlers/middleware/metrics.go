package middleware

import (
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics and the log know a request by its route and never by its address, which may be a secret link.
type Metrics struct {
	log      *slog.Logger
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

// NewMetrics returns the metrics of the process and of its requests.
func NewMetrics(log *slog.Logger) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	return &Metrics{
		log:      log,
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "grilla_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "grilla_request_duration_seconds", Help: "Time to answer a request that is not a stream.",
			Buckets: []float64{.001, .0025, .005, .01, .02, .05, .1, .25, 1, 5, 15},
		}, []string{"method", "route"}),
	}
}

// Gauge adds a figure that is read at each scrape.
func (m *Metrics) Gauge(name, help string, value func() int) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
}

// Counter adds a count, and returns the way to add one to it.
func (m *Metrics) Counter(name, help string) (count func()) {
	return promauto.With(m.registry).NewCounter(prometheus.CounterOpts{Name: name, Help: help}).Inc
}

// Handler returns what Prometheus scrapes.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// Observe counts and logs each request, once it is answered.
func (m *Metrics) Observe(next echo.HandlerFunc) echo.HandlerFunc {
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
		m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
		if !PolicyOf(c).Stream {
			m.seconds.WithLabelValues(method, route).Observe(took.Seconds())
		}
		if m.log.Enabled(r.Context(), slog.LevelDebug) {
			m.log.Debug("request", "method", method, "route", route, "status", status, "took", took, "client", c.RealIP())
		}
		return nil
	}
}
