package handlers

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

// uploadImage leads on to the tracing of an image, or back to the draft after a puzzle file.
func uploadImage(r *roomRequest, e play.PuzzleEditor) error {
	if err := e.MayMove(); err != nil {
		return err
	}
	file, err := upload(r)
	if err != nil {
		return err
	}
	switch toTrace, err := e.Upload(ctxOf(r), file); {
	case err != nil:
		return formPage(r, err, e.Path()+"/image", func(form views.Form) templ.Component { return nonogramview.ImagePage(e.Path(), form, nil) })
	case toTrace:
		return r.Redirect(http.StatusSeeOther, e.Path()+"/image")
	}
	return r.Redirect(http.StatusSeeOther, e.Path())
}

func sendImage(r *roomRequest, e play.PuzzleEditor) error {
	data, err := e.Image(ctxOf(r))
	if err != nil {
		return err
	}
	return r.Blob(http.StatusOK, "image/png", data)
}

func readTracing(c echo.Context) (side, threshold int, err error) {
	form := numbers{c: c}
	side, threshold = form.get("side", "draft.side", play.DefaultTraceSide), form.get("threshold", "draft.threshold", maker.AutoThreshold)
	return side, threshold, form.err
}

// showImage previews a tracing, with its verdict, and changes nothing.
func showImage(r *roomRequest, e play.PuzzleEditor) error {
	if err := e.MayMove(); err != nil {
		return err
	}
	tracing := &play.Tracing{Side: play.DefaultTraceSide, Threshold: 128}
	side, threshold, err := readTracing(r)
	if err == nil {
		*tracing, err = e.PreviewTrace(ctxOf(r), side, threshold)
	}
	page := func(form views.Form) templ.Component { return nonogramview.ImagePage(e.Path(), form, tracing) }
	switch {
	case errors.Is(err, play.ErrNoImage):
		tracing = nil
	case err != nil:
		return formPage(r, err, e.Path()+"/image", page)
	case fromHtmx(r):
		return render(r, http.StatusOK, nonogramview.DraftTracing(*tracing))
	}
	return render(r, http.StatusOK, page(views.Form{Values: r.QueryParams()}))
}

func traceImage(r *roomRequest, e play.PuzzleEditor) error {
	side, threshold, err := readTracing(r)
	if err != nil {
		return err
	}
	return e.Trace(ctxOf(r), side, threshold)
}
