package play

import (
	"context"
	"time"
	_ "time/tzdata" // Windows and small containers have no zones of their own

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/game/puzzle"
)

// MonthOnly is how a month is written, as [time.DateOnly] is for a day.
const MonthOnly = "2006-01"

// firstDay is the earliest date that has a puzzle.
var firstDay = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// CheckZone refuses what cannot be a [Visitor]'s Zone.
func CheckZone(name string) error {
	// "Local" is the server's own zone. The length keeps a name padded with slashes out of the cookie.
	if _, err := time.LoadLocation(name); err != nil || name == "Local" || len(name) > 64 {
		return domain.Refuse("daily.bad_zone", "Text", name)
	}
	return nil
}

// today returns the date where the visitor is. Like every date here, it is given as its midnight in UTC.
func (s *Service) today(v Visitor) time.Time {
	zone, err := time.LoadLocation(v.Zone)
	if err != nil {
		zone = time.UTC
	}
	year, month, day := s.Now().In(zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// lastDay returns the latest date that the visitor may play. That is today, unless they
// have begun or solved a later one: in a zone further east, or while their day was UTC's.
func (p progress) lastDay(today time.Time) time.Time {
	for ahead := 2; ahead > 0; ahead-- { // zones span 26 hours
		date := today.AddDate(0, 0, ahead)
		id := date.Format(time.DateOnly)
		if _, solved := p.Days[id]; solved || p.begun(puzzle.DailyName(id)) {
			return date
		}
	}
	return today
}

// streak counts the solved days in a row that lead up to the visitor's last day.
func (p progress) streak(today time.Time) int {
	return max(p.Streak(today), p.Streak(p.lastDay(today)))
}

// Day is a date's puzzle, as far as one visitor may see it. One in the future has its Date alone.
type Day struct {
	Offer
	Date          time.Time
	Today, Future bool
	WonIn         Ref // the room of their best win, while there is one
}

func (p progress) day(date, today time.Time) Day {
	day := Day{Date: date, Today: date.Equal(today), Future: date.After(p.lastDay(today))}
	if day.Future {
		return day
	}
	id := date.Format(time.DateOnly)
	day.Offer = p.offerAs(newPicture(maker.DailyPicture(date)), puzzle.DailyName(id), p.Days, id)
	if day.ID = id; p.Days[id].Link != "" {
		day.WonIn = RefTo(PuzzleKind, p.Days[id].Link)
	}
	return day
}

// StartDaily leads to the visitor's board of the puzzle of a date, of "today",
// or of the latest "monday", which is always easy.
func (s *Service) StartDaily(ctx context.Context, v Visitor, date string) (ref Ref, err error) {
	p, day := s.progressOf(ctx, v), s.today(v)
	switch date {
	case "today":
	case "monday":
		for day.Weekday() != time.Monday {
			day = day.AddDate(0, 0, -1)
		}
	default:
		asked, err := time.Parse(time.DateOnly, date)
		if err != nil || asked.Before(firstDay) || asked.After(p.lastDay(day)) {
			return Ref{}, domain.Refuse("start.bad_date", "Text", date, "First", firstDay.Format(time.DateOnly), "Today", day.Format(time.DateOnly))
		}
		day = asked
	}
	setup := picture{Picture: maker.DailyPicture(day)}.setup(puzzle.DailyName(day.Format(time.DateOnly)))
	return s.startOrResume(ctx, v, p, setup)
}

// DayWon is a visitor's result in a daily puzzle.
type DayWon struct {
	Day
	Streak int
}

// DayWon returns the visitor's result in the room's puzzle, if that is a day's and they have one.
func (p Puzzle) DayWon(ctx context.Context) (won DayWon, ok bool) {
	date, err := time.Parse(time.DateOnly, p.game.Day())
	if err != nil {
		return won, false
	}
	done, today := p.service.progressOf(ctx, p.visitor), p.service.today(p.visitor)
	won = DayWon{done.day(date, today), done.streak(today)}
	return won, won.Win != nil
}

// Calendar is a month of daily puzzles.
type Calendar struct {
	Today          time.Time
	Days           []Day
	Solved, Open   int // of its days: Open ones are not in the future
	Streak         int
	Earlier, Later string // the months beside it. Each is "" where there is none
}

// Calendar returns a month written as [MonthOnly], or with "" the present one.
func (s *Service) Calendar(ctx context.Context, v Visitor, month string) (Calendar, error) {
	p, today := s.progressOf(ctx, v), s.today(v)
	first := today.AddDate(0, 0, 1-today.Day())
	if month != "" {
		var err error
		if first, err = time.Parse(MonthOnly, month); err != nil || first.Before(firstDay) || first.After(p.lastDay(today)) {
			return Calendar{}, domain.Refuse("daily.bad_month", "Text", month, "First", firstDay.Format(MonthOnly), "Month", today.Format(MonthOnly))
		}
	}
	c, next := Calendar{Today: today, Streak: p.streak(today)}, first.AddDate(0, 1, 0)
	if first.After(firstDay) {
		c.Earlier = first.AddDate(0, -1, 0).Format(MonthOnly)
	}
	if !next.After(p.lastDay(today)) {
		c.Later = next.Format(MonthOnly)
	}
	for date := first; date.Before(next); date = date.AddDate(0, 0, 1) {
		day := p.day(date, today)
		if c.Days = append(c.Days, day); !day.Future {
			c.Open++
		}
		if day.Win != nil {
			c.Solved++
		}
	}
	return c, nil
}
