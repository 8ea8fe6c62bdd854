package room

import (
	"context"
	"time"
)

const (
	// Reading a room that weighs more than this, as for a page or a download, may be long work.
	heavyToRead = 256 << 10
	heavyReads  = 2
	readingWait = time.Minute
)

// TakeReadingTurn waits until the caller may do long work on what it reads of the room, and the caller ends the turn.
// Readers of one room go one at a time, so a move waits for one of them at most, and a reader who leaves costs
// nothing. Readers of all heavy rooms together go a few at a time.
func (r *Room) TakeReadingTurn(ctx context.Context) (end func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, readingWait)
	defer cancel()
	select {
	case r.reader <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	release := func() {}
	if r.hub.memory.weightOf(r) > heavyToRead {
		if release, err = r.hub.readers.Take(ctx); err != nil {
			<-r.reader
			return nil, err
		}
	}
	return func() {
		release()
		<-r.reader
	}, nil
}
