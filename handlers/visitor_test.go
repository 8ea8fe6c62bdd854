package handlers

import (
	"net/http"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/play"
)

func TestTheCookieSurvivesPlainHTTP(t *testing.T) {
	cookie, err := http.ParseSetCookie(startApp(t).browser().get("/").header.Get("Set-Cookie"))
	if err != nil || cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("got %v, %v", cookie, err)
	}
}

func TestABrokenCookieIsNoCookie(t *testing.T) {
	startApp(t).curl().with("Cookie", "grilla=broken").get("/").want(http.StatusOK, `lang="en"`)
}

func TestPreferencesComeBackOnlyToThisSite(t *testing.T) {
	c := startApp(t).browser()
	for back, want := range map[string]string{
		"/robots?seed=1":       "/robots?seed=1",
		"":                     "/",
		"//elsewhere.test":     "/",
		`/\elsewhere.test`:     "/",
		"/\t/elsewhere.test":   "/",
		"https://else.test/":   "/",
		"/a\r\nSet-Cookie: ab": "/",
	} {
		if got := c.post("/preferences", "lang", "es", "back", back).location(); got != want {
			t.Errorf("back=%q leads to %q, want %q", back, got, want)
		}
	}
	c.get("/").want(http.StatusOK, `lang="es"`)
	c.post("/preferences", "theme", "plaid").want(http.StatusUnprocessableEntity, "dark, light")
}

func TestAFormThatCannotBeReadIsNotAnEmptyOne(t *testing.T) {
	c := startApp(t).curl()
	c.with("Content-Type", "application/x-www-form-urlencoded").
		send(http.MethodPost, "/nonogram", strings.NewReader("puzzle=%zz")).want(http.StatusBadRequest, "%zz")
	c.upload("/nonogram", "huge.non", strings.Repeat("1", 10<<20)).want(http.StatusRequestEntityTooLarge, "10 MB")
}

func TestARefusedFormFromAnotherSiteLeavesTheCookieAlone(t *testing.T) {
	// The browser keeps a SameSite cookie back from such a request, but takes one from its answer.
	got := startApp(t).browser().with("Origin", "https://elsewhere.test").post("/nonogram").want(http.StatusForbidden)
	if cookie := got.header.Get("Set-Cookie"); cookie != "" {
		t.Errorf("it sets %s", cookie)
	}
}

func TestTwoServersOnOneHostEachKeepTheirVisitor(t *testing.T) {
	one := startApp(t).browser()
	other := startApp(t, func(config *Config, _ *play.Config) { config.CookieKey = []byte("another key") }).browser()
	other.http.Jar = one.http.Jar // which, like a browser, ignores the port
	rooms := map[*client]string{one: one.create("/robots"), other: other.create("/robots")}
	for c, room := range rooms {
		c.post(room + "/delete").want(http.StatusSeeOther)
	}
}

func TestACookieOfTheFormerNameKeepsItsRooms(t *testing.T) {
	a := startApp(t)
	earlier, later := a.browser(), a.browser()
	earlier.assume("ana")
	later.assume("ana")
	room := earlier.create("/robots")
	later.get("/")
	later.post(room + "/delete").want(http.StatusSeeOther)
}
