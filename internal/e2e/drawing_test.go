package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// easel is a tab in a drawing's room.
type easel struct{ *tab }

// newEasel opens a screen of 8×3 on which the moves were made.
func newEasel(t *testing.T, moves ...string) easel {
	s := serve(t)
	room := s.post("/retroscreen", "width", "8", "height", "3")
	s.play(room, moves...)
	b := s.browser().open(room)
	b.live()
	return easel{b}
}

// shows waits for the rows, given with a space between them, in the screen or a layer of it.
func (e easel) shows(layer, rows string) {
	e.t.Helper()
	e.until(`(e => e.checkVisibility() && e.textContent.replaceAll(" ", ".").trimEnd().replaceAll("\n", " ") === %q)(document.querySelector(%q))`, rows, layer)
}

func (e easel) enter(line string) { e.t.Helper(); e.press(line + kb.Enter) }

func (e easel) typed(want string) { e.t.Helper(); e.until(`command.value === %q`, want) }

// pixel is the middle of one of the screen's pixels.
func pixel(x, y int) target {
	return target{"#raster", fmt.Sprintf(`[r.x + r.width * %d.5 / tube.dataset.width, r.y + r.height * %d.5 / tube.dataset.height]`, x, y)}
}

// hold picks a tool, and drags with the mouse or a finger until letGo.
func (e easel) hold(finger bool, tool string, x1, y1, x2, y2 int) (letGo func()) {
	e.t.Helper()
	e.click("#tools [value=" + tool + "]")
	if finger {
		return e.fingerDrag(pixel(x1, y1), pixel(x2, y2))
	}
	return e.mouseDrag(pixel(x1, y1), pixel(x2, y2))
}

func TestDrawingGestures(t *testing.T) {
	t.Parallel()
	for name, finger := range map[string]bool{"mouse": false, "touch": true} {
		t.Run(name, func(t *testing.T) {
			e := newEasel(t)
			if finger {
				e.resize(360, 740)
			}
			for _, g := range []struct {
				tool                      string
				x1, y1, x2, y2            int
				preview, readout, command string
				screen                    string
			}{
				{"new", 2, 1, 1, 0, ".xx .xx", "x 1  y 0  2×2", "new x 1 0 2 2", "-xx----- -xx----- --------"},
				{"frame", 5, 0, 11, 2, ".....ooo .....o.o .....ooo", "x 5  y 0  3×3", "frame o 5 0 3 3", "-xx--ooo -xx--o-o -----ooo"},
				{"move", 2, 0, 0, 1, " x x", "x -1  y 1  2×2", "move x -2 1", "-----ooo x----o-o x----ooo"},
				{"line", 0, 2, 4, 0, "....# ..## ##", "x 0  y 0  5×3", "line # 0 2 4 0", "----#ooo x-##-o-o ##---ooo"},
				{"delete_rect", 3, 1, 5, 2, "", "x 3  y 1  3×2", "delete_rect 3 1 3 2", "----#ooo x-#----o ##----oo"},
			} {
				letGo := e.hold(finger, g.tool, g.x1, g.y1, g.x2, g.y2)
				e.shows("#ghost", g.preview)
				e.sees("#readout", g.readout)
				letGo()
				e.shows("#screen", g.screen)
				e.sees("#log li:last-child", g.command)
			}
		})
	}
}

func TestDrawingGesturesThatComeToNothing(t *testing.T) {
	e := newEasel(t, "new x 7 0 1 1")
	letGo := e.hold(false, "new", 0, 0, 3, 1)
	e.press(kb.Escape)
	letGo()
	e.hold(false, "move", 7, 0, 9, 0)()
	e.sees("#notice", "no pixel inside")
	e.shows("#ghost", ".......x")
	e.fill("#symbol", "@")
	e.hold(false, "new", 0, 0, 0, 0)()
	e.shows("#screen", "@------x -------- --------")
}

