package puzzle

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// Help is the hint, or the check for mistakes, that everybody in the room sees.
type Help struct {
	Hint      *solver.Hint
	Explained bool // the hint's cells and reason show, and not only its line
	Checked   bool
	Mistakes  []domain.Point // those found by the check and not changed since
}

// Shown reports whether there is a hint or a check.
func (h Help) Shown() bool { return h.Hint != nil || h.Checked }

// advice is the solver's answer to a move.
type advice struct {
	event string        // for a hint, a check or the solution
	cell  nonogram.Cell // for a reveal
}

// NeedsSolver reports whether the move must go through [Game.Consult].
func (m Move) NeedsSolver() bool {
	return slices.Contains([]string{"hint", "check", "reveal", "solution"}, m.verb)
}

// Revision changes whenever the solver's answer to a move would no longer hold.
// A revealed cell and the solution hold for any board.
func (g *Game) Revision(m Move) int {
	if m.verb == "reveal" || m.verb == "solution" {
		return 0
	}
	return g.edits
}

// Consult copies the board, and returns the slow work that completes the move. That runs with the room unlocked.
func (g *Game) Consult(m Move) func(context.Context) (Move, error) {
	p, board := g.Puzzle, g.Board.Grid().Clone()
	return func(ctx context.Context) (Move, error) {
		var err error
		switch m.verb {
		case "hint":
			m.advice.event, err = hintEvent(ctx, p, board)
		case "check":
			var mistakes []domain.Point
			mistakes, err = solver.Mistakes(ctx, p, board)
			m.advice.event = game.WriteCells("mistakes", mistakes)
		case "reveal":
			m.advice.cell, err = solver.Reveal(ctx, p, board, m.from)
		case "solution":
			var solution nonogram.Grid
			solution, err = solver.Solution(ctx, p, board)
			m.advice.event = "solution " + strings.Join(solution.Strings(), " ")
		}
		return m, err
	}
}

func hintEvent(ctx context.Context, p nonogram.Puzzle, board nonogram.Grid) (string, error) {
	hint, err := solver.NextHint(ctx, p, board)
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(hint)
	return "hint " + string(data), err
}

func (g *Game) resolveHelp(m Move, now time.Time) (room.Outcome, error) {
	if m.NeedsSolver() && m.advice.event == "" && m.advice.cell == nonogram.Blank {
		return room.Outcome{}, errors.New("the solver was not consulted for " + m.verb)
	}
	switch m.verb {
	case "hint", "check":
		return room.Outcome{Event: m.advice.event}, nil
	case "explain", "apply":
		if g.Help.Hint == nil {
			return room.Outcome{}, domain.Refuse("puzzle.no_hint")
		}
		if m.verb == "explain" {
			return room.Outcome{Event: m.verb}, nil
		}
		return g.mark("give", g.following(g.Help.Hint), m.AutoCross, now)
	case "reveal": // an event even if the cell was right: the player has learnt that it is
		return g.mark("give", []change{{m.from, g.Board.Grid().At(m.from), m.advice.cell}}, m.AutoCross, now)
	case "solution":
		return eventIf(g.Solution == nil, m.advice.event), nil
	case "hide":
		return eventIf(g.Solution != nil, "hide"), nil
	}
	return eventIf(g.Help.Shown(), "dismiss"), nil
}

// following returns what is left to do of a hint.
func (g *Game) following(hint *solver.Hint) []change {
	var changes []change
	for now, places := range [...][]domain.Point{nonogram.Painted: hint.Paint, nonogram.Crossed: hint.Cross} {
		for _, at := range places {
			c := change{at, g.Board.Grid().At(at), nonogram.Cell(now)}
			// To erase a wrong mark is to mend it.
			if c.was != c.now && (hint.Kind != solver.HintMistake || c.was != nonogram.Blank) {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// reviseHelp drops the help that some changes have carried out, or may have made untrue.
func (g *Game) reviseHelp(changes []change) {
	if hint := g.Help.Hint; hint != nil {
		if len(g.following(hint)) == 0 || slices.ContainsFunc(changes, func(c change) bool { return undermines(c, hint) }) {
			g.Help = Help{}
		}
		return
	}
	changed := make(map[domain.Point]bool, len(changes))
	for _, c := range changes {
		changed[c.at] = c.was != c.now
	}
	g.Help.Mistakes = slices.DeleteFunc(g.Help.Mistakes, func(at domain.Point) bool { return changed[at] })
	g.Help.Checked = len(g.Help.Mistakes) > 0
}

// undermines reports whether a hint may no longer hold after a change. A deduction outlasts any new mark; a choice does not.
func undermines(c change, hint *solver.Hint) bool {
	if slices.Contains(hint.Paint, c.at) || slices.Contains(hint.Cross, c.at) {
		return false
	}
	return c.was != nonogram.Blank || hint.Kind == solver.HintChoice
}
