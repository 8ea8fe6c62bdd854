package boardeditor

import "github.com/grilla/grilla/internal/game"

// snapshot is all that events build.
type snapshot struct {
	Rows  [][]byte
	Stack game.Stack[*patch]
}

// Snapshot implements [room.Restorable].
func (g *Game) Snapshot() ([]byte, error) {
	return game.Encode(snapshot{g.rows, game.StackOf(g.history)})
}

// Restore implements [room.Restorable].
func (g *Game) Restore(data []byte) error {
	s, err := game.Decode[snapshot](data)
	g.rows, g.history = s.Rows, s.Stack.History()
	return err
}
