package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests are about what all rooms share. They play on a nonogram that their clicks cannot win.

type sharedBoard struct {
	roomState
	Grid []string
}

func newSharedBoard(s *server) string {
	full := strings.TrimSuffix(strings.Repeat("10/", 20), "/")
	return s.post("/nonogram", "puzzle", "10x10:"+full)
}

// shownGrid is the page's board, in the form of state.json.
const shownGrid = `Array.from({length: 10}, (_, row) => Array.from({length: 10}, (_, col) => document.getElementById("c" + row + "-" + col).dataset.mark).join("")).join()`

// agrees waits until the page shows the server's board.
func (b *tab) agrees(room string) {
	b.t.Helper()
	b.until(shownGrid+" === %q", strings.Join(stateOf[sharedBoard](b.server, room).Grid, ","))
}

func (s *server) awaitVersion(room string, version int) {
	s.t.Helper()
	deadline := time.Now().Add(patience)
	for stateOf[roomState](s, room).Version < version && time.Now().Before(deadline) {
		time.Sleep(20 * time.Millisecond)
	}
	if got := stateOf[roomState](s, room).Version; got != version {
		s.t.Fatalf("the room is at version %d, want %d", got, version)
	}
}

// controlNetwork must come before any change to the tab's requests.
func (b *tab) controlNetwork() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, network.Enable, network.EnableParams{})
	b.must(err)
}

func (b *tab) delay(latency time.Duration) {
	b.t.Helper()
	b.controlNetwork()
	_, err := chromedp.Call(b.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: float64(latency.Milliseconds()), DownloadThroughput: -1, UploadThroughput: -1}},
	})
	b.must(err)
}

// block makes the browser's requests fail whose paths match the patterns, and no others.
func (b *tab) block(patterns ...string) {
	b.t.Helper()
	b.controlNetwork()
	var blocked network.SetBlockedURLsParams
	for _, pattern := range patterns {
		blocked.URLPatterns = append(blocked.URLPatterns, &network.BlockPattern{URLPattern: b.server.url(pattern), Block: true})
	}
	_, err := chromedp.Call(b.ctx, network.SetBlockedURLs, blocked)
	b.must(err)
}

// clicks returns mouse clicks on the cells of the first row, 15 ms apart.
func (b *tab) clicks(cols ...int) (steps []chromedp.Action[chromedp.Void]) {
	for _, col := range cols {
		x, y := b.centre(fmt.Sprintf("#c0-%d", col))
		steps = append(steps, chromedp.MouseClickXY(x, y), chromedp.Sleep(15*time.Millisecond))
	}
	return steps
}

func TestAWatcherFollowsLiveAndCanMakeACopy(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	player := s.browser().open(room)
	player.live()
	player.click("[data-opens=share]")
	player.audit("share")
	link := eval[string](player, `new URL(document.getElementById("watch-link").value).pathname`)
	player.press(kb.Escape)

	watcher := s.browser().open(link)
	watcher.live()
	watcher.sees("#people", "2")
	player.click("#c1-2")
	s.awaitVersion(room, 1)
	watcher.agrees(room)

	watcher.follow("#fork")
	copied := watcher.live()
	watcher.sees("h1", "Fork")
	watcher.click("#c3-3")
	s.awaitVersion(copied, 2)
	s.awaitVersion(room, 1)
	player.until(`document.getElementById("people").hidden`)
}

func TestARefusalThatWasReadGoesOnceSomebodyChangesTheRoom(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser().open(room)
	b.live()
	b.move("undo")
	b.sees("#notice", "nothing to undo")
	eval[bool](b, `(performance.now = ((now) => () => now() + 60_000)(performance.now.bind(performance)), true)`) // a minute passes
	s.play(room, "paint 0 0")
	b.until(`!document.querySelector("#notice p")`)
}

