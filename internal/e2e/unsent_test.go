package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/grilla/grilla/views"
)

// line is a proxy that a test tells how to treat moves.
type line struct {
	*server
	status atomic.Int32 // with which it answers them; 0 passes them on
}

const down = http.StatusBadGateway

func (s *server) behindALine() *line {
	l := &line{}
	l.server = s.proxied(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if status := int(l.status.Load()); status != 0 && isMove(r) {
			w.WriteHeader(status)
			return
		}
		pass.ServeHTTP(w, r)
	})
	return l
}

// offline opens a room in another tab of the visitor's, and marks cells of its first row while the line is down.
func (l *line) offline(visitor *tab, room string, cols ...int) player {
	l.t.Helper()
	b := visitor.sibling()
	b.expectErrors("status of")
	p := b.joins(room)
	l.status.Store(down)
	for _, col := range cols {
		p.click(cell(0, col))
	}
	p.sees("#waiting", "")
	return p
}

func (b *tab) close() {
	b.t.Helper()
	b.must(chromedp.Cancel(b.ctx))
}

func (b *tab) savesNoMove() {
	b.t.Helper()
	b.until(`!Object.keys(localStorage).some((key) => key.startsWith("move "))`)
}

func TestMovesThatWaitOutliveTheirTab(t *testing.T) {
	s := serve(t)
	l := s.behindALine()
	b := l.browser().open("/")
	b.expectErrors("status of")

	room := newSharedBoard(s)
	l.offline(b, room, 0, 1).close()
	l.status.Store(0)
	b.joins(room).holds("##........")
	b.savesNoMove()

	// A tab that is open already takes them on, and two tabs' moves are each played once.
	first, second := l.offline(b, room, 2, 3), l.offline(b, room, 4)
	b.sees("#waiting", "3")
	first.close()
	l.status.Store(0)
	second.holds("#####.....")
	b.savesNoMove()
	s.awaitVersion(room, 5)
}

func TestMovesLeftInARoomThatHasChangedAreAskedAbout(t *testing.T) {
	s := serve(t)
	l := s.behindALine()
	b := l.browser().open("/")
	for answer, want := range map[string]string{"play": "##........", "discard": ".........."} {
		room := newSharedBoard(s)
		l.offline(b, room, 0, 1).close()
		for range 12 {
			s.play(room, "paint 5 5", "undo")
		}
		l.status.Store(0)
		p := b.joins(room)
		p.sees("#left-over", "waiting then: 2")
		s.awaitVersion(room, 24)
		if answer == "play" {
			p.audit("left-over")
		}
		p.click("#left-over [value=" + answer + "]")
		p.savesNoMove()
		p.holds(want)
	}
}

func TestAWaitingMoveThatIsRefusedIsCounted(t *testing.T) {
	s := serve(t)
	l := s.behindALine()
	p := l.offline(l.browser().open("/"), newSharedBoard(s), 0)
	p.move("paint 99 0")
	p.move("paint 0 1")
	l.status.Store(0)
	p.sees("#notice", "could no longer accept: 1")
	p.holds("##........")
}

func TestMovesThatWaitStayWhileTheirPlayerIsBarred(t *testing.T) {
	s := serve(t)
	l := s.behindALine()
	p := l.offline(l.browser().open("/"), newSharedBoard(s), 0, 1)
	l.status.Store(http.StatusForbidden)
	p.sees("#notice", "stay in this browser")
	p.click(cell(0, 5)) // by whoever has the tablet now
	p.sees("#notice", "did not accept")
	p.settled()
	l.status.Store(0)
	p.joins(p.room).holds("##........")
	p.savesNoMove()
	s.awaitVersion(p.room, 2)
}

func TestUndoWorksOnMarksThatWait(t *testing.T) {
	s := serve(t)
	l := s.behindALine()
	p := l.offline(l.browser().open("/"), newSharedBoard(s), 0, 1, 2)
	for _, step := range []struct{ button, shown string }{{"undo", "c0-0,c0-1"}, {"undo", "c0-0"}, {"redo", "c0-0,c0-1"}} {
		p.click("#history [value=" + step.button + "]")
		p.until(`[...document.querySelectorAll("[data-preview]")].map((cell) => cell.id).join() === %q`, step.shown)
	}
	l.status.Store(0)
	p.settled()
	p.holds("##........")
}

func TestAnUndoBehindAMarkThatChangesNothingSparesAnothersStep(t *testing.T) {
	s := serve(t)
	l := s.behindALine()
	room := newSharedBoard(s)
	p := l.offline(l.browser().open("/"), room, 0)
	p.click("#history [value=undo]")
	s.play(room, "paint 0 0")
	l.status.Store(0)
	p.settled()
	p.holds("#.........")
	s.awaitVersion(room, 1)
}

