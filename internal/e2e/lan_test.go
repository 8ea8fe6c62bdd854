package e2e

import (
	"context"
	"log/slog"
	"net"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/grilla/grilla/handlers"
	"github.com/grilla/grilla/internal/lan"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/store"
)

// serveByHand is the app as a start by hand sets it up, on a computer that only seems to have Wi-Fi and a VPN.
func serveByHand(t *testing.T) *server {
	t.Parallel()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "grilla.db"))
	if err != nil {
		t.Fatal(err)
	}
	site, log := httptest.NewUnstartedServer(nil), slog.New(slog.NewTextHandler(t.Output(), nil))
	network := lan.New(lan.Config{
		Scheme: "http", Settings: lan.Settings{Key: "key", Port: site.Listener.Addr().(*net.TCPAddr).Port},
		Serve: func(context.Context, net.Listener) {},
		Listen: func(kind string, _ *net.TCPAddr) (*net.TCPListener, error) {
			return net.ListenTCP(kind, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		},
		Addresses: func() []lan.Address {
			return []lan.Address{{IP: netip.MustParseAddr("192.0.2.7"), Interface: "wlan0"}, {IP: netip.MustParseAddr("198.51.100.9"), Interface: "tun0", Kind: lan.VPN}}
		},
	})
	service := play.New(play.Config{Store: db, Log: log})
	app := handlers.New(handlers.Config{Play: service, CookieKey: []byte("a key for tests"), Log: log, Network: network})
	site.Config.Handler = app
	site.Start()
	t.Cleanup(func() {
		_ = network.Shut()
		app.EndStreams()
		site.Close()
		service.Close()
		_ = db.Close()
	})
	return &server{t: t, addr: site.Listener.Addr().String()}
}

func TestTheTeacherLetsStudentsInAndChoosesTheAddress(t *testing.T) {
	s := serveByHand(t)
	b := s.browser()
	b.do(chromedp.Navigate("http://" + s.addr + "/network/key"))
	b.sees("#open-network", "Let students join from this network")
	b.audit("network-closed")
	b.do(chromedp.Navigate("http://" + s.addr + s.post("/classes", "picture", "01")))
	b.sees("#heading", "Students cannot join yet")
	b.audit("network-class")
	b.do(chromedp.Navigate(eval[string](b, "document.querySelector('#projector').href")))
	b.sees("#projection", "Students cannot join yet")
	b.audit("network-projector-closed")

	b.follow("#open-network")
	b.sees("#join-address", "192.0.2.7:")
	b.click("#network-help summary")
	b.audit("network-projector-open")
	b.follow(`#network [value="198.51.100.9"]`)
	b.sees("#join-address", "198.51.100.9:")

	// Switched off elsewhere, as in another tab, the projector takes its address and its QR code down.
	eval[int](b, "fetch('/network', {method: 'POST', body: new URLSearchParams({open: 0})}).then(answer => answer.status)")
	b.sees("#network", "Only this computer")
	b.until("!document.querySelector('#join-address, #projection img')")
}
