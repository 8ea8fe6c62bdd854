package play

import (
	"context"
	"encoding/json"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game/puzzle"
)

const (
	verdictNote    = "verdict"
	verdictTimeout = 10 * time.Second
)

func (p Puzzle) background() *job {
	if p.game.Verdict() != nil {
		return nil
	}
	return &job{work: p.judge}
}

// judge gives the room its verdict: from its note, or else from the solver, which then never runs for it again.
func (p Puzzle) judge(ctx context.Context) error {
	var verdict puzzle.Verdict
	if note, err := p.shared.Note(ctx, verdictNote); err == nil && json.Unmarshal([]byte(note), &verdict) == nil {
		p.shared.Amend(func() { p.game.SetVerdict(verdict) })
		return nil
	}
	verdict, err := p.service.judge(ctx, p.game.Puzzle)
	if err != nil {
		return err
	}
	err = keepVerdict(ctx, p.Room, verdict)
	p.shared.Amend(func() { p.game.SetVerdict(verdict) })
	return err
}

// judge runs the solver once for all the rooms that ask about one puzzle.
func (s *Service) judge(ctx context.Context, p nonogram.Puzzle) (puzzle.Verdict, error) {
	return s.verdicts.Do(ctx, p.Fingerprint(), func() (verdict puzzle.Verdict, err error) {
		err = s.pool.Background(ctx, func(ctx context.Context) error {
			limited, cancel := context.WithTimeout(ctx, verdictTimeout)
			defer cancel()
			verdict = puzzle.Judge(limited, p)
			return ctx.Err() // a verdict that was cut short is not one to keep
		})
		return verdict, err
	})
}

// shareVerdict spares the solver a run for every student who starts a published puzzle.
func (p Puzzle) shareVerdict(ctx context.Context, copied *Room) error {
	if verdict := p.game.Verdict(); verdict != nil {
		return keepVerdict(ctx, copied, *verdict)
	}
	return nil
}

func keepVerdict(ctx context.Context, r *Room, verdict puzzle.Verdict) error {
	note, err := json.Marshal(verdict)
	if err != nil {
		return err
	}
	return r.shared.SetNote(ctx, verdictNote, string(note))
}