func TestDrawingKeysAndFigureList(t *testing.T) {
	e := newEasel(t, "new c 1 1 1 1", "new x 0 0 3 3")
	e.sees("#figures label:last-child", "covered")
	e.click("#figures label:last-child")
	e.until(`document.activeElement === glass`)
	e.press(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift))
	e.press(kb.ArrowUp + kb.ArrowLeft)
	e.shows("#screen", "xxx--c-- xxx----- xxx-----")
	e.press("z", chromedp.KeyModifiers(kb.ModifierCtrl))
	e.shows("#screen", "xxx---c- xxx----- xxx-----")
	e.press(kb.ArrowLeft, chromedp.KeyModifiers(kb.ModifierShift))
	e.click(`[value="raise 1"]`)
	e.shows("#screen", "xcx----- xxx----- xxx-----")
	e.sees("#figures label:first-child:has(:checked)", "c")
	e.click(`[name=action][value=delete]`)
	e.sees("#log li:last-child", "delete c")
	e.hold(false, "move", 0, 0, 0, 0)()
	e.press(kb.Delete)
	e.sees("#figures", "None yet")
	e.enter("new a 0 0 1 1") // typing on the screen goes to the prompt
	e.shows("#screen", "a------- -------- --------")
}

func TestDrawingConsole(t *testing.T) {
	e := newEasel(t)
	e.press("ne")
	e.sees("#usage", "new SYMBOL X Y WIDTH HEIGHT")
	e.enter("\t\t0 0 2 1")
	e.typed("")
	e.press("mo\t\t1 1")
	e.typed("move x 1 1")
	e.press(kb.Enter)
	e.shows("#screen", "-------- -xx----- --------")
	e.press("half" + kb.ArrowUp + kb.ArrowUp)
	e.typed("new x 0 0 2 1")
	e.press(kb.ArrowDown + kb.ArrowDown)
	e.typed("half")
	e.press("z", chromedp.KeyModifiers(kb.ModifierCtrl))
	e.press(kb.Escape)
	e.enter("mvoe x 1 0")
	e.sees("#notice", "Did you mean move?")
	e.typed("mvoe x 1 0")
	e.enter("help")
	e.until(`answer.querySelector("dt")?.getBoundingClientRect().top >= scrollback.getBoundingClientRect().top`)
	e.enter("list")
	e.sees("#answer", "at 1 1")
	e.press("l\t")
	e.sees("#usage", "line label lower list")
	e.until(`document.activeElement === command && !notice.textContent && !usage.ariaBusy`)
	e.press("\t")
	e.until(`document.activeElement !== command`) // Tab is no trap
}

func TestDrawingScripts(t *testing.T) {
	e := newEasel(t)
	e.paste("new a 0 0 1 1\ncopy a b 1 0\n")
	e.shows("#screen", "ab------ -------- --------")
	e.paste("clear\nmove a 1 1")
	e.sees("#script-refusal", "Line 2")
	e.until(`document.activeElement.value === "clear\nmove a 1 1"`)
	e.audit("drawing-script")

	file := filepath.Join(t.TempDir(), "script.txt")
	e.must(os.WriteFile(file, []byte("delete a\r\nmove b 0 2\r\n"), 0o600))
	e.chooseFile("#script [type=file]", file)
	e.click("#script .primary")
	e.shows("#screen", "-------- -------- -b------")
	e.click("[value=undo]")
	e.shows("#screen", "ab------ -------- --------")
}

func TestDrawingTogether(t *testing.T) {
	first := newEasel(t)
	second := easel{first.server.browser().open(first.path())}
	watcher := easel{first.server.browser().open(stateOf[roomState](first.server, first.path()).WatchURL)}
	second.live()
	first.press("new a 0 0")
	second.enter("new b 7 2 1 1")
	first.sees("#log", "new b 7 2 1 1")
	first.enter(" 1 1")
	for _, e := range []easel{first, second, watcher} {
		e.shows("#screen", "a------- -------- -------b")
	}
	first.until(`[...log.querySelectorAll("[data-actor]")].map((name) => name.hidden).join() === "false,true"`)
	watcher.audit("drawing-watched")
}

func TestDrawingHistoryAndCopy(t *testing.T) {
	e := newEasel(t, "new x 0 0 2 1", "move x 1 1", "new o 7 0 1 1")
	room := e.path()
	e.copies("plain", "      o\nxx\n")
	e.click(`[data-by="-1"]`)
	e.click(`[data-by="-1"]`)
	e.shows("#past", "xx------ -------- --------")
	e.copies("plain", "xx\n")
	e.server.play(room, "delete o")
	e.sees("#step-count", "1 / 4")
	e.click("#command")
	e.enter("move x 0 1")
	e.shows("#screen", "-------- -------- -xx-----")
	e.click("#step")
	e.press(kb.Home + kb.ArrowRight + kb.ArrowRight)
	e.sees("#past-command", "Step 2: move x 1 1")
	e.follow("#fork-here")
	e.shows("#screen", "-------- -xx----- --------")
	if e.path() == room {
		t.Error("the fork is the same room")
	}
}

