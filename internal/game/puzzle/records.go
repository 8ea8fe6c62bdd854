package puzzle

import (
	"encoding/json"
	"iter"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

const dailyKey = "start.daily_name"

// MarkEvents are the first words of the events that mark cells.
var MarkEvents = []string{"set", "give", "reveal"}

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

// Record is one of a visitor's wins. Its time is a best time only if they painted the picture alone.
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
func ReadRecords(earned []room.ListedAchievement) Records {
	firstHelp := map[string]time.Time{}
	for _, a := range earned {
		if first, seen := firstHelp[a.Topic]; a.Key == helpKey && (!seen || a.At.Before(first)) {
			firstHelp[a.Topic] = a.At
		}
	}
	records := Records{Best: map[string]Record{}, Days: map[string]Record{}}
	for a, win := range winsIn(earned) {
		record := Record{Win: win, Fingerprint: a.Topic, Link: a.Link}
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

// winsIn yields each win once, with the shares of the visitor's browsers added up, if that earns a record.
func winsIn(earned []room.ListedAchievement) iter.Seq2[room.ListedAchievement, Win] {
	type attempt struct {
		room int64
		key  string
	}
	wins := map[attempt]Win{}
	for _, a := range earned {
		var win Win
		if a.Key == helpKey || json.Unmarshal([]byte(a.Data), &win) != nil {
			continue
		}
		if other, ok := wins[attempt{a.Room, a.Key}]; ok {
			if win.Millis != other.Millis { // the attempt was undone and won again: its first win stands
				continue
			}
			win.Share = Share{win.Share.Cells + other.Share.Cells, other.Share.Of, other.Share.Painters - 1}
		}
		wins[attempt{a.Room, a.Key}] = win
	}
	return func(yield func(room.ListedAchievement, Win) bool) {
		for _, a := range earned {
			if win, ok := wins[attempt{a.Room, a.Key}]; ok && win.Share.earns() && !yield(a, win) {
				return
			}
			delete(wins, attempt{a.Room, a.Key})
		}
	}
}

// enter keeps the better record under a key: one painted alone before any other, then one without help, then the quicker.
func (r Record) enter(bests map[string]Record, key string) {
	if best, ok := bests[key]; !ok || slices.Compare(r.rank(), best.rank()) < 0 {
		bests[key] = r
	}
}

func (r Record) rank() []int64 {
	rank := []int64{1, 0, r.Millis}
	if r.Share.Alone() {
		rank[0] = 0
	}
	if r.Helped {
		rank[1] = 1
	}
	return rank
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
