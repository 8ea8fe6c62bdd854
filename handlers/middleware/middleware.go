// Package middleware is what any request passes on its way to a route: limits, guards,
// bodies, proxies, compression and metrics. It knows no room.
package middleware

import (
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
)

// Error is a request that was refused before it reached its route.
type Error struct {
	Status int
	Reason domain.Message
}

func (e *Error) Error() string { return e.Reason.String() }

func refuse(status int, key string, pairs ...any) error {
	return &Error{status, domain.Say(key, pairs...)}
}

// Except applies middleware, the outermost first, to all but the given routes.
func Except(routes []string, chain ...echo.MiddlewareFunc) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			handler := next
			if !slices.Contains(routes, c.Path()) {
				for _, middleware := range slices.Backward(chain) {
					handler = middleware(handler)
				}
			}
			return handler(c)
		}
	}
}
