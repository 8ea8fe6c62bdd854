package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/classview"
)

// longestShown is the most bytes of a refused file that come back as text.
const longestShown = 1 << 20

// refusedForm returns what was sent, for the page that answers a refused form.
func refusedForm(c echo.Context, reason domain.Message) views.Form {
	// Back can show the answer to a POST only if the browser was allowed to keep it.
	c.Response().Header().Set(echo.HeaderCacheControl, "private, no-cache")
	form := views.Form{Values: c.Request().Form, Refusal: &reason}
	if file, err := upload(c); err == nil && len(file.Data) <= longestShown {
		if text := plaintext.Decode(file.Data); !strings.Contains(text, "\x00") {
			form.Upload = text
		}
	}
	return form
}

// errorPage answers a browser whose request no route could explain on a page of its own.
func (s *Server) errorPage(c echo.Context, err error, status int, reason domain.Message) error {
	if asked, ok := errors.AsType[*play.KeyError](err); ok && c.Param("id") != "" {
		path := views.PathOf(refOf(c))
		return renderAt(c, status, path, classview.KeyPage(asked, path, views.Form{}))
	}
	if ended, ok := errors.AsType[*play.EndedError](err); ok {
		return render(c, status, classview.EndedPage(ended))
	}
	request := c.Request()
	if status == http.StatusMethodNotAllowed && request.Method == http.MethodGet {
		return backToForm(c)
	}
	if from, err := url.Parse(request.Referer()); status == http.StatusRequestEntityTooLarge && err == nil && from.Host == request.Host {
		if s.showAgain(c, from, status, reason) {
			return nil
		}
	}
	return render(c, status, views.ErrorPage(status, reason))
}

// backToForm answers a visit to an address that a form is sent to, where a refusal leaves the browser, with the page above it.
func backToForm(c echo.Context) error {
	return c.Redirect(http.StatusSeeOther, localPath(path.Dir(c.Request().URL.EscapedPath())))
}

// showAgain answers with the page that a form was sent from, and the reason in its notice. It reports whether it could.
func (s *Server) showAgain(c echo.Context, page *url.URL, status int, reason domain.Message) bool {
	request := c.Request().Clone(c.Request().Context())
	request.Method, request.URL, request.Body, request.Form = http.MethodGet, page, http.NoBody, nil
	request.Header.Set(streamHeader, "once")
	again := s.echo.NewContext(request, c.Response().Writer)
	s.echo.Router().Find(http.MethodGet, echo.GetPath(request), again)

	v := *visitorOf(c)
	v.refusal = &reason
	again.Set(visitorKey, &v)
	response := again.Response()
	response.Before(func() { response.Status = status })
	return again.Handler()(again) == nil || response.Committed
}
