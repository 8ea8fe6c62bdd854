package play

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/room"
)

// A draft is reviewed in two goes. A quick review settles most pictures, and never queues
// behind long work; a full review of the rest takes its turn in the background.
const (
	quickReview = 400 * time.Millisecond
	fullReview  = 8 * time.Second
)

// background reviews the picture after each change. A later change cancels it.
func (e PuzzleEditor) background() *job {
	return read(e.Room, func() *job {
		if e.game.Settled() {
			return nil
		}
		return &job{strconv.Itoa(e.game.Revision), func(ctx context.Context) error {
			e.ReviewNow(ctx)
			return e.reviewFully(ctx)
		}}
	})
}

// ReviewNow gives the draft a quick review before it returns, for a page that has no stream to hear it from later.
func (e PuzzleEditor) ReviewNow(ctx context.Context) {
	picture, tell := e.unsettled()
	if picture == nil {
		return
	}
	// A failure only leaves it all to the full review, so there is none to try again after.
	_ = e.service.compute(ctx, solveTimeout, func(ctx context.Context) error {
		limited, cancel := context.WithTimeout(ctx, quickReview)
		defer cancel()
		if found, err := review(limited, picture, tell); err == nil && limited.Err() == nil {
			tell(found)
		}
		return nil
	})
}

// reviewFully settles the picture, even if the solver gives up. It runs once for all the drafts that have that picture.
func (e PuzzleEditor) reviewFully(ctx context.Context) error {
	picture, tell := e.unsettled()
	if picture == nil {
		return nil
	}
	found, err := e.service.reviews.Do(ctx, picture, func() (found puzzleeditor.Review, err error) {
		err = e.service.pool.Background(ctx, func(ctx context.Context) (err error) {
			limited, cancel := context.WithTimeout(ctx, fullReview)
			defer cancel()
			found, err = review(limited, picture, tell)
			return cmp.Or(ctx.Err(), err)
		})
		return found, err
	})
	if err == nil {
		tell(found)
	}
	return err
}

// unsettled returns a copy of the picture, or nil if it needs no review, and the way to give the room one.
func (e PuzzleEditor) unsettled() (picture nonogram.Grid, tell func(puzzleeditor.Review)) {
	var revision int
	e.shared.Read(func(room.Stamp) {
		if !e.game.Settled() {
			picture, revision = e.game.Picture.Clone(), e.game.Revision
		}
	})
	return picture, func(found puzzleeditor.Review) {
		found.Revision = revision
		e.shared.Amend(func() { e.game.SetReview(found) })
	}
}

// review returns all that the solver finds before ctx ends. If a repair is yet to be sought, early gets the verdict first.
func review(ctx context.Context, picture nonogram.Grid, early func(puzzleeditor.Review)) (found puzzleeditor.Review, err error) {
	if found.Report, err = maker.Review(ctx, picture); err != nil {
		return found, err
	}
	if found.Verdict == solver.Multiple && ctx.Err() == nil {
		early(found)
		found.Repair, _ = maker.Changes(ctx, picture) // it only refuses, and a final review without one says so
	}
	found.Final = true
	return found, nil
}

// repair makes the changes on offer or, if there are none yet, works them out.
func (e PuzzleEditor) repair(ctx context.Context) error {
	var picture nonogram.Grid
	var cells []maker.Change
	return e.commitSlow(ctx, slowMove{
		timeout:  solveTimeout,
		revision: func() int { return e.game.Revision },
		copy: func() {
			if picture, cells = e.game.Picture.Clone(), nil; e.game.Reviewed() {
				cells = e.game.Review.Repair
			}
		},
		work: func(ctx context.Context) (err error) {
			if cells == nil {
				cells, err = maker.Changes(ctx, picture)
			}
			return err
		},
		resolve: func(time.Time) (room.Outcome, error) { return e.game.Change(cells), nil },
	})
}

// reviewState is a review in state.json, where a place is [ROW, COL] as in moves.
type reviewState struct {
	Verdict   solver.Verdict `json:"verdict"`
	Level     solver.Level   `json:"level,omitempty"`
	Ambiguous [][2]int       `json:"ambiguous,omitempty"`
	Repair    [][2]int       `json:"repair,omitempty"`
}

func newReviewState(review *puzzleeditor.Review) *reviewState {
	places := func(cells []domain.Point) (places [][2]int) {
		for _, at := range cells {
			places = append(places, [2]int{at.Y, at.X})
		}
		return places
	}
	return &reviewState{review.Verdict, review.Level, places(review.Ambiguous), places(puzzleeditor.Places(review.Repair))}
}
