package puzzle

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

const (
	// keptPlays bounds what a frame says of who played where.
	keptPlays = 4
	// mostListedCells is more than any stroke changes. Listing the cells of a large reset would be most of its cost.
	mostListedCells = 2000
)

// change is one cell, before and after.
type change struct {
	At       domain.Point
	Was, Now nonogram.Cell
}

// step is what undo takes back.
type step struct {
	Changes []change
	Strikes []Number // each goes from struck to plain, or the other way
	// The trial before and after, for a step that starts or ends one.
	TrialWas, TrialNow *trial
	Tried              map[domain.Point]tried // what the trial held of the changed cells before
	Sure               []domain.Point         // changed cells that stay out of the trial
	// Forgone, for a reset, holds the time of the attempt that it ended. Undoing the reset brings it back.
	Forgone *Clock
}

// Apply implements [room.Game].
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	verb, rest, _ := strings.Cut(g.applyFacts(event.Text), " ")
	g.download = verb == "download"
	wasSolved, wasPaused, couldUndo, couldRedo := g.solved, g.Clock.Paused, g.CanUndo(), g.CanRedo()
	supposed, _ := g.Supposed()
	g.Clock = g.Clock.at(event.At)
	parts, ok := g.apply(verb, rest, event)
	if !ok {
		return nil, fmt.Errorf("no puzzle has the event %.40q", event.Text)
	}
	// Counting first spares a replay from judging lines after every event.
	if g.solved = g.unpainted == 0 && g.Board.Solved(); g.solved {
		g.Clock = Clock{Elapsed: g.Clock.Elapsed}
	}
	if g.solved && !wasSolved && g.firstWin == nil {
		g.firstWin = &Win{Millis: g.Clock.Elapsed.Milliseconds(), Helped: g.Helps() > 0, Day: g.Day()}
	}
	if g.solved != wasSolved {
		parts = slices.Concat(g.clearHelp(parts), g.trial.parts(), []room.Part{{Name: OutcomePart}})
	}
	if now, _ := g.Supposed(); now != supposed {
		parts = append(parts, room.Part{Name: TrialPart})
	}
	if g.Clock.Paused != wasPaused {
		parts = append(parts, room.Part{Name: PausePart})
	}
	if g.CanUndo() != couldUndo || g.CanRedo() != couldRedo {
		parts = append(parts, room.Part{Name: game.HistoryPart})
	}
	return append(parts, room.Part{Name: ProgressPart}), nil
}

func (g *Game) apply(verb, rest string, event room.Event) ([]room.Part, bool) {
	switch verb {
	case "set", "give", "reveal":
		return g.applyMarks(verb, rest, event, false)
	case "sure":
		verb, rest, _ = strings.Cut(rest, " ")
		return g.applyMarks(verb, rest, event, true)
	case "strike", "unstrike":
		number, ok := readNumber(strings.Fields(rest))
		if !ok || g.checkNumber(number) != nil {
			return nil, false
		}
		return g.push(step{Strikes: []Number{number}}), true
	case "try":
		return g.push(step{TrialWas: g.trial, TrialNow: &trial{Begun: event.Version, Cells: map[domain.Point]tried{}, Struck: maps.Clone(g.struck)}}), true
	case "keep":
		return g.push(step{TrialWas: g.trial}), true
	case "discard":
		if g.trial == nil {
			return nil, false
		}
		return g.push(step{Changes: g.backToTrial(), Strikes: g.strikesSince(g.trial.Struck), TrialWas: g.trial}), true
	case "reset":
		return g.push(step{Changes: g.backToStart(), Strikes: g.strikesSince(nil), TrialWas: g.trial, Forgone: &Clock{}}), true
	case "redo":
		next, ok := g.history.Redo()
		return g.take(next), ok
	case "undo":
		last, ok := g.history.Undo()
		return g.takeBack(last), ok
	case "pause":
		g.Clock = Clock{Elapsed: g.Clock.Elapsed, Paused: true}
		return nil, true
	case "resume":
		return nil, true
	}
	return g.applyHelp(verb, rest)
}

