package handlers

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// origin returns the scheme and host of the links that people share.
func (s *Server) origin(c echo.Context) string {
	if s.PublicURL != nil {
		return s.PublicURL.String()
	}
	return c.Scheme() + "://" + c.Request().Host
}

// scheme returns how the visitor's browser connected, which a proxy in between may hide.
func (s *Server) scheme(r *http.Request) string {
	switch {
	case r.TLS != nil:
		return "https"
	case s.PublicURL != nil && r.Host == s.PublicURL.Host:
		return s.PublicURL.Scheme
	case r.Header.Get(echo.HeaderXForwardedProto) == "https" && s.trusts(peer(r)):
		return "https"
	}
	return "http"
}

// clientAddress returns the nearest address on a request's way that is not a trusted proxy.
// Each proxy appends to X-Forwarded-For, so what stands further left may be made up.
func (s *Server) clientAddress(r *http.Request) netip.Addr {
	address := peer(r)
	if !s.trusts(address) {
		return address
	}
	hops := strings.Split(strings.Join(r.Header.Values(echo.HeaderXForwardedFor), ","), ",")
	for _, hop := range slices.Backward(hops) {
		next := parseAddress(strings.TrimSpace(hop))
		if !next.IsValid() {
			break
		}
		if address = next; !s.trusts(address) {
			break
		}
	}
	return address
}

func (s *Server) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(network netip.Prefix) bool { return network.Contains(address) })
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
