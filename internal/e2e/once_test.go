package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// doubleClick clicks a form's button just after a first click, whose answer the browser has dropped.
// It returns where that answer led.
func (b *tab) doubleClick(selector string) (first string) {
	b.t.Helper()
	first = eval[string](b, `(async (button) => {
		const answer = await fetch(button.form.action, {method: "POST", body: new URLSearchParams(new FormData(button.form, button))});
		return new URL(answer.url).pathname;
	})(document.querySelector(%q))`, selector)
	b.follow(selector)
	return first
}

const startRobots = ".game-card[data-section=robots] button"

func TestADoubleClickMakesOneRoom(t *testing.T) {
	s := serve(t)
	b := s.browser().open("/")
	if first := b.doubleClick(startRobots); b.live() != first {
		t.Errorf("starting made %s and %s", first, b.path())
	}
	if first := b.doubleClick("form[action$='/fork'] button"); b.live() != first {
		t.Errorf("forking made %s and %s", first, b.path())
	}

	draft := s.draft(3, 3)
	s.play(draft, "paint 0 0")
	b.open(draft).live()
	b.click("#publish")
	b.doubleClick("#release")
	if version := stateOf[struct{ Version int }](s, draft).Version; version != 2 {
		t.Errorf("the draft was published %d times", version-1)
	}
}

func TestBackAndASecondPressMakeAnotherRoomWithoutScripts(t *testing.T) {
	b := serve(t).browser().withoutScripts().open("/")
	b.follow(startRobots)
	first := b.path()
	b.until(`location.pathname === "/" ? document.readyState === "complete" : (window.wentBack ??= (history.back(), false))`)
	if b.follow(startRobots); b.path() == first {
		t.Error("it led to the same room")
	}
}

func TestADoubleClickThatOpensABoardPaintsNothing(t *testing.T) {
	s := serve(t)
	a := author{s.browser().open(s.draft(2, 2))}
	a.live()
	a.click("#c0-0", chromedp.ClickCount(2))
	a.click("#c1-0")
	a.click("#c1-1", chromedp.ClickCount(2))
	a.shows("..", "##")
}

func TestQuickClicksLeafThroughTheCalendar(t *testing.T) {
	b := serve(t).browser().open("/nonogram/daily?month=2026-03")
	b.click("[rel=prev]", chromedp.ClickCount(2))
	b.sees("#calendar h2", "February 2026")
}
