package console

import (
	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// stored is all that events build. It holds none of their text, which comes back through [Game.Recall].
type stored struct {
	Drawing []byte
	Notices [consoleLength][]domain.Message // of the latest events
}

// Snapshot implements [room.Restorable].
func (g *Game) Snapshot() (_ []byte, err error) {
	var s stored
	if s.Drawing, err = g.Drawing.MarshalState(); err != nil {
		return nil, err
	}
	for i, entry := range g.latest {
		s.Notices[i] = entry.Notices
	}
	return game.Encode(s)
}

// Recall implements [room.Recalling].
func (g *Game) Recall(event room.Event) {
	g.recalled.add(event.Text)
	g.latest[g.events%consoleLength] = Entry{Event: event}
	g.events++
}

// Restore implements [room.Restorable].
func (g *Game) Restore(data []byte) error {
	s, err := game.Decode[stored](data)
	if err != nil {
		return err
	}
	for i, notices := range s.Notices {
		g.latest[i].Notices = notices
	}
	steps := g.recalled.steps
	g.recalled = timeline{}
	return g.Drawing.UnmarshalState(s.Drawing, steps)
}
