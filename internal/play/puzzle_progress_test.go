package play

import (
	"sync/atomic"
	"testing"
	"time"
)

// tickingClock never gives two events the same time.
type tickingClock struct {
	Store
	ticks *atomic.Int64
}

func (c tickingClock) Now() time.Time {
	return time.Date(2026, time.March, 3, 12, 0, 0, 0, time.UTC).Add(time.Duration(c.ticks.Add(1)) * time.Millisecond)
}

func TestAVisitorsBoardIsOneThatTheyHaveMarkedSinceItWasLastSolved(t *testing.T) {
	s := newService(t, func(store Store) Store { return tickingClock{store, new(atomic.Int64)} })
	leads := func(what string, want Ref, same bool) func(Ref, error) {
		return func(got Ref, err error) {
			t.Helper()
			if err != nil || (got == want) != same {
				t.Errorf("%s leads to %s, with %v; the room in question is %s", what, got, err, want)
			}
		}
	}
	firstOffer := func() Offer {
		gallery, err := s.Gallery(t.Context(), ana, Filter{})
		must(t, err)
		return gallery.Packs[0].Pictures[0]
	}

	bens, err := s.StartDaily(t.Context(), ben, "today")
	must(t, err)
	enterPuzzle(t, s, ben, bens, "cross 0 0")
	enterPuzzle(t, s, ana, bens)
	if start := s.PuzzleStart(t.Context(), ana); start.Today.Begun || len(start.Underway) > 0 {
		t.Errorf("a look at a friend's daily began it: %+v", start.Underway)
	}
	leads("the day, after a look at a friend's", bens, false)(s.StartDaily(t.Context(), ana, "today"))
	enterPuzzle(t, s, ana, bens, "cross 0 1")
	leads("the day, after playing along", bens, true)(s.StartDaily(t.Context(), ana, "today"))

	third := enterPicture(t, s, ana, "03", "cross 0 0")
	first := enterPicture(t, s, ana, "01")
	leads("Continue", third.Ref(), true)(s.StartPuzzle(t.Context(), ana, 1))
	leads("the icon on a home screen", third.Ref(), true)(s.InProgress(t.Context(), ana), nil)
	leads("a picture that was only opened", first.Ref(), true)(s.StartPicture(t.Context(), ana, "01", ""))

	enterPuzzle(t, s, ana, first.Ref(), clicksOf(pictures()[0].Grid)...)
	if enterPicture(t, s, ana, "01"); firstOffer().Begun || firstOffer().Win == nil {
		t.Errorf("after a look at a solved picture, it is %+v", firstOffer())
	}
	if enterPuzzle(t, s, ana, first.Ref(), "reset", "cross 0 0"); !firstOffer().Begun {
		t.Error("a solved picture that was reset and played is not in progress")
	}
	leads("that picture", first.Ref(), true)(s.StartPicture(t.Context(), ana, "01", ""))
}
