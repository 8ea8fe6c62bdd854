package experiment

import "encoding/json"

// Snapshot implements [room.Restorable]. Every field of a game is exported.
func (g *Game) Snapshot() ([]byte, error) { return json.Marshal(g) }

// Restore implements [room.Restorable].
func (g *Game) Restore(data []byte) error { return json.Unmarshal(data, g) }
