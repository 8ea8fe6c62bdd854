package game

import "github.com/grilla/grilla/domain"

// Summary is all that a list, or a class, knows of a room of any kind.
type Summary struct {
	State   domain.Message `json:"state"`
	Picture Thumbnail      `json:"picture"`
	// Secret is a title that only the room's creator may see.
	Secret *domain.Message `json:"secret,omitempty"`
	Result Result          `json:"result"`
	// Bound is set if the room takes plans: no plan takes fewer ticks.
	Bound *int `json:"bound,omitempty"`
	// Score ranks the rooms of one task, the least first. It is empty while there is nothing to rank.
	Score []int `json:"score,omitempty"`
}

// Result is how far a room has got. What does not apply to its kind is nil.
type Result struct {
	Done     *bool    `json:"done,omitempty"`
	Progress *float64 `json:"progress,omitempty"` // from 0 to 1
	Seconds  *int     `json:"seconds,omitempty"`
	Helps    *int     `json:"helps,omitempty"`
	Ticks    *int     `json:"ticks,omitempty"`
	Steps    *int     `json:"steps,omitempty"`
}

// Finished reports whether the room has an end, and has reached it.
func (r Result) Finished() bool { return r.Done != nil && *r.Done }

// Share returns a part of a whole as a progress, in hundredths that reach 1 only with the whole.
func Share(part, whole int) *float64 { return new(float64(100*part/max(whole, 1)) / 100) }
