package robots

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grilla/grilla/internal/plaintext"
)

const (
	maxNote      = 80      // characters
	maxNoteBytes = 1 << 20 // in all of a run, with noteOverhead for each
	noteOverhead = 12      // about what JSON adds to a note
	notesRanOut  = "…"
)

// A note is what a robot's program says about it from a tick on, until its next note.
type note struct {
	tick int
	text string
}

// Note says why a robot acts as it does from this tick on, until its next note; "" says nothing.
// It is made one line of at most 80 characters. Once a run has 1 MB of notes, further ones are just "…".
func (s *Simulation) Note(robot int, text string) { s.noteAt(robot, s.Ticks(), text) }

func (s *Simulation) noteAt(robot, tick int, text string) {
	if text = oneLine(text, maxNote); s.notes == nil {
		if text == "" {
			return
		}
		s.notes = make([][]note, s.robots)
	}
	if s.noteBytes >= maxNoteBytes {
		text = notesRanOut
	}
	if text != noteAt(s.notes[robot], tick) {
		s.notes[robot], s.noteBytes = append(s.notes[robot], note{tick, text}), s.noteBytes+len(text)+noteOverhead
	}
}

// addNotes adds each robot's notes by their ticks, in order of time, leaving out those of ticks that were not played.
func (s *Simulation) addNotes(byRobot []map[int]string) {
	type entry struct{ tick, robot int }
	var entries []entry
	for robot, notes := range byRobot[:min(len(byRobot), s.robots)] {
		for tick := range notes {
			if tick >= 0 && tick <= s.Ticks() {
				entries = append(entries, entry{tick, robot})
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.tick - b.tick })
	for _, e := range entries {
		s.noteAt(e.robot, e.tick, byRobot[e.robot][e.tick])
	}
}

// Note returns what a robot's program says about its action between a tick and the next, or "".
func (r *Run) Note(robot, tick int) string {
	if r.notes == nil {
		return ""
	}
	return noteAt(r.notes[robot], r.clamp(tick))
}

// notesOf returns a robot's notes by the ticks at which they begin, or nil.
func (r *Run) notesOf(robot int) (byTick map[int]string) {
	if r.notes != nil && len(r.notes[robot]) > 0 {
		byTick = map[int]string{}
		for _, n := range r.notes[robot] {
			byTick[n.tick] = n.text
		}
	}
	return byTick
}

func noteAt(notes []note, tick int) string {
	if after := sort.Search(len(notes), func(i int) bool { return notes[i].tick > tick }); after > 0 {
		return notes[after-1].text
	}
	return ""
}

// oneLine returns a person's text with single spaces, without what cannot be seen, and in at most that many characters.
func oneLine(text string, characters int) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if utf8.RuneCountInString(text) > characters {
		return plaintext.Shorten(text, characters-1)
	}
	return text
}
