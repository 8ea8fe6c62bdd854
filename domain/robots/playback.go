package robots

import (
	"time"

	"github.com/grilla/grilla/domain"
)

// The speeds of a playback, in milliseconds a tick.
const (
	MinSpeedMS     = 150
	MaxSpeedMS     = 1200
	defaultSpeedMS = 500
)

// Playback says which tick of a run shows at any time. It needs no timer: it
// changes only when somebody works the controls, and each control returns the
// new value, which can be stored as JSON. Start from [NewPlayback].
type Playback struct {
	Ticks   int       `json:"ticks"` // the last tick
	SpeedMS int       `json:"speed_ms"`
	From    int       `json:"from"`           // the tick at Since, or at all times when paused
	Since   time.Time `json:"since,omitzero"` // zero when paused
}

// NewPlayback returns a playback of that many ticks, paused at the start.
func NewPlayback(ticks int) Playback { return Playback{Ticks: ticks, SpeedMS: defaultSpeedMS} }

// Tick returns the tick that shows at a time.
func (p Playback) Tick(now time.Time) int {
	if p.Since.IsZero() || now.Before(p.Since) {
		return p.From
	}
	return p.From + int(min(now.Sub(p.Since)/p.period(), time.Duration(p.Ticks-p.From)))
}

// Done reports whether the last tick shows.
func (p Playback) Done(now time.Time) bool { return p.Tick(now) == p.Ticks }

// Playing reports whether ticks are passing: it is neither paused nor done.
func (p Playback) Playing(now time.Time) bool { return !p.Since.IsZero() && !p.Done(now) }

// Next returns when the tick will change by itself, if it will.
func (p Playback) Next(now time.Time) (next time.Time, ok bool) {
	if !p.Playing(now) {
		return next, false
	}
	return p.start(p.Tick(now) + 1), true
}

// Finish returns when the last tick will show if no control is worked. For a
// playback that is done it is no later than now. One paused earlier has none.
func (p Playback) Finish(now time.Time) (finish time.Time, ok bool) {
	switch {
	case !p.Since.IsZero():
		return p.start(p.Ticks), true
	case p.Done(now):
		return now, true
	}
	return finish, false
}

// Play lets ticks pass. A playback that is done starts over.
func (p Playback) Play(now time.Time) Playback {
	switch {
	case p.Done(now):
		p.From, p.Since = 0, now
	case !p.Playing(now):
		p.Since = now
	}
	return p
}

// Pause stops at the tick that shows.
func (p Playback) Pause(now time.Time) Playback {
	p.From, p.Since = p.Tick(now), time.Time{}
	return p
}

// Step pauses at the next tick, or at the last.
func (p Playback) Step(now time.Time) Playback {
	p = p.Pause(now)
	p.From = min(p.From+1, p.Ticks)
	return p
}

// Seek goes to a tick, and plays on from there if it was playing.
func (p Playback) Seek(now time.Time, tick int) (Playback, error) {
	if tick < 0 || tick > p.Ticks {
		return p, domain.Refuse("robots.tick_range", "Got", tick, "Max", p.Ticks)
	}
	playing := p.Playing(now)
	p.From, p.Since = tick, time.Time{}
	if playing {
		p.Since = now
	}
	return p, nil
}

// WithSpeed sets the milliseconds a tick. The share of the current tick that
// has passed is kept, so dragging a slider does not hold the robots still.
func (p Playback) WithSpeed(now time.Time, ms int) (Playback, error) {
	if err := within("robots.speed_range", ms, MinSpeedMS, MaxSpeedMS); err != nil {
		return p, err
	}
	changed := p.Pause(now)
	changed.SpeedMS = ms
	if p.Playing(now) {
		passed := max(now.Sub(p.start(changed.From)), 0)
		changed.Since = now.Add(-passed * time.Duration(ms) / time.Duration(p.SpeedMS))
	}
	return changed, nil
}

func (p Playback) period() time.Duration { return time.Duration(p.SpeedMS) * time.Millisecond }

func (p Playback) start(tick int) time.Time {
	return p.Since.Add(time.Duration(tick-p.From) * p.period())
}
