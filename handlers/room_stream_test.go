package handlers

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store/pgtest"
)

// eventStream reads a room's stream.
type eventStream struct {
	t     testing.TB
	lines *bufio.Reader
	io.Closer
}

func (c *client) follow(path string) *eventStream {
	c.t.Helper()
	response := c.open(http.MethodGet, path, nil)
	c.t.Cleanup(func() { _ = response.Body.Close() })
	if response.Header.Get("Content-Type") != "text/event-stream" {
		c.t.Fatalf("%s: %s", path, response.Status)
	}
	return &eventStream{c.t, bufio.NewReader(response.Body), response.Body}
}

// until returns the first event that holds the text.
func (s *eventStream) until(text string) string {
	s.t.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = s.Close() }).Stop()
	for event := ""; ; {
		line, err := s.lines.ReadString('\n')
		switch event += line; {
		case err != nil:
			s.t.Fatalf("no event holds %q: %v", text, err)
		case line == "\n" && strings.Contains(event, text):
			return event
		case line == "\n":
			event = ""
		}
	}
}

func TestAStreamResumesFromTheLastEventItsPageHad(t *testing.T) {
	c := startApp(t).curl()
	room := c.create("/nonogram")
	c.play(room, "paint 0 0", "paint 1 1")
	cellIDs := regexp.MustCompile(`<button id="(c\d+-\d+)"`)
	sent := func(c *client, query string) (cells []string) {
		for _, match := range cellIDs.FindAllStringSubmatch(c.follow(room+"/events"+query).until("id: 2-0\n"), -1) {
			cells = append(cells, match[1])
		}
		return cells
	}
	if got := sent(c, ""); len(got) != 5*5 {
		t.Errorf("a page with no stamp gets %v, not the whole board", got)
	}
	for query, want := range map[string][]string{"?since=0-0": {"c0-0", "c1-1"}, "?since=1-0": {"c1-1"}, "?since=2-0": nil} {
		if got := sent(c, query); !slices.Equal(got, want) {
			t.Errorf("%s gets %v, want %v", query, got, want)
		}
	}
	if got := sent(c.with("Last-Event-ID", "1-0"), "?since=0-0"); !slices.Equal(got, []string{"c1-1"}) {
		t.Errorf("Last-Event-ID does not win over since: got %v", got)
	}
}

func TestAPageIsToldToReloadWhenItsRoomIsBehindOrGone(t *testing.T) {
	c := startApp(t).browser()
	room := c.create("/nonogram")
	c.follow(room + "/events?since=7-0").until("event: reload")
	stream := c.follow(room + "/events")
	c.post(room + "/delete")
	stream.until("event: reload")
}

func TestAViewerThatStopsReadingIsLetGoAndHoldsUpNobody(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	room := c.create("/retroscreen", "width", "200", "height", "100")
	a.server.bodies.Patience = 500 * time.Millisecond
	stalled := a.dial("GET %s/events HTTP/1.1\r\nHost: x\r\n\r\n", room)
	_ = stalled.(*net.TCPConn).SetReadBuffer(1)
	if !eventually(func() bool { return a.server.limits.Streams() == 1 }) {
		t.Fatal("the stream never opened")
	}
	c.play(room, "new x 0 0 200 100")
	for moves := 0; a.server.limits.Streams() > 0; moves += 2 {
		if moves > 20_000 {
			t.Fatal("the stream is still open")
		}
		c.play(room, "undo", "redo")
	}
}

func TestAskingForAStreamsHeadLeavesTheConnectionFree(t *testing.T) {
	a := startApp(t)
	conn := a.dial("HEAD %s/events HTTP/1.1\r\nHost: x\r\n\r\nGET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n", a.curl().create("/nonogram"))
	if got, err := io.ReadAll(conn); err != nil || !strings.HasSuffix(string(got), "ok\n") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnyReplicaServesAnyRequest(t *testing.T) {
	database := pgtest.New(t)
	url := database.URL(t)
	here, there := startAppOn(t, url).curl(), startAppOn(t, url).curl()
	room := here.create("/nonogram")
	stream := here.follow(room + "/events")
	for i := range int64(10) {
		there.play(room, "paint 0 0")
		if got := stateOf[stateHead](here, room).Version; got != i+1 {
			t.Fatalf("the other replica shows version %d after move %d", got, i+1)
		}
	}
	stream.until("id: 10-0\n")

	database.Crash()
	there.post(room+"/moves", "move", "paint 0 1").want(http.StatusServiceUnavailable, "database")
	there.get("/healthz").want(http.StatusServiceUnavailable)
	database.Restart(t)
	there.get("/healthz").want(http.StatusOK)
	there.play(room, "paint 0 1")
	stream.until("id: 11-0\n")
}

func TestASimulationRunsOnEveryReplicaAndIsRecordedOnce(t *testing.T) {
	url := pgtest.New(t).URL(t)
	here, there := startAppOn(t, url).browser(), startAppOn(t, url).browser()
	there.http.Jar = here.http.Jar // one visitor: cookies ignore the port
	path := here.create("/robots", "width", "5", "height", "5", "dirt", "6", "robots", "1", "seed", "1")
	there.get(path)
	type run struct{ Tick, Ticks int }
	streams := []*eventStream{here.follow(path + "/events"), there.follow(path + "/events")}

	here.play(path, "speed 1200", "seek 2", "play")
	there.play(path, "pause")
	paused := stateOf[run](here, path)
	if other := stateOf[run](there, path); paused != other || paused.Tick == 0 {
		t.Fatalf("the replicas paused at %+v and %+v", paused, other)
	}
	here.play(path, "speed 150", "play")
	for _, stream := range streams {
		stream.until(fmt.Sprintf("-%d\ndata", paused.Ticks))
	}
	if runs, err := there.store.Achievements(t.Context(), room.Query{Visitor: there.roomAt(path).Creator}); len(runs) != 1 {
		t.Errorf("%d runs are recorded: %v", len(runs), err)
	}
}

// goroutinesOfOurs returns the stacks that run this module's code, but for tests'.
func goroutinesOfOurs() (stacks []string) {
	all := make([]byte, 1<<22)
	for stack := range strings.SplitSeq(string(all[:runtime.Stack(all, true)]), "\n\n") {
		if strings.Contains(stack, "/grilla/") && !strings.Contains(stack, "testing.") || strings.Contains(stack, "database/sql.") {
			stacks = append(stacks, stack)
		}
	}
	return stacks
}

// eventually waits for a condition that other goroutines bring about.
func eventually(condition func() bool) bool {
	for deadline := time.Now().Add(20 * time.Second); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func TestNoGoroutineOutlivesItsStreamOrTheServer(t *testing.T) {
	a := startApp(t)
	c := a.browser()
	for section, move := range sectionMoves {
		room := c.create("/" + section)
		c.follow(room + "/events") // stays open
		left := c.follow(room + "/events")
		c.play(room, move)
		_ = left.Close()
	}
	if !eventually(func() bool { return a.server.limits.Streams() == len(sectionMoves) }) {
		t.Errorf("%d streams are open", a.server.limits.Streams())
	}
	a.stop()
	if !eventually(func() bool { return len(goroutinesOfOurs()) == 0 }) {
		t.Errorf("still running:\n%s", strings.Join(goroutinesOfOurs(), "\n\n"))
	}
}
