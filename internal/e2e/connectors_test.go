package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// draws waits for the screen to show a picture, without its margins.
func (e easel) draws(picture string) {
	e.t.Helper()
	e.settled()
	if got, want := e.exported("plain"), strings.TrimPrefix(picture, "\n")+"\n"; got != want {
		e.t.Fatalf("the screen shows\n%s\nwant\n%s", got, want)
	}
}

// sets chooses a value in one of the controls under the screen.
func (e easel) sets(control, value string) {
	e.t.Helper()
	e.until(`document.querySelector("[data-sets=%s]").checkVisibility()`, control)
	eval[bool](e.tab, `{ const select = document.querySelector("[data-sets=%s]"); select.value = %q; select.dispatchEvent(new Event("change")) }`, control, value)
	e.settled()
}

func TestASequenceDiagramByMouse(t *testing.T) {
	e := newDiagram(t)
	for i, name := range []string{"shop", "stock", "bank"} {
		e.hold(false, "box", 16*i, 0, 16*i+8, 2)()
		e.enter(name)
		e.logged(name)
	}
	for i := range 3 {
		e.hold(false, "connector", 16*i+4, 1, 16*i+5, 11)()
		e.logged("lifeline")
	}
	for i, m := range []struct {
		from, to int
		words    string
	}{{4, 19, "order"}, {21, 36, "pay"}, {36, 20, "ok"}, {20, 5, "sent"}} {
		e.hold(false, "arrow", m.from, 4+2*i, m.to, 5+2*i)()
		e.enter(m.words)
		e.logged(m.words)
	}
	e.sees("#figures", "stock → bank · pay")
	e.sets("stroke", "dashed")
	e.hold(false, "move", 20, 1, 23, 1)()
	e.draws(`
+-------+          +-------+    +-------+
| shop  |          | stock |    | bank  |
+-------+          +-------+    +-------+
    |      order       |            |
    |----------------->|            |
    |                  |     pay    |
    |                  |----------->|
    |                  |     ok     |
    |                  |<-----------|
    |      sent        |            |
    |<- - - - - - - - -|            |
    |                  |            |`)
	e.hold(false, "move", 8, 10, 8, 10)()
	e.audit("sequence")
}

func TestAConnectorIsReshapedByDragging(t *testing.T) {
	e := newDiagram(t, "box a 1 1 7 3 web\nstyle a light", "box b 20 1 7 3 db\nstyle b light", "box c 20 7 7 3 log\nstyle c light")
	e.hold(false, "connector", 4, 2, 23, 2)()
	e.logged("arrow d a b … and 2 more lines")
	e.sets("heads", "both")
	e.hold(false, "move", 19, 2, 23, 7)()
	e.logged("ends d - c:top:3")
	e.hold(false, "arrow", 4, 2, 23, 8)()
	e.press(kb.Escape)
	e.settled()
	e.server.play(e.path(), "delete d", "via e")
	e.logged("via e")
	at := eval[[]int](e.tab, `figures.querySelector("[value=e]").dataset.way.split(" ").slice(2, 4).map(Number)`)
	e.hold(false, "move", at[0], at[1], 12, 11)()
	e.logged("via e 12 11")
	e.shoot("connector")

	e.hold(false, "box", 17, 0, 30, 10)() // around two boxes
	e.enter("Data")
	e.logged("title d Data")
	e.hold(false, "move", 29, 5, 39, 5)()
	e.logged("carry d 10 0")
	e.press(kb.Escape)
	e.sets("prefix", "//")
	e.copies("plain", e.exported("plain"))
	e.draws(`
//                           ┌─ Data ─────┐
// ┌─────┐                   │  ┌─────┐   │
// │ web │                   │  │ db  │   │
// └──┬──┘                   │  └─────┘   │
//    │                      │            │
//    │                      │            │
//    │                      │            │
//    │                      │  ┌─────┐   │
//    │       ┌──────────────┼─►│ log │   │
//    │       │              │  └─────┘   │
//    │       │              └────────────┘
//    └───────┘`)
}

func TestALabelGoesOnlyToItsOwnFigure(t *testing.T) {
	e := newDiagram(t, "box a 2 4 12 4 web")
	e.expectErrors("422")
	e.hold(false, "text", 7, 5, 7, 5)()
	e.press("mine")
	e.server.play(e.path(), "move a 0 -3")
	e.until(`Math.abs(words.getBoundingClientRect().y - document.getElementById("row-2").getBoundingClientRect().y) < 4`)
	e.server.play(e.path(), "delete a", "text auto 20 8 a note")
	e.sees("#figures", "a note")
	e.enterAlone()
	e.sees("#notice", "has been deleted")
	e.until(`document.activeElement.value === "mine"`)
	e.enterAlone()
	e.logged("text b 2 1 mine")

	letGo := e.hold(false, "move", 22, 8, 22, 10)
	e.server.play(e.path(), "delete a", "text auto 30 5 another")
	e.sees("#figures", "another")
	letGo()
	e.sees("#notice", "has been deleted")
	e.draws("mine\n\n\n\n                            another")

	other := easel{e.server.browser().open(e.path())}
	other.live()
	e.hold(false, "text", 3, 1, 3, 1)()
	other.hold(false, "text", 3, 1, 3, 1)()
	other.enter("theirs")
	e.logged("theirs")
	e.enter("ours")
	for _, b := range []easel{e, other} {
		b.sees("#notice", "“ours” replaced “theirs”")
	}
	other.click("#history [value=undo]")
	for _, b := range []easel{e, other} {
		b.sees("#notice", "One person undid another’s step: label b ours")
	}
}

func TestWordsBeingTypedAreNotLost(t *testing.T) {
	e := newDiagram(t)
	e.resize(360, 640)
	e.hold(true, "box", 36, 1, 47, 3)()
	e.press("Database")
	e.settled()
	e.goes("location.reload()")
	e.live()
	e.until(`document.activeElement.value === "Database"`)
	e.press(kb.End + " server 🚚")
	eval[bool](e.tab, `window.addEventListener("copy", (e) => (window.clipboardText = e.clipboardData.getData("text/plain"))), true`)
	e.click("#tube [data-copy]")
	e.until(`window.clipboardText === "+----------+\n| Database |\n|server 🚚 |\n+----------+\n"`)
	e.until(`document.querySelector("#tube [data-copy] span").offsetWidth > 20`)
	e.shoot("diagram-phone")

	e.click(`[data-by="-1"]`)
	e.until(`!past.hidden`)
	e.fingerDrag(pixel(2, 2), pixel(9, 5))()
	e.sees("#notice", "earlier step")
}

func TestADeletedRoomLetsTheFocusLeaveALabel(t *testing.T) {
	e := newDiagram(t, "box a 2 1 12 3 web")
	e.hold(false, "text", 7, 2, 7, 2)()
	e.press("kept")
	eval[bool](e.tab, `(async () => (%s.showGone(), true))()`, module("room-page"))
	e.click("#command")
	e.until(`document.activeElement === command && words.value === "kept" && !words.hidden`)
	e.click("#words")
	e.press(kb.Tab)
	e.until(`document.activeElement !== words && !words.hidden`)
}
