package room

import (
	"errors"
	"time"
)

// Frames that events cause keep a pace, or a class in one room would cost a frame for
// each player times each viewer. The more viewers, the more events share a frame.
const (
	pacePerViewer = 25 * time.Millisecond
	slowestPace   = 250 * time.Millisecond
)

// ErrAhead says that a page shows a version that the room never reached, as after a backup is restored.
var ErrAhead = errors.New("the page is ahead of the room")

// Viewer is one page that follows a room. It has a one-slot wake-up, so a slow
// one skips ahead and holds up nobody.
type Viewer struct {
	room     *Room
	person   string
	audience string
	wake     chan struct{}
	since    Stamp
	beat     int64 // of its last frame; -1 before the first
}

type frameKey struct {
	beat     int64
	audience string
}

// Follow adds a viewer whose page stands at since. It holds the room until the caller
// closes it. Viewers of one person count once, and one with no person does not count.
// Viewers of one audience must be able to share the same rendered frames.
func (r *Room) Follow(since Stamp, person, audience string) *Viewer {
	v := &Viewer{room: r, person: person, audience: audience, wake: make(chan struct{}, 1), since: since, beat: -1}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hub.memory.hold(r) // as the caller does, so it cannot have been dropped
	r.viewers[v] = struct{}{}
	r.count(person, +1)
	r.advance(r.now())
	return v
}

// Close removes the viewer from its room.
func (v *Viewer) Close() {
	r := v.room
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.viewers, v)
	r.count(v.person, -1)
	r.Release()
}

// Wake signals that there may be a new frame.
func (v *Viewer) Wake() <-chan struct{} { return v.wake }

// Frame returns, as render gives it, all that was touched since the viewer's last
// frame, or nil if nothing was. The bytes are shared: a frame is rendered once for
// all who have the same span and audience. A deleted room reports [ErrNotFound].
func (v *Viewer) Frame(render func(Frame) ([]byte, error)) ([]byte, error) {
	r := v.room
	r.mu.Lock()
	defer r.mu.Unlock()
	last := v.beat
	v.beat = r.changes.beat
	switch {
	case r.gone:
		return nil, ErrNotFound
	case last < 0 && v.since.Version > r.stamp.Version:
		return nil, ErrAhead
	case last < 0:
		return render(Frame{Stamp: r.stamp, Parts: r.changes.afterStamp(v.since), People: r.people()})
	case last == v.beat:
		return nil, nil
	}
	key := frameKey{last, v.audience}
	if rendered, ok := r.frames[key]; ok {
		return rendered, nil
	}
	frame := Frame{Stamp: r.stamp}
	var counted bool
	if frame.Parts, counted = r.changes.afterBeat(last); counted {
		frame.People = r.people()
	}
	rendered, err := render(frame)
	if err == nil {
		r.frames[key] = rendered
	}
	return rendered, err
}

// touch records a change at the current stamp, and wakes the viewers.
func (r *Room) touch(c change) {
	r.record(c)
	r.wake()
}

func (r *Room) record(c change) {
	c.stamp = r.stamp
	r.changes.add(c)
	clear(r.frames)
}

// wakeSoon wakes the viewers at once, unless that would outrun their pace.
func (r *Room) wakeSoon() {
	pace := min(time.Duration(len(r.viewers))*pacePerViewer, slowestPace)
	switch now := time.Now(); {
	case len(r.viewers) == 0 || r.woken.After(now):
	case now.Sub(r.woken) >= pace:
		r.woken = now
		r.wake()
	default:
		r.woken = r.woken.Add(pace)
		time.AfterFunc(r.woken.Sub(now), func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.wake()
		})
	}
}

func (r *Room) wake() {
	for viewer := range r.viewers {
		select {
		case viewer.wake <- struct{}{}:
		default:
		}
	}
}
