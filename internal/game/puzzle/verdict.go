package puzzle

import (
	"context"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// Verdict is what a room says of its puzzle. It is no event: it is kept as a note, in JSON.
type Verdict struct {
	Solutions solver.Verdict  `json:"solutions"`
	Level     solver.Level    `json:"level,omitempty"`  // if there is one solution
	Reason    *domain.Message `json:"reason,omitempty"` // if there is none
}

// Verdict returns nil while the verdict is not known. It may be called with the room unlocked.
func (g *Game) Verdict() *Verdict { return g.verdict.Load() }

// SetVerdict gives the game what [Judge] found.
func (g *Game) SetVerdict(v Verdict) { g.verdict.Store(&v) }

// Judge works out a puzzle's verdict, with its starting cells. Past ctx's end it is unknown.
func Judge(ctx context.Context, p nonogram.Puzzle) Verdict {
	v := Verdict{Solutions: solver.Solve(ctx, p).Verdict}
	if v.Solutions == solver.None {
		return unsolvable(whyUnsolvable(ctx, p))
	}
	if v.Solutions == solver.Unique {
		if rating, err := solver.Rate(ctx, p); err == nil {
			v.Level = rating.Level
		}
	}
	return v
}

func unsolvable(reason domain.Message) Verdict {
	return Verdict{Solutions: solver.None, Reason: &reason}
}

// whyUnsolvable blames the starting cells only if the clues have a solution without them.
func whyUnsolvable(ctx context.Context, p nonogram.Puzzle) domain.Message {
	if flaw, flawed := p.Flaw(); flawed {
		return flaw
	}
	start := p.StartGrid()
	p.Start = nil
	bare := solver.Solve(ctx, p)
	if bare.Verdict == solver.None {
		return domain.Say("puzzle.clues_conflict")
	}
	for line := range p.Lines() {
		if _, fits := solver.FinishedBlocks(p.Blocks(line), start.Cells(line)); !fits {
			return domain.Say("puzzle.start_breaks_line", "Cause", line.Name(), "Clue", p.Spell(p.Blocks(line)))
		}
	}
	if len(bare.Solutions) == 0 {
		return domain.Say("puzzle.all_conflict")
	}
	return domain.Say("puzzle.start_conflicts")
}
