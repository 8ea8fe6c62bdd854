package e2e

import (
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// proxied returns the server as it is reached through a proxy, whose handler gets every request and the way to pass it on.
func (s *server) proxied(handle func(w http.ResponseWriter, r *http.Request, pass http.Handler)) *server {
	pass := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.addr})
	pass.ErrorLog = log.New(io.Discard, "", 0)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, pass) }))
	s.t.Cleanup(func() { proxy.CloseClientConnections(); proxy.Close() })
	return &server{t: s.t, addr: proxy.Listener.Addr().String()}
}

// hangUp ends a proxy's handler, and its connection, without an answer.
func hangUp() { panic(http.ErrAbortHandler) }

func isMove(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/moves") }

// settled waits until every move of the page is answered.
func (b *tab) settled() {
	b.t.Helper()
	b.until(`document.getElementById("moves").dataset.queued === "0"`)
}

func TestAThousandClicksOnABadNetworkLandOnceAndInOrder(t *testing.T) {
	faults := []func(w http.ResponseWriter, r *http.Request, pass http.Handler){
		func(http.ResponseWriter, *http.Request, http.Handler) { hangUp() },
		func(_ http.ResponseWriter, r *http.Request, pass http.Handler) {
			pass.ServeHTTP(httptest.NewRecorder(), r)
			hangUp()
		},
		func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
			pass.ServeHTTP(httptest.NewRecorder(), r)
			http.Error(w, "Bad Gateway", http.StatusBadGateway)
		},
		func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			_, _ = io.WriteString(w, "<h1>Sign in to the Wi-Fi</h1>")
		},
	}
	var (
		mu       sync.Mutex
		dice     = rand.New(rand.NewPCG(1, 2))
		requests int
	)
	s := serve(t)
	room := newSharedBoard(s)
	b := s.proxied(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if !isMove(r) {
			pass.ServeHTTP(w, r)
			return
		}
		mu.Lock()
		turn, delay := requests, time.Duration(dice.IntN(60))*time.Millisecond
		requests++
		mu.Unlock()
		time.Sleep(delay)
		if turn%5 < 2 { // two in a row: even the fewest requests that hold 1,000 moves meet each
			faults[(turn/5+turn%5*(turn/20))%len(faults)](w, r, pass)
		} else {
			pass.ServeHTTP(w, r)
		}
	}).browser().open(room)
	b.expectErrors("ERR_", "Failed to fetch", "status of 502")
	b.live()

	const cells = 7
	var clicks [cells]chromedp.Action[chromedp.Void]
	for col := range clicks {
		clicks[col] = chromedp.MouseClickXY(b.centre(fmt.Sprintf("#c0-%d", col)))
	}
	row, pick := []byte(".........."), rand.New(rand.NewPCG(3, 4))
	var rows []string // before each click
	for range 1000 {
		col := pick.IntN(cells)
		b.do(clicks[col])
		rows = append(rows, string(row))
		row[col] ^= '.' ^ '#'
	}
	b.settled()
	s.awaitVersion(room, len(rows))
	b.agrees(room)

	// Undoing them one by one shows the order in which they landed.
	b.open("/")
	for i, want := range slices.Backward(rows) {
		s.play(room, "undo")
		if got := stateOf[sharedBoard](s, room).Grid[0]; got != want {
			t.Fatalf("before click %d the row was %s, want %s", i, got, want)
		}
	}
}

func TestQueuedMovesTravelTogetherPastARefusal(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	var requests atomic.Int32
	gate := make(chan struct{})
	open := sync.OnceFunc(func() { close(gate) })
	defer open()
	b := s.proxied(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if isMove(r) {
			requests.Add(1)
			<-gate
		}
		pass.ServeHTTP(w, r)
	}).browser().open(room)
	b.live()
	withQueue[bool](b, `window.answers = Promise.all(["paint 0 0", "paint 0 1", "paint 99 0", "cross 0 2"].map(move)), true`)
	open()
	if got := eval[[]bool](b, "answers"); !slices.Equal(got, []bool{true, true, false, true}) || requests.Load() != 2 {
		t.Errorf("%d requests were answered %v", requests.Load(), got)
	}
	b.sees("#notice", "99")
	s.awaitVersion(room, 3)
	b.agrees(room)
}

func TestMovesMadeOfflineStayPendingAndOutliveThePage(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser().open(room)
	b.expectErrors("ERR_", "Failed to fetch")
	b.live()
	b.block(room + "/moves")
	b.do(b.clicks(0, 1, 2)...)
	b.sees("#waiting", "3")
	b.until(`document.querySelectorAll("#cells [data-preview='#']").length === 3`)
	b.audit("waiting")
	b.resize(360, 640)
	eval[bool](b, `(offline.hidden = false, true)`)
	b.until(`waiting.getBoundingClientRect().bottom <= col0.getBoundingClientRect().top + 4`)
	b.resize(1280, 800)

	b.open(room).sees("#waiting", "3")
	eval[bool](b, "window.left = true")
	b.click("#fork")
	b.block()
	b.until("!window.left")
	if got := stateOf[sharedBoard](s, b.live()); got.Grid[0] != "###......." || b.path() == room {
		t.Errorf("the fork that waited for the moves is %s, with %s", b.path(), got.Grid[0])
	}
	s.awaitVersion(room, 3)
}

func TestAFormSentTwiceMakesOneRoom(t *testing.T) {
	s := serve(t)
	b := s.browser()
	for page, button := range map[string]string{"/": "#start-robots", "/retroscreen": "#start", newSharedBoard(s): "#fork"} {
		rooms := eval[[]string](b.open(page), `(({form}) => Promise.all([1, 2].map(() =>
			fetch(form.action, {method: "POST", body: new FormData(form)}).then((answer) => answer.url))))(document.querySelector(%q))`, button)
		if rooms[0] != rooms[1] || rooms[0] == s.url(page) {
			t.Errorf("%s led to %q", button, rooms)
		}
	}
}
