package middleware

import (
	"cmp"
	"slices"

	"github.com/labstack/echo/v4"
)

const policyKey = "policy"

// Policy is what a route declares about itself. The zero Policy is the strictest, so a new route is limited from the start.
type Policy struct {
	// MaxBody is the most bytes that a request may send, if that is not [MaxBodyBytes].
	MaxBody int
	// MakesNoRoom exempts a POST from its address's allowance of new rooms.
	MakesNoRoom bool
	// Quick says that the answer is to a click, and is compressed only if it is long.
	Quick bool
	// Stream says that the answer lasts as long as its page is open, so its duration is not measured.
	Stream bool
	// ByLink says that the link gives the route all its rights, so no time is spent on whether the cookie has been signed out.
	ByLink bool
	// Public says that the answer is the same for everybody. The route has no visitor, no limits and no form.
	Public bool
}

func (p Policy) maxBody() int64 { return int64(cmp.Or(p.MaxBody, MaxBodyBytes)) }

// Policies holds what the routes have declared.
type Policies map[route]Policy

type route struct{ method, path string }

// Declare gives a route its policy, before the server starts.
func (p Policies) Declare(r *echo.Route, policy Policy) { p[route{r.Method, r.Path}] = policy }

// Find passes the policy of a request's route on to the other middleware.
func (p Policies) Find(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Set(policyKey, p[route{c.Request().Method, c.Path()}])
		return next(c)
	}
}

// PolicyOf returns the policy of a request's route.
func PolicyOf(c echo.Context) Policy {
	policy, _ := c.Get(policyKey).(Policy)
	return policy
}

// UnlessPublic applies middleware, the outermost first, to all routes but the public ones.
func UnlessPublic(chain ...echo.MiddlewareFunc) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			handler := next
			if !PolicyOf(c).Public {
				for _, middleware := range slices.Backward(chain) {
					handler = middleware(handler)
				}
			}
			return handler(c)
		}
	}
}
