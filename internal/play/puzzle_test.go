package play

import (
	"fmt"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// enterPuzzle opens a puzzle's room as its page does, and plays moves in it.
func enterPuzzle(t *testing.T, s *Service, v Visitor, ref Ref, moves ...string) Puzzle {
	t.Helper()
	p := open[Puzzle](t, s, v, ref)
	p.Visit(t.Context())
	for _, move := range moves {
		must(t, p.Move(t.Context(), move, false))
	}
	return p
}

func enterPicture(t *testing.T, s *Service, v Visitor, id string, moves ...string) Puzzle {
	t.Helper()
	ref, err := s.StartPicture(t.Context(), v, id, "")
	must(t, err)
	return enterPuzzle(t, s, v, ref, moves...)
}

func clicksOf(picture nonogram.Grid) (moves []string) {
	for y, row := range picture {
		for x, cell := range row {
			if cell == nonogram.Painted {
				moves = append(moves, fmt.Sprint("paint ", y, x))
			}
		}
	}
	return moves
}

// firstPicture says how the gallery's first picture stands for a visitor.
func firstPicture(t *testing.T, s *Service, v Visitor) string {
	switch offer := s.PuzzleStart(t.Context(), v).Gallery.Packs[0].Pictures[0]; {
	case offer.Win == nil && offer.Picture == nil:
		return "unsolved"
	case offer.Win.Helped:
		return "helped"
	}
	return "solved"
}

func TestARecordIsEarnedAndOutlivesItsRoom(t *testing.T) {
	s, clicks := newService(t), clicksOf(pictures()[0].Grid)
	last, forker, late := clicks[len(clicks)-1], Visitor{ID: "forker", Returning: true}, Visitor{ID: "late", Returning: true}
	p := enterPicture(t, s, ana, "01", clicks[0])
	enterPuzzle(t, s, ben, p.Ref(), clicks[1:len(clicks)-1]...)

	fork, err := enterPuzzle(t, s, forker, p.WatchRef()).Fork(t.Context())
	must(t, err)
	enterPuzzle(t, s, forker, fork, last)
	if got := firstPicture(t, s, ben); got != "unsolved" {
		t.Errorf("after another's fork is solved, the picture is %s", got)
	}
	must(t, p.Move(t.Context(), last, false))
	enterPuzzle(t, s, late, p.Ref(), "undo", last)
	must(t, deletePuzzle(t, p))
	for v, want := range map[Visitor]string{ana: "solved", ben: "solved", forker: "unsolved", late: "unsolved"} {
		if got := firstPicture(t, s, v); got != want {
			t.Errorf("for %s the picture is %s, want %s", v.ID, got, want)
		}
	}
}

func TestHelpSeenOnAPuzzleStaysCounted(t *testing.T) {
	s, clicks := newService(t), clicksOf(pictures()[0].Grid)
	for name, peek := range map[string]func(Puzzle) error{
		"reset": func(p Puzzle) error {
			must(t, p.Move(t.Context(), "solution", false))
			return p.Move(t.Context(), "reset", false)
		},
		"deleted": func(p Puzzle) error {
			must(t, p.Move(t.Context(), "solution", false))
			return deletePuzzle(t, p)
		},
		"downloaded": func(p Puzzle) error {
			_, err := p.Export(t.Context(), "pbm")
			return err
		},
	} {
		v := Visitor{ID: name, Returning: true}
		must(t, peek(enterPicture(t, s, v, "01")))
		if enterPicture(t, s, v, "01", clicks...); firstPicture(t, s, v) != "helped" {
			t.Errorf("%s: the picture is %s", name, firstPicture(t, s, v))
		}
	}
}

func TestAPictureInProgressIsResumedHoweverItIsAskedFor(t *testing.T) {
	s := newService(t)
	begun := enterPicture(t, s, ana, "02", "paint 0 0")
	solved := enterPicture(t, s, ana, "01", clicksOf(pictures()[0].Grid)...)
	for name, start := range map[string]func() (Ref, error){
		"play":   func() (Ref, error) { return s.StartPuzzle(t.Context(), ana, 1) },
		"next":   func() (Ref, error) { return s.StartPicture(t.Context(), ana, "next", "01") },
		"its ID": func() (Ref, error) { return s.StartPicture(t.Context(), ana, "02", "") },
	} {
		if ref, err := start(); err != nil || ref != begun.Ref() {
			t.Errorf("%s leads to %s, with %v", name, ref, err)
		}
	}
	if underway := s.PuzzleStart(t.Context(), ana).Underway; len(underway) != 1 || underway[0].Ref != begun.Ref() {
		t.Errorf("under way are %+v", underway)
	}

	fork, err := solved.Fork(t.Context())
	must(t, err)
	enterPuzzle(t, s, ana, fork)
	if again := enterPicture(t, s, ana, "01"); again.game.Solved() || enterPicture(t, s, ben, "02").Ref() == begun.Ref() {
		t.Error("a solved room, or another visitor's, was resumed")
	}
}

func TestTheNextPictureIsOfTheSamePack(t *testing.T) {
	last := packs()[len(packs())-1].Pictures
	if next := (progress{}).nextPicture(last[0].ID); next.ID != last[1].ID {
		t.Errorf("after %s comes %s, want %s", last[0].ID, next.ID, last[1].ID)
	}
}

func TestEachPictureHasOneSizeAndOneLevel(t *testing.T) {
	taken := 0
	for _, size := range Sizes {
		for _, level := range Levels {
			taken += progress{}.gallery(Filter{Size: size.Name, Level: level}).Pictures
		}
	}
	if taken != len(pictures()) {
		t.Errorf("the filters take %d of %d pictures", taken, len(pictures()))
	}
	for _, pack := range (progress{}).gallery(Filter{Size: "small", Level: solver.Medium}).Packs {
		for _, offer := range pack.Pictures {
			if side := max(offer.Width, offer.Height); side < 9 || side > 12 || offer.Level != solver.Medium {
				t.Errorf("the filter takes %+v", offer)
			}
		}
	}
}

// stoppedClock keeps a test of dates from running over midnight.
type stoppedClock struct {
	Store
	now time.Time
}

func (s stoppedClock) Now() time.Time { return s.now }

func TestDailiesMakeAStreakAndTheGalleryDoesNotSolveThem(t *testing.T) {
	tuesday := time.Date(2026, time.March, 3, 23, 59, 0, 0, time.UTC)
	s := newService(t, func(store Store) Store { return stoppedClock{store, tuesday} })
	today := maker.DailyPicture(tuesday)
	enterPicture(t, s, ana, today.ID, clicksOf(today.Grid)...)
	if start := s.PuzzleStart(t.Context(), ana); start.Streak != 0 || start.Today.Picture != nil {
		t.Errorf("the gallery solved the day: %+v", start.Today)
	}
	var ref Ref
	for _, day := range []time.Time{tuesday.AddDate(0, 0, -1), tuesday} {
		var err error
		ref, err = s.StartDaily(t.Context(), ana, day.Format(time.DateOnly))
		must(t, err)
		enterPuzzle(t, s, ana, ref, clicksOf(maker.DailyPicture(day).Grid)...)
	}
	if start := s.PuzzleStart(t.Context(), ana); start.Streak != 2 || start.Today.WonIn != ref || start.Gallery.Solved != 2 {
		t.Errorf("the streak is %d, today %+v, and %d pictures are solved", start.Streak, start.Today, start.Gallery.Solved)
	}
	c, err := s.Calendar(t.Context(), ana, "")
	if must(t, err); len(c.Days) != 31 || c.Solved != 2 || c.Open != 3 || c.Later != "" || !c.Days[3].Future {
		t.Errorf("the calendar has %d days, %d open and %d solved, before %q", len(c.Days), c.Open, c.Solved, c.Later)
	}
	_, err = s.StartDaily(t.Context(), ana, "2026-03-04")
	wantRefusal(t, err, "start.bad_date")
}

func deletePuzzle(t *testing.T, p Puzzle) error {
	return p.service.Delete(t.Context(), p.visitor, p.Ref())
}
