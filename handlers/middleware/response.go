package middleware

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/pool"
)

const (
	// An answer shorter than this goes as it is. A click's fragments fit in a
	// few packets, and compressing them would cost more than the move.
	minGzipPage = 1 << 10
	minGzipMove = 8 << 10
	// writeBytes is how much of an answer a client must take within its patience.
	writeBytes = 64 << 10
	// largeAnswerBytes is more than most pages have.
	largeAnswerBytes = 256 << 10
)

var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return compressor
}}

// Respond serves a request through a writer that compresses text, and lets go of a client that reads nothing for too long.
// An error must be answered inside it, as [Metrics.Observe] does.
func (all *Bodies) Respond(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		answer := &response{wire: wire{c.Response().Writer, all.Patience}, c: c, budget: all.answers, minGzip: minGzipPage, status: http.StatusOK}
		if PolicyOf(c).Quick {
			answer.minGzip = minGzipMove
		}
		c.Response().Writer = answer
		defer answer.finish()
		return next(c)
	}
}

// response is the writer under every handler. The header waits for the first write, whose length
// decides: handlers render into memory, so that is the whole body.
type response struct {
	wire
	c          echo.Context
	budget     *pool.Budget
	minGzip    int
	status     int
	started    bool
	compressor *gzip.Writer
}

// wire writes under a deadline that moves on as the client reads.
type wire struct {
	http.ResponseWriter
	patience time.Duration
}

func (w wire) Write(data []byte) (written int, err error) {
	for piece := range slices.Chunk(data, writeBytes) {
		w.setDeadline(time.Now().Add(w.patience))
		n, err := w.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w wire) setDeadline(deadline time.Time) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(deadline) // only a test's recorder has none
}

func (w wire) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (r *response) WriteHeader(status int) { r.status = status }

func (r *response) Write(data []byte) (int, error) {
	if !r.started && len(data) > largeAnswerBytes {
		return r.writeLarge(data)
	}
	if !r.started {
		r.start(len(data))
	}
	if r.compressor != nil {
		return r.compressor.Write(data)
	}
	return r.wire.Write(data)
}

// writeLarge sends a whole answer, which stays in memory for as long as a slow client takes, if the budget has space for that.
func (r *response) writeLarge(data []byte) (int, error) {
	length, compressed := len(data), r.compresses(len(data))
	if compressed {
		data = compress(data)
	}
	release, err := r.budget.TryTake(r.c.Request().Context(), int64(len(data)))
	if err != nil {
		r.c.Response().Committed = false // nothing has been sent, so the refusal can be
		r.Header().Del(echo.HeaderContentType)
		r.Header().Del(echo.HeaderContentDisposition)
		return 0, refuse(http.StatusServiceUnavailable, "limit.downloads")
	}
	defer release()
	r.sendHeader(compressed)
	if _, err := r.wire.Write(data); err != nil {
		return 0, err
	}
	return length, nil
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	compressor := compressors.Get().(*gzip.Writer)
	compressor.Reset(&packed)
	_, _ = compressor.Write(data) // writing to memory never fails
	putAway(compressor)
	return packed.Bytes()
}

func putAway(compressor *gzip.Writer) {
	_ = compressor.Close() // it fails only if the client has left
	compressor.Reset(io.Discard)
	compressors.Put(compressor)
}

func (r *response) start(length int) {
	compressed := r.compresses(length)
	if compressed {
		r.compressor = compressors.Get().(*gzip.Writer)
		r.compressor.Reset(r.wire)
	}
	r.sendHeader(compressed)
}

func (r *response) compresses(length int) bool {
	if !r.worthCompressing(length) {
		return false
	}
	r.Header().Add(echo.HeaderVary, echo.HeaderAcceptEncoding)
	return acceptsGzip(r.c.Request())
}

func (r *response) sendHeader(compressed bool) {
	if r.started = true; compressed {
		r.Header().Set(echo.HeaderContentEncoding, "gzip")
	}
	r.ResponseWriter.WriteHeader(r.status)
}

func (r *response) worthCompressing(length int) bool {
	return length >= r.minGzip && isText(r.Header().Get(echo.HeaderContentType)) && r.Header().Get(echo.HeaderContentEncoding) == "" &&
		// A page holds secret links and quotes its own address. Another site that can
		// choose the address could read the secrets off the compressed length (BREACH).
		r.c.Request().Header.Get("Sec-Fetch-Site") != "cross-site"
}

// FlushError sends what was written. It then lifts the deadline, which on HTTP/2 fires even between writes.
func (r *response) FlushError() error {
	if !r.started {
		r.start(0)
	}
	if r.compressor != nil {
		if err := r.compressor.Flush(); err != nil {
			return err
		}
	}
	defer r.setDeadline(time.Time{})
	return http.NewResponseController(r.ResponseWriter).Flush()
}

// finish ends the answer. net/http sends what is left under the last deadline.
func (r *response) finish() {
	if !r.started {
		r.start(0)
	}
	if r.compressor != nil {
		putAway(r.compressor)
	}
	r.setDeadline(time.Now().Add(r.patience))
}

// isText leaves out streams: a compressor would hold 800 KB for each.
func isText(mediaType string) bool {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.HasPrefix(mediaType, "text/") && mediaType != "text/event-stream" ||
		strings.HasSuffix(mediaType, "json") || strings.HasSuffix(mediaType, "xml") || strings.HasSuffix(mediaType, "javascript")
}

func acceptsGzip(r *http.Request) bool {
	for choice := range strings.SplitSeq(r.Header.Get(echo.HeaderAcceptEncoding), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(choice, " ", ""), ";q=")
		if strings.EqualFold(coding, "gzip") {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}
