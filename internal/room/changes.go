package room

import (
	"slices"
	"sort"
)

const (
	keptChanges   = 128  // a viewer who is further behind gets the whole game
	maxFrameParts = 1024 // past this, the whole game is cheaper to send and to swap
)

// change is one step of what viewers see: an event, a tick, an aside or a new head count.
type change struct {
	stamp  Stamp
	parts  []Part
	people bool
}

// changes remembers what a room's latest changes touched. A beat counts them,
// in this process only; a viewer's place is the beat of its last frame.
type changes struct {
	recent []change
	floor  Stamp // the stamp before recent[0]
	beat   int64
}

func (c *changes) add(next change) {
	if len(c.recent) == keptChanges {
		c.floor = c.recent[0].stamp
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	if len(next.parts) > maxFrameParts {
		next.parts = []Part{Whole}
	}
	c.recent = append(c.recent, next)
	c.beat++
}

// afterBeat returns all that was touched after a beat, and whether the head count was.
func (c *changes) afterBeat(beat int64) (parts []Part, people bool) {
	behind := int(c.beat - beat)
	if behind > len(c.recent) {
		return []Part{Whole}, true
	}
	for _, change := range c.recent[len(c.recent)-behind:] {
		parts = append(parts, change.parts...)
		people = people || change.people
	}
	return distinct(parts), people
}

// afterStamp returns what a page at that stamp may lack. Asides leave the stamp as it was, so they always count.
func (c *changes) afterStamp(stamp Stamp) []Part {
	if stamp.compare(c.floor) < 0 {
		return []Part{Whole}
	}
	newer := len(c.recent) - sort.Search(len(c.recent), func(i int) bool { return c.recent[i].stamp.compare(stamp) > 0 })
	parts, _ := c.afterBeat(c.beat - int64(newer))
	return distinct(append(parts, Aside))
}

func distinct(parts []Part) []Part {
	seen := make(map[Part]bool, min(len(parts), 8))
	kept := make([]Part, 0, min(len(parts), maxFrameParts))
	for _, part := range parts {
		if seen[part] {
			continue
		}
		if part == Whole || len(kept) == maxFrameParts {
			return []Part{Whole}
		}
		seen[part] = true
		kept = append(kept, part)
	}
	return kept
}
