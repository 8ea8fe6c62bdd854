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

// Help is the solver's answer that everybody in the room sees. It is true of the board as it stands.
type Help struct {
	Hint      *solver.Hint
	Explained bool // the hint's cells and reason show, and not only its line
	Checked   bool
	Mistakes  []domain.Point // those found by the check and not mended since
	Partial   bool           // marks were made after the check, and may be wrong too
	Confirmed *domain.Point  // a cell that was revealed, and was right already
}

// Shown reports whether there is anything to see.
func (h Help) Shown() bool { return h.Hint != nil || h.Checked || h.Confirmed != nil }

// Helps counts the hints, checks, reveals, and looks at the solution or its download. Undo and reset take none back.
func (g *Game) Helps() int { return g.HelpsWith(g.class) }

// Download returns the move that counts the download of the solution as help. Nobody types it.
func Download() Move { return Move{verb: "download"} }

// IsHelp reports whether the move asks for help, or takes a hint further.
func (m Move) IsHelp() bool { return m.NeedsSolver() || m.verb == "explain" || m.verb == "apply" }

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
// A revealed cell holds for any board, and so does the solution unless there are several.
func (g *Game) Revision(m Move) int {
	if m.verb == "reveal" || m.verb == "solution" && !g.judged(solver.Multiple) {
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

// resolveHelp adds to any help the achievement that makes it count in the puzzle's other rooms too.
func (g *Game) resolveHelp(m Move, now time.Time) (room.Outcome, error) {
	outcome, err := g.helpEvent(m, now)
	if outcome.Event != "" && (m.NeedsSolver() || m.verb == "download") && !g.solved {
		outcome.Helps, outcome.Achievements = 1, append(outcome.Achievements, g.helpSeen(now, m.Player))
	}
	return outcome, err
}

func (g *Game) helpEvent(m Move, now time.Time) (room.Outcome, error) {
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
		return g.mark(g.sure("give"), g.following(g.Help.Hint), m, now)
	case "reveal": // an event even if the cell was right: the player has learnt that it is
		return g.mark(g.sure("reveal"), []change{{m.from, g.Board.Grid().At(m.from), m.advice.cell}}, m, now)
	case "solution":
		return eventIf(g.ShownSolution() == nil, m.advice.event), nil
	case "download": // twice in a row is a double click
		return eventIf(!g.solved && !g.download, m.verb), nil
	case "hide":
		return eventIf(g.Solution != nil, "hide"), nil
	}
	return eventIf(g.Help.Shown(), "dismiss"), nil
}

func (g *Game) applyHelp(verb, rest string) ([]room.Part, bool) {
	ok, part := true, HelpPart
	switch verb {
	case "hint":
		g.countHelp()
		g.Help = Help{Hint: &solver.Hint{}}
		ok = json.Unmarshal([]byte(rest), g.Help.Hint) == nil
	case "explain":
		g.Help.Explained = g.Help.Hint != nil
	case "mistakes":
		g.countHelp()
		g.Help = Help{Checked: true}
		g.Help.Mistakes, ok = game.ReadCells(strings.Fields(rest))
	case "dismiss":
		g.Help = Help{}
	case "solution":
		g.countHelp()
		picture, err := nonogram.ParseGrid(strings.Fields(rest)...)
		g.Solution, g.contradicted, ok, part = picture, false, err == nil, SolutionPart
	case "download":
		g.countHelp()
	case "hide":
		g.Solution, part = nil, SolutionPart
	default:
		ok = false
	}
	return []room.Part{{Name: part}}, ok
}

// countHelp passes over help on a solved board, which tells nothing.
func (g *Game) countHelp() {
	if !g.solved {
		g.helps++
	}
}

func (g *Game) clearHelp(parts []room.Part) []room.Part {
	g.Help, g.Solution = Help{}, nil
	return append(parts, room.Part{Name: HelpPart}, room.Part{Name: SolutionPart})
}

// following returns what is left to do of a hint.
func (g *Game) following(hint *solver.Hint) []change {
	var changes []change
	add := func(at domain.Point, now nonogram.Cell) {
		if was := g.Board.Grid().At(at); was != now {
			changes = append(changes, change{at, was, now})
		}
	}
	for i, at := range hint.Paint {
		add(at, hint.PaintAt(i))
	}
	for _, at := range hint.Cross {
		add(at, nonogram.Crossed)
	}
	return changes
}
