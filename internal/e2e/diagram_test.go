package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// newDiagram opens a screen of 48×12 with the tools for diagrams, on which the moves were made.
func newDiagram(t *testing.T, moves ...string) easel {
	s := serve(t)
	room := s.post("/retroscreen", "diagram", "", "width", "48", "height", "12")
	s.play(room, moves...)
	b := s.browser().open(room)
	b.live()
	return easel{b}
}

// logged waits for the latest line of the console.
func (e easel) logged(line string) { e.t.Helper(); e.sees("#log li:last-child", line) }

// enterAlone presses Enter as a keyboard does. press types its character even if the page has taken the key.
func (e easel) enterAlone() {
	e.t.Helper()
	_, err := chromedp.Call(e.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "Enter", Text: "\r"})
	e.must(err)
}

func (e easel) paste(text string) {
	eval[bool](e.tab, `{ const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", %q);
		command.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true})) }`, text)
}

// copies waits for Copy to give the text in a format.
func (e easel) copies(format, want string) {
	e.t.Helper()
	eval[bool](e.tab, `window.addEventListener("copy", (e) => window.clipboardText = e.clipboardData.getData("text/plain"));
		document.getElementById("copy-format").value = %q; true`, format)
	e.click("#tube [data-copy]")
	if got := eval[string](e.tab, `new Promise((done) => setTimeout(() => done(window.clipboardText ?? "")))`); got != want {
		e.t.Errorf("copied as %s:\n%s\nwant:\n%s", format, got, want)
	}
}

func (e easel) exported(format string) string {
	return eval[string](e.tab, `fetch(location.pathname + "/export/%s").then((r) => r.text())`, format)
}

func TestDiagramByDragging(t *testing.T) {
	t.Parallel()
	for name, finger := range map[string]bool{"mouse": false, "touch": true} {
		t.Run(name, func(t *testing.T) {
			e := newDiagram(t)
			if finger {
				e.resize(360, 640)
			}
			for _, g := range []struct {
				tool           string
				x1, y1, x2, y2 int
				words, logged  string
			}{
				{"box", 0, 0, 9, 2, "client", "label a client"},
				{"box", 19, 0, 28, 2, "server", "label b server"},
				{"box", 37, 0, 41, 2, "database", "label c database … and 1 more line"}, // it grows
				{"box", 5, 1, 22, 1, "HTTP", "label d HTTP"},                            // from box to box
				{"arrow", 22, 1, 40, 1, "SQL", "label e SQL"},
				{"text", 0, 6, 0, 6, `a\b -`, `text f 0 6 a\\b -`},
			} {
				e.hold(finger, g.tool, g.x1, g.y1, g.x2, g.y2)()
				e.enter(g.words)
				e.logged(g.logged)
			}
			e.hold(finger, "move", 40, 1, 36, 7)()
			e.logged("carry c -4 6")
			const want = `+--------+         +--------+
| client |--HTTP-->| server |
+--------+         +--------+
                       |
                       +-----SQL------+
                                      v
a\b -                            +----------+
                                 | database |
                                 +----------+
`
			e.copies("plain", want)
			e.copies("markdown", "```text\n"+want+"```\n")
			e.copies("unicode", e.exported("unicode"))
		})
	}
}

