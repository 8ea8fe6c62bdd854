package play

import (
	"context"
	"errors"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
)

// ForbiddenError says that this visitor may not do what another might.
type ForbiddenError struct{ Reason domain.Message }

func (e *ForbiddenError) Error() string { return e.Reason.String() }

func forbidden(key string) error { return &ForbiddenError{domain.Say(key)} }

// NotFoundError says that what was asked for does not exist.
type NotFoundError struct{ Reason domain.Message }

func (e *NotFoundError) Error() string { return e.Reason.String() }

func notFound(key string, pairs ...any) error { return &NotFoundError{domain.Say(key, pairs...)} }

// Busy reports whether a call failed for lack of time, workers or memory, and may succeed later.
func Busy(err error) bool {
	return errors.Is(err, pool.ErrBusy) || errors.Is(err, room.ErrCrowded) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}
