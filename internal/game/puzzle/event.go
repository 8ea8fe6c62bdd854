package puzzle

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// keptPlays bounds what a frame says of who played where.
const keptPlays = 4

// change is one cell, before and after.
type change struct {
	at       domain.Point
	was, now nonogram.Cell
}

// step is what undo takes back.
type step struct {
	changes []change
	// forgone, for a reset, holds the attempt that it ended. Undoing the reset brings its time and help back.
	forgone *Clock
}

// Apply implements [room.Game].
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	verb, rest, _ := strings.Cut(event.Text, " ")
	wasSolved, couldUndo, couldRedo := g.solved, g.CanUndo(), g.CanRedo()
	g.Clock = g.Clock.at(event.At)
	parts, ok := g.apply(verb, rest, event)
	if !ok {
		return nil, fmt.Errorf("no puzzle has the event %.40q", event.Text)
	}
	// Counting first spares a replay from judging lines after every event.
	if g.solved = g.unpainted == 0 && g.Board.Solved(); g.solved {
		g.Clock = Clock{Elapsed: g.Clock.Elapsed, Helped: g.Clock.Helped}
	}
	if g.solved != wasSolved {
		parts = append(g.clearHelp(parts), room.Part{Name: OutcomePart})
	}
	if g.CanUndo() != couldUndo || g.CanRedo() != couldRedo {
		parts = append(parts, room.Part{Name: game.HistoryPart})
	}
	return append(parts, room.Part{Name: ProgressPart}), nil
}

func (g *Game) apply(verb, rest string, event room.Event) ([]room.Part, bool) {
	switch verb {
	case "set", "give":
		changes, ok := g.readChanges(rest)
		if !ok {
			return nil, false
		}
		g.Clock.Helped = g.Clock.Helped || verb == "give"
		g.history.Push(step{changes: changes})
		g.notePlay(event, changes)
		return append(g.change(changes), room.Part{Name: PlaysPart}), true
	case "reset":
		reset := step{changes: g.backToStart(), forgone: &Clock{}}
		g.history.Push(reset)
		return g.take(reset), true
	case "redo":
		next, ok := g.history.Redo()
		return g.take(next), ok
	case "undo":
		last, ok := g.history.Undo()
		return g.takeBack(last), ok
	}
	return g.applyHelp(verb, rest)
}

func (g *Game) applyHelp(verb, rest string) ([]room.Part, bool) {
	ok, part := true, HelpPart
	switch verb {
	case "hint":
		g.Help = Help{Hint: &solver.Hint{}}
		ok = json.Unmarshal([]byte(rest), g.Help.Hint) == nil
	case "explain":
		g.Help.Explained = true
	case "mistakes":
		g.Help = Help{Checked: true}
		g.Help.Mistakes, ok = game.ReadCells(strings.Fields(rest))
	case "dismiss":
		g.Help = Help{}
	case "solution":
		picture, err := nonogram.ParseGrid(strings.Fields(rest)...)
		g.Solution, ok, part = picture, err == nil, SolutionPart
	case "hide":
		g.Solution, part = nil, SolutionPart
	default:
		ok = false
	}
	g.Clock.Helped = g.Clock.Helped || !g.solved
	return []room.Part{{Name: part}}, ok
}

func (g *Game) take(s step) []room.Part {
	parts := g.change(s.changes)
	if s.forgone == nil {
		return parts
	}
	*s.forgone, g.Clock = g.Clock, Clock{}
	g.restarts++
	return g.clearHelp(parts)
}

func (g *Game) takeBack(s step) []room.Part {
	if s.forgone != nil {
		g.Clock.Elapsed += s.forgone.Elapsed
		g.Clock.Helped = g.Clock.Helped || s.forgone.Helped
	}
	reversed := make([]change, len(s.changes))
	for i, c := range s.changes {
		reversed[i] = change{c.at, c.now, c.was}
	}
	return g.change(reversed)
}

func (g *Game) change(changes []change) []room.Part {
	parts := make([]room.Part, 0, 3*len(changes)+2)
	for _, c := range changes {
		g.unpainted += int(g.Board.Grid().At(c.at)&nonogram.Painted) - int(c.now&nonogram.Painted)
		g.Board.Set(c.now, c.at)
		parts = game.TouchCell(parts, c.at)
	}
	g.edits++
	if before := g.Help; before.Shown() {
		g.reviseHelp(changes)
		if !g.Help.Shown() || len(g.Help.Mistakes) != len(before.Mistakes) {
			parts = append(parts, room.Part{Name: HelpPart})
		}
	}
	return parts
}

func (g *Game) clearHelp(parts []room.Part) []room.Part {
	g.Help, g.Solution = Help{}, nil
	return append(parts, room.Part{Name: HelpPart}, room.Part{Name: SolutionPart})
}

func (g *Game) backToStart() []change {
	var changes []change
	for y, row := range g.Puzzle.StartGrid() {
		for x, start := range row {
			if at := (domain.Point{X: x, Y: y}); g.Board.Grid().At(at) != start {
				changes = append(changes, change{at, g.Board.Grid().At(at), start})
			}
		}
	}
	return changes
}

// notePlay keeps the stretch of one line that the changes start with. Automatic crosses come after it.
func (g *Game) notePlay(event room.Event, changes []change) {
	first := changes[0]
	play := Play{Actor: event.Actor, Version: event.Version, From: first.at, To: first.at}
	for _, c := range changes {
		if c.now != first.now || c.at.X != first.at.X && c.at.Y != first.at.Y {
			break
		}
		play.To = c.at
	}
	others := slices.DeleteFunc(g.Plays, func(p Play) bool { return p.Actor == event.Actor })
	g.Plays = slices.Insert(others[:min(len(others), keptPlays-1)], 0, play)
}

func writeChanges(changes []change) string {
	var text []byte
	for _, c := range changes {
		text = fmt.Appendf(text, " %d %d %s", c.at.Y, c.at.X, c.now)
	}
	return string(text)
}

func (g *Game) readChanges(text string) ([]change, bool) {
	var changes []change
	for text != "" {
		var row, col, mark string
		row, text, _ = strings.Cut(text, " ")
		col, text, _ = strings.Cut(text, " ")
		mark, text, _ = strings.Cut(text, " ")
		y, x, ok := game.Pair(row, col)
		at := domain.Point{X: x, Y: y}
		now := slices.Index([]string{nonogram.Blank: ".", nonogram.Painted: "#", nonogram.Crossed: "X"}, mark)
		if !ok || now < 0 || g.Board.Check(at) != nil {
			return nil, false
		}
		changes = append(changes, change{at, g.Board.Grid().At(at), nonogram.Cell(now)})
	}
	return changes, len(changes) > 0
}