func TestDiagramIsChangedInPlace(t *testing.T) {
	e := newDiagram(t, "box a 2 1 9 3 web", "box b 20 1 8 3 db", "arrow c a b", "text t 2 9 note")
	e.hold(false, "move", 3, 9, 3, 9)()
	e.hold(false, "move", 3, 9, 3, 9)()
	e.until(`document.activeElement.value === "note"`)
	eval[string](e.tab, `words.value = "\u200b"`)
	e.enter("")
	e.sees("#notice", "does not fill one cell")
	e.until(`document.activeElement.value === "\u200b"`)
	e.press("one")
	e.press(kb.Enter, chromedp.KeyModifiers(kb.ModifierShift))
	e.press("two")
	e.hold(false, "move", 22, 2, 22, 2)() // leaving the field writes it
	e.logged(`label t one\ntwo`)

	e.mouseDrag(target{`[data-handle="1 1"]`, `[r.x + r.width / 2 - 2, r.y + r.height / 2 - 2]`}, pixel(31, 6))()
	e.logged("resize b 12 6")

	e.hold(false, "move", 0, 0, 35, 7)()
	e.until(`figures.querySelectorAll("[data-chosen]").length === 3`)
	e.hold(false, "move", 4, 2, 6, 3)()
	e.logged("carry b 2 1 a")
	e.press(kb.Delete)
	e.until(`figures.querySelectorAll("input").length === 1`)
	e.click("label:has(#diagram-tools)")
	e.hold(false, "dots", 10, 1, 13, 2)()
	e.logged("dots x 10 1 11 1 12 2 13 2")

	e.click("[data-opens=size]")
	e.fill("#size input", "14")
	e.press(kb.Enter)
	e.sees("#title", "14×12")
	e.until(`!document.querySelector("dialog[open]")`)
	e.click("label:has(#diagram-tools)")
	e.hold(false, "box", 7, 5, 13, 7)()
	e.logged("box a 7 5 7 3")
}

func TestDiagramByKeyboard(t *testing.T) {
	e := newDiagram(t)
	far := func(keys string) { e.press(keys, chromedp.KeyModifiers(kb.ModifierShift)) }
	box := func(label string) {
		e.press(" " + kb.ArrowDown + kb.ArrowDown)
		far(kb.ArrowRight)
		e.enter(" " + label)
		e.logged(label)
	}
	eval[bool](e.tab, `glass.focus(), true`)
	box("in")
	far(kb.ArrowRight + kb.ArrowUp)
	box("out")
	e.press(" ")
	far(kb.ArrowLeft + kb.ArrowLeft)
	e.press(" " + kb.Escape)
	e.logged("arrow c b a")
	e.settled()
	e.press("a", chromedp.KeyModifiers(kb.ModifierCtrl))
	e.until(`figures.querySelectorAll("[data-chosen]").length === 3`)
	e.click("#figures label:last-child")
	e.until(`document.activeElement === glass`)
	e.press(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierAlt))
	e.logged("resize a 7 3")
	e.enterAlone()
	e.enter("back")
	e.logged("label a back")
	e.copies("plain", "+-----+   +----+\n|back |<--|out |\n+-----+   +----+\n")
}

func TestPastedDiagramIsOfferedAndSparesTheScript(t *testing.T) {
	const diagram = "┌───┐    ┌───┐\n│ a ├───►│ b │\n└───┘    └───┘\n"
	e := newDiagram(t)
	e.click("[data-opens=script]")
	e.fill("#script textarea", "clear")
	e.press(kb.Escape)
	e.paste(diagram)
	e.until(`document.activeElement.id === "paste-diagram"`)
	e.audit("diagram-paste")
	e.press(kb.Enter)
	e.sees("#figures", "a → b")
	e.copies("plain", diagram)
	e.paste("move b 0 4\nlabel c go")
	e.logged("move b 0 4")
	e.paste("clear\nmove z 1 1")
	e.sees("#paste-refusal", "Line 2")
	e.until(`document.querySelector("#script textarea").value === "clear"`)
}

func TestPastedDiagramBringsItsTools(t *testing.T) {
	e := newEasel(t)
	e.paste("+-------+\n|    db |\n| main  |\n+-------+\n")
	e.click("#paste-diagram")
	e.sees("#figures", "db")
	e.until(`document.querySelector("#tools label:has([value=arrow])").offsetWidth > 0`)

	e.hold(false, "text", 7, 2, 7, 2)()
	e.until(`document.activeElement.value === "   db\nmain"`)
	e.enter("new")
	e.draws("+-------+\n| new   |\n|       |\n+-------+")
}

