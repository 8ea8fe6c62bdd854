package middleware

import (
	"net/http"
	"net/netip"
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
	// bytesPerRoom is how much of a fork counts as one more new room.
	bytesPerRoom = 64 << 10
	// forgetAfter is long enough for any allowance to be full again.
	forgetAfter = 5 * time.Minute
)

// Limits shares the server out among addresses. A whole school may stand behind
// one, so the allowances are wide: they stop a runaway script, not a quick class.
type Limits struct {
	perSecond int
	proxies   Proxies

	mu        sync.Mutex
	streams   int
	addresses map[netip.Prefix]*allowance
	swept     time.Time
}

// allowance is what one address may still do.
type allowance struct {
	requests, rooms, guesses *rate.Limiter
	codes                    []string  // that were right, the latest last; guarded by Limits.mu
	streams                  int       // guarded by Limits.mu
	seen                     time.Time // guarded by Limits.mu
}

// NewLimits allows each address that many requests a second. With 0, no address is limited.
func NewLimits(perSecond int, proxies Proxies) *Limits {
	return &Limits{perSecond: perSecond, proxies: proxies, addresses: map[netip.Prefix]*allowance{}}
}

// networkOf returns an address as it is limited: alone, or with its /64 in IPv6, where one machine has them all.
func networkOf(address netip.Addr) netip.Prefix {
	network, _ := address.Prefix(min(address.BitLen(), 64)) // the length is always in range
	return network
}

func (l *Limits) of(address netip.Addr, now time.Time) *allowance {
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
			guesses:  rate.NewLimiter(rate.Every(guessPeriod), guessBurst),
			rooms:    rate.NewLimiter(max(rate.Limit(l.perSecond)/100, 1), max(l.perSecond/2, 10)),
		}
		l.addresses[network] = a
	}
	a.seen = now
	return a
}

func (l *Limits) sweep(now time.Time) {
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

// OpenStream counts a stream, which the caller ends with done.
func (l *Limits) OpenStream(r *http.Request) (done func(), err error) {
	a := l.of(l.proxies.ClientAddress(r), time.Now())
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.streams >= maxStreams:
		return nil, refuse(http.StatusServiceUnavailable, "limit.streams", "Max", maxStreams)
	case l.perSecond > 0 && a.streams >= maxAddressStreams:
		return nil, refuse(http.StatusTooManyRequests, "limit.address_streams", "Max", maxAddressStreams)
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

// Streams returns how many streams are open.
func (l *Limits) Streams() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.streams
}

// Rate refuses a request, before its body is read, if its address has sent too many.
func (l *Limits) Rate(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if l.perSecond == 0 {
			return next(c)
		}
		r, now := c.Request(), time.Now()
		address := l.proxies.ClientAddress(r)
		a := l.of(address, now)
		var err error
		switch {
		case !a.requests.AllowN(now, 1):
			err = refuse(http.StatusTooManyRequests, "limit.too_fast")
		case r.Method == http.MethodPost && !PolicyOf(c).MakesNoRoom && !a.rooms.AllowN(now, 1):
			err = refuse(http.StatusTooManyRequests, "limit.too_many_rooms")
		default:
			c.SetRequest(r.WithContext(pool.From(r.Context(), networkOf(address))))
			return next(c)
		}
		c.Response().Header().Set(echo.HeaderRetryAfter, "1")
		return err
	}
}

// Copy admits a request whose few bytes store many, such as a fork: a large one counts as many new rooms.
func (l *Limits) Copy(c echo.Context, bytes int) error {
	if l.perSecond == 0 {
		return nil
	}
	now := time.Now()
	if rooms := l.of(l.proxies.ClientAddress(c.Request()), now).rooms; !rooms.AllowN(now, min(bytes/bytesPerRoom, rooms.Burst()/2)) {
		c.Response().Header().Set(echo.HeaderRetryAfter, "30")
		return refuse(http.StatusTooManyRequests, "limit.too_many_rooms")
	}
	return nil
}
