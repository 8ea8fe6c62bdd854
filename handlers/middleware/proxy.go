package middleware

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// Proxies says what stands between the server and its visitors.
type Proxies struct {
	// PublicURL is the scheme and host of shared links. With nil, they are the request's.
	PublicURL *url.URL
	// Network, unless nil, returns the scheme and host at which the local network reaches the server, or "" if it cannot.
	Network func() string
	// Trusted may say whom they forward for, and by which scheme.
	Trusted []netip.Prefix
}

// Origin returns the scheme and host of the links that people share.
func (p Proxies) Origin(c echo.Context) string {
	if p.PublicURL != nil {
		return p.PublicURL.String()
	}
	origin := c.Scheme() + "://" + c.Request().Host
	if p.Network != nil && Local(origin) {
		return cmp.Or(p.Network(), origin)
	}
	return origin
}

// Local reports whether an origin leads each computer to itself, so that a link with it cannot be passed on.
func Local(origin string) bool {
	parsed, err := url.Parse(origin)
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	return strings.HasSuffix("."+strings.ToLower(parsed.Hostname()), ".localhost") || address.IsLoopback() || address.IsUnspecified()
}

// FromThisComputer reports whether a request came straight from a browser on the server's own machine. One that
// a proxy or a tunnel passed on also comes from there, but says so, or asks for another host.
func FromThisComputer(r *http.Request) bool {
	forwarded := slices.ContainsFunc([]string{"Forwarded", "Via", echo.HeaderXForwardedFor, "X-Forwarded-Host", echo.HeaderXRealIP}, func(name string) bool {
		return r.Header.Get(name) != ""
	})
	return peer(r).IsLoopback() && Local("//"+r.Host) && !forwarded
}

// Scheme returns how the visitor's browser connected, which a proxy in between may hide.
func (p Proxies) Scheme(r *http.Request) string {
	switch {
	case r.TLS != nil:
		return "https"
	case p.PublicURL != nil && r.Host == p.PublicURL.Host:
		return p.PublicURL.Scheme
	case r.Header.Get(echo.HeaderXForwardedProto) == "https" && p.trusts(peer(r)):
		return "https"
	}
	return "http"
}

// ClientAddress returns the nearest address on a request's way that is not a trusted proxy.
// Each proxy appends to X-Forwarded-For, so what stands further left may be made up.
// Echo's own extractor gives up at an address with a port, which some proxies write.
func (p Proxies) ClientAddress(r *http.Request) netip.Addr {
	address := peer(r)
	if !p.trusts(address) {
		return address
	}
	hops := strings.Split(strings.Join(r.Header.Values(echo.HeaderXForwardedFor), ","), ",")
	for _, hop := range slices.Backward(hops) {
		next := parseAddress(strings.TrimSpace(hop))
		if !next.IsValid() {
			break
		}
		if address = next; !p.trusts(address) {
			break
		}
	}
	return address
}

func (p Proxies) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(p.Trusted, func(network netip.Prefix) bool { return network.Contains(address) })
}

func peer(r *http.Request) netip.Addr { return parseAddress(r.RemoteAddr) }

// parseAddress reads an address with or without a port. It is not valid if the text is neither.
func parseAddress(text string) netip.Addr {
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(text)
	}
	return address.Unmap().WithZone("")
}
