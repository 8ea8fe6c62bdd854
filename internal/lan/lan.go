// Package lan knows where the phones in a classroom can reach this computer, and opens the server to them on request.
package lan

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/grilla/grilla/domain"
)

const (
	// OpenFor is how long the server stays open to the network.
	OpenFor = 12 * time.Hour
	// lookEvery is how soon a new address, or the end of that time, is noticed.
	lookEvery = 2 * time.Second
)

// Config is all that a [Network] is made from.
type Config struct {
	Scheme   string
	Settings Settings
	// Serve answers on a socket until its context ends. It is nil
	// for a server that listens on every address already, and so has nothing to switch.
	Serve func(context.Context, net.Listener)

	// Tests replace these, which are [Addresses], [time.Now] and [net.ListenTCP].
	Addresses func() []Address
	Now       func() time.Time
	Listen    func(string, *net.TCPAddr) (*net.TCPListener, error)
}

// Network is a server's place on the local network.
type Network struct {
	config  Config
	serving sync.WaitGroup

	mu        sync.Mutex
	settings  Settings
	addresses []Address
	sockets   map[netip.Addr]func() // each closes one
	failures  map[netip.Addr]error
	closed    bool
}

// State is what a page shows of the network.
type State struct {
	Switchable bool
	Open       bool
	Left       time.Duration // until a switchable network closes
	Addresses  []Address
	Shown      Address // the one in shared links; the zero Address if phones can reach none
	Origin     string  // the scheme and host of those links, or ""
	Failure    error   // why the address that would be shown cannot be listened on
}

// New returns a network, which is open at once if its settings say so. The caller calls [Network.Run].
func New(config Config) *Network {
	if config.Addresses == nil {
		config.Addresses = Addresses
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Listen == nil {
		config.Listen = net.ListenTCP
	}
	n := &Network{config: config, settings: config.Settings, sockets: map[netip.Addr]func(){}}
	n.Refresh()
	return n
}

// Run follows the computer's addresses and the clock until ctx ends, and then closes the network's sockets.
func (n *Network) Run(ctx context.Context) {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			n.Refresh()
		case <-ctx.Done():
			n.mu.Lock()
			n.closed = true
			n.listen()
			n.mu.Unlock()
			n.serving.Wait()
			return
		}
	}
}

// Refresh looks at the computer's addresses and the clock now.
func (n *Network) Refresh() {
	addresses := n.config.Addresses()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.addresses = addresses
	n.listen()
}

// State returns the network as it was last seen.
func (n *Network) State() State {
	n.mu.Lock()
	defer n.mu.Unlock()
	s := State{Switchable: n.config.Serve != nil, Left: n.left(), Addresses: n.addresses}
	s.Open = !s.Switchable || s.Left > 0
	shown := n.preferred()
	if s.Failure = n.failures[shown.IP]; s.Open && shown.IP.IsValid() && s.Failure == nil {
		s.Shown, s.Origin = shown, n.config.Scheme+"://"+n.host(shown.IP)
	}
	return s
}

// Origin returns the scheme and host at which phones reach the server, or "" if they cannot.
func (n *Network) Origin() string { return n.State().Origin }

// Switchable reports whether the server is closed to the network unless it is opened.
func (n *Network) Switchable() bool { return n.config.Serve != nil }

// Unlocks reports whether a key is the one that may open the server.
func (n *Network) Unlocks(key string) bool {
	return n.Switchable() && key != "" && subtle.ConstantTimeCompare([]byte(key), []byte(n.config.Settings.Key)) == 1
}

// Open lets the network in for [OpenFor] from now.
func (n *Network) Open() error {
	return n.change(false, func(s *Settings) error {
		s.OpenUntil = n.config.Now().Add(OpenFor).Round(0) // by the wall clock, which also runs while a laptop sleeps
		return nil
	})
}

// Shut cuts the network off, even if that cannot be saved for the next start.
func (n *Network) Shut() error {
	return n.change(true, func(s *Settings) error {
		s.OpenUntil = time.Time{}
		return nil
	})
}

// Choose puts another of the computer's addresses in shared links.
func (n *Network) Choose(ip string) error {
	return n.change(false, func(s *Settings) error {
		i := slices.IndexFunc(n.addresses, func(a Address) bool { return a.IP.String() == ip })
		if i < 0 {
			return domain.Refuse("network.no_such_address", "Address", ip)
		}
		s.IP, s.Interface = n.addresses[i].IP, n.addresses[i].Interface
		return nil
	})
}

func (n *Network) change(evenUnsaved bool, edit func(*Settings) error) error {
	n.Refresh()
	n.mu.Lock()
	defer n.mu.Unlock()
	settings := n.settings
	if err := edit(&settings); err != nil {
		return err
	}
	err := settings.Save()
	if err == nil || evenUnsaved {
		n.settings = settings
		n.listen()
	}
	if err != nil {
		return domain.Refuse("network.not_saved", "Error", err)
	}
	return nil
}

// left is 0 for a time too far ahead, as after the clock was set back.
func (n *Network) left() time.Duration {
	if left := n.settings.OpenUntil.Sub(n.config.Now()); left > 0 && left <= OpenFor+time.Hour {
		return left
	}
	return 0
}

// preferred returns the address that was chosen, or its successor, or else the likeliest.
func (n *Network) preferred() Address {
	for _, suits := range []func(Address) bool{
		func(a Address) bool { return a.IP == n.settings.IP && a.Interface == n.settings.Interface },
		func(a Address) bool { return a.Interface == n.settings.Interface },
		Address.reachesPhones,
	} {
		if i := slices.IndexFunc(n.addresses, suits); i >= 0 {
			return n.addresses[i]
		}
	}
	return Address{}
}

func (n *Network) host(ip netip.Addr) string {
	return netip.AddrPortFrom(ip, uint16(n.settings.Port)).String()
}

// listen brings the sockets up to date. While the server is open, there is one on each real
// interface. A VPN, which leads far beyond the room, gets one only if it was chosen.
func (n *Network) listen() {
	var wanted []netip.Addr
	for _, a := range n.addresses {
		if n.Switchable() && !n.closed && n.left() > 0 && (a.reachesPhones() || a == n.preferred()) {
			wanted = append(wanted, a.IP)
		}
	}
	for ip, closeSocket := range n.sockets {
		if !slices.Contains(wanted, ip) {
			closeSocket()
			delete(n.sockets, ip)
		}
	}
	n.failures = map[netip.Addr]error{}
	for _, ip := range wanted {
		if n.sockets[ip] != nil {
			continue
		}
		listener, err := n.config.Listen("tcp4", &net.TCPAddr{IP: ip.AsSlice(), Port: n.settings.Port})
		if err != nil {
			n.failures[ip] = domain.Refuse("network.cannot_listen", "Address", n.host(ip), "Error", cmp.Or(errors.Unwrap(err), err))
			continue
		}
		ctx, cancel := context.WithCancel(context.Background())
		n.sockets[ip] = func() {
			cancel()
			_ = listener.Close() // now, so that it can be opened again at once
		}
		n.serving.Go(func() { n.config.Serve(ctx, socket{listener, ctx}) })
	}
}
