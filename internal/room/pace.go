package room

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/grilla/grilla/internal/pool"
)

// Most moves take microseconds, but one that changes all of a large board takes many milliseconds. Go shares the
// processors evenly, so a hundred such rooms would delay everybody's clicks. Rooms whose moves are slow therefore take turns.
const (
	slowMove = 2 * time.Millisecond
	// A slow move adds two to a room's score, and a quick one takes one off. One slow move may be the machine's doing.
	slowScore, maxScore = 3, 8
	// A room that weighs more than this counts as slow until its moves show otherwise.
	presumedSlowBytes = 32 << 10
	// longestTurn keeps a move that takes seconds from holding up all the other slow rooms.
	longestTurn = 50 * time.Millisecond
)

func newSlowMoves() *pool.Queue { return pool.NewQueue(runtime.GOMAXPROCS(0)) }

// pace is what a room knows of how long its moves take.
type pace struct {
	known bool
	score int
}

// awaitMove returns at once unless the room's moves are slow. The room is locked, and the caller ends the turn.
func (r *Room) awaitMove(ctx context.Context) (end func(), err error) {
	if !r.pace.known && r.hub.memory.weightOf(r) > presumedSlowBytes {
		r.pace.score = slowScore
	}
	if r.pace.known = true; r.pace.score < slowScore {
		return func() {}, nil
	}
	release, err := r.hub.slowMoves.Take(ctx)
	if err != nil {
		return nil, err
	}
	release = sync.OnceFunc(release)
	overdue := time.AfterFunc(longestTurn, release)
	return func() {
		overdue.Stop()
		release()
	}, nil
}

// note takes the time that a move took to resolve and apply.
func (p *pace) note(took time.Duration) {
	if took > slowMove {
		p.score = min(p.score+2, maxScore)
	} else {
		p.score = max(p.score-1, 0)
	}
}
