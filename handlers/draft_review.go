package handlers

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

// A draft is reviewed in two goes. A glance settles most pictures, and never queues
// behind long work; a study of the rest takes its turn in the background.
const (
	glanceTimeout = 400 * time.Millisecond
	studyTimeout  = 8 * time.Second
)

// tend reviews the picture after each change. A later change cancels it.
func (d draftRoom) tend(s *Server, r *room.Room) {
	var revision int
	var settled bool
	if r.Read(func(room.Stamp) { revision, settled = d.Revision, d.Settled() }); settled {
		return
	}
	r.StartJob("review", strconv.Itoa(revision), func(ctx context.Context) error {
		if err := s.pool.Do(ctx, func() error { return d.review(ctx, r, glanceTimeout) }); ctx.Err() != nil {
			return err // a busy pool, though, leaves it all to the study
		}
		if r.Read(func(room.Stamp) { settled = d.Settled() }); settled {
			return nil
		}
		return s.pool.Background(ctx, func() error { return d.review(ctx, r, studyTimeout) })
	})
}

// glanceAtDraft reviews before answering, for a page that has no stream to hear it from later.
func glanceAtDraft(s *seat) error {
	// The move is stored already, so a failure here only leaves the review to tend.
	_ = s.solving(func(ctx context.Context) error { return s.game.(draftRoom).review(ctx, s.room, glanceTimeout) })
	return nil
}

// review tells the room the verdict as soon as it is known, and then the repair. Only a study may give up for good.
func (d draftRoom) review(ctx context.Context, r *room.Room, timeout time.Duration) error {
	var picture nonogram.Grid
	var review puzzleeditor.Review
	r.Read(func(room.Stamp) {
		if !d.Settled() {
			picture, review.Revision = d.Picture.Clone(), d.Revision
		}
	})
	if picture == nil {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	tell := func(final bool) {
		if review.Final = final; ctx.Err() == nil && (limited.Err() == nil || timeout == studyTimeout) {
			r.Amend(func() { d.SetReview(review) })
		}
	}
	var err error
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
func (d draftRoom) repair(s *seat) (err error) {
	var picture nonogram.Grid
	var cells []domain.Point
	var revision int
	s.read(func() {
		if picture, revision = d.Picture.Clone(), d.Revision; d.Reviewed() {
			cells = d.Review.Repair
		}
	})
	if cells == nil {
		err = s.solving(func(ctx context.Context) (err error) {
			cells, err = maker.Repair(ctx, picture)
			return err
		})
	}
	if err != nil {
		return err
	}
	return s.commit(func(time.Time) (room.Outcome, error) { return d.Mend(cells, revision) })
}

// draftReview is a review in state.json, where a place is [ROW, COL] as in moves.
type draftReview struct {
	Verdict   solver.Verdict `json:"verdict"`
	Level     solver.Level   `json:"level,omitempty"`
	Ambiguous [][2]int       `json:"ambiguous,omitempty"`
	Repair    [][2]int       `json:"repair,omitempty"`
}

func (d draftRoom) reviewState() *draftReview {
	if !d.Reviewed() {
		return nil
	}
	places := func(cells []domain.Point) (places [][2]int) {
		for _, at := range cells {
			places = append(places, [2]int{at.Y, at.X})
		}
		return places
	}
	return &draftReview{d.Review.Verdict, d.Review.Level, places(d.Review.Ambiguous), places(d.Review.Repair)}
}
