package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/chromedp/chromedp/kb"
)

func TestHomeListsRecentRooms(t *testing.T) {
	b := serve(t).browser().open("/")
	b.do(chromedp.MouseClickXY(b.centre(".game-card[data-section=nonogram] .poster"))) // the button stretches over its card
	room := b.live()
	b.open("/").sees(".recent li", "just now")
	b.audit("home")
	b.follow(".recent a")
	if got := b.path(); got != room {
		t.Errorf("the recent room leads to %s, want %s", got, room)
	}
}

// Spanish runs longer than English, so it is the one that overflows. These are the pages that no other test sees in it.
func TestPagesFitInSpanish(t *testing.T) {
	s := serve(t)
	b := s.browser().speaking("es")
	draft, race := s.draft(5, 5), s.post("/robots", "strategy", "race", "seed", "4", "dirt", "12", "robots", "3")
	s.play(draft, "paint 0 0 1 1")
	s.play(race, "seek 9")
	for name, path := range map[string]string{
		"draft": draft, "image": draft + "/image", "print": draft + "/print",
		"race": race + "?robot=1", "floorplan": s.post("/robots/boards", "sample", "maze"),
		"experiments": "/robots/experiments", "experiment": s.post("/robots/experiments", "robots", "1-2", "dirt", "8", "seeds", "2"),
		"retroscreen": "/retroscreen",
	} {
		b.open(path).audit("es-" + name)
	}
}

func TestLanguageFollowsTheBrowserUntilSwitched(t *testing.T) {
	b := serve(t).browser().speaking("es-AR").open("/")
	b.sees("h1", "Tres juegos")
	b.audit("home-es")
	b.follow("[name=lang]")
	b.sees("h1", "Three games")
	b.open("/").sees("h1", "Three games")
}

func TestThemeSwitchesByKeyboardAndLasts(t *testing.T) {
	b := serve(t).browser().open("/")
	eval[bool](b, `document.querySelector("[name=lang]").focus(), true`)
	b.press(kb.Tab + kb.Enter)
	b.until(`document.documentElement.dataset.theme === "light" && document.activeElement.value === "dark"`)
	b.preferencesStored()
	b.open("/").until(`document.documentElement.dataset.theme === "light"`)
}

func TestThemeSwitchesWithoutScripts(t *testing.T) {
	b := serve(t).browser().withoutScripts().open("/")
	b.follow("[name=theme][value=light]")
	b.until(`document.documentElement.dataset.theme === "light"`)
}

func TestAnUnknownRoomIsExplained(t *testing.T) {
	b := serve(t).browser()
	b.expectErrors("status of 404")
	b.open("/nonogram/nowhere").sees("h1", "no room at this address")
	b.audit("error")
}
