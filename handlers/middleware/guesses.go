package middleware

import (
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// An address may try this many wrong codes at once, and then one more in each guessPeriod.
	guessBurst  = 100
	guessPeriod = 2 * time.Second
	// knownCodes is how many right codes are remembered for an address: a school's classes at one time.
	knownCodes = 100
)

// MayGuess refuses to look a short code up for an address that has tried too many wrong ones. A code that has
// been right from there always passes, so one student's guessing cannot lock out the class behind the same address.
func (l *Limits) MayGuess(c echo.Context, code string) error {
	now := time.Now()
	a := l.of(l.proxies.ClientAddress(c.Request()), now)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.perSecond == 0 || slices.Contains(a.codes, code) || a.guesses.TokensAt(now) >= 1 {
		return nil
	}
	c.Response().Header().Set(echo.HeaderRetryAfter, "2")
	return refuse(http.StatusTooManyRequests, "limit.guesses")
}

// Guessed notes how a code turned out.
func (l *Limits) Guessed(c echo.Context, code string, right bool) {
	now := time.Now()
	a := l.of(l.proxies.ClientAddress(c.Request()), now)
	l.mu.Lock()
	defer l.mu.Unlock()
	if a.codes = slices.DeleteFunc(a.codes, func(known string) bool { return known == code }); right {
		a.codes = append(a.codes[max(len(a.codes)+1-knownCodes, 0):], code)
	} else {
		a.guesses.ReserveN(now, 1) // guesses that were under way together go into debt
	}
}