func TestTwoBrowsersClickingAtOnceAgreeAtEveryPause(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	tabs := []*tab{s.browser().open(room), s.browser().open(room)}
	var bursts [][]chromedp.Action[chromedp.Void]
	for i, b := range tabs {
		b.live()
		b.delay(time.Duration(i*60) * time.Millisecond)
		bursts = append(bursts, b.clicks(0, 1, i, 2, 1))
	}
	version := 0
	for range 10 {
		var clicking sync.WaitGroup
		for i, b := range tabs {
			clicking.Go(func() {
				if err := chromedp.Do(b.ctx, bursts[i]...); err != nil {
					t.Error(err)
				}
			})
		}
		clicking.Wait()
		for _, b := range tabs {
			b.settled()
		}
		// Where both meant the same, the second click changes nothing.
		if got := stateOf[roomState](s, room).Version; got <= version || got > version+10 {
			t.Fatalf("ten clicks took the room from version %d to %d", version, got)
		}
		version = stateOf[roomState](s, room).Version
		for _, b := range tabs {
			b.agrees(room)
		}
	}
}

func TestASlowAnswerDoesNotOverwriteANewerFrame(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser().open(room)
	b.live()
	withQueue[bool](b, `(() => {const send = window.fetch, held = new Promise((release) => window.release = release);
		window.fetch = (...request) => send(...request).then((answer) => held.then(() => answer));
		window.answered = move("paint 0 0"); return true; })()`)
	s.awaitVersion(room, 1)
	s.play(room, "cross 0 0")
	b.agrees(room)
	if !eval[bool](b, "release(), answered") {
		t.Fatal("the move was refused")
	}
	if shown := eval[string](b, shownGrid); shown[0] != 'X' {
		t.Errorf("the page went back to %s", shown)
	}
}

func TestEightTabsDoNotStall(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	tabs := []*tab{s.browser().open(room)}
	tabs[0].live()
	// Each is a window of its own, so none is hidden: the worst case.
	for range 7 {
		b := tabs[0].sibling().open(room)
		b.live()
		tabs = append(tabs, b)
	}
	for i, b := range tabs {
		b.click(fmt.Sprintf("#c%d-%d", i, i))
	}
	s.awaitVersion(room, len(tabs))
	for _, b := range tabs {
		b.agrees(room)
	}
}

func TestThePageRecoversAfterARestart(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser().open(room)
	b.live()
	b.expectErrors("ERR_CONNECTION", "Failed to fetch")
	b.click("#c0-0")
	s.awaitVersion(room, 1)

	s.stop()
	b.sees("#offline", "Reconnecting")
	b.click("#c5-5")
	b.sees("#waiting", "1")
	b.shoot("offline")

	s.start()
	s.play(room, "paint 9 9")
	s.awaitVersion(room, 3)
	b.agrees(room)
	b.until(`document.getElementById("offline").hidden && document.getElementById("waiting").hidden`)
}

func TestAStreamThatNeverOpenedIsTriedAgain(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser()
	b.expectErrors("Failed to fetch", "ERR_")
	b.block(room + "/events?*")
	b.open(room).sees("#offline", "Reconnecting")
	s.play(room, "paint 4 4")
	b.block()
	b.agrees(room)
}

func TestBackShowsTheRoomAsItIsNow(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser().open(room)
	b.live()
	b.follow(".brand")
	s.play(room, "paint 2 2")
	// It goes back once. Unlike eval, until does not mind that the page is left in mid-expression.
	b.until(`location.pathname !== "/" || (window.wentBack ??= (history.back(), false))`)
	b.agrees(room)
}

func TestALinkIsCopiedOnPlainHTTP(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser().open(room)
	eval[bool](b, `window.addEventListener("copy", (event) => window.copied = event.clipboardData.getData("text/plain")), true`)
	b.click("[data-opens=share]")
	b.click("[data-copy=play-link]")
	b.sees("[data-copy=play-link]", "Copied")
	b.until("!navigator.clipboard && window.copied === %q", s.url(room))
}

func TestMovesStillWorkWhenHtmxCannotBeLoaded(t *testing.T) {
	s := serve(t)
	room := newSharedBoard(s)
	b := s.browser()
	b.expectErrors("ERR_")
	b.block("/static/*/htmx/*")
	b.open(room).follow("#c2-2")
	s.awaitVersion(room, 1)
	b.agrees(room)
}
