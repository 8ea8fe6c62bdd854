package handlers

import (
	"context"
	"encoding/json"
	"time"

	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
)

const (
	verdictNote    = "verdict"
	verdictTimeout = 10 * time.Second
)

// tend gives the room its verdict: from its note, or else from the solver, which then never runs for it again.
func (p puzzleRoom) tend(s *Server, r *room.Room) {
	if p.Verdict() != nil {
		return
	}
	r.StartJob(verdictNote, "", func(ctx context.Context) error {
		var verdict puzzle.Verdict
		if p.Verdict() != nil { // an earlier job ended meanwhile
			return nil
		}
		if note, err := r.Note(ctx, verdictNote); err == nil && json.Unmarshal([]byte(note), &verdict) == nil {
			r.Amend(func() { p.SetVerdict(verdict) })
			return nil
		}
		err := s.pool.Background(ctx, func() error {
			limited, cancel := context.WithTimeout(ctx, verdictTimeout)
			defer cancel()
			verdict = puzzle.Judge(limited, p.Puzzle)
			return ctx.Err() // a verdict cut short by a shutdown is not one to keep
		})
		if err != nil {
			return err
		}
		err = keepVerdict(ctx, r, verdict)
		r.Amend(func() { p.SetVerdict(verdict) })
		return err
	})
}

// shareVerdict spares the solver a run for every student who starts a published puzzle.
func (p puzzleRoom) shareVerdict(copied *seat) error {
	if verdict := p.Verdict(); verdict != nil {
		return keepVerdict(copied.ctx(), copied.room, *verdict)
	}
	return nil
}

func keepVerdict(ctx context.Context, r *room.Room, verdict puzzle.Verdict) error {
	note, err := json.Marshal(verdict)
	if err != nil {
		return err
	}
	return r.SetNote(ctx, verdictNote, string(note))
}
