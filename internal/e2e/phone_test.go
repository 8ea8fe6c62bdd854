package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// stretch is a stroke along a row or a column.
type stretch struct{ row, col, toRow, toCol int }

// farStretches reach all four corners of a 30×30.
var farStretches = []stretch{{0, 0, 0, 3}, {2, 29, 5, 29}, {14, 15, 14, 15}, {29, 26, 29, 29}, {25, 0, 29, 0}}

func pictureOf(stretches []stretch) (rows []string) {
	for y := range 30 {
		row := []byte(strings.Repeat(".", 30))
		for _, s := range stretches {
			for x := s.col; x <= s.toCol && y >= s.row && y <= s.toRow; x++ {
				row[x] = '#'
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

// wonWithNoWrongTouch checks that each stretch was one move, and that there was no other.
func (p player) wonWithNoWrongTouch() {
	p.t.Helper()
	p.sees("#outcome", "Solved")
	p.holds(pictureOf(farStretches)...)
	if moves := p.state().Version; moves != len(farStretches) {
		p.t.Errorf("%d strokes took %d moves", len(farStretches), moves)
	}
	p.inView("#next")
	p.until(`!grilla.boardView.overflows()`)
	p.isOneScreen(0)
}

// isOneScreen waits until nothing but the board scrolls, and the board has that share of the height.
func (p player) isOneScreen(share float64) {
	p.t.Helper()
	p.until(`[document.documentElement, document.getElementById("puzzle")].every((e) => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)
		&& document.getElementById("board-frame").offsetHeight >= %v * innerHeight`, share)
}

func (p player) tap(selector string) {
	p.t.Helper()
	p.touch(0, p.fingerOn(selector, 0, 0))
}

// shownControls counts the controls of a page that are not folded away, apart from a board's cells.
const shownControls = `[...document.querySelectorAll("a[href], button:not([role=gridcell]), summary, select, input")]
	.filter((e) => e.checkVisibility() && e.getAttribute("href") !== "#main").length`

func TestPicturedALargeBoardOpensWholeOnOnePhoneScreen(t *testing.T) {
	p := playing(t, blobs(29, 25))
	if controls := eval[int](p.tab, shownControls); controls > 29 {
		t.Errorf("a wide window shows %d controls", controls)
	}
	p = p.onAPhone()
	p.shoot("phone-first")
	p.isOneScreen(0.6)
	for _, selector := range []string{cell(0, 0), cell(24, 28), "#timer", "#pause", "#hint"} {
		p.inView(selector)
	}
	if controls := eval[int](p.tab, shownControls); controls > 20 || eval[bool](p.tab, "grilla.boardView.overflows()") {
		t.Errorf("the phone shows %d controls, or not all of the board", controls)
	}

	p.tap("[data-zoom=in]")
	p.inView("#board-map")
	if columns := eval[float64](p.tab, `document.querySelector("#board-map .window").width.baseVal.value`); columns < 8 {
		t.Errorf("at a finger's size, %.1f columns show", columns)
	}
	p.tap("[data-zoom=out]")
	p.until(`!document.getElementById("board-map").checkVisibility()`)

	p.server.play(p.room, "hint", "apply", "hint", "apply", "hint", "apply", "hint", "apply")
	p.tap("#pad-switch")
	p.tap(cell(9, 12))
	p.isOneScreen(0.6)
	p.picture("nonogram-phone", "")
	p.audit("phone-pad")

	// The large clues follow the hint that this page asks for.
	p.click("#pad-switch")
	p.click("#hint button")
	p.until(`(({row, col}) => row + col !== "-1-1" && [["row", "row" + row], ["column", "col" + col]].every(([line, clue]) => clue.endsWith("-1") ||
		document.querySelector("#readout-" + line + " .numbers").innerText.replace(/\s/g, "") === document.getElementById(clue).textContent.replace(/\s/g, "")))(
		document.querySelector("#guide g").dataset)`)

	for _, size := range [][2]int64{{640, 360}, {800, 360}, {844, 390}, {932, 430}, {390, 844}, {820, 1180}} {
		p.resize(size[0], size[1])
		p.isOneScreen(0.5)
		p.inView("#room-menu")
		p.until(`document.querySelector("h1").offsetWidth > 60 && document.querySelector(".clueboard-tools").offsetHeight < 50`)
	}
}

func TestA30By30IsSolvedOnAPhoneByPad(t *testing.T) {
	p := playing(t, strings.Join(pictureOf(farStretches), "\n")).onAPhone()
	p.tap("#pad-switch")
	p.isOneScreen(0.6)
	// An arrow repeats while it is held, and a busy machine would hold it.
	eval[bool](p.tab, `((set) => (window.setTimeout = (call, delay, ...rest) => delay === 400 ? 0 : set(call, delay, ...rest)))(setTimeout), true`)
	step := func(less, more string, by int) {
		for range max(by, -by) {
			p.tap(map[bool]string{false: less, true: more}[by > 0])
		}
	}
	for _, s := range farStretches {
		// A finger lands beside the cell that it means, and the arrows do the rest.
		row, col := max(s.row-1, 1), min(s.col+1, 28)
		p.tap(cell(row, col))
		step("#pad-up", "#pad-down", s.row-row)
		step("#pad-left", "#pad-right", s.col-col)
		if length := s.toRow - s.row + s.toCol - s.col; length > 0 {
			p.tap("#pad-line")
			step("#pad-up", "#pad-down", s.toRow-s.row)
			step("#pad-left", "#pad-right", s.toCol-s.col)
		}
		p.tap("#pad-mark")
	}
	p.wonWithNoWrongTouch()
	p.shoot("phone-won")
}

func TestA30By30IsSolvedOnAPhoneByZoom(t *testing.T) {
	p := playing(t, strings.Join(pictureOf(farStretches), "\n")).onAPhone()
	p.touch(0, p.fingerOn(cell(15, 12), -62, 0), p.fingerOn(cell(15, 18), 62, 0))
	p.until(`document.getElementById("c0-0").offsetWidth >= 26`)
	for i, s := range farStretches {
		for _, drawn := range farStretches[:i] {
			p.until(`document.querySelector("#board-map path")?.isPointInFill(new DOMPoint(%d.5, %d.5))`, drawn.toCol, drawn.toRow)
		}
		// Only the map moves the board: the test itself must not scroll to a cell.
		p.fingerDrag(target{"#board-map", fmt.Sprintf(`[r.x + r.width * %d.5 / 30, r.y + r.height * %d.5 / 30]`, (s.col+s.toCol)/2, (s.row+s.toRow)/2)})()
		p.until(`[%q, %q].map((id) => document.querySelector(id)).every((cell, _, __, r = cell.getBoundingClientRect()) =>
			document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2) === cell)`, cell(s.row, s.col), cell(s.toRow, s.toCol))
		p.shoot("phone-zoomed")
		stroke := p.fingerOn(cell(s.row, s.col), 0, 0)
		end := p.fingerOn(cell(s.toRow, s.toCol), 0, 0)
		stroke.dx, stroke.dy = end.x-stroke.x, end.y-stroke.y
		p.touch(0, stroke)
	}
	p.wonWithNoWrongTouch()
}

func TestAFingersPixelsDecideTheLineOfAShortDrag(t *testing.T) {
	p := playing(t, blobs(30, 30)).onAPhone()
	eval[bool](p.tab, `grilla.boardView.view.style.setProperty("--zoom", "16px"), true`)
	from := func(selector string, x, y int) target {
		return target{selector, fmt.Sprintf(`[r.x + r.width / 2 + %d, r.y + r.height / 2 + %d]`, x, y)}
	}
	p.fingerDrag(from(cell(0, 1), 5, 0), from(cell(0, 1), 9, 16))()
	p.fingerDrag(from(cell(0, 4), 0, 5), from(cell(0, 4), 16, 9))()
	p.holds(".#..##"+strings.Repeat(".", 24), ".#"+strings.Repeat(".", 28))
}

func TestTheCursorShowsItsCluesTheirSumsAndItsRuns(t *testing.T) {
	p := playing(t, "###.##\n.#....\n.#..#.\n")
	p.drag(cell(0, 0), cell(0, 2))()
	p.drag(cell(1, 2))()
	p.holds("###...", "..#...")
	x, y := p.centre(cell(0, 2))
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	p.until(`[...document.querySelectorAll("#board-readout .line")].map((line) => line.innerText.replace(/\s+/g, " ")).join() ===
		"→ 3 2 sum 5 run 3,↓ 1 sum 1 run 2"`)
	x, y = p.centre(cell(2, 0))
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	p.until(`document.getElementById("readout-row").innerText.endsWith("gap 6")`)
	p.click("#pause button")
	p.until(`getComputedStyle(document.getElementById("readout-row")).visibility === "hidden"`)
}

func TestOnAPhoneTheMenuStandsInForTheMastheadAndClosesWithoutAMark(t *testing.T) {
	p := playing(t, kite).onAPhone()
	x, y := p.centre(cell(4, 0))
	p.tap("#room-menu summary")
	p.inView("#fork")
	p.shoot("phone-menu")
	p.do(chromedp.MouseClickXY(x, y))
	p.until(`!document.getElementById("room-menu").open`)
	p.follow("#room-menu [name=lang]")
	p.live()
	p.tap("#more summary")
	p.inView("#crosses")
	p.shoot("phone-options")
	p.tap("#more summary")
	p.tap(cell(0, 2))
	p.holds("..#..", ".....", ".....", ".....", ".....")
}

func TestAStudentsTaskIsOnePhoneScreenWithTheirNameAndTheInstructions(t *testing.T) {
	s := serve(t)
	class := s.post("/classes", "title", "Tuesday", "picture", "16", "picture", "01", "instructions", strings.Repeat("Start with the longest clue.\n", 9))
	b := s.student(s.browser().open(class).text("#code"), "Ana")
	b.follow("#task-1 a")
	p := player{b, b.live()}
	for _, selector := range []string{"#student", "#not-you", "#instructions", "#own-tasks", "#timer", "#board", "#hint"} {
		p.inView(selector)
	}
	p.shoot("phone-student")
	p.isOneScreen(0.35)
	p.click("#instructions summary")
	p.isOneScreen(0.6)
}

// BenchmarkPhoneTap times a tap on a 30×30 with the processor slowed four times, from the finger's lift to the
// end of the frame that shows its mark. It also weighs what the room loaded with an empty cache.
func BenchmarkPhoneTap(b *testing.B) {
	s := serve(b)
	room := s.post("/nonogram", "puzzle", blobs(30, 30))
	p := player{s.browser(), room}.onAPhone()
	p.until(`!document.getElementById("verdict").textContent.includes("Counting")`)
	loaded := eval[float64](p.tab, `performance.getEntries().reduce((bytes, entry) => bytes + (entry.transferSize ?? 0), 0)`)
	eval[bool](p.tab, `addEventListener("pointerup", (event) => requestAnimationFrame(() => {
		const afterPaint = new MessageChannel();
		const marked = (event.target.dataset.preview ?? event.target.dataset.mark) === "#";
		afterPaint.port1.onmessage = () => shown(marked ? performance.now() - event.timeStamp : -1);
		afterPaint.port2.postMessage(null);
	})), true`)
	_, err := chromedp.Call(p.ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	p.must(err)
	var times []float64
	for i := 0; b.Loop(); i++ {
		eval[bool](p.tab, `window.took = new Promise((done) => (window.shown = done)); true`)
		p.fingerDrag(middleOf(cell(i%30, (i*7+i/30)%30)))()
		times = append(times, eval[float64](p.tab, "took"))
		p.settled()
		time.Sleep(100 * time.Millisecond) // as between a quick player's taps
	}
	if slices.Sort(times); times[0] < 0 {
		b.Fatal("a tap showed no mark")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
	b.ReportMetric(loaded/1000, "cold-KB")
}