func TestAPhoneStartsADiagramThatItCanRead(t *testing.T) {
	b := serve(t).browser()
	b.resize(360, 640)
	b.open("/retroscreen").follow("#empty-diagram [name=width]")
	b.sees("#scrollback p", "from box to box")
	b.until(`parseFloat(getComputedStyle(document.getElementById("screen")).fontSize) >= 12`)
}

func TestTwoDragsWithTheOfferedSymbolBothDraw(t *testing.T) {
	e := newEasel(t)
	letGo := e.hold(false, "new", 0, 0, 1, 0)
	e.server.play(e.path(), "new x 7 2 1 1")
	letGo()
	e.shows("#screen", "oo------ -------- -------x")
	e.sees("#figures label:has(:checked)", "o")
}

func TestForkIsOfThePictureOnView(t *testing.T) {
	e := newEasel(t, "new a 0 0 1 1", "new b 1 0 1 1", "new c 2 0 1 1", "new d 3 0 1 1")
	e.click(`[data-by="-1"]`)
	e.shows("#past", "abc----- -------- --------")
	e.server.play(e.path(), "undo", "undo", "new p 0 2 1 1", "new q 1 2 1 1", "new r 2 2 1 1")
	e.sees("#step-count", "3 / 5")
	e.shows("#past", "abc----- -------- --------")
	e.follow("#fork-here")
	e.shows("#screen", "abc----- -------- --------")
}

func TestRefusalsStayInTheConsole(t *testing.T) {
	e := newEasel(t, "new x 0 0 1 1")
	e.enter("mvoe x 1 0")
	e.typed("mvoe x 1 0")
	e.until(`document.querySelector(".console").innerText.split("Did you mean").length === 2`)
	e.enter("move x 1 0")
	e.logged("move x 1 0")
	e.enter("raise x")
	e.sees("#answer", "changed nothing")
	lines := eval[string](e.tab, `[...log.children].map((line) => line.textContent.trim()).join("|")`)
	if want := "new x 0 0 1 1|mvoe x 1 0There is no command “mvoe”. Did you mean move?|move x 1 0"; lines != want {
		t.Errorf("the console holds %s", lines)
	}
}

func TestDrawingOnASmallPhone(t *testing.T) {
	s := serve(t)
	room := s.post("/retroscreen")
	s.play(room, "new x 47 0 1 1")
	e := easel{s.browser()}
	e.resize(360, 640)
	e.open(room).live()
	e.until(`scrollY === 0 && command.getBoundingClientRect().bottom <= innerHeight`)
	e.hold(true, "move", 47, 0, 47, -2)()
	e.seesInWindow("#notice p, #toast p", "X goes from 0 to 47")
	e.until(`scrollY === 0`)

	const reply = `%s.getBoundingClientRect().bottom <= innerHeight && command.getBoundingClientRect().top >= 0 && toast.hidden`
	for line, where := range map[string]string{"circle": "notice", "list": "answer"} {
		e.open(room).live()
		e.fill("#command", line+kb.Enter)
		e.until(where+".firstChild && "+reply, where)
		e.until(`!notice.firstChild || notice.getBoundingClientRect().top - command.getBoundingClientRect().bottom < 10`)
	}
}

func TestPicturedDiagram(t *testing.T) {
	e := easel{serve(t).browser().open("/retroscreen")}
	e.follow("[value=webapp]")
	e.live()
	e.hold(false, "move", 65, 11, 65, 11)()
	e.sees("#figures label:has(:checked)", "Database")
	e.picture("diagram", "")
	e.audit("diagram")
	e.enterAlone()
	e.shoot("diagram-words")
	e.press(kb.Escape)

	e = easel{e.server.browser().speaking("es").open("/retroscreen")}
	e.fill("textarea[name=diagram]", "+--+\r+--+")
	e.follow("#start-diagram")
	e.sees("#screen", strings.Repeat("-", 80))
	e.until(`figures.querySelector("input").dataset.kind === "box"`)
	e.audit("diagram-es")
}
