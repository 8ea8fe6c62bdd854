package puzzle

import (
	"encoding/json"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

const dailyKey = "start.daily_name"

// DailyName is the name of the rooms of a date's daily puzzle. It is how they are told from others.
func DailyName(date string) domain.Message { return domain.Say(dailyKey, "Date", date) }

// Day returns the date whose daily puzzle this is, or "".
func (s Setup) Day() string {
	if s.Name == nil || s.Name.Key != dailyKey {
		return ""
	}
	return s.Name.Args["Date"]
}

// PictureID returns the ID of the gallery's picture that this is, or "".
func (s Setup) PictureID() string {
	if s.Name == nil || s.Name.Key != "start.picture_name" {
		return ""
	}
	return s.Name.Args["Number"]
}

// Record is one of a visitor's wins.
type Record struct {
	Win
	HelpedBefore bool   // the help was seen in another room
	Fingerprint  string // of its puzzle
	Link         string // to the room in which it was won, or "" once that is deleted
}

// Records is what one visitor has solved. The zero value is that of a newcomer.
type Records struct {
	Best map[string]Record // by the puzzle's fingerprint
	Days map[string]Record // by the daily puzzle's date
}

// ReadRecords ranks what a visitor earned in puzzle rooms. A win counts as helped
// if they had seen help on that puzzle by then, in whichever room.
func ReadRecords(earned []room.Achievement) Records {
	firstHelp := map[string]time.Time{}
	for _, a := range earned {
		if first, seen := firstHelp[a.Topic]; a.Key == helpKey && (!seen || a.At.Before(first)) {
			firstHelp[a.Topic] = a.At
		}
	}
	records := Records{Best: map[string]Record{}, Days: map[string]Record{}}
	for _, a := range earned {
		record := Record{Fingerprint: a.Topic, Link: a.Link}
		if a.Key == helpKey || json.Unmarshal([]byte(a.Data), &record.Win) != nil {
			continue
		}
		if first, seen := firstHelp[a.Topic]; seen && first.Before(a.At) {
			record.Helped, record.HelpedBefore = true, !record.Helped
		}
		record.enter(records.Best, a.Topic)
		if record.Day != "" {
			record.enter(records.Days, record.Day)
		}
	}
	return records
}

// enter keeps the better record under a key. Any win without help is better than all those with it.
func (r Record) enter(bests map[string]Record, key string) {
	best, ok := bests[key]
	if !ok || best.Helped && !r.Helped || best.Helped == r.Helped && r.Millis < best.Millis {
		bests[key] = r
	}
}

// Streak counts the solved days in a row up to today, or up to yesterday while today's is still to do.
func (r Records) Streak(today time.Time) (days int) {
	solved := func(day time.Time) bool {
		_, ok := r.Days[day.Format(time.DateOnly)]
		return ok
	}
	if !solved(today) {
		today = today.AddDate(0, 0, -1)
	}
	for solved(today.AddDate(0, 0, -days)) {
		days++
	}
	return days
}
