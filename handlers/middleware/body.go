package middleware

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/pool"
)

const (
	// Patience is how long a client may send nothing of its request, or take nothing of its answer.
	Patience = 10 * time.Second
	// MaxBodyBytes bounds one request, unless its route declares otherwise.
	MaxBodyBytes = 10 << 20
	// minUploadRate, in bytes a second, is what a body must average once Patience has passed.
	minUploadRate = 8 << 10
	// A body that is no larger than this is read at once, so uploads never hold up moves.
	smallBodyBytes = 16 << 10
	// Larger ones are charged before they are read, to a budget for all and a share for each address. Reading
	// one takes several times its size. Each counts as at least leastCharge, which bounds how many are worked on.
	uploadsBytes, uploadsShare = 128 << 20, 32 << 20
	leastCharge                = 8 << 20
	uploadsWait                = 5 * time.Minute // for a class of 200, each with a photograph, on one Wi-Fi
	// Large answers are charged from when they are ready until their clients have taken them.
	answersBytes, answersShare = 256 << 20, 128 << 20
)

// Bodies reads requests' bodies, and writes the answers, within bounds on their time and memory.
type Bodies struct {
	Patience         time.Duration
	uploads, answers *pool.Budget
}

// NewBodies returns the usual bounds.
func NewBodies() *Bodies {
	return &Bodies{Patience, pool.NewBudget(uploadsBytes, uploadsShare), pool.NewBudget(answersBytes, answersShare)}
}

// pacedBody is a request's body that must keep coming.
type pacedBody struct {
	io.ReadCloser
	patience time.Duration
	control  *http.ResponseController
	start    time.Time
	read     int64
	ended    bool
	refusal  error
}

// Pace has a large upload wait until there is memory for it. It then gives a slow connection time, and a stalled one none.
func (all *Bodies) Pace(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if r.ContentLength == 0 {
			return next(c)
		}
		control := http.NewResponseController(c.Response().Writer)
		if r.ContentLength < 0 || r.ContentLength > smallBodyBytes {
			_ = control.SetReadDeadline(time.Time{}) // the wait is not the client's doing
			release, err := all.admit(r, PolicyOf(c).maxBody())
			_ = control.SetReadDeadline(time.Now().Add(all.Patience))
			if err != nil {
				return refuse(http.StatusServiceUnavailable, "limit.uploads")
			}
			defer release()
		}
		body := &pacedBody{ReadCloser: r.Body, patience: all.Patience, control: control, start: time.Now()}
		r.Body = body
		err := next(c)
		if body.refusal != nil {
			return body.refusal
		}
		return err
	}
}

// admit waits for the memory of a body, of which at most limit bytes will be read.
func (all *Bodies) admit(r *http.Request, limit int64) (release func(), err error) {
	ctx, cancel := context.WithTimeout(r.Context(), uploadsWait)
	defer cancel()
	if r.ContentLength > 0 {
		limit = min(limit, r.ContentLength)
	}
	return all.uploads.Take(ctx, max(limit, leastCharge))
}

func (b *pacedBody) Read(p []byte) (int, error) {
	if b.refusal != nil {
		return 0, b.refusal
	}
	if !b.ended { // after the end, a deadline would cancel the request
		earned := b.patience + time.Duration(b.read)*time.Second/minUploadRate - time.Since(b.start)
		_ = b.control.SetReadDeadline(time.Now().Add(min(earned, b.patience))) // only a test's recorder has none
	}
	n, err := b.ReadCloser.Read(p)
	b.read, b.ended = b.read+int64(n), err != nil
	if errors.Is(err, os.ErrDeadlineExceeded) {
		b.refusal = refuse(http.StatusRequestTimeout, "limit.too_slow")
		return n, b.refusal
	}
	return n, err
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
