package middleware

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/pool"
)

// pipeListener accepts one connection in memory, so that its deadlines go by synctest's clock.
type pipeListener struct {
	net.Listener
	conns chan net.Conn
}

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error {
	close(l.conns)
	return nil
}

// connect serves a route as the app would, and returns a client's connection to it.
func connect(t *testing.T, bodies *Bodies, http2 bool, route echo.HandlerFunc) *http.Client {
	e := echo.New()
	e.HTTPErrorHandler = func(err error, c echo.Context) {
		if refused, ok := errors.AsType[*Error](err); ok {
			_ = c.String(refused.Status, refused.Reason.Key)
		}
	}
	e.Use(bodies.Respond, NewMetrics(slog.New(slog.DiscardHandler)).Observe)
	e.Any("/", route, bodies.Pace, ReadForm)
	var protocols http.Protocols
	protocols.SetHTTP1(!http2)
	protocols.SetUnencryptedHTTP2(http2)
	server := &http.Server{
		Protocols: &protocols, ReadTimeout: Patience,
		Handler: e,
	}
	near, far := net.Pipe()
	listener := pipeListener{conns: make(chan net.Conn, 1)}
	listener.conns <- far
	go func() { _ = server.Serve(listener) }() // until it is closed
	t.Cleanup(func() {
		_, _ = near.Close(), server.Close()
		time.Sleep(time.Minute) // net/http lingers over a refused body
	})
	dial := func(context.Context, string, string) (net.Conn, error) { return near, nil }
	return &http.Client{Transport: &http.Transport{Protocols: &protocols, DialContext: dial}}
}

// upload posts a form of so many pieces, with a pause before each, and returns the answer's status.
func upload(t *testing.T, bodies *Bodies, pieces, bytes int, pause time.Duration) int {
	client := connect(t, bodies, true, func(c echo.Context) error { return c.NoContent(http.StatusOK) })
	body, sender := io.Pipe()
	go func() {
		defer sender.Close()
		for range pieces {
			time.Sleep(pause)
			if _, err := io.WriteString(sender, strings.Repeat("x", bytes)); err != nil {
				return
			}
		}
	}()
	response, err := client.Post("http://grilla.test/", echo.MIMEApplicationForm, body)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestABodyHasTimeForAsLongAsItKeepsComing(t *testing.T) {
	for name, test := range map[string]struct {
		bytes  int
		pause  time.Duration
		status int
	}{
		"steady":   {minUploadRate, time.Second, http.StatusOK},
		"dripping": {1, time.Second, http.StatusRequestTimeout},
		"stalled":  {minUploadRate, 2 * Patience, http.StatusRequestTimeout},
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := upload(t, NewBodies(), 100, test.bytes, test.pause); got != test.status {
				t.Errorf("%s: got %d, want %d", name, got, test.status)
			}
		})
	}
}

func TestUploadsWaitForMemoryAndMovesDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bodies := NewBodies()
		bodies.uploads = pool.NewBudget(leastCharge, leastCharge)
		release, _ := bodies.uploads.Take(t.Context(), leastCharge)
		client := connect(t, bodies, true, func(c echo.Context) error { return c.NoContent(http.StatusOK) })
		post := func(bytes int) (status int, took time.Duration) {
			began := time.Now()
			response, err := client.Post("http://grilla.test/", echo.MIMEApplicationForm, strings.NewReader(strings.Repeat("x", bytes)))
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			return response.StatusCode, time.Since(began)
		}
		if status, took := post(smallBodyBytes); status != http.StatusOK || took > 0 {
			t.Errorf("a small body got %d after %v", status, took)
		}
		if status, _ := post(smallBodyBytes + 1); status != http.StatusServiceUnavailable {
			t.Errorf("a large body for which no memory comes got %d", status)
		}
		time.AfterFunc(3*Patience, release)
		for _, wait := range []time.Duration{3 * Patience, 0} {
			if status, took := post(smallBodyBytes + 1); status != http.StatusOK || took != wait {
				t.Errorf("a large body got %d after %v, want 200 after %v", status, took, wait)
			}
		}
	})
}

func TestALargeAnswerThatDoesNotFitIsRefusedWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bodies, large := NewBodies(), strings.Repeat("x", 2*largeAnswerBytes)
		bodies.answers = pool.NewBudget(1, 1)
		client := connect(t, bodies, true, func(c echo.Context) error { return c.String(http.StatusOK, large) })
		release, _ := bodies.answers.Take(t.Context(), 1)
		if body, _ := io.ReadAll(get(t, client)); string(body) != "limit.downloads" {
			t.Errorf("with no memory: %.50s", body)
		}
		release()
		for range 2 {
			if body, _ := io.ReadAll(get(t, client)); string(body) != large {
				t.Errorf("with memory: %.50s", body)
			}
		}
	})
}

func get(t *testing.T, client *http.Client) io.Reader {
	response, err := client.Get("http://grilla.test/")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return response.Body
}

func TestAQuietStreamOnHTTP2OutlastsThePatience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := connect(t, NewBodies(), true, func(c echo.Context) error {
			for _, event := range []string{"one ", "two"} {
				_, _ = io.WriteString(c.Response(), event)
				c.Response().Flush()
				time.Sleep(3 * Patience)
			}
			return nil
		})
		if got, err := io.ReadAll(get(t, client)); string(got) != "one two" || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestAReaderThatStopsIsLetGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := make(chan error, 1)
		get(t, connect(t, NewBodies(), false, func(c echo.Context) error {
			sent <- c.Blob(http.StatusOK, "image/png", make([]byte, 1<<20))
			return nil
		}))
		if err := <-sent; err == nil {
			t.Error("a megabyte was sent to a client that read nothing")
		}
	})
}
