package puzzle

import "time"

// IdleLimit is the most that the wait between two moves counts, so a puzzle can be left overnight.
const IdleLimit = 5 * time.Minute

// Clock times an attempt, from its first move to the win, by the times of its events alone.
type Clock struct {
	Elapsed time.Duration // up to Since
	Since   time.Time     // of the last event; zero while the clock stands
	Paused  bool
}

// at returns the clock as an event at that time leaves it: running, so nobody plays while it is paused.
func (c Clock) at(now time.Time) Clock {
	if !c.Since.IsZero() {
		c.Elapsed += min(max(now.Sub(c.Since), 0), IdleLimit)
	}
	return Clock{Elapsed: c.Elapsed, Since: now}
}

// StoppedAt returns the clock as it would stand if it were stopped at that time.
func (c Clock) StoppedAt(now time.Time) Clock {
	return Clock{Elapsed: c.at(now).Elapsed, Paused: c.Paused}
}
