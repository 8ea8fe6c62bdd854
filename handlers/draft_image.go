package handlers

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/png"
	"net/http"
	"slices"
	"time"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/nonogramview"
)

const (
	// imageNote holds a draft's latest upload, small and grey, as a PNG in base64. Only what is traced from it enters the log.
	imageNote    = "image"
	imagesAtOnce = 2  // decoding a large one takes 200 MB
	traceSide    = 25 // cells along an image's longer side, unless the author says otherwise
)

var noPuzzleAtAll = []string{"format.empty", "format.not_text", "format.image", "format.unknown", "format.too_large"}

// takeImage keeps an upload to trace. A puzzle file is opened at once instead.
func (d draftRoom) takeImage(s *seat) error {
	name, data, err := upload(s)
	if err != nil {
		return err
	}
	next := s.path() + "/image"
	if file, notAPuzzle := format.Read(name, data); notAPuzzle == nil {
		next, err = s.path(), d.openFile(s, file.Puzzles[0])
	} else if err = keepImage(s, data); refusedFor(err, "maker.not_an_image") && !refusedFor(notAPuzzle, noPuzzleAtAll...) {
		err = notAPuzzle // a puzzle file with a fault
	}
	if err != nil {
		return formPage(s, err, s.path()+"/image", func(form views.Form) templ.Component { return nonogramview.ImagePage(s.path(), form, nil) })
	}
	return s.Redirect(http.StatusSeeOther, next)
}

func refusedFor(err error, keys ...string) bool {
	reason, refused := domain.Reason(err)
	return refused && slices.Contains(keys, reason.Key)
}

func keepImage(s *seat, data []byte) error {
	var small bytes.Buffer
	err := s.server.images.Do(s.ctx(), func() error {
		grey, err := maker.ReadImage(data)
		if err != nil {
			return err
		}
		return png.Encode(&small, grey)
	})
	if err != nil {
		return err
	}
	return s.room.SetNote(s.ctx(), imageNote, base64.StdEncoding.EncodeToString(small.Bytes()))
}

// openFile makes a puzzle's solution the picture, and takes its credits if it has any.
func (d draftRoom) openFile(s *seat, p nonogram.Puzzle) error {
	var picture nonogram.Grid
	err := s.solving(func(ctx context.Context) (err error) {
		picture, err = solver.Solution(ctx, p, p.Start)
		return err
	})
	if err == nil {
		err = s.commit(func(time.Time) (room.Outcome, error) { return d.Replace(picture), nil })
	}
	if credits := (puzzleeditor.Credits{Title: p.Title, Author: p.Author, Licence: p.Licence}); err == nil && credits != (puzzleeditor.Credits{}) {
		err = s.commit(func(time.Time) (room.Outcome, error) { return d.Credit(credits) })
	}
	if err != nil {
		return err
	}
	return glanceAtDraft(s)
}

// keptImage returns the draft's latest upload as a PNG, or refuses if there has been none.
func keptImage(s *seat) ([]byte, error) {
	note, err := s.room.Note(s.ctx(), imageNote)
	if err == nil && note == "" {
		err = domain.Refuse("draft.no_image")
	}
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(note)
}

func (draftRoom) sendImage(s *seat) error {
	data, err := keptImage(s)
	if err != nil {
		return err
	}
	return s.Blob(http.StatusOK, "image/png", data)
}

// traceImage traces the kept image by the fields "side" and "threshold".
func traceImage(s *seat, data []byte) (tracing nonogramview.Tracing, err error) {
	n := numbers{c: s}
	side, threshold := n.get("side", "draft.side", traceSide), n.get("threshold", "draft.threshold", maker.AutoThreshold)
	tracing = nonogramview.Tracing{Side: traceSide, Threshold: 128}
	if n.err != nil {
		return tracing, n.err
	}
	if side < 1 || side > nonogram.MaxSide {
		return tracing, domain.Refuse("draft.bad_side", "Max", nonogram.MaxSide)
	}
	err = s.solving(func(context.Context) error {
		decoded, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return err
		}
		width, height := maker.Fit(decoded, side)
		tracing.Picture, tracing.Threshold, err = maker.Trace(decoded.(*image.Gray), width, height, threshold)
		return err
	})
	return tracing, err
}

// showImage previews a tracing, with its verdict, and changes nothing.
func (draftRoom) showImage(s *seat) error {
	form := views.Form{Values: s.QueryParams()}
	data, err := keptImage(s)
	if refusedFor(err, "draft.no_image") {
		return render(s, http.StatusOK, nonogramview.ImagePage(s.path(), form, nil))
	} else if err != nil {
		return err
	}
	tracing, err := traceImage(s, data)
	if err == nil {
		err = s.solving(func(ctx context.Context) (err error) {
			ctx, cancel := context.WithTimeout(ctx, glanceTimeout)
			defer cancel()
			tracing.Report, err = maker.Review(ctx, tracing.Picture)
			return err
		})
	}
	page := func(form views.Form) templ.Component { return nonogramview.ImagePage(s.path(), form, &tracing) }
	switch {
	case err != nil:
		return formPage(s, err, s.path()+"/image", page)
	case fromHtmx(s):
		return render(s, http.StatusOK, nonogramview.DraftTracing(tracing))
	}
	return render(s, http.StatusOK, page(form))
}

// trace makes a tracing the picture.
func (d draftRoom) trace(s *seat) error {
	data, err := keptImage(s)
	if err != nil {
		return err
	}
	tracing, err := traceImage(s, data)
	if err != nil {
		return err
	}
	return s.commit(func(time.Time) (room.Outcome, error) { return d.Replace(tracing.Picture), nil })
}
