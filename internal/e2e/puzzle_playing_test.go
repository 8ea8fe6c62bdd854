package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// inView waits until all of an element is inside the window, with no scrolling by the test.
func (b *tab) inView(selector string) {
	b.t.Helper()
	b.until(`((box) => box && box.height > 4 && box.top > -1 && box.left > -1 && box.bottom < innerHeight + 1 && box.right < innerWidth + 1)(
		document.querySelector(%q)?.getBoundingClientRect())`, selector)
}

func TestTriedMarksLookDifferentAndAreKeptOrDiscardedTogether(t *testing.T) {
	p := playing(t, kite)
	p.click(cell(0, 2))
	p.click("#try button")
	p.sees("#trial", "Trying")
	p.drag(cell(1, 0), cell(1, 2))()
	p.holds("..#..", "###..")
	p.sees("#trial", "row 2, column 1")
	if p.style(cell(0, 2), "", "background-image") != "none" || p.style(cell(1, 2), "", "background-image") == "none" {
		t.Error("the tried cell, and it alone, should be striped")
	}
	p.audit("puzzle-trying")
	p.click("#discard")
	p.holds("..#..", ".....")
	p.until(`document.activeElement.matches("#try button")`)

	p.click(cell(1, 1))
	p.press("t" + kb.ArrowRight + " ")
	p.until(`document.querySelector("#c1-2[data-tried]") && document.querySelector("#keep")`)
	p.press("t")
	p.until(`!document.querySelector("[data-tried], #keep")`)
	p.holds("..#..", ".##..")
}

func TestANumberIsStruckAndClearedByClickOrKey(t *testing.T) {
	p := playing(t, "#.##\n####\n")
	watcher := p.server.browser().joins(p.state().WatchURL)
	struck := func(want string) {
		t.Helper()
		watcher.until(`[...document.querySelectorAll("[data-struck]")].map((n) => n.parentElement.id + ":" + n.textContent).join() === %q`, want)
	}
	p.click("#row0 :nth-child(2)")
	struck("row0:2")
	p.click("#row0 :nth-child(2)")
	struck("")
	p.click(cell(1, 1), chromedp.ButtonRight)
	p.press("1!")
	struck("col1:1,row1:4")
}

func TestAPauseCoversTheBoardAndStopsTheClock(t *testing.T) {
	p := playing(t, kite)
	p.click(cell(0, 2))
	p.press("p")
	p.until(`document.activeElement.id === "resume" && !document.querySelector("#timer[data-since]")`)
	if p.style(cell(0, 2), "", "visibility") != "hidden" || p.style("#row0", "", "visibility") != "hidden" {
		t.Error("the board shows")
	}
	p.press(kb.Enter)
	p.until(`document.activeElement.id === "c0-2" && document.querySelector("#timer[data-since]")`)
}

func TestAFingerThatRestsLongAndThenDragsCrossesAsItsPreviewShowed(t *testing.T) {
	p := playing(t, blobs(30, 30)).onAPhone()
	p.touch(600*time.Millisecond, p.fingerOn(cell(0, 0), 4*p.cellSize(), 0))
	p.touch(600*time.Millisecond, p.fingerOn(cell(0, 8), 0, 0))
	p.holds("XXXXX...X.....................")
}

func TestAClickAfterTheWinChangesNothingAndRevealConfirmsARightCell(t *testing.T) {
	p := playing(t, "##\n#.\n")
	p.drag(cell(0, 0), cell(0, 1))()
	p.press("r")
	p.sees("#advice", "You had it right: row 1, column 2 is painted.")
	p.click(cell(1, 0))
	p.sees("#outcome", "Solved")
	won := p.state().Version
	p.click(cell(1, 1))
	p.click(cell(0, 0), chromedp.ButtonRight)
	p.click("[value=undo]")
	if p.holds("##", ".."); p.state().Version != won+1 {
		t.Errorf("the win was version %d, and the undo %d", won, p.state().Version)
	}
	p.click("[value=redo]")
	p.sees("#outcome", "Solved")
	p.server.browser().joins(p.room).sees("#best", "others painted")
}

func TestTwoBrowsersThatPaintOneBlankCellLeaveItPainted(t *testing.T) {
	p := playing(t, kite)
	letGo := p.drag(cell(0, 2))
	p.server.play(p.room, "paint 0 2 was .")
	letGo()
	p.click(cell(1, 1))
	p.holds("..#..", ".#...")
}

func TestHelpIsInViewOnAPhoneUprightOrOnItsSide(t *testing.T) {
	p := playing(t, blobs(15, 15))
	for _, size := range [][2]int64{{360, 640}, {640, 360}} {
		p.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile))
		p = p.joins(p.room)
		for _, step := range []struct{ button, answer string }{{"#hint button", "Look at"}, {"#hint button", "Lesson"}, {"#check", "No mistakes"}} {
			p.click(step.button)
			p.sees("#advice", step.answer)
			p.inView("#advice")
			p.inView("#board-view")
		}
		p.click("[value=dismiss]")
		p.until(`document.activeElement.matches("#hint button")`)
	}
}
