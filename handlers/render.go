package handlers

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/views"
)

func fromHtmx(c echo.Context) bool { return c.Request().Header.Get("HX-Request") == "true" }

func wantsPage(c echo.Context) bool {
	return !fromHtmx(c) && strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMETextHTML)
}

// draw renders into memory: templ would otherwise flush after every component,
// and a room must not stay locked while a slow reader reads.
func draw(visitor views.Visitor, view templ.Component) ([]byte, error) {
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	err := view.Render(visitor.In(context.Background()), html)
	return bytes.Clone(html.Bytes()), err
}

// render answers with a page, or with a piece of one if htmx asked.
func render(c echo.Context, status int, view templ.Component) error {
	here := "/"
	if c.Request().Method == http.MethodGet {
		here = c.Request().URL.RequestURI()
	}
	return renderAt(c, status, here, view)
}

// renderAt is render for a page that a GET finds at here.
func renderAt(c echo.Context, status int, here string, view templ.Component) error {
	html, err := draw(visitorOf(c).view(here), view)
	if err != nil {
		return err
	}
	return sendPage(c, status, html)
}

func sendPage(c echo.Context, status int, html []byte) error {
	if c.Param("id") != "" { // its address is a secret
		c.Response().Header().Set("X-Robots-Tag", "noindex")
	}
	if err := visitorOf(c).remember(c); err != nil {
		return err
	}
	return c.HTMLBlob(status, html)
}

// formPage answers a refused form with its page, found by a GET at here, on which the
// reason stands beside what was typed. Any other error, and a client that is no browser, get err.
func formPage(c echo.Context, err error, here string, page func(views.Form) templ.Component) error {
	status, reason := explain(err)
	if !wantsPage(c) || status == http.StatusInternalServerError {
		return err
	}
	return renderAt(c, status, here, page(views.Form{Values: c.Request().Form, Refusal: &reason}))
}

const plainText = "text/plain; charset=utf-8"

// file is a download.
type file struct {
	name, mediaType string
	data            []byte
}

func (f file) send(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": f.name}))
	return c.Blob(http.StatusOK, f.mediaType, f.data)
}
