package middleware

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/grilla/grilla/static"
)

// Recover turns a route's panic into an error.
func Recover() echo.MiddlewareFunc {
	return middleware.RecoverWithConfig(middleware.RecoverConfig{
		DisableStackAll: true, DisableErrorHandler: true,
		LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
			return fmt.Errorf("panic: %s\n%s", err.Error(), stack)
		},
	})
}

// SecureHeaders keeps other sites' scripts out of a page, and its address out of their logs and any cache.
func SecureHeaders() echo.MiddlewareFunc {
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

// SameOrigin refuses a browser's POST from another site. It needs no token, so
// curl can play, and it holds on plain HTTP across a LAN.
func SameOrigin(publicURL *url.URL) echo.MiddlewareFunc {
	protection := http.NewCrossOriginProtection()
	if publicURL != nil { // a proxy may have replaced the Host that Origin is compared with
		_ = protection.AddTrustedOrigin(publicURL.String()) // it is a scheme and a host
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if protection.Check(c.Request()) != nil {
				return refuse(http.StatusForbidden, "error.cross_origin")
			}
			return next(c)
		}
	}
}
