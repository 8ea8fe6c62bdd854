package play

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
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

// imageNote holds the only copy of a draft's latest upload, made small, as a PNG in base64.
// Only what is traced from it enters the log.
const imageNote = "image"

// defaultTraceSide is the cells along the longer side of an image that is no pixel art, unless the author says otherwise.
const defaultTraceSide = 25

// ErrNoImage says that a draft has had no upload to trace.
var ErrNoImage = domain.Refuse("draft.no_image")

var noPuzzleAtAll = []string{"format.empty", "format.not_text", "format.image", "format.unknown", "format.too_large"}

// Uploaded is what became of an upload.
type Uploaded struct {
	ToTrace bool // it is an image, and not a puzzle file
	// Caveat is one of [Caveats], or "".
	Caveat string
}

// Caveats are the keys of what an author may need to be told about a puzzle file, the weightiest first.
var Caveats = []string{"draft.one_of_several", "format.rows_first", "format.columns_first", "draft.first_of_many", "format.not_utf8"}

// Upload keeps an image to trace. A puzzle file is opened at once instead.
func (e PuzzleEditor) Upload(ctx context.Context, upload File) (Uploaded, error) {
	if err := e.MayMove(); err != nil {
		return Uploaded{}, err
	}
	var file format.File
	err := e.service.compute(ctx, longTimeout, func(context.Context) (err error) {
		file, err = format.Read(upload.Name, upload.Data)
		return err
	})
	if err == nil {
		return e.openPuzzle(ctx, file)
	}
	notAPuzzle := err
	if err = e.keepImage(ctx, upload.Data); refusedFor(err, "maker.not_an_image") && !refusedFor(notAPuzzle, noPuzzleAtAll...) {
		err = notAPuzzle // a puzzle file with a fault
	}
	return Uploaded{ToTrace: true}, err
}

func refusedFor(err error, keys ...string) bool {
	reason, refused := domain.Reason(err)
	return refused && slices.Contains(keys, reason.Key)
}

func (e PuzzleEditor) keepImage(ctx context.Context, data []byte) error {
	var small bytes.Buffer
	err := e.service.decodeImage(ctx, data, func() error {
		img, err := maker.ReadColourImage(data)
		if err != nil {
			return err
		}
		return png.Encode(&small, img)
	})
	if err != nil {
		return err
	}
	return e.shared.SetNote(ctx, imageNote, base64.StdEncoding.EncodeToString(small.Bytes()))
}

// openPuzzle makes the solution of a file's first puzzle the picture, and takes the credits that it has, as one step.
func (e PuzzleEditor) openPuzzle(ctx context.Context, file format.File) (Uploaded, error) {
	p, picture, several := file.Puzzles[0], file.Solutions[0], false
	err := e.commitSlow(ctx, slowMove{
		timeout: solveTimeout,
		work: func(ctx context.Context) (err error) {
			if file.Solutions[0] != nil {
				return nil
			}
			if picture, err = pictureOf(ctx, p); err == nil {
				several = solver.Solve(ctx, p).Verdict != solver.Unique
			}
			return err
		},
		resolve: func(time.Time) (room.Outcome, error) {
			return e.game.Load(nonogram.Picture{Grid: picture, Colouring: p.Colouring}, puzzleeditor.Credits{Title: p.Title, Author: p.Author, Licence: p.Licence})
		},
	})
	if err != nil {
		return Uploaded{}, err
	}
	e.ReviewNow(ctx)
	holds := map[string]bool{"draft.one_of_several": several, "draft.first_of_many": len(file.Puzzles) > 1}
	for _, notice := range file.Notices {
		holds[notice.Key] = true
	}
	if i := slices.IndexFunc(Caveats, func(key string) bool { return holds[key] }); i >= 0 {
		return Uploaded{Caveat: Caveats[i]}, nil
	}
	return Uploaded{}, nil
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

// TraceOptions says how to trace an image.
type TraceOptions struct {
	// Side is the cells along its longer side. If it is nil, pixel art comes back cell for cell.
	Side *int
	// Colours, unless nil, traces in colour. Otherwise the other two say what is painted.
	Colours   *maker.ColourChoice
	Threshold int
	Invert    bool
}

// Tracing is what an image comes to. It has no grid if its options were refused.
type Tracing struct {
	Side, Threshold int // as used
	PixelArt        int // the side at which it is cell for cell, or 0
	Picture         nonogram.Picture
	Painted         int
	Report          maker.Report
}

// PreviewTrace returns what [PuzzleEditor.Trace] would make the picture, with its verdict.
func (e PuzzleEditor) PreviewTrace(ctx context.Context, options TraceOptions) (tracing Tracing, err error) {
	data, err := e.Image(ctx)
	if err != nil {
		return tracing, err
	}
	err = e.service.compute(ctx, solveTimeout, func(ctx context.Context) (err error) {
		if tracing, err = trace(data, options); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, quickReview)
		defer cancel()
		tracing.Report, err = maker.Review(ctx, tracing.Picture.Grid)
		return err
	})
	return tracing, err
}

// Trace makes a tracing of the latest upload the picture.
func (e PuzzleEditor) Trace(ctx context.Context, options TraceOptions) error {
	data, err := e.Image(ctx)
	if err != nil {
		return err
	}
	var tracing Tracing
	return e.commitSlow(ctx, slowMove{
		timeout: solveTimeout,
		work: func(context.Context) (err error) {
			tracing, err = trace(data, options)
			return err
		},
		resolve: func(time.Time) (room.Outcome, error) { return e.game.Replace(tracing.Picture), nil },
	})
}

func trace(data []byte, options TraceOptions) (t Tracing, err error) {
	img, err := maker.ReadColourImage(data)
	if err != nil {
		return t, err
	}
	greys := maker.Greys(img)
	if t.PixelArt = maker.PixelArtSide(greys); options.Colours != nil {
		t.PixelArt = maker.ColourPixelArtSide(img)
	}
	if t.Side = *cmp.Or(options.Side, new(cmp.Or(t.PixelArt, defaultTraceSide))); t.Side < 1 || t.Side > nonogram.MaxSide {
		return t, domain.Refuse("draft.bad_side", "Max", nonogram.MaxSide)
	}
	width, height := maker.Fit(img, t.Side)
	switch t.Picture.Grid, t.Threshold, err = maker.Trace(greys, width, height, options.Threshold); {
	case err != nil:
	case options.Colours != nil:
		t.Picture, err = maker.TraceColours(img, width, height, *options.Colours)
	case options.Invert:
		t.Picture = puzzleeditor.Inverted(t.Picture.Grid)
	}
	for _, row := range t.Picture.Grid {
		t.Painted += nonogram.Runs(row).Sum()
	}
	return t, err
}
