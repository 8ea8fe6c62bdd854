package play

import (
	"context"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/internal/game/puzzle"
)

// CheckClues reads the clues that somebody is copying. It refuses any that evidently have no solution, as that is a slip.
func (s *Service) CheckClues(ctx context.Context, rows, columns string) (p nonogram.Puzzle, err error) {
	err = s.compute(ctx, solveTimeout, func(context.Context) (err error) {
		p, err = format.ReadClues(rows, columns)
		return err
	})
	if err != nil {
		return p, err
	}
	if across, down := sum(p.Rows), sum(p.Cols); across != down {
		return p, domain.Refuse("clues.sums", "Rows", across, "Cols", down, "Height", p.Height(), "Width", p.Width())
	}
	if flaw, flawed := p.Flaw(); flawed {
		return p, &domain.Refusal{Message: flaw}
	}
	return p, nil
}

func sum(clues []nonogram.Clue) (cells int) {
	for _, clue := range clues {
		cells += clue.Sum()
	}
	return cells
}

// StartClues starts the puzzle that [Service.CheckClues] accepts.
func (s *Service) StartClues(ctx context.Context, v Visitor, rows, columns string) (ref Ref, err error) {
	p, err := s.CheckClues(ctx, rows, columns)
	if err != nil {
		return Ref{}, err
	}
	return s.create(ctx, v, PuzzleKind, puzzle.Setup{Puzzle: p}, nil)
}
