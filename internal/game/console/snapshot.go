package console

import (
	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game"
)

type stored struct {
	Drawing *retroscreen.Drawing
	Latest  [consoleLength]Entry
	Events  int
}

// Snapshot implements [room.Restorable].
func (g *Game) Snapshot() ([]byte, error) {
	return game.Encode(stored{g.Drawing, g.latest, g.events})
}

// Restore implements [room.Restorable].
func (g *Game) Restore(data []byte) error {
	saved, err := game.Decode[stored](data)
	if err == nil {
		*g.Drawing, g.latest, g.events = *saved.Drawing, saved.Latest, saved.Events
	}
	return err
}
