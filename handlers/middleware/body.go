package middleware

import (
	"errors"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// Patience is how long a client may send nothing of its request, or take nothing of its answer.
	Patience = 10 * time.Second
	// MaxBodyBytes bounds one request, unless its route declares otherwise.
	MaxBodyBytes = 10 << 20
	// minUploadRate, in bytes a second, is what a body must average once Patience has passed.
	minUploadRate = 8 << 10
	// maxBodiesBytes bounds the large bodies in memory at once: a class of 200, each with a photograph.
	maxBodiesBytes = 1 << 30
	// smallBodyBytes of each body are outside that bound, so uploads never crowd out moves.
	smallBodyBytes = 16 << 10
)

// Bodies reads requests' bodies, and writes the answers, within bounds on their time and memory.
type Bodies struct {
	Patience time.Duration
	held     atomic.Int64 // see maxBodiesBytes
}

// pacedBody is a request's body that must keep coming, and must fit in memory beside the others.
type pacedBody struct {
	io.ReadCloser
	all     *Bodies
	control *http.ResponseController
	start   time.Time
	read    int64
	ended   bool
	refusal error
}

// Pace gives a slow connection time for a large upload, and a stalled one none.
func (all *Bodies) Pace(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if r.ContentLength == 0 {
			return next(c)
		}
		body := &pacedBody{ReadCloser: r.Body, all: all, control: http.NewResponseController(c.Response().Writer), start: time.Now()}
		r.Body = body
		defer func() { all.held.Add(-body.counted()) }()
		err := next(c)
		if body.refusal != nil {
			return body.refusal
		}
		return err
	}
}

func (b *pacedBody) counted() int64 { return max(b.read-smallBodyBytes, 0) }

func (b *pacedBody) Read(p []byte) (int, error) {
	if b.refusal != nil {
		return 0, b.refusal
	}
	if !b.ended { // after the end, a deadline would cancel the request
		earned := b.all.Patience + time.Duration(b.read)*time.Second/minUploadRate - time.Since(b.start)
		_ = b.control.SetReadDeadline(time.Now().Add(min(earned, b.all.Patience))) // only a test's recorder has none
	}
	before := b.counted()
	n, err := b.ReadCloser.Read(p)
	b.read, b.ended = b.read+int64(n), err != nil
	switch more := b.counted() - before; {
	case more > 0 && b.all.held.Add(more) > maxBodiesBytes:
		b.refusal = refuse(http.StatusServiceUnavailable, "limit.uploads")
	case errors.Is(err, os.ErrDeadlineExceeded):
		b.refusal = refuse(http.StatusRequestTimeout, "limit.too_slow")
	default:
		return n, err
	}
	return n, b.refusal
}

// ReadForm parses a POST before its handler runs, because Echo's FormValue would
// take a body that is too large, or broken, for an empty form.
func ReadForm(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if r.Method != http.MethodPost {
			return next(c)
		}
		limit := PolicyOf(c).maxBody()
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, limit)
		err := r.ParseForm()
		if err == nil {
			err = r.ParseMultipartForm(limit) // all in memory: no temporary files
		}
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return refuse(http.StatusRequestEntityTooLarge, "error.too_large", "Megabytes", limit>>20)
		}
		if err != nil && !errors.Is(err, http.ErrNotMultipart) {
			return refuse(http.StatusBadRequest, "error.bad_form", "Error", err)
		}
		return next(c)
	}
}