func TestDrawingWithoutScripts(t *testing.T) {
	e := easel{serve(t).browser().withoutScripts().open("/retroscreen")}
	e.fill("#blank [name=width]", "4")
	e.fill("[name=height]", "1")
	e.follow("#start")
	for _, line := range []string{"new x 0 0 3 1", "new o 1 0 1 1", "help"} {
		e.fill("#command", line)
		e.follow("#prompt button")
	}
	e.sees("#answer", "Draws a hollow rectangle")
	e.sees("#scrollback p", "Type a command. Type help")
	e.enter("delete")
	e.sees("#notice", "Usage: delete SYMBOL")
	e.until(`document.activeElement === command && !command.value && refused.elements.move.value === "delete"`)
	e.shoot("drawing-unscripted")
	e.click("#figures label")
	e.follow(`[value="lower 1"]`)
	e.shows("#screen", "xxx-")
	e.click("#step")
	e.press(kb.End + kb.ArrowLeft)
	e.follow("#timeline .unscripted")
	e.shows("#past", "xox-")
	e.follow("#fork-here")
	e.shows("#screen", "xox-")
}

func TestDrawingWithoutHtmx(t *testing.T) {
	s := serve(t)
	e := easel{s.browser()}
	e.expectErrors("ERR_")
	e.block("/static/*/htmx/*")
	e.open(s.post("/retroscreen", "width", "4", "height", "1"))
	e.hold(false, "new", 1, 0, 2, 0)()
	e.shows("#screen", "-xx-")
	e.until(`document.readyState === "complete" && document.activeElement === command`)
	e.press(kb.ArrowUp)
	e.typed("new auto 1 0 2 1")
	e.follow(`[data-by="-1"]`)
	e.shows("#past", "----")
}

func TestPicturedDrawingPages(t *testing.T) {
	s := serve(t)
	e := easel{s.browser().open("/")}
	e.follow("#start-retroscreen")
	e.live()
	e.audit("drawing-empty")
	e.open("/retroscreen").audit("retroscreen")
	e.follow("[value=sailboat]")
	e.live()
	e.press("fr")
	letGo := e.hold(false, "move", 50, 14, 47, 10)
	e.sees("#usage", "move O -3 -4")
	e.shoot("drawing-drag")
	letGo()
	e.sees("#log", "move O -3 -4")
	e.picture("retroscreen", "")
	e.audit("drawing")

	e = easel{s.browser().speaking("es").open(s.post("/retroscreen", "sample", "skyline"))}
	e.live()
	e.enter("new a 0 0 0 1")
	e.click(`[data-by="-1"]`)
	e.sees("#past-command", "Paso")
	e.audit("drawing-past-es")
	e.click("[data-opens=help]")
	e.audit("drawing-help-es")
}

func TestLargestDrawingZoomsAndKeepsItsAim(t *testing.T) {
	s := serve(t)
	room := s.post("/retroscreen", "width", "200", "height", "100")
	s.play(room, "frame # 0 0 200 100", "line / 0 99 199 0")
	e := easel{s.browser().open(room)}
	e.live()
	e.until(`glass.scrollHeight === glass.clientHeight && glass.scrollWidth === glass.clientWidth`)
	for i, symbol := range "xo" {
		e.hold(false, "new", 95+i, 48, 104, 52)()
		e.sees("#log", fmt.Sprintf("new %c %d 48 %d 5", symbol, 95+i, 10-i))
		// The last letter of a row must be where the pointer takes its pixel to be.
		e.until(`(range => (range.selectNodeContents(document.getElementById("row-99").firstChild),
			["right", "bottom"].every((side) => Math.abs(range.getBoundingClientRect()[side] - raster.getBoundingClientRect()[side]) < 2)))(new Range())`)
		e.shoot(fmt.Sprint("drawing-largest-", i))
		e.click(`[data-zoom="1"]`)
		e.click(`[data-zoom="1"]`)
	}
}
