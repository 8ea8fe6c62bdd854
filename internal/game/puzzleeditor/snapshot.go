package puzzleeditor

import "github.com/grilla/grilla/internal/game"

// stored is all that events build.
type stored struct {
	Draft, Published      Setup
	Revision              int
	Link                  string
	RowSpace, ColumnSpace int
	Stack                 game.Stack[step]
}

// Snapshot implements [room.Restorable].
func (g *Game) Snapshot() ([]byte, error) {
	rows, columns := g.ClueSpace()
	return game.Encode(stored{g.Setup, g.published, g.Revision, g.Link, rows, columns, game.StackOf(g.history)})
}

// Restore implements [room.Restorable].
func (g *Game) Restore(data []byte) error {
	s, err := game.Decode[stored](data)
	if err != nil {
		return err
	}
	*g = Game{Setup: s.Draft, published: s.Published, Revision: s.Revision, Link: s.Link, history: s.Stack.History()}
	g.clueDepth().rows.room, g.clueDepth().columns.room = s.RowSpace, s.ColumnSpace
	return nil
}
