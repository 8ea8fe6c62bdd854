package handlers

import (
	"errors"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// explain is the one place where an error becomes a status and something that a person may read.
func explain(err error) (int, domain.Message) {
	if reason, ok := domain.Reason(err); ok {
		return http.StatusUnprocessableEntity, reason
	}
	if refused, ok := errors.AsType[*middleware.Error](err); ok {
		return refused.Status, refused.Reason
	}
	if forbidden, ok := errors.AsType[*play.ForbiddenError](err); ok {
		return http.StatusForbidden, forbidden.Reason
	}
	if missing, ok := errors.AsType[*play.NotFoundError](err); ok {
		return http.StatusNotFound, missing.Reason
	}
	if asked, ok := errors.AsType[*play.KeyError](err); ok {
		return http.StatusForbidden, asked.Reason()
	}
	if ended, ok := errors.AsType[*play.EndedError](err); ok {
		return http.StatusNotFound, ended.Reason()
	}
	switch {
	case errors.Is(err, class.ErrTooManyGuesses):
		return http.StatusTooManyRequests, domain.Say("class.too_many_keys", "Seconds", class.GuessPeriod.Seconds())
	case errors.Is(err, room.ErrNotFound):
		return http.StatusNotFound, domain.Say("error.no_room")
	case errors.Is(err, echo.ErrNotFound):
		return http.StatusNotFound, domain.Say("error.no_page")
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return http.StatusMethodNotAllowed, domain.Say("error.wrong_method")
	case errors.Is(err, room.ErrFull):
		return http.StatusServiceUnavailable, domain.Say("error.disk_full")
	case errors.Is(err, room.ErrUnavailable):
		return http.StatusServiceUnavailable, domain.Say("error.store")
	case play.Busy(err):
		return http.StatusServiceUnavailable, domain.Say("error.busy")
	}
	return http.StatusInternalServerError, domain.Say("error.internal")
}

// errorHeader marks an error as Grilla's own. Some proxies answer 404 while the server is away, which must not pass for a deleted room.
const errorHeader = "Grilla-Error"

// answerError tells a browser with a page, htmx with the page's notice, and anybody else in plain text.
func (s *Server) answerError(err error, c echo.Context) {
	status, reason := explain(err)
	if status >= http.StatusInternalServerError && c.Request().Context().Err() == nil {
		level := slog.LevelError
		if _, limited := errors.AsType[*middleware.Error](err); limited || play.Busy(err) { // a limit did its job
			level = slog.LevelWarn
		}
		s.log.Log(ctxOf(c), level, "request failed", "method", c.Request().Method, "route", c.Path(), "error", err)
	}
	if c.Response().Committed {
		return
	}
	c.Response().Header().Set(errorHeader, "true")
	switch {
	case fromHtmx(c):
		err = render(c, status, views.Refusal(reason))
	case wantsPage(c):
		err = s.errorPage(c, err, status, reason)
	default:
		err = c.String(status, visitorOf(c).Lang.Tell(reason)+"\n")
	}
	if err != nil {
		s.log.Debug("cannot send an error", "route", c.Path(), "error", err)
	}
}
