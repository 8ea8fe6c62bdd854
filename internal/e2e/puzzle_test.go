package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPicturedStartingCellsModesAndSatisfiedLines(t *testing.T) {
	p := playing(t, `init([[3], [2,2], [3], [5]], [[1,1], [4], [1,2], [4], [1,1]],
		[["X",_,_,_,_], [_,_,"X",_,_], ["X",_,_,_,_], ["#","#","#","#","#"]]).`)
	p.resize(520, 640)
	p.clueIs("row3", "satisfied")
	p.picture("nonogram-start", "#board")
	p.drag(cell(0, 1), cell(0, 3))()
	p.clueIs("row0", "satisfied")
	p.picture("nonogram-satisfied", "#board")
	p.click("[name=mode][value=cross]")
	p.click(cell(0, 3))
	p.click(cell(1, 2))
	p.holds("X##X.", ".....")
	p.clueIs("row0", "broken")
	p.picture("nonogram-crossed", "#board")
	p.preferencesStored()
	p.joins(p.room).click(cell(0, 3))
	p.holds("X##..")
	p.clueIs("row0", "open")
}

func TestANonogramIsSolvedByKeyboardAloneAndReadAloud(t *testing.T) {
	p := playing(t, "###\n#.#\n#..\n")
	for !eval[bool](p.tab, `document.activeElement.id === "c0-0"`) {
		p.press(kb.Tab)
	}
	p.sees("#board-voice", "row 1, column 1. row 1: 3. column 1: 3")
	p.space(input.DispatchKeyEventTypeKeyDown)
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.space(input.DispatchKeyEventTypeKeyUp)
	p.sees("#board-voice", "painted. row 1: 3, satisfied")
	p.press(kb.ArrowDown + kb.Enter + kb.ArrowLeft + "x" + kb.ArrowDown + "m " + kb.ArrowRight + " " + kb.Delete + "m")
	p.holds("###", ".X#", ".X.")
	p.press("z", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	p.holds("###", ".X#", ".XX")

	p.press(kb.ArrowUp + kb.Tab)
	p.until(`document.activeElement.name === "mode"`)
	p.press(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift))
	p.until(`document.activeElement.id === "c1-2" && document.querySelector("#row1[data-near]") && document.querySelector("#col2[data-near]")`)
	p.press(kb.Home + "r")
	p.holds("###", "#X#", ".XX")
	p.press(kb.ArrowDown + " ")
	p.sees("#outcome", "Solved")
}

func TestANonogramIsSolvedWithoutScripts(t *testing.T) {
	s := serve(t)
	p := player{s.browser().withoutScripts(), s.post("/nonogram", "puzzle", "##.\n.#.\n")}
	p.open(p.room).follow(cell(0, 0))
	p.follow("[name=mode][value=cross]")
	p.follow(cell(1, 0))
	p.holds("#..", "X..")
	p.click(".unscripted summary")
	p.follow("[value=strike]")
	p.sees("#row0 [data-struck]", "2")
	p.follow("#hint button")
	p.sees("#advice", "Look at")
	eval[bool](p.tab, `document.querySelectorAll(".puzzle-reveal select").forEach((s) => (s.value = 1)), true`)
	p.shoot("puzzle-unscripted")
	p.follow("[value=reveal]")
	p.follow("[name=mode][value=paint]")
	p.follow("#crosses")
	p.follow(cell(0, 1))
	p.holds("##X", "X#.")
	p.sees("#outcome", "Solved")
}

func TestPicturedAHintNamesALineThenSaysWhy(t *testing.T) {
	s := serve(t)
	p := s.browser().joins(s.post("/nonogram", "picture", "16"))
	for range 14 {
		s.play(p.room, "hint", "apply")
	}
	watcher := s.browser().speaking("es").joins(p.state().WatchURL)
	x, y := p.centre("#hint button")
	board := eval[string](p.tab, `JSON.stringify(document.getElementById("cells").getBoundingClientRect())`)

	p.do(chromedp.MouseClickXY(x, y))
	p.sees("#advice", "Look at")
	p.until(`document.querySelector("#guide .line") && !document.querySelector("#guide .paint")`)
	p.do(chromedp.MouseClickXY(x, y))
	p.sees("#hint", "Do it for me")
	watcher.until(`document.querySelector("#guide .paint") && document.querySelector("#advice p")`)
	p.until(`JSON.stringify(document.getElementById("cells").getBoundingClientRect()) === %q`, board)
	p.picture("nonogram-hint", "")
	p.audit("puzzle-hint")
	watcher.audit("puzzle-watched-es")

	before := p.state().Grid
	p.do(chromedp.MouseClickXY(x, y))
	p.until(`!document.querySelector("#guide path")`)
	if slices.Equal(p.state().Grid, before) {
		t.Error("the hint changed no cell")
	}
}

