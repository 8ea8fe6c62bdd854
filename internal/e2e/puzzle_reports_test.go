package e2e

// What players of other nonogram games report, one test each.

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const kite = "..#..\n.###.\n#####\n..#..\n.##..\n"

func TestADragThatDriftsOrSkipsFillsOneRowWithNoGap(t *testing.T) {
	p := playing(t, kite)
	letGo := p.drag(cell(1, 0), cell(1, 2), cell(4, 2), cell(3, 4))
	p.sees("#board-count", "5")
	if got := eval[int](p.tab, `document.querySelectorAll("[id^=c1-][data-preview='#']").length`); got != 5 || p.state().Version != 0 {
		t.Errorf("before letting go, %d cells are previewed and the room is at version %d", got, p.state().Version)
	}
	letGo()
	p.holds(".....", "#####", ".....", ".....", ".....")
	letGo = p.drag(cell(4, 3), cell(2, 3))
	p.sees("#board-count", "3 / 4")
	letGo()
	p.holds(".....", "#####", "...#.", "...#.", "...#.")
}

func TestAStrokePassesOverACrossAndIsUndoneWhole(t *testing.T) {
	p := playing(t, kite)
	p.server.play(p.room, "cross 0 2")
	p.holds("..X..")
	p.drag(cell(0, 0), cell(0, 4))()
	p.holds("##X##")
	p.click("[value=undo]")
	p.holds("..X..")
	p.click("[value=redo]")
	p.holds("##X##")
	p.click("[value=reset]")
	p.holds(".....")
}

func TestRightClickCtrlClickAndALongPressCross(t *testing.T) {
	p := playing(t, kite)
	p.click(cell(0, 0), chromedp.ButtonRight)
	p.click(cell(0, 1), chromedp.ButtonModifiers(chromedp.ModifierCtrl))
	p.click(cell(0, 2))
	p.holds("XX#..")
	p = p.onAPhone()
	p.touch(700*time.Millisecond, p.fingerOn(cell(0, 3), 0, 0))
	p.touch(0, p.fingerOn(cell(0, 4), 0, 0))
	p.holds("XX#X#")
}

func TestAPinchOrAScrollChangesNoCell(t *testing.T) {
	p := playing(t, blobs(30, 30)).onAPhone()
	before := p.cellSize()
	p.touch(0, p.fingerOn(cell(6, 6), -40, 0), p.fingerOn(cell(6, 12), 40, 0))
	p.until(`document.getElementById("c0-0").offsetWidth > 2 * %v`, before)
	scrolled := eval[float64](p.tab, "grilla.boardView.view.scrollTop")
	p.touch(0, p.fingerOn(cell(10, 8), 0, -80), p.fingerOn(cell(10, 11), 0, -80))
	p.until(`grilla.boardView.view.scrollTop > %v + 60`, scrolled)

	// Moves keep their order, so once this one is in, any from the gestures would be too. One finger marks at once, even where the board scrolls.
	eval[bool](p.tab, `grilla.boardView.view.scrollTo(0, 0), true`)
	p.touch(0, p.fingerOn(cell(0, 0), 4*p.cellSize(), 0))
	p.holds("#####" + strings.Repeat(".", 25))
	if version := p.state().Version; version != 1 {
		t.Errorf("the room is at version %d, want 1", version)
	}
}

func TestAFingerDrawsAtOnceOnABoardThatFits(t *testing.T) {
	p := playing(t, kite).onAPhone()
	p.touch(0, p.fingerOn(cell(1, 1), -20, 0), p.fingerOn(cell(1, 3), -20, 0))
	down := p.fingerOn(cell(0, 2), 0, 0)
	down.dy = p.fingerOn(cell(3, 2), 0, 0).y - down.y
	p.touch(0, down)
	p.holds("..#..", "..#..", "..#..", "..#..", ".....")
}

func TestPicturedCluesStayInViewAtTheFarCorner(t *testing.T) {
	p := playing(t, blobs(30, 30))
	p.server.play(p.room, "hint", "apply", "hint", "apply", "hint", "apply", "hint", "apply", "hint", "apply", "hint", "apply")
	for range 3 {
		p.click("[data-zoom=in]")
	}
	p.until(`((view) => (view.scrollTo(9999, 9999), view.scrollTop > 0 && view.scrollLeft > 0))(document.getElementById("board-view"))`)
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, p.fingerOn(cell(27, 27), 0, 0).x, p.fingerOn(cell(27, 27), 0, 0).y))
	p.sees("#board-place", "row 28, column 28")
	if !p.clueShows("row29") || !p.clueShows("col29") || p.clueShows("row0") {
		t.Error("the last row's and column's clues should show, and the first row's should not")
	}
	p.picture("nonogram-corner", "")
	p.click("[data-zoom=fit]")
	p.until(`!grilla.boardView.overflows()`)
}

