package play

import (
	"testing"
	"time"

	"github.com/grilla/grilla/domain/nonogram/maker"
)

func TestTodayIsTheVisitorsOwnAndSolvedDaysStaySolved(t *testing.T) {
	now := time.Date(2026, time.April, 1, 1, 0, 0, 0, time.UTC)
	s := newService(t, func(store Store) Store { return stoppedClock{store, now} })
	west := ana
	west.Zone = "America/Argentina/Buenos_Aires"
	if today := s.PuzzleStart(t.Context(), west).Today.ID; today != "2026-03-31" {
		t.Errorf("at 22:00 in Argentina, today is %s", today)
	}
	_, err := s.StartDaily(t.Context(), west, "2026-04-01")
	wantRefusal(t, err, "start.bad_date")

	for _, day := range []time.Time{now.AddDate(0, 0, -1), now} {
		ref, err := s.StartDaily(t.Context(), ana, day.Format(time.DateOnly))
		must(t, err)
		enterPuzzle(t, s, ana, ref, clicksOf(maker.DailyPicture(day).Grid)...)
	}
	april, err := s.Calendar(t.Context(), west, "2026-04")
	if must(t, err); april.Solved != 1 || april.Streak != 2 || !april.Days[1].Future {
		t.Errorf("further west, April has %d days solved and the streak is %d", april.Solved, april.Streak)
	}
}

func TestTheCalendarHasABeginning(t *testing.T) {
	s := newService(t)
	_, err := s.Calendar(t.Context(), ana, "0000-01")
	wantRefusal(t, err, "daily.bad_month")
	_, err = s.StartDaily(t.Context(), ana, "1999-12-31")
	wantRefusal(t, err, "start.bad_date")
	if first, err := s.Calendar(t.Context(), ana, "2000-01"); err != nil || first.Earlier != "" {
		t.Errorf("before the first month comes %q, with %v", first.Earlier, err)
	}
}

func TestOnlyATimeZoneIsAZone(t *testing.T) {
	must(t, CheckZone("Pacific/Kiritimati"))
	for _, name := range []string{"Local", "Mars/Olympus", "../UTC", "/etc/localtime", "America", "-03:00"} {
		wantRefusal(t, CheckZone(name), "daily.bad_zone")
	}
}
