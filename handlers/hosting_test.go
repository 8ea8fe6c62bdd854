package handlers

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/static"
)

func TestOnlyTrustedProxiesSayThatItWasHTTPS(t *testing.T) {
	for want, option := range map[bool]option{true: behindAProxy, false: rateLimit(0)} {
		c := startApp(t, option).curl().with("X-Forwarded-Proto", "https")
		page := c.get(c.create("/nonogram"))
		if strings.Contains(page.header.Get("Set-Cookie"), "Secure") != want || strings.Contains(page.body, "https://127.0.0.1") != want {
			t.Errorf("trusted is %v, but the cookie is %s", want, page.header.Get("Set-Cookie"))
		}
	}
}

func TestSharedLinksStartWithThePublicURL(t *testing.T) {
	c := startApp(t, func(c *Config, _ *play.Config) {
		c.Proxies.PublicURL = &url.URL{Scheme: "http", Host: "grilla.example"}
	}).curl()
	room := c.with("Origin", "http://grilla.example").create("/nonogram")
	c.get(room).want(http.StatusOK, "http://grilla.example"+room)
	c.with("Origin", "http://other.example").post("/nonogram").want(http.StatusForbidden)
}

func gunzip(t *testing.T, a answer) string {
	t.Helper()
	if a.header.Get("Content-Encoding") != "gzip" || a.header.Get("Vary") != "Accept-Encoding" {
		t.Fatalf("not compressed: %v", a.header)
	}
	reader, err := gzip.NewReader(strings.NewReader(a.body))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestPagesAndAssetsAreCompressedForWhoeverAccepts(t *testing.T) {
	c := startApp(t).browser()
	room := c.create("/nonogram")
	for _, path := range []string{"/robots/history", static.URL("css/grilla.css")} {
		want := c.with("Accept-Encoding", "br, gzip;q=0").get(path).want(http.StatusOK).body
		if gunzip(t, c.with("Accept-Encoding", "deflate, gzip;q=0.5").get(path)) != want {
			t.Errorf("%s differs once compressed", path)
		}
	}
	c = c.with("Accept-Encoding", "gzip")
	for name, got := range map[string]answer{
		"a stream":                  c.with(streamHeader, "once").get(room + "/events"),
		"a click":                   c.play(room, "paint 0 0"),
		"a page for another's link": c.with("Sec-Fetch-Site", "cross-site").get(room),
	} {
		if got.want(http.StatusOK).header.Get("Content-Encoding") != "" {
			t.Errorf("%s is compressed", name)
		}
	}
}

func TestAnAssetIsKeptOnlyUnderItsOwnFingerprint(t *testing.T) {
	c := startApp(t).curl()
	current, outdated := c.get(static.URL("js/room.js")), c.get(static.Prefix+"00000000/js/room.js")
	if got := current.want(http.StatusOK).header; !strings.Contains(got.Get("Cache-Control"), "immutable") || !strings.HasPrefix(got.Get("Content-Type"), "text/javascript") {
		t.Errorf("got %v", got)
	}
	if got := outdated.want(http.StatusOK).header.Get("Cache-Control"); got != "no-store" {
		t.Errorf("under an old fingerprint: %s", got)
	}
	for _, name := range []string{"js", "js/missing.js", "htmx/.gitignore", "../static.go"} {
		c.get(static.Prefix + "00000000/" + name).want(http.StatusNotFound)
	}
}

func TestMetricsKnowRoutesAndNoLinks(t *testing.T) {
	a := startApp(t)
	c := a.curl()
	room := c.create("/nonogram")
	c.play(room, "paint 0 0", "paint 0 1")
	c.get(room + "/nothing").want(http.StatusNotFound)
	c.send("JUGGLE", room, nil)
	c.get("/metrics").want(http.StatusNotFound)

	scraped := httptest.NewRecorder()
	a.server.Metrics().ServeHTTP(scraped, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	got := answer{t: t, status: scraped.Code, body: scraped.Body.String()}.want(http.StatusOK,
		`grilla_requests_total{method="POST",route="/nonogram/:id/moves",status="200"} 2`, "grilla_rooms_in_memory 1", "go_goroutines")
	if strings.Contains(got.body, strings.TrimPrefix(room, "/nonogram/")) || strings.Contains(got.body, "JUGGLE") {
		t.Errorf("a client's text is in the metrics:\n%s", got.body)
	}
}
