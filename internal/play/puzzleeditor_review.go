package play

import (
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
			if e.ReviewNow(ctx); read(e.Room, e.game.Settled) {
				return nil
			}
			return e.service.pool.Background(ctx, func() error { return e.review(ctx, fullReview) })
		}}
	})
}

// ReviewNow gives the draft a quick review before it returns, for a page that has no stream to hear it from later.
func (e PuzzleEditor) ReviewNow(ctx context.Context) {
	// A failure only leaves it all to the full review.
	_ = e.service.compute(ctx, solveTimeout, func(ctx context.Context) error { return e.review(ctx, quickReview) })
}

// review tells the room the verdict as soon as it is known, and then the repair. Only a full review may give up for good.
func (e PuzzleEditor) review(ctx context.Context, timeout time.Duration) (err error) {
	var picture nonogram.Grid
	var review puzzleeditor.Review
	e.shared.Read(func(room.Stamp) {
		if !e.game.Settled() {
			picture, review.Revision = e.game.Picture.Clone(), e.game.Revision
		}
	})
	if picture == nil {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	tell := func(final bool) {
		if review.Final = final; ctx.Err() == nil && (limited.Err() == nil || timeout == fullReview) {
			e.shared.Amend(func() { e.game.SetReview(review) })
		}
	}
	if review.Report, err = maker.Review(limited, picture); err != nil {
		return err
	}
	if review.Verdict == solver.Multiple {
		tell(false)
		review.Repair, _ = maker.Repair(limited, picture) // it only refuses, and a final review without one says so
	}
	tell(true)
	return nil
}

// repair inverts the cells on offer or, if there are none yet, works them out.
func (e PuzzleEditor) repair(ctx context.Context) error {
	var picture nonogram.Grid
	var cells []domain.Point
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
				cells, err = maker.Repair(ctx, picture)
			}
			return err
		},
		resolve: func(time.Time) (room.Outcome, error) { return puzzleeditor.Flip(cells), nil },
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
	return &reviewState{review.Verdict, review.Level, places(review.Ambiguous), places(review.Repair)}
}
