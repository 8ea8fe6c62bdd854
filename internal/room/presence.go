package room

import (
	"maps"
	"time"
)

const (
	// headCountDelay gathers a class that arrives at once into a few frames, where each arrival would wake everybody.
	headCountDelay = 300 * time.Millisecond
	// crowdDelay is added for each hundred viewers, so that arrivals never cost more than 5,000 frames a second.
	crowdDelay = 20 * time.Millisecond
	// headCountLife is how long another process's count is believed. It repeats it at every housekeeping.
	headCountLife = 3 * housekeepingPeriod
)

// presence knows how many people are in a room, here and in other processes.
type presence struct {
	here      map[string]int // each person's open pages
	elsewhere map[string]headCount
	shown     int  // the total that viewers were last told
	due       bool // a recount is on its way
}

type headCount struct {
	people int
	at     time.Time
}

func (r *Room) people() int {
	total := len(r.presence.here)
	for _, count := range r.presence.elsewhere {
		total += count.people
	}
	return max(total, 1) // whoever is told is there
}

func (r *Room) count(person string, pages int) {
	if person == "" {
		return
	}
	if r.presence.here[person] += pages; r.presence.here[person] == 0 {
		delete(r.presence.here, person)
	}
	r.recountSoon()
}

func (r *Room) recountSoon() {
	if r.presence.due {
		return
	}
	r.presence.due = true
	r.presence.shown = 0 // a page that joins meanwhile may be told a count that does not last
	time.AfterFunc(headCountDelay+time.Duration(len(r.viewers)/100)*crowdDelay, func() {
		r.mu.Lock()
		r.presence.due = false
		r.showPeople()
		here := len(r.presence.here)
		r.mu.Unlock()
		r.hub.store.Announce(r.ID, here)
	})
}

func (r *Room) showPeople() {
	if people := r.people(); people != r.presence.shown {
		r.presence.shown = people
		r.touch(change{people: true})
	}
}

// hear takes another process's head count.
func (r *Room) hear(process string, people int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, known := r.presence.elsewhere[process]
	if people == 0 {
		delete(r.presence.elsewhere, process)
	} else {
		r.presence.elsewhere[process] = headCount{people, time.Now()}
	}
	r.showPeople()
	if !known && people > 0 && len(r.presence.here) > 0 {
		r.recountSoon() // the newcomer has not heard ours
	}
}

// renewPresence forgets the processes that fell silent, and repeats this one's count.
func (r *Room) renewPresence() {
	r.mu.Lock()
	maps.DeleteFunc(r.presence.elsewhere, func(_ string, c headCount) bool { return time.Since(c.at) > headCountLife })
	r.showPeople()
	here := len(r.presence.here)
	r.mu.Unlock()
	if here > 0 {
		r.hub.store.Announce(r.ID, here)
	}
}
