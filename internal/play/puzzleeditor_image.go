package play

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/png"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/room"
)

// imageNote holds the only copy of a draft's latest upload, small and grey, as a PNG in base64.
// Only what is traced from it enters the log.
const imageNote = "image"

// DefaultTraceSide is the cells along an image's longer side, unless the author says otherwise.
const DefaultTraceSide = 25

// ErrNoImage says that a draft has had no upload to trace.
var ErrNoImage = domain.Refuse("draft.no_image")

var noPuzzleAtAll = []string{"format.empty", "format.not_text", "format.image", "format.unknown", "format.too_large"}

// Upload keeps an image to trace. A puzzle file is opened at once instead.
func (e PuzzleEditor) Upload(ctx context.Context, upload File) (toTrace bool, err error) {
	if err := e.MayMove(); err != nil {
		return false, err
	}
	file, notAPuzzle := format.Read(upload.Name, upload.Data)
	if notAPuzzle == nil {
		return false, e.openPuzzle(ctx, file.Puzzles[0])
	}
	if err = e.keepImage(ctx, upload.Data); refusedFor(err, "maker.not_an_image") && !refusedFor(notAPuzzle, noPuzzleAtAll...) {
		err = notAPuzzle // a puzzle file with a fault
	}
	return true, err
}

func refusedFor(err error, keys ...string) bool {
	reason, refused := domain.Reason(err)
	return refused && slices.Contains(keys, reason.Key)
}

func (e PuzzleEditor) keepImage(ctx context.Context, data []byte) error {
	var small bytes.Buffer
	err := e.service.images.Do(ctx, func() error {
		grey, err := maker.ReadImage(data)
		if err != nil {
			return err
		}
		return png.Encode(&small, grey)
	})
	if err != nil {
		return err
	}
	return e.shared.SetNote(ctx, imageNote, base64.StdEncoding.EncodeToString(small.Bytes()))
}

// openPuzzle makes a puzzle's solution the picture, and takes its credits if it has any.
func (e PuzzleEditor) openPuzzle(ctx context.Context, p nonogram.Puzzle) error {
	err := e.replace(ctx, func(ctx context.Context) (nonogram.Grid, error) { return solver.Solution(ctx, p, p.Start) })
	if credits := (puzzleeditor.Credits{Title: p.Title, Author: p.Author, Licence: p.Licence}); err == nil && credits != (puzzleeditor.Credits{}) {
		err = e.Credit(ctx, credits)
	}
	if err == nil {
		e.ReviewNow(ctx)
	}
	return err
}

// replace puts a picture that is slow to work out in place of the draft's.
func (e PuzzleEditor) replace(ctx context.Context, find func(context.Context) (nonogram.Grid, error)) error {
	var picture nonogram.Grid
	return e.commitSlow(ctx, slowMove{
		timeout: solveTimeout,
		work: func(ctx context.Context) (err error) {
			picture, err = find(ctx)
			return err
		},
		resolve: func(time.Time) (room.Outcome, error) { return e.game.Replace(picture), nil },
	})
}

// Image returns the draft's latest upload as a PNG, to its authors alone.
func (e PuzzleEditor) Image(ctx context.Context) ([]byte, error) {
	if err := e.MayMove(); err != nil {
		return nil, err
	}
	note, err := e.shared.Note(ctx, imageNote)
	if err == nil && note == "" {
		err = ErrNoImage
	}
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(note)
}

// Tracing is what an image comes to at one size and threshold. Its Picture is nil if those were refused.
type Tracing struct {
	Side, Threshold int
	Picture         nonogram.Grid
	Report          maker.Report
}

// PreviewTrace returns what [PuzzleEditor.Trace] would make the picture, with its verdict.
func (e PuzzleEditor) PreviewTrace(ctx context.Context, side, threshold int) (Tracing, error) {
	tracing := Tracing{Side: DefaultTraceSide, Threshold: 128}
	data, err := e.Image(ctx)
	if err != nil {
		return tracing, err
	}
	err = e.service.compute(ctx, solveTimeout, func(ctx context.Context) error {
		picture, used, err := trace(data, side, threshold)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, quickReview)
		defer cancel()
		tracing.Picture, tracing.Threshold = picture, used
		tracing.Report, err = maker.Review(ctx, picture)
		return err
	})
	return tracing, err
}

// Trace makes a tracing of the latest upload the picture. side is the cells along its longer side.
func (e PuzzleEditor) Trace(ctx context.Context, side, threshold int) error {
	data, err := e.Image(ctx)
	if err != nil {
		return err
	}
	return e.replace(ctx, func(context.Context) (nonogram.Grid, error) {
		picture, _, err := trace(data, side, threshold)
		return picture, err
	})
}

func trace(data []byte, side, threshold int) (picture nonogram.Grid, usedThreshold int, err error) {
	if side < 1 || side > nonogram.MaxSide {
		return nil, 0, domain.Refuse("draft.bad_side", "Max", nonogram.MaxSide)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, 0, err
	}
	width, height := maker.Fit(decoded, side)
	return maker.Trace(decoded.(*image.Gray), width, height, threshold)
}
