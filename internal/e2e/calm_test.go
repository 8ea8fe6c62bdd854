package e2e

import (
	"testing"

	"github.com/grilla/grilla/domain/nonogram/maker"
)

func TestStartPagesAreShortOnAPhoneWithTheirActionInView(t *testing.T) {
	b := serve(t).browser().speaking("es") // the longer language
	b.resize(360, 640)
	for _, picture := range maker.Gallery()[:3] { // a newcomer with puzzles in progress sees the most
		b.open("/nonogram/gallery").follow(".small-tile[value='" + picture.ID + "']")
		b.click(cell(0, 0))
		b.settled()
	}
	for _, page := range []struct {
		name, path, action string
		height             int
	}{
		{"nonogram", "/nonogram", "#play", 1500},
		{"robots", "/robots", "#quick-start", 1500},
		{"retroscreen", "/retroscreen", "#start", 1500},
		{"gallery", "/nonogram/gallery", ".small-tile", 2500},
	} {
		b.open(page.path).seesInWindow(page.action, "")
		b.shoot("calm-" + page.name)
		height := eval[int](b, "document.documentElement.scrollHeight")
		if t.Logf("%s is %d px high", page.path, height); height > page.height {
			t.Errorf("%s should be at most %d", page.path, page.height)
		}
	}
	b.open("/nonogram").click(".fold:last-of-type > summary")
	b.until(`((box) => box.bottom <= innerHeight || box.top < 20)(document.querySelector(".fold[open]").getBoundingClientRect())`)
}

func TestDownloadShowsThreeChoicesAndFoldsTheRest(t *testing.T) {
	s := serve(t)
	b := s.browser()
	for _, room := range []string{newSharedBoard(s), s.draft(3, 3), s.post("/retroscreen")} {
		b.open(room).click("[data-opens=downloads]")
		const shown = `[...document.querySelectorAll("#downloads li")].filter((e) => e.checkVisibility()).length`
		b.until(shown + " === 3")
		b.shoot("downloads")
		b.click("#other-formats summary")
		b.until(shown + " > 6")
	}
}
