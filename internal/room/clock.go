package room

import "time"

// advance brings a clocked game to the given time, and tells the viewers if that changed it.
func (r *Room) advance(now time.Time) {
	before := r.stamp
	if touched := r.tick(now); len(touched) > 0 || r.stamp != before {
		r.touch(change{parts: touched})
	}
}

// tick advances a clocked game. While somebody watches, one timer comes back for the next tick.
func (r *Room) tick(now time.Time) []Part {
	game, ok := r.game.(Clocked)
	if !ok {
		return nil
	}
	tick, touched, next := game.Advance(now)
	r.stamp.Tick = tick
	switch wait := max(next.Sub(now), time.Millisecond); {
	case next.IsZero() || len(r.viewers) == 0:
	case r.ticker == nil:
		r.ticker = time.AfterFunc(wait, func() {
			defer r.hub.survive("tick")
			r.Read(func(Stamp) {})
		})
	default:
		r.ticker.Reset(wait)
	}
	return touched
}
