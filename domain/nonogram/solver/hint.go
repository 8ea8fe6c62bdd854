package solver

import (
	"context"
	"slices"
	"strings"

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
	HintNotes   HintKind = "notes"   // in colour, one line forces them once other lines have ruled colours out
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
	// With is, in a colour puzzle, the letter that each cell of Paint takes.
	With nonogram.Paints `json:"with,omitempty"`
	Why  domain.Message  `json:"why"`
	// Chain is, for a supposition that fails, the lines to follow from the cell
	// to the one that cannot fit its clue, which comes last. For notes it is
	// the lines that rule colours out, if one look at each is enough, and then Line.
	Chain []nonogram.Line `json:"chain,omitempty"`
}

// PaintAt returns what cell i of Paint should hold: a colour's letter, or [nonogram.Painted].
func (h Hint) PaintAt(i int) nonogram.Cell {
	if i >= len(h.With) {
		return nonogram.Painted
	}
	return h.With[i]
}

// Rule names the rule behind a hint of kind [HintLine], such as "overlap". It is the same in any colours.
func (h Hint) Rule() string {
	if h.Kind != HintLine {
		return ""
	}
	_, rule, _ := strings.Cut(h.Why.Key, "_")
	return rule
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
	if !slices.ContainsFunc(slices.Collect(p.Lines()), func(l nonogram.Line) bool { return !p.Satisfied(l, board.Cells(l)) }) {
		return Hint{}, domain.Refuse("hint.solved")
	}
	if hint, ok := lineHint(p, board); ok {
		return hint, nil
	}
	if hint, ok := notesHint(ctx, p, board); ok {
		return hint, nil
	}
	if probe, ok := explain.Suppose(ctx, p, board); ok {
		return probeHint(p, probe), nil
	}
	return searchHint(ctx, p, board)
}

func (h *Hint) add(m explain.Mark) {
	if !m.Cell.IsPaint() {
		h.Cross = append(h.Cross, m.At)
		return
	}
	if h.Paint = append(h.Paint, m.At); m.Cell.IsLetter() {
		h.With = append(h.With, m.Cell)
	}
}

// cellHint returns a hint that settles one cell. Its message can name the Row and Col of
// another and, by a key of its own, the Colour that it paints.
func cellHint(p nonogram.Puzzle, kind HintKind, m explain.Mark, reason string, about domain.Point, more ...any) Hint {
	why := domain.Say("hint."+reason, append(more, "Row", about.Y+1, "Col", about.X+1)...)
	if m.Cell.IsLetter() {
		why.Key, why.Args["Colour"] = "hint.colour_"+reason, p.ColourName(m.Cell)
	}
	hint := Hint{Kind: kind, Line: nonogram.Row(m.At.Y), Why: why}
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
		if !line.Solve(p.Blocks(l), board.Cells(l)) {
			hint.Line, key = l, "hint.mistake_visible"
			break
		}
	}
	for _, m := range wrong {
		if hint.Line == nonogram.Row(m.At.Y) || hint.Line == nonogram.Col(m.At.X) {
			hint.add(explain.Mark{At: m.At, Cell: solution.At(m.At)})
		}
	}
	hint.Why = domain.Say(key, "Cause", hint.Line.Name(), "Clue", p.Spell(p.Blocks(hint.Line)), "Count", len(hint.Paint)+len(hint.Cross))
	return hint, nil
}

func probeHint(p nonogram.Puzzle, probe explain.Probe) Hint {
	outcome := "paint"
	switch {
	case probe.Proved.Cell.IsPaint():
	case p.Coloured():
		outcome = "no_colour"
	default:
		outcome = "cross"
	}
	last := len(probe.Chain) - 1
	if last < 0 {
		return cellHint(p, HintProbe, probe.Proved, "either_"+outcome, probe.Supposed)
	}
	hint := cellHint(p, HintProbe, probe.Proved, "fails_"+outcome, probe.Supposed, "Count", last, "Cause", probe.Chain[last].Name())
	hint.Chain = probe.Chain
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
		return cellHint(p, HintSearch, rest[0], "search", rest[0].At), nil
	}
	// Two solutions paint as many cells of a colour, so each paints one as the other does not.
	free := disagreeing(rest, last)
	choice := free[slices.IndexFunc(free, func(m explain.Mark) bool { return m.Cell.IsPaint() })]
	doubtful := agreeing(rest, last)
	if len(doubtful) > maxDoubtful {
		return cellHint(p, HintChoice, choice, "choice_open", choice.At), nil
	}
	for len(doubtful) > 0 {
		other, err := completeAgainst(ctx, p, board, doubtful[0])
		if err != nil {
			return Hint{}, err
		}
		if other.Verdict == None {
			return cellHint(p, HintSearch, doubtful[0], "search", doubtful[0].At), nil
		}
		doubtful = agreeing(doubtful, other.Solutions[0])
	}
	return cellHint(p, HintChoice, choice, "choice_free", choice.At), nil
}

// completeAgainst is complete for a first solution in which a blank cell does not have some mark.
func completeAgainst(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid, m explain.Mark) (result Result, err error) {
	for _, cell := range append(p.Paints(), nonogram.Crossed) {
		if cell == m.Cell {
			continue
		}
		if result, err = complete(ctx, solveFirst, p, withMarks(board, explain.Mark{At: m.At, Cell: cell})); result.Verdict != None {
			break
		}
	}
	return result, err
}
