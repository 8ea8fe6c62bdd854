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
	e.Use((&Bodies{Patience: Patience}).Respond, NewMetrics(slog.New(slog.DiscardHandler)).Observe)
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
			if got := upload(t, &Bodies{Patience: Patience}, 100, test.bytes, test.pause); got != test.status {
				t.Errorf("%s: got %d, want %d", name, got, test.status)
			}
		})
	}
}

func TestUploadsThatFillMemoryLeaveSpaceForMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bodies := &Bodies{Patience: Patience}
		bodies.held.Store(maxBodiesBytes)
		large, small := upload(t, bodies, 2, smallBodyBytes, 0), upload(t, bodies, 1, 100, 0)
		if large != http.StatusServiceUnavailable || small != http.StatusOK {
			t.Errorf("a large body got %d, and a small one %d", large, small)
		}
		if left := bodies.held.Load() - maxBodiesBytes; left != 0 {
			t.Errorf("%d bytes are still counted", left)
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
		client := connect(t, &Bodies{Patience: Patience}, true, func(c echo.Context) error {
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
		get(t, connect(t, &Bodies{Patience: Patience}, false, func(c echo.Context) error {
			sent <- c.Blob(http.StatusOK, "image/png", make([]byte, 1<<20))
			return nil
		}))
		if err := <-sent; err == nil {
			t.Error("a megabyte was sent to a client that read nothing")
		}
	})
}
