package handlers

import (
	"net/http"
	"strings"
	"testing"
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
