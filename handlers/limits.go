package handlers

import (
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/grilla/grilla/internal/pool"
)

const (
	maxStreams        = 20_000
	maxAddressStreams = 4_000
	maxAddresses      = 100_000 // tracked at once; any more share one allowance
	forksAtOnce       = 4       // each holds a whole log in memory
	// bytesPerRoom is how much of a fork counts as one more new room.
	bytesPerRoom = 64 << 10
	// forgetAfter is long enough for any allowance to be full again.
	forgetAfter = 5 * time.Minute
)

// limits shares the server out among addresses. A whole school may stand behind
// one, so the allowances are wide: they stop a runaway script, not a quick class.
type limits struct {
	perSecond int // 0 limits no address

	mu        sync.Mutex
	streams   int
	addresses map[netip.Prefix]*allowance
	swept     time.Time
}

// allowance is what one address may still do.
type allowance struct {
	requests, rooms *rate.Limiter
	streams         int       // guarded by limits.mu
	seen            time.Time // guarded by limits.mu
}

func newLimits(perSecond int) *limits {
	return &limits{perSecond: perSecond, addresses: map[netip.Prefix]*allowance{}}
}

// networkOf returns an address as it is limited: alone, or with its /64 in IPv6, where one machine has them all.
func networkOf(address netip.Addr) netip.Prefix {
	network, _ := address.Prefix(min(address.BitLen(), 64)) // the length is always in range
	return network
}

func (l *limits) of(address netip.Addr, now time.Time) *allowance {
	network := networkOf(address)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sweep(now)
	a := l.addresses[network]
	if a == nil && len(l.addresses) >= maxAddresses {
		network = netip.Prefix{}
		a = l.addresses[network]
	}
	if a == nil {
		a = &allowance{
			requests: rate.NewLimiter(rate.Limit(l.perSecond), 2*l.perSecond),
			rooms:    rate.NewLimiter(max(rate.Limit(l.perSecond)/100, 1), max(l.perSecond/2, 10)),
		}
		l.addresses[network] = a
	}
	a.seen = now
	return a
}

func (l *limits) sweep(now time.Time) {
	if now.Sub(l.swept) < forgetAfter {
		return
	}
	l.swept = now
	for network, a := range l.addresses {
		if a.streams == 0 && now.Sub(a.seen) > forgetAfter {
			delete(l.addresses, network)
		}
	}
}

// openStream counts a stream, which the caller ends with done.
func (l *limits) openStream(address netip.Addr) (done func(), err error) {
	a := l.of(address, time.Now())
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.streams >= maxStreams:
		return nil, failure(http.StatusServiceUnavailable, "limit.streams", "Max", maxStreams)
	case l.perSecond > 0 && a.streams >= maxAddressStreams:
		return nil, failure(http.StatusTooManyRequests, "limit.address_streams", "Max", maxAddressStreams)
	}
	l.streams++
	a.streams++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.streams--
		a.streams--
	}, nil
}

func (l *limits) openStreams() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.streams
}

// limitRate refuses a request, before its body is read, if its address has sent too many.
func (s *Server) limitRate(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.RateLimit == 0 {
			return next(c)
		}
		r, now := c.Request(), time.Now()
		address := s.clientAddress(r)
		a := s.limits.of(address, now)
		var err error
		switch {
		case !a.requests.AllowN(now, 1):
			err = failure(http.StatusTooManyRequests, "limit.too_fast")
		case makesRoom(c) && !a.rooms.AllowN(now, 1):
			err = failure(http.StatusTooManyRequests, "limit.too_many_rooms")
		default:
			c.SetRequest(r.WithContext(pool.From(r.Context(), networkOf(address))))
			return next(c)
		}
		c.Response().Header().Set(echo.HeaderRetryAfter, "1")
		return err
	}
}

// makesRoom takes every POST for one that makes a room but those known not to,
// so that a new route is limited from the start.
func makesRoom(c echo.Context) bool {
	route := c.Path()
	return c.Request().Method == http.MethodPost &&
		route != "/preferences" && !strings.HasSuffix(route, "/moves") && !strings.HasSuffix(route, "/delete")
}

// copying runs a fork, whose few bytes of request may store megabytes: forks
// take turns, and a large one counts as many new rooms.
func (s *seat) copying(fork func() error) error {
	if s.server.RateLimit > 0 {
		now := time.Now()
		rooms := s.server.limits.of(s.server.clientAddress(s.Request()), now).rooms
		if !rooms.AllowN(now, min(s.room.Size()/bytesPerRoom, rooms.Burst()/2)) {
			s.Response().Header().Set(echo.HeaderRetryAfter, "30")
			return failure(http.StatusTooManyRequests, "limit.too_many_rooms")
		}
	}
	return s.server.forks.Do(s.ctx(), fork)
}