func TestPicturedMistakesRevealAndTheSolution(t *testing.T) {
	p := playing(t, kite)
	p.drag(cell(1, 0), cell(1, 2))()
	p.click("#check")
	p.sees("#advice", "One cell is wrong")
	p.click("#reveal")
	p.sees("#revealing", "Choose the cell")
	p.click(cell(1, 0))
	p.until(`!document.querySelector("#guide path")`)
	p.click(cell(4, 4))
	p.holds(".....", "X##..", ".....", ".....", "....#")

	p.click("#check")
	p.click("#peek button")
	p.until(`document.querySelector("#solution path") && document.querySelector("#guide .wrong")`)
	p.resize(960, 560)
	p.picture("nonogram-solution", "#room")
	p.click("#peek button")
	p.until(`!document.querySelector("#solution path")`)
	p.holds(".....", "X##..", ".....", ".....", "....#")
}

func TestPicturedAPuzzleWithNoSolutionSaysWhy(t *testing.T) {
	p := playing(t, `init([[2], [1], [3]], [[1,1], [3], [2]], [[_,_,_], [_,_,_], [_,_,_]]).`)
	p.sees("#verdict", "The row clues add up to 6, but the column clues add up to 7.")
	p.click(cell(0, 0))
	p.holds("#..")
	p.resize(960, 560)
	p.picture("nonogram-unsolvable", "#room")
	p.click("#hint button")
	p.sees("#notice", "has no solution")
	p.click("[data-opens=manual]")
	p.audit("puzzle-manual")
}

func TestAutomaticCrossesAreASetting(t *testing.T) {
	p := playing(t, kite)
	p.click(cell(0, 2))
	p.holds("..#..")
	p.click("#crosses")
	p.drag(cell(1, 1), cell(1, 3))()
	p.holds("..#..", "X###X")
}

func TestPlayersSeeWhereOthersPlayedAndTheClockRuns(t *testing.T) {
	p := playing(t, kite)
	p = p.joins(p.room)
	other := p.server.browser().speaking("es").open("/").joins(p.room)
	p.sees("#people", "2 here")
	const countFlashes = `window.flashes = []; Element.prototype.animate = function () { flashes.push(this.getAttribute("d")) }; true`
	eval[bool](p.tab, countFlashes)
	p.click(cell(0, 0))
	p.holds("#....")
	other.drag(cell(2, 1), cell(2, 3))()
	p.until(`flashes.join() === "M1 2H4V3H1z"`)
	p.until(`document.getElementById("timer").textContent !== "0:00"`)
	shown := p.text("#timer")
	p.until(`document.getElementById("timer").textContent !== %q`, shown)
	other.audit("puzzle-es")
}

func TestAWatcherCannotMarkACell(t *testing.T) {
	p := playing(t, kite)
	watcher := p.server.browser().joins(p.state().WatchURL)
	watcher.click(cell(0, 0))
	watcher.press(" h")
	p.click(cell(0, 1))
	watcher.holds(".#...")
}

func TestACellOfAPublishedPuzzleStartsABoardOfOnesOwn(t *testing.T) {
	s := serve(t)
	b := s.browser()
	b.joins(s.draft(3, 2)).click(cell(0, 0))
	b.until(`document.getElementById("c0-0").dataset.mark === "#"`)
	b.click("#publish")
	b.follow("#release")
	link := eval[string](b, `new URL(document.querySelector("#published-link").value).pathname`)
	b.joins(link).audit("puzzle-published")
	b.follow(cell(0, 0))
	own := player{b, b.live()}
	own.click(cell(1, 1))
	own.holds("...", ".#.")
}

func TestA200By200IsPlayable(t *testing.T) {
	p := playing(t, blobs(200, 200))
	p.until(`document.getElementById("c0-0").offsetWidth === 16`) // smaller cells would not make it fit
	p.click(cell(0, 0))
	p.press(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl))
	p.press(" ")
	p.until(`document.getElementById("c199-199").dataset.mark === "#"`)
	p.drag(cell(198, 190), cell(198, 195))()
	p.until(`document.getElementById("c198-195").dataset.mark === "#"`)
	if grid := p.state().Grid; !strings.HasSuffix(grid[198], ".######....") || !p.clueShows("row199") || !p.clueShows("col199") {
		t.Errorf("row 199 ends %s, or the last clues are out of view", grid[198][185:])
	}
	if corner := p.text(".corner .of-row"); corner != p.text("#row198") {
		t.Errorf("the corner repeats the row's clue as %s", corner)
	}
	p.shoot("puzzle-200")
}
