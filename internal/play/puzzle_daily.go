package play

import (
	"context"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/game/puzzle"
)

// MonthOnly is how a month is written, as [time.DateOnly] is for a day.
const MonthOnly = "2006-01"

// today returns the start of the day, which changes at midnight UTC for everybody.
func (s *Service) today() time.Time { return s.Now().UTC().Truncate(24 * time.Hour) }

// Day is a date's puzzle, as far as one visitor may see it. One in the future has its Date alone.
type Day struct {
	Offer
	Date          time.Time
	Today, Future bool
	WonIn         Ref // the room of their best win, while there is one
}

func (p progress) day(date, today time.Time) Day {
	day := Day{Date: date, Today: date.Equal(today), Future: date.After(today)}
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
	day := s.today()
	switch date {
	case "today":
	case "monday":
		for day.Weekday() != time.Monday {
			day = day.AddDate(0, 0, -1)
		}
	default:
		asked, err := time.Parse(time.DateOnly, date)
		if err != nil || asked.After(day) {
			return Ref{}, domain.Refuse("start.bad_date", "Text", date, "Today", day.Format(time.DateOnly))
		}
		day = asked
	}
	setup := picture{Picture: maker.DailyPicture(day)}.setup(puzzle.DailyName(day.Format(time.DateOnly)))
	return s.startOrResume(ctx, v, s.progressOf(ctx, v), setup)
}

// Calendar is a month of daily puzzles.
type Calendar struct {
	Days           []Day
	Solved, Open   int // of its days: Open ones are not in the future
	Streak         int
	Earlier, Later string // the months beside it. Later is "" for the present one
}

// Calendar returns a month written as [MonthOnly], or with "" the present one.
func (s *Service) Calendar(ctx context.Context, v Visitor, month string) (Calendar, error) {
	today := s.today()
	first := today.AddDate(0, 0, 1-today.Day())
	if month != "" {
		var err error
		if first, err = time.Parse(MonthOnly, month); err != nil || first.After(today) {
			return Calendar{}, domain.Refuse("daily.bad_month", "Text", month, "Month", today.Format(MonthOnly))
		}
	}
	p, next := s.progressOf(ctx, v), first.AddDate(0, 1, 0)
	c := Calendar{Streak: p.Streak(today), Earlier: first.AddDate(0, -1, 0).Format(MonthOnly)}
	if !next.After(today) {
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
