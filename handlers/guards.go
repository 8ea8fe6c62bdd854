package handlers

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/static"
)

func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer recoverInto(&err)
		return next(c)
	}
}

// recoverInto, when deferred, turns a panic into an error.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}

// forVisitors applies guards, the outermost first, to all but assets and the health check, which are the same for everybody.
func forVisitors(guards ...echo.MiddlewareFunc) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			handler := next
			if route := c.Path(); route != assetRoute && route != healthRoute {
				for _, guard := range slices.Backward(guards) {
					handler = guard(handler)
				}
			}
			return handler(c)
		}
	}
}

func secureHeaders() echo.MiddlewareFunc {
	policy := "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'; object-src 'none'"
	if remote := static.Remote(); len(remote) > 0 {
		policy += "; script-src 'self' " + strings.Join(remote, " ")
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			header := c.Response().Header()
			header.Set(echo.HeaderContentSecurityPolicy, policy)
			header.Set(echo.HeaderXContentTypeOptions, "nosniff")
			header.Set(echo.HeaderReferrerPolicy, "same-origin") // a room's address is its secret
			header.Set(echo.HeaderCacheControl, "no-store")
			return next(c)
		}
	}
}

// sameOrigin refuses a browser's POST from another site. It needs no token, so
// curl can play, and it holds on plain HTTP across a LAN.
func (s *Server) sameOrigin() echo.MiddlewareFunc {
	protection := http.NewCrossOriginProtection()
	if s.PublicURL != nil { // a proxy may have replaced the Host that Origin is compared with
		_ = protection.AddTrustedOrigin(s.PublicURL.String()) // it is a scheme and a host
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if protection.Check(c.Request()) != nil {
				return failure(http.StatusForbidden, "error.cross_origin")
			}
			return next(c)
		}
	}
}
