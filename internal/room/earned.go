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
	// Marked says that they have made a mark in it since it was last won. Otherwise they made the room, and it was never won.
	Marked bool
}

// UnfinishedQuery describes a game to [Records.Unfinished].
type UnfinishedQuery struct {
	Kind   string
	WinKey string   // what the keys of its wins start with
	Marks  []string // the first words of the events that count as marks
	Limit  int
}

// Records keeps the achievements that visitors have earned, as an [Achievement]'s Players. They outlive their rooms.
type Records interface {
	// Earned returns a visitor's achievements, of one topic or with "" of all. Link is the
	// play secret, and empty once the room is deleted or if the visitor only watched it.
	Earned(ctx context.Context, visitor, topic string) ([]ListedAchievement, error)
	// Unfinished returns rooms that the visitor opened by the play link: the marked ones first, and the latest of each sort first.
	// In a room that they made, anybody's marks count. It passes over rooms whose setup is long.
	Unfinished(ctx context.Context, visitor string, query UnfinishedQuery) ([]Unfinished, error)
}
