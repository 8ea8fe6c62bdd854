package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// says waits for the words of a lesson that show, among those that keep their space.
func (b *tab) says(text string) {
	b.t.Helper()
	b.until(`document.getElementById("coach")?.innerText.includes(%q)`, text)
}

func TestANewcomerOnAPhoneGoesFromHomeToASolvedDaily(t *testing.T) {
	b := serve(t).browser()
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile))
	b.open("/").inView("#join-class")
	b.inView("#start-nonogram")
	b.follow("#start-nonogram")
	b.inView("#offer a")
	b.follow("#offer a")

	p := player{tab: b}
	p.drag(cell(2, 0), cell(2, 4))()
	b.says("Several numbers")
	p.drag(cell(3, 0), cell(3, 4))()
	b.sees("#slip", "Row 4, column 3 stays empty")
	b.inView("#slip")
	for row := 3; row <= 4; row++ {
		p.drag(cell(row, 0), cell(row, 1))()
		p.drag(cell(row, 3), cell(row, 4))()
	}
	b.says("Choose Cross")
	b.until(`location.search.includes("step=2")`)
	b.do(chromedp.Reload())
	b.click("[value=cross]")
	p.drag(cell(0, 0), cell(1, 0))()
	p.drag(cell(0, 4), cell(1, 4))()
	b.click("[value=paint]")
	p.drag(cell(1, 0), cell(1, 4))()
	b.says("Your turn: one row")
	b.click(cell(0, 2))
	b.says("house")
	b.inView("[name=daily]")
	b.follow("[name=daily]")

	p.room = b.live()
	b.until(`!document.getElementById("offer")`)
	b.click("#hint button")
	b.sees("#hint", "Show me why")
	b.click("#hint button")
	b.follow("#lesson")
	b.says("Mark the highlighted cells")
	b.follow("#back")
	b.live()
	b.sees("#hint", "Do it for me")
	b.click("#hint button")
	b.until(`!document.querySelector("#advice p")`)
	p.server.play(p.room, "reset")
	b.paints(p.solution())
	b.sees("#outcome", "Solved")
	b.inView("#outcome h2")
	b.inView("#cells")
	b.click("#more summary")
	b.sees("#verdict", "Easy")
	b.click("#more summary")
	b.open("/nonogram").until(`document.querySelector("#daily a.day")?.title.startsWith("Monday")`)
}

func TestABoardAndItsControlsFitAPhoneOnItsSide(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es")
	b.do(chromedp.EmulateViewport(640, 360, chromedp.EmulateMobile))
	for _, lesson := range []string{"edge", "edge?step=1", "basics"} {
		b.open("/nonogram/lessons/" + lesson).inView("#board")
		b.inView("#lesson")
	}
	b.inView("#coach")

	room := s.post("/nonogram", "picture", "01")
	b.expectErrors("ERR_", "Failed to fetch")
	b.open(room).live()
	b.block(room + "/moves")
	b.click(cell(0, 0))
	b.sees("#waiting", "1")
	b.until(`document.querySelector("#waiting").getBoundingClientRect().left > document.querySelector("#board").getBoundingClientRect().right`)
}

func TestARulesLessonIsDoneByKeyboardAndWithoutScripts(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es").open("/nonogram/lessons")
	b.audit("lessons")
	b.follow("[href$=overlap]")
	b.audit("lesson")
	eval[bool](b, `document.getElementById("c0-2").focus(), true`)
	b.press(" " + kb.ArrowRight + " ")
	b.says("¡Eso es!")
	b.until(`document.activeElement.id === "onward"`)

	b = s.browser().withoutScripts().open("/nonogram/lessons/exact?step=1")
	b.follow(cell(0, 2))
	b.follow("#show")
	b.click("[value=cross]")
	b.follow(cell(0, 3))
	b.follow(cell(0, 4))
	b.sees("#slip", "choose Paint")
	b.click("[value=paint]")
	for col := 4; col <= 6; col++ {
		b.follow(cell(0, col))
	}
	b.follow("#onward")
	b.sees("h1", "No room to spare")
}
