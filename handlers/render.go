package handlers

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"runtime"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/pool"
	"github.com/grilla/grilla/views"
)

func fromHtmx(c echo.Context) bool { return c.Request().Header.Get("HX-Request") == "true" }

func wantsPage(c echo.Context) bool { return !fromHtmx(c) && acceptsHTML(c) }

func acceptsHTML(c echo.Context) bool {
	return strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMETextHTML)
}

// longRenders bounds the processor time and the memory of large pages. It is the process's, as those are,
// and leaves a processor for moves.
var longRenders = pool.NewQueue(max(runtime.GOMAXPROCS(0)-1, 1))

// longRenderBytes is more than most pages have.
const longRenderBytes = 256 << 10

// renderHTML renders into memory: templ would otherwise flush after every component,
// and a room must not stay locked while a slow reader reads.
func renderHTML(ctx context.Context, visitor views.Visitor, view templ.Component) ([]byte, error) {
	out := &rendering{ctx: ctx, html: templ.GetBuffer()}
	defer out.end()
	err := view.Render(visitor.In(context.Background()), out)
	if out.release != nil {
		return out.html.Bytes(), err
	}
	return bytes.Clone(out.html.Bytes()), err
}

// A rendering waits for a turn once it proves to be long, so a short one never waits.
type rendering struct {
	ctx     context.Context
	html    *bytes.Buffer
	release func() // of its turn, if it has one
}

func (r *rendering) Write(data []byte) (_ int, err error) {
	if r.release == nil && r.html.Len() > longRenderBytes {
		if r.release, err = longRenders.Take(r.ctx); err != nil {
			return 0, err
		}
	}
	return r.html.Write(data)
}

func (r *rendering) end() {
	if r.release == nil {
		templ.ReleaseBuffer(r.html) // a long one's goes to the caller instead
	} else {
		r.release()
	}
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
	page, err := renderHTML(ctxOf(c), visitorOf(c).view(here), view)
	if err != nil {
		return err
	}
	return sendPage(c, status, page)
}

func sendPage(c echo.Context, status int, page []byte) error {
	if c.Param("id") != "" { // its address is a secret
		c.Response().Header().Set("X-Robots-Tag", "noindex")
	}
	// A form from another site comes without the cookie, and its refusal must not replace that.
	if v := visitorOf(c); v.Returning || status < http.StatusBadRequest {
		if err := v.remember(c); err != nil {
			return err
		}
	}
	return c.HTMLBlob(status, page)
}

// formPage answers a refused form with its page, found by a GET at here, on which the
// reason stands beside what was typed. Any other error, and a client that is no browser, get err.
func formPage(c echo.Context, err error, here string, page func(views.Form) templ.Component) error {
	status, reason := explain(err)
	if err == nil || !wantsPage(c) || status == http.StatusInternalServerError {
		return err
	}
	return renderAt(c, status, here, page(refusedForm(c, reason)))
}

// enter sends the visitor to a room that was made for them, unless that failed.
func enter(c echo.Context, ref play.Ref, err error) error { return leadTo(c, views.PathOf(ref), err) }

// enterFromFile is enter, for a form that may have an upload.
func (s *Server) enterFromFile(c echo.Context, ref play.Ref, err error) error {
	return enter(c, ref, s.nameAfterFile(c, ref, err))
}

// nameAfterFile gives a new room the name of the form's upload, if there is one. It returns err, which says why there is no room.
func (s *Server) nameAfterFile(c echo.Context, ref play.Ref, err error) error {
	if form := c.Request().MultipartForm; err == nil && form != nil {
		for _, files := range form.File {
			s.play.NameAfter(ctxOf(c), ref, files[0].Filename)
		}
	}
	return err
}

// leadTo sends the visitor, with their cookie, to the page that follows a form, unless the form failed.
func leadTo(c echo.Context, path string, err error) error {
	if err == nil {
		err = visitorOf(c).remember(c)
	}
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, path)
}

// download answers with a file, unless making it failed.
func download(c echo.Context, file play.File, err error) error {
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	return c.Blob(http.StatusOK, file.MediaType, file.Data)
}

// sendJSON answers with a state, unless making it failed.
func sendJSON(c echo.Context, state []byte, err error) error {
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, append(state, '\n'))
}
