package handlers

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"testing"

	"github.com/grilla/grilla/internal/lan"
	"github.com/grilla/grilla/internal/play"
)

func TestOnlyTheBrowserWithTheKeyOpensTheNetwork(t *testing.T) {
	network := lan.New(lan.Config{Settings: lan.Settings{Key: "key"}, Serve: func(context.Context, net.Listener) {}, Addresses: func() []lan.Address { return nil }})
	a := startApp(t, func(c *Config, _ *play.Config) { c.Network = network })
	teacher, guesser, tunnelled := a.browser(), a.browser(), a.browser().with("X-Forwarded-For", "192.0.2.9")
	teacher.get("/network/key")
	guesser.get("/network/kex")
	tunnelled.get("/network/key")
	for name, c := range map[string]*client{"a guesser": guesser, "a tunnel": tunnelled, "the teacher through a proxy": teacher.with("Via", "1.1 proxy")} {
		c.post("/network", "open", "1").want(http.StatusNotFound)
		if c.get("/").find("#network").Length() > 0 {
			t.Errorf("%s sees the button", name)
		}
	}
	teacher.with("Origin", "http://other.example").post("/network", "open", "1").want(http.StatusForbidden)
	if network.State().Open {
		t.Fatal("it was opened")
	}
	if back := teacher.with("Referer", a.url+"/classes").post("/network", "open", "1").location(); back != "/classes" || !network.State().Open {
		t.Errorf("it leads to %s: %+v", back, network.State())
	}
	teacher.get("/").want(http.StatusOK, "not on a network that phones can reach", "in 12 hours")
	teacher.post("/network", "address", "192.0.2.1").want(http.StatusUnprocessableEntity, "no longer has")
}

func TestTheProjectorShowsOnlyAnAddressThatPhonesCanType(t *testing.T) {
	wifi := []lan.Address{{IP: netip.MustParseAddr("192.0.2.7"), Interface: "wlan0"}}
	for want, config := range map[string]lan.Config{
		"192.0.2.7:8080/join":         {Scheme: "http", Addresses: func() []lan.Address { return wifi }},
		"https://192.0.2.7:8080/join": {Scheme: "https", Addresses: func() []lan.Address { return wifi }},
		"":                            {Scheme: "http", Addresses: func() []lan.Address { return nil }},
	} {
		config.Settings.Port = 8080
		c := startApp(t, func(c *Config, _ *play.Config) { c.Network = lan.New(config) }).browser()
		page := c.get(stateOf[stateHead](c, c.create("/classes", "picture", "01")).WatchURL).want(http.StatusOK)
		if got, codes := page.find("#join-address").Text(), page.find("#projection img").Length(); got != want || (codes == 0) != (want == "") {
			t.Errorf("it shows %q and %d QR codes, for %q", got, codes, want)
		}
	}
}