func TestAFormThatWaitsOutlivesItsTabOrIsReportedIfItHoldsAFile(t *testing.T) {
	s := serve(t)
	l := s.behindALine()
	b := l.browser().open("/")
	b.expectErrors("status of")
	room := newSharedBoard(s)
	p := l.offline(b, room, 0)
	const send = `(() => {
		const form = new FormData();
		form.set("move", %q);
		form.set("file", new File([], %q));
		move(form);
		return !window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
	})()`
	if withQueue[bool](p.tab, send, "paint 0 1", "") {
		t.Error("the page asks before it closes, though all that waits is saved")
	}
	if !withQueue[bool](p.tab, send, "paint 0 2", "plan.json") {
		t.Error("the page would close on a file without asking")
	}
	p.until(`window.dispatchEvent(new Event("pagehide"))`) // a closing tab may be gone before it has run
	p.close()
	l.status.Store(0)
	again := b.joins(room)
	again.sees("#notice", "send it again")
	again.holds("##........")
}

func TestAProxysNotFoundIsNoDeletedRoom(t *testing.T) {
	s := serve(t)
	var away atomic.Bool
	b := s.proxied(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if away.Load() {
			http.NotFound(w, r)
			return
		}
		pass.ServeHTTP(w, r)
	}).browser().open("/")
	b.expectErrors("status of")
	p := b.joins(newSharedBoard(s))
	away.Store(true)
	p.click(cell(0, 0))
	p.sees("#waiting", "1")
	if eval[bool](p.tab, `(async () => { const page = %s; await page.checkRoom(); return page.isGone(); })()`, module("room-page")) {
		t.Error("the page says that the room was deleted")
	}
	away.Store(false)
	p.settled()
	p.holds("#.........")
}

func TestAnUpgradeReloadsOpenPagesWithWhatWaitsAndWhatIsTyped(t *testing.T) {
	s := serve(t)
	var upgraded, movesPass atomic.Bool
	proxy := s.proxied(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		switch {
		case isMove(r) && !movesPass.Load():
			w.WriteHeader(down)
			return
		case strings.Contains(r.Header.Get("Accept"), "xhtml"): // a page is loaded, and is of the new build
			upgraded.Store(false)
		case upgraded.Load():
			r.Header.Set(views.BuildHeader, "the one before")
		}
		pass.ServeHTTP(w, r)
	})
	b := proxy.browser()
	b.expectErrors("status of", "ERR_", "network", "fetch")
	e := easel{b.open(s.post("/retroscreen", "width", "3", "height", "1"))}
	room := e.live()
	e.click("#command")
	e.enter("new a 0 0 1 1")
	e.sees("#waiting", "1")
	e.fill("#command", "new b")
	eval[bool](b, "window.old = true")
	upgraded.Store(true)
	eval[bool](b, `dispatchEvent(new Event("offline"))`) // the stream drops, as it does when the server restarts
	e.until(`!window.old && document.readyState === "complete"`)
	e.typed("new b")
	movesPass.Store(true)
	s.awaitVersion(room, 1)

	b.open(s.post("/classes", "picture", "01"))
	eval[bool](b, "window.old = true")
	upgraded.Store(true)
	b.until(`!window.old && document.readyState === "complete"`)
}

func TestAStudentsWaitingMovesOutlastTheNextStudentOnATablet(t *testing.T) {
	s := serve(t)
	code := stateOf[struct{ Code string }](s, s.post("/classes", "picture", "01")).Code
	l := s.behindALine()
	tablet := l.student(code, "Ana")
	tablet.expectErrors("status of")
	key := tablet.text("#key")
	tablet.follow("#task-1 a")
	anas := player{tablet, tablet.live()}
	l.status.Store(down)
	anas.click(cell(0, 1))
	anas.sees("#waiting", "1")

	other := tablet.sibling()
	other.expectErrors("status of")
	other.open("/join/" + code)
	other.fill("#name", "Ben"+kb.Enter)
	other.follow("#task-1 a")
	bens := player{other, other.live()}
	l.status.Store(0)
	bens.click(cell(0, 3))
	bens.holds("...#.")
	s.awaitVersion(anas.room, 0)

	other.open(anas.room).fill("#key", key+kb.Enter)
	other.sees("#student", "Ana")
	other.joins(anas.room).holds(".#...")
	s.awaitVersion(bens.room, 1)
}
