package solver

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/explain"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// HintKind says what a [Hint] rests on.
type HintKind string

// The kinds of hint, in the order in which [NextHint] looks for them.
const (
	HintMistake HintKind = "mistake" // the cells are marked, and wrongly
	HintLine    HintKind = "line"    // one line forces the cells
	HintProbe   HintKind = "probe"   // supposing something about one cell forces them
	HintSearch  HintKind = "search"  // they are forced, for no short reason
	HintChoice  HintKind = "choice"  // they could go either way, and this way works
)

// maxDoubtful bounds the cells that are each searched for a second value before a hint offers a choice.
const maxDoubtful = 64

// Hint is one step towards a solution. It is plain data, and survives JSON.
type Hint struct {
	Kind  HintKind       `json:"kind"`
	Line  nonogram.Line  `json:"line"`            // holds all the cells
	Paint []domain.Point `json:"paint,omitempty"` // the cells that should be painted
	Cross []domain.Point `json:"cross,omitempty"` // and those that should be empty
	Why   domain.Message `json:"why"`
	// Chain is, for a supposition that fails, the lines to follow from the cell
	// to the one that cannot fit its clue, which comes last.
	Chain []nonogram.Line `json:"chain,omitempty"`
}

// Nudge names the hint's line without giving its cells away.
func (h Hint) Nudge() domain.Message {
	return domain.Say("hint.nudge_"+string(h.Kind), "Cause", h.Line.Name())
}

// NextHint returns the easiest step from a player's board, or a mistake if the
// board holds one. It refuses a solved board, and whatever [Solution] does.
func NextHint(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (Hint, error) {
	ahead, err := complete(ctx, solveFirst, p, board)
	if err != nil {
		return Hint{}, err
	}
	if ahead.Verdict == None {
		return mistakeHint(ctx, p, board)
	}
	if !slices.ContainsFunc(slices.Collect(p.Lines()), func(l nonogram.Line) bool { return !p.Clue(l).Satisfied(board.Cells(l)) }) {
		return Hint{}, domain.Refuse("hint.solved")
	}
	if hint, ok := lineHint(p, board); ok {
		return hint, nil
	}
	if probe, ok := explain.Suppose(ctx, p, board); ok {
		return probeHint(probe), nil
	}
	return searchHint(ctx, p, board)
}

func (h *Hint) add(m explain.Mark) {
	if m.Cell == nonogram.Painted {
		h.Paint = append(h.Paint, m.At)
	} else {
		h.Cross = append(h.Cross, m.At)
	}
}

// cellHint returns a hint about one cell, whose message can name its Row and Col.
func cellHint(kind HintKind, m explain.Mark, key string) Hint {
	hint := Hint{Kind: kind, Line: nonogram.Row(m.At.Y), Why: domain.Say(key, "Row", m.At.Y+1, "Col", m.At.X+1)}
	hint.add(m)
	return hint
}

// mistakeHint prefers a line in which the player can see the mistake.
func mistakeHint(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (Hint, error) {
	solution, unique, err := nearest(ctx, p, board)
	if err != nil {
		return Hint{}, err
	}
	wrong := disagreeing(marksOf(board), solution)
	hint := Hint{Kind: HintMistake, Line: nonogram.Row(wrong[0].At.Y)}
	key := "hint.mistake_conflict"
	if unique {
		key = "hint.mistake_hidden"
	}
	for l := range p.Lines() {
		if !line.Solve(p.Clue(l), board.Cells(l)) {
			hint.Line, key = l, "hint.mistake_visible"
			break
		}
	}
	for _, m := range wrong {
		if hint.Line == nonogram.Row(m.At.Y) || hint.Line == nonogram.Col(m.At.X) {
			hint.add(m.Opposite())
		}
	}
	hint.Why = domain.Say(key, "Cause", hint.Line.Name(), "Clue", p.Clue(hint.Line), "Count", len(hint.Paint)+len(hint.Cross))
	return hint, nil
}

func probeHint(probe explain.Probe) Hint {
	hint := Hint{Kind: HintProbe, Line: nonogram.Row(probe.Proved.At.Y), Chain: probe.Chain}
	hint.add(probe.Proved)
	outcome := "cross"
	if probe.Proved.Cell == nonogram.Painted {
		outcome = "paint"
	}
	row, col := probe.Supposed.At.Y+1, probe.Supposed.At.X+1
	if last := len(probe.Chain) - 1; last >= 0 {
		hint.Why = domain.Say("hint.fails_"+outcome, "Row", row, "Col", col, "Count", last, "Cause", probe.Chain[last].Name())
	} else {
		hint.Why = domain.Say("hint.either_"+outcome, "Row", row, "Col", col)
	}
	return hint
}

// searchHint looks for a blank cell that all the board's solutions agree on.
func searchHint(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (Hint, error) {
	ahead, err := complete(ctx, Solve, p, board)
	if err != nil || ahead.Verdict == Unknown {
		return Hint{}, outOfTime(ctx)
	}
	solutions := ahead.Solutions
	first, last := solutions[0], solutions[len(solutions)-1]
	rest := slices.DeleteFunc(marksOf(crossedOut(first)), func(m explain.Mark) bool { return board.At(m.At) != nonogram.Blank })
	if len(solutions) == 1 {
		return cellHint(HintSearch, rest[0], "hint.search"), nil
	}
	// Two solutions paint as many cells, so each paints one that the other does not.
	free := disagreeing(rest, last)
	choice := free[slices.IndexFunc(free, func(m explain.Mark) bool { return m.Cell == nonogram.Painted })]
	doubtful := agreeing(rest, last)
	if len(doubtful) > maxDoubtful {
		return cellHint(HintChoice, choice, "hint.choice_open"), nil
	}
	for len(doubtful) > 0 {
		other, err := complete(ctx, solveFirst, p, withMarks(board, doubtful[0].Opposite()))
		if err != nil {
			return Hint{}, err
		}
		if other.Verdict == None {
			return cellHint(HintSearch, doubtful[0], "hint.search"), nil
		}
		doubtful = agreeing(doubtful, other.Solutions[0])
	}
	return cellHint(HintChoice, choice, "hint.choice_free"), nil
}
