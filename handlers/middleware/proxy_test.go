package middleware

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

func TestOnlyTrustedProxiesSayWhoTheClientIs(t *testing.T) {
	p := Proxies{Trusted: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
	for _, c := range []struct{ peer, forwarded, want string }{
		{"192.0.2.9:1", "192.0.2.1", "192.0.2.9"},
		{"10.0.0.1:1", "", "10.0.0.1"},
		{"10.0.0.1:1", "192.0.2.1", "192.0.2.1"},
		{"[::ffff:10.0.0.1]:1", "192.0.2.1:4711", "192.0.2.1"},
		{"10.0.0.1:1", "203.0.113.7, 192.0.2.1, 10.0.0.2", "192.0.2.1"},
		{"10.0.0.1:1", "203.0.113.7\n2001:db8::1", "2001:db8::1"},
		{"10.0.0.1:1", "203.0.113.7, unknown", "10.0.0.1"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": strings.Split(c.forwarded, "\n")}}
		if got := p.ClientAddress(r).String(); got != c.want {
			t.Errorf("%s forwarding %q: got %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}
