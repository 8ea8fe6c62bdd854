// Package middleware is what any request passes on its way to a route: limits, guards,
// bodies, proxies, compression and metrics. It knows no room.
package middleware

import "github.com/grilla/grilla/domain"

// Error is a request that was refused before it reached its route.
type Error struct {
	Status int
	Reason domain.Message
}

func (e *Error) Error() string { return e.Reason.String() }

func refuse(status int, key string, pairs ...any) error {
	return &Error{status, domain.Say(key, pairs...)}
}
