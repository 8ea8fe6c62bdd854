package handlers

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/handlers/middleware"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

// photographs is the policy of the route that takes an image, which may come straight from a camera.
var photographs = middleware.Policy{MaxBody: 32 << 20}

// uploadImage leads on to the tracing of an image, or back to the draft after a puzzle file.
func uploadImage(r *roomRequest, e play.PuzzleEditor) error {
	if err := e.MayMove(); err != nil {
		return err
	}
	file, err := upload(r)
	if err != nil {
		return err
	}
	switch uploaded, err := e.Upload(ctxOf(r), file); {
	case err != nil:
		return refuseImage(r, e, err)
	case uploaded.ToTrace:
		return r.Redirect(http.StatusSeeOther, r.path()+"/image")
	case uploaded.Caveat != "":
		return r.Redirect(http.StatusSeeOther, r.path()+"?opened="+uploaded.Caveat)
	}
	return r.Redirect(http.StatusSeeOther, r.path())
}

func sendImage(r *roomRequest, e play.PuzzleEditor) error {
	data, err := e.Image(ctxOf(r))
	if err != nil {
		return err
	}
	return r.Blob(http.StatusOK, "image/png", data)
}

func readTracing(c form) (play.TraceOptions, error) {
	form := numbers{c: c}
	options := play.TraceOptions{
		Side:      form.given("side", "draft.side"),
		Threshold: form.get("threshold", "draft.threshold", maker.AutoThreshold),
		Invert:    filled(c, "invert"),
	}
	if !filled(c, "colours") {
		return options, form.err
	}
	options.Colours = &maker.ColourChoice{}
	if c.FormValue("colours") != nonogramview.OwnColours {
		options.Colours.Colours = form.get("colours", "draft.colours", 0)
	}
	if form.err == nil && filled(c, "background") {
		var background nonogram.RGB
		background, form.err = nonogram.ParseRGB(c.FormValue("background"))
		options.Colours.Background = &background
	}
	return options, form.err
}

// showImage previews a tracing, with its verdict, and changes nothing.
func showImage(r *roomRequest, e play.PuzzleEditor) error {
	if err := e.MayMove(); err != nil {
		return err
	}
	r.visitor.maxUpload = photographs.MaxBody
	tracing := new(play.Tracing)
	options, err := readTracing(r)
	if err == nil {
		*tracing, err = e.PreviewTrace(ctxOf(r), options)
	}
	switch {
	case errors.Is(err, play.ErrNoImage):
		tracing = nil
	case err != nil:
		return refuseImage(r, e, err)
	case fromHtmx(r):
		return render(r, http.StatusOK, nonogramview.DraftTracing(*tracing, views.Form{Values: r.QueryParams()}))
	}
	return render(r, http.StatusOK, nonogramview.ImagePage(r.path(), views.Form{Values: r.QueryParams()}, tracing))
}

// refuseImage answers with the image page. If the draft has an image, that is traced at its usual size by whatever else was rightly asked.
func refuseImage(r *roomRequest, e play.PuzzleEditor, err error) error {
	r.visitor.maxUpload = photographs.MaxBody
	var tracing *play.Tracing
	asked, _ := readTracing(r) // err is the refusal to tell
	for _, options := range []play.TraceOptions{{Threshold: asked.Threshold, Invert: asked.Invert, Colours: asked.Colours}, {}} {
		if traced, err := e.PreviewTrace(ctxOf(r), options); err == nil {
			tracing = &traced
			break
		}
	}
	return formPage(r, err, r.path()+"/image", func(form views.Form) templ.Component { return nonogramview.ImagePage(r.path(), form, tracing) })
}

// useTracing is the move "trace" as the image page sends it.
func useTracing(r *roomRequest, e play.PuzzleEditor) error {
	if err := e.MayMove(); err != nil {
		return err
	}
	if err := traceImage(r, e); err != nil {
		return refuseImage(r, e, err)
	}
	e.ReviewNow(ctxOf(r))
	return r.Redirect(http.StatusSeeOther, r.path())
}

func traceImage(r echo.Context, e play.PuzzleEditor) error {
	options, err := readTracing(r)
	if err != nil {
		return err
	}
	return e.Trace(ctxOf(r), options)
}
