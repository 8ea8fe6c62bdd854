package maker_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

var aMonday = time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC)

func TestDailyPicturesDoNotRepeatInAYear(t *testing.T) {
	for _, year := range []int{-2, 1968, 2022, 9997} {
		first, lastSeen := time.Date(year, time.January, 1, 12, 0, 0, 0, time.UTC), map[string]int{}
		for i := range 4 * 366 {
			day := first.AddDate(0, 0, i)
			id := maker.DailyPicture(day).ID
			if last, seen := lastSeen[id]; id == "" || seen && i-last < 366 {
				t.Fatalf("%s has picture %q, as did %s", day, id, first.AddDate(0, 0, last))
			}
			lastSeen[id] = i
		}
	}
}

func TestDailyPicturesGrowHarderThroughTheWeek(t *testing.T) {
	levels := []solver.Level{solver.Easy, solver.Medium, solver.Hard}
	byLevelThenSize := func(a, b maker.Picture) int {
		return cmp.Or(slices.Index(levels, a.Level)-slices.Index(levels, b.Level), cellsOf(a)-cellsOf(b))
	}
	for i := -200; i < 200; i++ {
		monday := aMonday.AddDate(0, 0, 7*i)
		var week [7]maker.Picture
		for day := range week {
			week[day] = maker.DailyPicture(monday.AddDate(0, 0, day))
		}
		if !slices.IsSortedFunc(week[:], byLevelThenSize) || week[0].Level != solver.Easy || week[6].Level != solver.Hard {
			t.Fatalf("the week of %s does not go from easy to hard", monday.Format(time.DateOnly))
		}
	}
}

func TestDailyPictureGoesByTheDateInUTC(t *testing.T) {
	want := maker.DailyPicture(aMonday).ID
	for _, hours := range []int{-11, 0, 13} {
		for _, now := range []time.Time{aMonday, aMonday.Add(24*time.Hour - 1)} {
			now = now.In(time.FixedZone("", hours*3600))
			if got := maker.DailyPicture(now).ID; got != want {
				t.Errorf("%s has picture %s, want %s", now, got, want)
			}
		}
	}
}

func TestDailyPictureIsTheCallersToChange(t *testing.T) {
	maker.DailyPicture(aMonday).Grid[0][0] = nonogram.Crossed
	if maker.DailyPicture(aMonday).Grid[0][0] == nonogram.Crossed {
		t.Error("a change to the day's picture reached the next caller")
	}
}

// A day's picture must outlast changes to the gallery, since calendars and streaks look back at it.
func TestDailyPicturesNeverChange(t *testing.T) {
	const want = "3c26bbbbf6925cfc"
	hash := sha256.New()
	for i := range 2 * 366 {
		picture := maker.DailyPicture(aMonday.AddDate(0, 0, i))
		hash.Write(fmt.Appendln(nil, picture.ID, picture.Grid.Strings()))
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
		t.Errorf("the daily pictures have changed: their hash is %s, want %s", got, want)
	}
}
