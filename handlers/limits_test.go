package handlers

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/static"
)

func behindAProxy(c *Config, _ *play.Config) {
	c.Proxies.Trusted = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

func rateLimit(n int) option { return func(c *Config, _ *play.Config) { c.RateLimit = n } }

// untilRefused repeats a request, and returns the first answer that is an error.
func untilRefused(t *testing.T, request func() answer) answer {
	t.Helper()
	for range 200 {
		if got := request(); got.status >= http.StatusBadRequest {
			return got
		}
	}
	t.Fatal("no request was refused")
	return answer{}
}

func TestAnAddressThatIsTooFastIsRefusedAlone(t *testing.T) {
	a := startApp(t, rateLimit(1), behindAProxy)
	script, other := a.curl().with("X-Forwarded-For", "192.0.2.1"), a.curl().with("X-Forwarded-For", "192.0.2.2")
	room, played := script.create("/nonogram"), int64(-1)
	refused := untilRefused(t, func() answer {
		played++
		return script.post(room+"/moves", "move", "paint 0 0")
	})
	if refused.want(http.StatusTooManyRequests, "Wait a second").header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	if version := stateOf[stateHead](other, room).Version; version != played {
		t.Errorf("version %d after %d accepted moves", version, played)
	}
	script.get("/healthz").want(http.StatusOK)
	script.get(static.URL("logo.svg")).want(http.StatusOK)
}

func TestMakingRoomsHasANarrowerAllowanceThanPlaying(t *testing.T) {
	c := startApp(t, rateLimit(100)).curl()
	room := c.create("/nonogram")
	untilRefused(t, func() answer { return c.post(room + "/fork") }).want(http.StatusTooManyRequests, "Too many rooms")
	c.play(room, "paint 0 0")
}

func TestStreamsAreLimitedInAllAndByAddress(t *testing.T) {
	a := startApp(t, rateLimit(100))
	c := a.curl().with(streamHeader, "once")
	events := c.create("/nonogram") + "/events"
	// fill opens streams from an address until one is refused, and returns the way to close the last.
	fill := func(address string) (closeOne func()) {
		for {
			done, err := a.server.limits.OpenStream(&http.Request{RemoteAddr: address})
			if err != nil {
				return closeOne
			}
			closeOne = done
		}
	}
	closeOne := fill("127.0.0.1")
	c.get(events).want(http.StatusTooManyRequests, "Close some")
	closeOne()
	c.get(events).want(http.StatusOK)
	c.get(events).want(http.StatusOK)

	for i := range 10 {
		fill(fmt.Sprint("10.0.0.", i))
	}
	c.get(events).want(http.StatusServiceUnavailable, "This server already has")
}

// dial opens a bare connection, and sends the start of a request.
func (a *app) dial(format string, args ...any) net.Conn {
	a.t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(a.url, "http://"))
	if err != nil {
		a.t.Fatal(err)
	}
	a.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	_, _ = fmt.Fprintf(conn, format, args...)
	return conn
}

func (a *app) startPost(path string, length int, start string) net.Conn {
	return a.dial("POST %s HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\n%s", path, length, start)
}

func wantStatusOn(t *testing.T, conn net.Conn, status int) {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != status {
		t.Errorf("got %s, want %d", response.Status, status)
	}
}

func TestAHalfSentMoveIsNotPlayed(t *testing.T) {
	a := startApp(t)
	room := a.curl().create("/nonogram")
	a.server.bodies.Patience = 100 * time.Millisecond
	wantStatusOn(t, a.startPost(room+"/moves", 15, "move=paint+0+0"), http.StatusRequestTimeout)

	dripping := a.startPost(room+"/moves", 1<<20, "move=paint+0+0&padding=")
	go func() {
		for err := error(nil); err == nil; _, err = io.WriteString(dripping, "x") {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	wantStatusOn(t, dripping, http.StatusRequestTimeout)
	if version := stateOf[stateHead](a.curl(), room).Version; version != 0 {
		t.Errorf("the room is at version %d", version)
	}
}

func TestOnlyATextMayBeLong(t *testing.T) {
	c, spaces := startApp(t).curl(), strings.Repeat(" ", maxPlainFields)
	c.create("/retroscreen", "script", "new a 0 0 1 1\n"+spaces)
	c.post("/robots/experiments", "dirt", "3"+spaces).want(http.StatusUnprocessableEntity, "dirt is too long")
	c.get("/rooms.json?q=" + strings.Repeat("a", longestSearch)).want(http.StatusOK)
	c.get("/rooms.json?q="+strings.Repeat("a", longestSearch+1)).want(http.StatusUnprocessableEntity, "300 characters")
}
