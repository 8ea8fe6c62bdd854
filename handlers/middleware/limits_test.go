package middleware

import (
	"net/netip"
	"testing"
	"time"
)

func TestAnAllowanceOf2000CarriesTwoHundredStudents(t *testing.T) {
	const students = 200
	l, school, now := NewLimits(2000, Proxies{}), netip.MustParseAddr("192.0.2.1"), time.Now()
	if a := l.of(school, now); !a.rooms.AllowN(now, students) || !a.requests.AllowN(now, 4*students) {
		t.Fatal("they cannot all start at one instant")
	}
	for second := range 3600 {
		now = now.Add(time.Second)
		// Each makes 8 moves a second, and a new room every 20 s.
		if a := l.of(school, now); !a.requests.AllowN(now, 8*students) || !a.rooms.AllowN(now, students/20) {
			t.Fatalf("refused after %d s", second)
		}
	}
}

func TestAddressesAreKnownByTheirNetworkAndForgotten(t *testing.T) {
	l, now := NewLimits(10, Proxies{}), time.Now()
	of := func(address string) *allowance { return l.of(netip.MustParseAddr(address), now) }
	if of("2001:db8::1") != of("2001:db8::ffff") || of("2001:db8::1") == of("2001:db8:0:1::1") || of("192.0.2.1") == of("192.0.2.2") {
		t.Error("an allowance should be an IPv4 address's, or an IPv6 /64's")
	}
	of("192.0.2.1").streams++
	now = now.Add(2 * forgetAfter)
	of("192.0.2.3")
	if len(l.addresses) != 2 {
		t.Errorf("want the new address and the one with a stream, got %v", l.addresses)
	}
}
