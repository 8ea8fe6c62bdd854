package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestCopyingCluesFromANewspaper(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es")
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile))
	b.open("/nonogram")
	b.fill("#clues [name=rows]", "2"+kb.Enter+"1 1")
	b.fill("#clues [name=columns]", "2"+kb.Enter+"1"+kb.Enter)
	b.sees("#clue-status", "Las filas suman 4 y las columnas 3")
	b.inView("#clue-status")
	b.do(chromedp.Reload())
	b.sees("#clue-status", "Las filas suman 4 y las columnas 3")
	b.audit("clue-boxes")
	b.expectErrors("422")
	b.follow("#play-clues")
	b.sees("#clues #notice", "Las filas suman 4")
	b.fill("#clues [name=columns]", "2, 1, 1")
	b.sees("#clue-status", "3×2")
	b.until(`!document.querySelector("#notice").firstChild`)
	b.follow("#play-clues")
	b.live()
	b.sees("#row1", "1")
}

func TestARefusedClueIsLedTo(t *testing.T) {
	const selected = `(({ name, value, selectionStart, selectionEnd }) => name + " " + value?.slice(selectionStart, selectionEnd))(document.activeElement) === "columns 1 ?"`
	b := serve(t).browser().open("/nonogram")
	b.fill("#clue-columns", "2"+kb.Enter+"1 ?"+kb.Enter+"1")
	b.fill("#clue-rows", "2"+kb.Enter+"1 1")
	b.click("#clue-status button")
	b.until(selected)
	b.expectErrors("422")
	b.follow("#play-clues")
	b.until(selected)
	b.press("1")
	b.sees("#clue-status", "3×2")
	b.until(`!document.querySelector("#clues [aria-invalid]")`)
}

func TestTwoAuthorsEditTheCreditsAtOnce(t *testing.T) {
	s := serve(t)
	room := s.draft(2, 2)
	s.play(room, "paint 0 0 1 1")
	ana, eva := author{s.browser().open(room)}, author{s.browser().open(room)}
	for _, a := range []author{ana, eva} {
		a.live()
		a.click("#publish")
		a.click("[name=title]")
	}
	ana.press("Cat 猫" + kb.Tab)
	eva.field("[name=title]", "Cat 猫")
	eva.fill("[name=author]", "Eva")
	ana.fill("[name=licence]", "CC0"+kb.Tab)
	eva.field("[name=licence]", "CC0")
	eva.click("#save")
	ana.field("[name=author]", "Eva")
	ana.until(`document.querySelector("#download-png").textContent.includes("猫")`)
	type credits struct{ Title, Author, Licence string }
	if got := stateOf[credits](s, room); got != (credits{"Cat 猫", "Eva", "CC0"}) {
		t.Errorf("got %+v", got)
	}
	ana.open(room+"/print").sees("#caveat", "several solutions")
	ana.shoot("print-caveat")
}
