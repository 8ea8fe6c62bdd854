package room

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
)

// Tag names a browser as an [Event]'s Actor, which others may read, without giving its ID away.
func Tag(browser string) string {
	sum := sha256.Sum256([]byte(browser))
	return hex.EncodeToString(sum[:3])
}

// Unfinished is a room that a visitor may want to go back to.
type Unfinished struct {
	Link  string // the play secret
	Setup string
}

// Records keeps the achievements that visitors have earned, as an [Achievement]'s Players. They outlive their rooms.
type Records interface {
	// Earned returns a visitor's achievements, of one topic or with "" of all. Link is the
	// play secret, and empty once the room is deleted or if the visitor only watched it.
	Earned(ctx context.Context, visitor, topic string) ([]ListedAchievement, error)
	// Unfinished returns the latest rooms of a kind that the visitor opened by the play link
	// and that have no achievement with the given key. It passes over those whose setup is long.
	Unfinished(ctx context.Context, visitor, kind, key string, limit int) ([]Unfinished, error)
}
