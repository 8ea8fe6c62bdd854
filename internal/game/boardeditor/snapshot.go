package boardeditor

import "github.com/grilla/grilla/internal/game"

// stored is all that events build.
type stored struct {
	Rows  [][]byte
	Stack game.Stack[*patch]
}

// Snapshot implements [room.Restorable].
func (g *Game) Snapshot() ([]byte, error) {
	return game.Encode(stored{g.rows, game.StackOf(g.history)})
}

// Restore implements [room.Restorable].
func (g *Game) Restore(data []byte) error {
	s, err := game.Decode[stored](data)
	g.rows, g.history = s.Rows, s.Stack.History()
	return err
}
