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

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/static"
)

func behindAProxy(c *Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")} }

func rateLimit(n int) func(*Config) { return func(c *Config) { c.RateLimit = n } }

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

func TestAnAllowanceOf2000CarriesTwoHundredStudents(t *testing.T) {
	const students = 200
	l, school, now := newLimits(2000), netip.MustParseAddr("192.0.2.1"), time.Now()
	if a := l.of(school, now); !a.rooms.AllowN(now, students) || !a.requests.AllowN(now, 4*students) {
		t.Fatal("they cannot all start at one instant")
	}
	for second := range 3600 {
		now = now.Add(time.Second)
		// Each makes 8 moves a second, and a new room every 20 s.
		if a := l.of(school, now); !a.requests.AllowN(now, 8*students) || !a.rooms.AllowN(now, students/20) {
			t.Fatalf("refused after %d s", second)
		}
	}
}

func TestAddressesAreKnownByTheirNetworkAndForgotten(t *testing.T) {
	l, now := newLimits(10), time.Now()
	of := func(address string) *allowance { return l.of(netip.MustParseAddr(address), now) }
	if of("2001:db8::1") != of("2001:db8::ffff") || of("2001:db8::1") == of("2001:db8:0:1::1") || of("192.0.2.1") == of("192.0.2.2") {
		t.Error("an allowance should be an IPv4 address's, or an IPv6 /64's")
	}
	of("192.0.2.1").streams++
	now = now.Add(2 * forgetAfter)
	of("192.0.2.3")
	if len(l.addresses) != 2 {
		t.Errorf("want the new address and the one with a stream, got %v", l.addresses)
	}
}

func TestStreamsAreLimitedInAllAndByAddress(t *testing.T) {
	a := startApp(t, rateLimit(100))
	c := a.curl().with(streamHeader, "once")
	events := c.create("/nonogram") + "/events"
	open := func(address netip.Addr, n int) (closeOne func()) {
		for range n {
			closeOne, _ = a.server.limits.openStream(address)
		}
		return closeOne
	}
	closeOne := open(netip.MustParseAddr("127.0.0.1"), maxAddressStreams)
	c.get(events).want(http.StatusTooManyRequests, "Close some")
	closeOne()
	c.get(events).want(http.StatusOK)
	c.get(events).want(http.StatusOK)

	for i := 0; a.server.limits.openStreams() < maxStreams; i++ {
		open(netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)}), 1)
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
	a.server.patience = 100 * time.Millisecond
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

func TestAnUploadThatKeepsComingOutlastsThePatience(t *testing.T) {
	a := startApp(t)
	room := a.curl().create("/nonogram")
	a.server.patience = time.Second
	start, piece := "move=paint+0+0&padding=", strings.Repeat("x", minUploadRate)
	conn := a.startPost(room+"/moves", len(start)+12*len(piece), start)
	for range 12 {
		time.Sleep(100 * time.Millisecond)
		_, _ = io.WriteString(conn, piece)
	}
	wantStatusOn(t, conn, http.StatusSeeOther)
}

func TestUploadsThatFillMemoryLeaveSpaceForMoves(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	room := c.create("/nonogram")
	a.server.bodiesBytes.Store(maxBodiesBytes)
	c.upload("/nonogram", "big.txt", strings.Repeat("x", 2*smallBodyBytes)).want(http.StatusServiceUnavailable, "Too many files")
	c.play(room, "paint 0 0")
	if left := a.server.bodiesBytes.Load() - maxBodiesBytes; left != 0 {
		t.Errorf("%d bytes are still counted", left)
	}
}

func TestAReaderThatStopsIsLetGo(t *testing.T) {
	a := startApp(t)
	a.server.patience = 100 * time.Millisecond
	sent := make(chan error, 1)
	a.server.echo.GET("/large", func(c echo.Context) error {
		sent <- c.Blob(http.StatusOK, "image/png", make([]byte, 64<<20))
		return nil
	})
	a.dial("GET /large HTTP/1.1\r\nHost: x\r\n\r\n")
	select {
	case err := <-sent:
		if err == nil {
			t.Error("64 MB were sent to a client that read nothing")
		}
	case <-time.After(time.Minute):
		t.Error("the handler is still writing")
	}
}
