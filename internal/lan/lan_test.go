package lan

import (
	"context"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestAnInterfaceIsKnownByItsNameOrItsMaker(t *testing.T) {
	card := net.HardwareAddr{0x3c, 1, 2, 3, 4, 5}
	for want, names := range map[Kind][]string{
		Wireless: {"wlan0", "wlp3s0", "Wi-Fi", "WiFi 2"},
		Wired:    {"eth0", "en0", "enp0s31f6", "Ethernet", "br0", "vEthernet (External)"},
		VPN:      {"tun0", "utun4", "wg0", "tailscale0", "ztks5abc", "OpenVPN TAP-Windows6", "CloudflareWARP"},
		Virtual:  {"docker0", "br-0123456789ab", "virbr0", "vEthernet (WSL (Hyper-V firewall))", "VMware Network Adapter VMnet8"},
	} {
		for _, name := range names {
			if got := kindOf(net.Interface{Name: name, HardwareAddr: card}); got != want {
				t.Errorf("%s is of kind %d", name, got)
			}
		}
	}
	if kindOf(net.Interface{Name: "office"}) != VPN || kindOf(net.Interface{Name: "Ethernet 2", HardwareAddr: net.HardwareAddr{10, 0, 0x27, 0, 0, 9}}) != Virtual {
		t.Error("an interface with a plain name passes for a real one")
	}
}

// The network's addresses are played by others of the loopback's, which Linux has.
var (
	wifi, nextWifi = Address{netip.MustParseAddr("127.0.1.2"), "wlan0", Wireless}, Address{netip.MustParseAddr("127.0.1.3"), "wlan0", Wireless}
	cable, vpn     = Address{netip.MustParseAddr("127.0.1.4"), "eth0", Wired}, Address{netip.MustParseAddr("127.0.1.5"), "tun0", VPN}
)

// The model: a socket answers while the switch is on and its time lasts, if its interface is real or was chosen.
func TestOnlyWhatIsOpenAnswersInAnyOrderOfEvents(t *testing.T) {
	probe, err := net.Listen("tcp4", wifi.IP.String()+":0")
	if err != nil {
		t.Skip(err)
	}
	port, file := probe.Addr().(*net.TCPAddr).Port, filepath.Join(t.TempDir(), "settings")
	_ = probe.Close()
	rapid.Check(t, func(t *rapid.T) {
		_ = os.Remove(file)
		var (
			now, until = time.Unix(1e9, 0), time.Time{}
			connected  = []Address{wifi, vpn}
			chosen     string
			n          *Network
			stop       func()
		)
		start := func() {
			settings, err := Load(file)
			if err != nil {
				t.Fatal(err)
			}
			settings.Port = port
			n = New(Config{
				Scheme: "http", Settings: settings, Serve: func(context.Context, net.Listener) {},
				Addresses: func() []Address { return connected }, Now: func() time.Time { return now },
			})
			stop = func() {
				ended, cancel := context.WithCancel(context.Background())
				cancel()
				n.Run(ended)
			}
		}
		start()
		defer func() { stop() }()
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"open":    func(*rapid.T) { must(n.Open()); until = now.Add(OpenFor) },
			"shut":    func(*rapid.T) { must(n.Shut()); until = time.Time{} },
			"wait":    func(*rapid.T) { now = now.Add(4 * time.Hour) },
			"restart": func(*rapid.T) { stop(); start() },
			"roam": func(t *rapid.T) {
				connected = rapid.SampledFrom([][]Address{{}, {vpn}, {wifi, vpn}, {nextWifi, cable, vpn}, {cable}}).Draw(t, "addresses")
			},
			"choose": func(t *rapid.T) {
				if a := rapid.SampledFrom([]Address{wifi, cable, vpn}).Draw(t, "address"); n.Choose(a.IP.String()) == nil {
					chosen = a.Interface
				}
			},
			"": func(t *rapid.T) {
				n.Refresh()
				answers, shown := map[Address]bool{}, Address{}
				for _, a := range connected {
					answers[a] = now.Before(until) && (a != vpn || chosen == vpn.Interface)
					if answers[a] && (shown == Address{} || a.Interface == chosen) {
						shown = a
					}
				}
				for _, a := range []Address{wifi, nextWifi, cable, vpn} {
					reached, err := net.Dial("tcp4", n.host(a.IP))
					if err == nil {
						_ = reached.Close()
					}
					if (err == nil) != answers[a] {
						t.Fatalf("%v: %v", a, err)
					}
				}
				if got := n.State(); got.Shown != shown || (got.Origin == "") != (shown == Address{}) {
					t.Fatalf("it shows %+v, and should show %v", got, shown)
				}
			},
		})
	})
}

func TestAnAddressThatCannotBeUsedIsNotShown(t *testing.T) {
	taken, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	n := New(Config{
		Settings: Settings{Port: taken.Addr().(*net.TCPAddr).Port}, Serve: func(context.Context, net.Listener) {},
		Addresses: func() []Address { return []Address{{netip.MustParseAddr("127.0.0.1"), "eth0", Wired}} },
	})
	if err := n.Open(); err != nil || n.Origin() != "" || n.State().Failure == nil {
		t.Errorf("%v: %+v", err, n.State())
	}
}

func TestDamagedSettingsAreThoseOfAFirstStart(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings")
	for _, text := range []string{"", `{"port": 80`, `{"key": "", "open_until": "2999-01-01T00:00:00Z"}`} {
		_ = os.WriteFile(file, []byte(text), 0o600)
		if s, err := Load(file); err != nil || len(s.Key) < 20 || s.Port != 0 || !s.OpenUntil.IsZero() {
			t.Errorf("%q gives %+v, %v", text, s, err)
		}
	}
}