func (g *Game) applyMarks(verb, rest string, event room.Event, sure bool) ([]room.Part, bool) {
	changes, ok := g.readChanges(rest)
	if !ok {
		return nil, false
	}
	marks := step{Changes: changes, Tried: g.trial.notesOn(changes)}
	if sure {
		marks.Sure = g.sureCells(verb, changes)
	}
	if verb == "reveal" || verb == "give" && g.Help.Hint == nil {
		g.countHelp()
	}
	if first := changes[0]; verb == "reveal" && first.Was == first.Now {
		g.Help = Help{Confirmed: &first.At}
		return append(g.trial.release(marks.Sure), room.Part{Name: HelpPart}), true
	}
	g.notePlay(event, changes)
	g.painters.note(event.Actor, changes, g.Puzzle)
	return append(g.push(marks), room.Part{Name: PlaysPart}), true
}

func (g *Game) push(s step) []room.Part {
	g.history.Push(s)
	return g.take(s)
}

func (g *Game) take(s step) []room.Part {
	parts := slices.Concat(g.switchTrial(s.TrialWas, s.TrialNow), g.change(s.Changes), g.trial.release(s.Sure), g.strike(s.Strikes))
	if s.Forgone == nil {
		return parts
	}
	if !g.timesEveryAttempt() {
		*s.Forgone, g.Clock = g.Clock, Clock{}
	}
	g.restarts++
	return g.clearHelp(parts)
}

func (g *Game) takeBack(s step) []room.Part {
	if s.Forgone != nil {
		g.Clock.Elapsed += s.Forgone.Elapsed
	}
	reversed := make([]change, len(s.Changes))
	for i, c := range s.Changes {
		reversed[i] = change{c.At, c.Now, c.Was}
	}
	parts := g.change(reversed)
	g.trial.restore(s)
	return slices.Concat(parts, g.strike(s.Strikes), g.switchTrial(s.TrialNow, s.TrialWas))
}

func (g *Game) change(changes []change) []room.Part {
	if len(changes) == 0 {
		return nil
	}
	parts, listed := []room.Part{room.Whole}, len(changes) <= mostListedCells
	if listed {
		parts = make([]room.Part, 0, 3*len(changes)+2)
	}
	for _, c := range changes {
		if g.Board.Grid().At(c.At).IsPaint() {
			g.unpainted++
		}
		if c.Now.IsPaint() {
			g.unpainted--
		}
		g.Board.Set(c.Now, c.At)
		if g.trial.note(c); listed {
			parts = game.TouchCell(parts, c.At)
		}
	}
	g.edits++
	if g.reviseSolution(changes) {
		parts = append(parts, room.Part{Name: SolutionPart})
	}
	if g.Help.Shown() && g.reviseHelp(changes) {
		parts = append(parts, room.Part{Name: HelpPart})
	}
	return parts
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
	play := Play{Actor: event.Actor, Version: event.Version, From: first.At, To: first.At}
	for _, c := range changes {
		if c.Now != first.Now || c.At.X != first.At.X && c.At.Y != first.At.Y {
			break
		}
		play.To = c.At
	}
	others := slices.DeleteFunc(g.Plays, func(p Play) bool { return p.Actor == event.Actor })
	g.Plays = slices.Insert(others[:min(len(others), keptPlays-1)], 0, play)
}

func writeChanges(changes []change) string {
	var text []byte
	for _, c := range changes {
		text = fmt.Appendf(text, " %d %d %s", c.At.Y, c.At.X, c.Now)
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
		now, known := game.ReadMark(mark)
		if !ok || !known || !g.Puzzle.Allows(now) || g.Board.Check(at) != nil {
			return nil, false
		}
		changes = append(changes, change{at, g.Board.Grid().At(at), now})
	}
	return changes, len(changes) > 0
}