func TestPicturedNumbersAreStruckOnlyOnceCertain(t *testing.T) {
	p := playing(t, "#.#....\n#...#..\n....##.\n.###...\n.......\n")
	p.resize(520, 640)
	p.server.play(p.room, "cross 0 2", "paint 0 3", "cross 0 4", "paint 1 0", "cross 1 1", "paint 2 0 2 2", "paint 3 1 3 3")
	p.clueIs("row3", "satisfied")
	struck := func(id string) string {
		return eval[string](p.tab, `[...document.getElementById(%q).children].map((n) => getComputedStyle(n).textDecorationLine).join()`, id)
	}
	if first, second := struck("row0"), struck("row1"); first != "none,none" || second != "line-through,none" {
		t.Errorf("..X#X.. has %s, and #X..... has %s", first, second)
	}
	p.picture("nonogram-clues", "#board")
}

func TestAnOverfullLineShowsAnErrorInGreyscaleToo(t *testing.T) {
	p := playing(t, "##...\n...##\n")
	p.server.play(p.room, "paint 0 0 0 2")
	p.clueIs("row0", "broken")
	for _, theme := range []string{"dark", "light"} {
		p.setTheme(theme)
		gap := eval[float64](p.tab, `((grey) => Math.abs(grey("row0") - grey("row1")))((id) => {
			const [r, g, b] = getComputedStyle(document.getElementById(id)).backgroundColor.match(/\d+/g);
			return 0.3 * r + 0.59 * g + 0.11 * b;
		})`)
		if gap < 100 {
			t.Errorf("in the %s theme, the clue's grey is only %.0f of 255 from its neighbour's", theme, gap)
		}
	}
}

func TestBothDiagonalsWinAndNeitherIsAMistake(t *testing.T) {
	p := playing(t, "#.\n.#\n")
	p.sees("#verdict", "Several solutions")
	for col := range 2 {
		p.click(cell(0, col))
		p.click("#check")
		p.sees("#advice", "No mistakes")
		p.click(cell(1, 1-col))
		p.sees("#outcome", "Solved")
		p.click("[value=undo]")
		p.until(`!document.querySelector("[data-solved]")`)
		p.click("[value=reset]")
		p.holds("..", "..")
	}
}

func TestAnEmptyLineReadsZeroAndEveryFifthRuleIsThick(t *testing.T) {
	p := playing(t, "............\n############\n")
	if got := p.text("#row0"); got != "0" {
		t.Errorf("the empty row's clue reads %q", got)
	}
	thick, width := eval[string](p.tab, `document.querySelector("#rules .thick").getAttribute("d")`), p.style("#rules .thick", "", "stroke-width")
	if thick != "M5 0V2M10 0V2" || width != "2px" {
		t.Errorf("the thick rules are %s, %s wide", thick, width)
	}
}

func TestPicturedAWinClearsTheCrossesAndNamesThePicture(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/nonogram")
	p := b.joins(s.post("/nonogram", "picture", "07"))
	p.click(cell(0, 0), chromedp.ButtonRight)
	p.holds("X.........")
	if strings.Contains(p.text("html"), "Mushroom") || p.style(cell(0, 0), "::before", "content") == "none" {
		t.Error("before the win, the title should be hidden and the cross should show")
	}
	for !p.state().Solved {
		withQueue[bool](b, `move("hint").then(() => move("apply"))`)
	}
	p.sees("#outcome", "Mushroom")
	p.sees("h1", "Mushroom")
	p.sees("#best", "with help")
	if p.style(cell(0, 0), "::before", "content") != "none" {
		t.Error("the cross still shows")
	}
	p.picture("nonogram-win", "")
	p.audit("puzzle-won")
	p.follow("#next")
	if next := p.live(); next == p.room || stateOf[puzzleState](s, next).Solved {
		t.Errorf("the next puzzle is %s", next)
	}
}
