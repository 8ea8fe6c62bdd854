package handlers

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// statusError is a refusal whose status is not 422.
type statusError struct {
	status int
	reason domain.Message
}

func (e *statusError) Error() string { return e.reason.String() }

func failure(status int, key string, pairs ...any) error {
	return &statusError{status, domain.Say(key, pairs...)}
}

var errWatching = failure(http.StatusForbidden, "error.watching")

// explain is the one place where an error becomes a status and something that a person may read.
func explain(err error) (int, domain.Message) {
	if reason, ok := domain.Reason(err); ok {
		return http.StatusUnprocessableEntity, reason
	}
	if known, ok := errors.AsType[*statusError](err); ok {
		return known.status, known.reason
	}
	switch {
	case errors.Is(err, room.ErrNotFound):
		return http.StatusNotFound, domain.Say("error.no_room")
	case errors.Is(err, echo.ErrNotFound):
		return http.StatusNotFound, domain.Say("error.no_page")
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return http.StatusMethodNotAllowed, domain.Say("error.wrong_method")
	case errors.Is(err, room.ErrUnavailable):
		return http.StatusServiceUnavailable, domain.Say("error.store")
	case errors.Is(err, pool.ErrBusy), errors.Is(err, room.ErrCrowded), errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable, domain.Say("error.busy")
	}
	return http.StatusInternalServerError, domain.Say("error.internal")
}

// answerError tells a browser with a page, htmx with the page's notice, and anybody else in plain text.
func (s *Server) answerError(err error, c echo.Context) {
	status, reason := explain(err)
	if status >= http.StatusInternalServerError && c.Request().Context().Err() == nil {
		s.Log.Error("request failed", "method", c.Request().Method, "route", c.Path(), "error", err)
	}
	switch {
	case c.Response().Committed:
		return
	case fromHtmx(c):
		err = render(c, status, views.Refusal(reason))
	case wantsPage(c):
		err = render(c, status, views.ErrorPage(status, reason))
	default:
		err = c.String(status, visitorOf(c).lang.Tell(reason)+"\n")
	}
	if err != nil {
		s.Log.Debug("cannot send an error", "route", c.Path(), "error", err)
	}
}
