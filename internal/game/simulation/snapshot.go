package simulation

import (
	"encoding/json"

	"github.com/grilla/grilla/domain/robots"
)

// stored is all that the log builds. With it, a room that has had many runs opens without playing them all again.
type stored struct {
	Setup    json.RawMessage
	Playback robots.Playback
	Work     work
	Earlier  earlierPlans
}

// Snapshot returns what Restore reads.
func (g *Game) Snapshot() ([]byte, error) {
	setup, err := json.Marshal(g.Setup)
	if err != nil {
		return nil, err
	}
	return json.Marshal(stored{setup, g.Playback, g.work, g.earlierPlans})
}

// Restore makes the game the one that gave the snapshot.
func (g *Game) Restore(data []byte) error {
	var kept stored
	if err := json.Unmarshal(data, &kept); err != nil {
		return err
	}
	if err := g.load(string(kept.Setup)); err != nil {
		return err
	}
	g.Playback, g.work, g.earlierPlans = kept.Playback, kept.Work, kept.Earlier
	return nil
}
