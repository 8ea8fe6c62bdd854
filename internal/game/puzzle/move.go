package puzzle

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// verbs gives each move the most places that it takes. One that takes any takes at least one.
var verbs = map[string]int{
	"paint": 2, "cross": 2, "erase": 2, "reveal": 1,
	"undo": 0, "redo": 0, "reset": 0, "try": 0, "keep": 0, "discard": 0, "pause": 0, "resume": 0,
	"hint": 0, "explain": 0, "apply": 0, "check": 0, "dismiss": 0, "solution": 0, "hide": 0,
}

// Move is what a player asks for.
type Move struct {
	// AutoCross also crosses the blanks of every line that the move satisfies.
	AutoCross bool
	// Player is the actor that the move's event will have. A win is credited by it.
	Player string
	// Colour is the letter that the player last chose, for a stroke that names none.
	Colour string
	// Class is set for a move in a student's copy of a task.
	Class ClassFacts

	verb     string
	from, to domain.Point
	brush    game.Brush
	number   Number
	advice   advice
}

// Parse reads a move. It depends on the setup alone, so the room need not be locked.
func (g *Game) Parse(text string) (Move, error) {
	if g.Published {
		return Move{}, domain.Refuse("puzzle.published")
	}
	verb, words := game.Split(text)
	if verb == "" {
		return Move{}, domain.Refuse("puzzle.no_move")
	}
	m := Move{verb: verb}
	if verb == "strike" || verb == "unstrike" {
		return g.parseStrike(m, words, text)
	}
	most, known := verbs[m.verb]
	if !known {
		return m, domain.Refuse("puzzle.unknown_move", "Move", game.Excerpt(verb))
	}
	if most == 2 {
		var err error
		if words, m.brush, err = game.CutBrush(words, g.Puzzle.Colouring); err != nil {
			return m, err
		}
	}
	places, ok := game.ReadCells(words)
	if !ok || len(places) > most || len(places) < min(most, 1) {
		return m, domain.Refuse("puzzle.usage_"+strconv.Itoa(most), "Verb", m.verb, "Move", game.Excerpt(text))
	}
	if len(places) == 0 {
		return m, nil
	}
	m.from, m.to = places[0], places[len(places)-1]
	if err := cmp.Or(g.Board.Check(m.from), g.Board.Check(m.to)); err != nil {
		return m, err
	}
	if m.from.X != m.to.X && m.from.Y != m.to.Y {
		return m, domain.Refuse("puzzle.crooked")
	}
	return m, nil
}

// Resolve works out the event that a move comes to. A move that [Move.NeedsSolver]
// must have been through [Game.Consult], at this [Game.Revision].
func (g *Game) Resolve(m Move, now time.Time) (room.Outcome, error) {
	outcome, err := g.resolve(m, now)
	outcome.Event = g.writeFacts(m.Class, outcome.Event)
	return outcome, err
}

func (g *Game) resolve(m Move, now time.Time) (room.Outcome, error) {
	switch m.verb {
	case "paint":
		return g.resolveStroke(m, cmp.Or(m.brush.Paint, game.ChosenPaint(g.Puzzle.Colouring, m.Colour)), now)
	case "cross":
		return g.resolveStroke(m, nonogram.Crossed, now)
	case "erase":
		return g.resolveStroke(m, nonogram.Blank, now)
	case "strike", "unstrike":
		return eventIf(g.struck[m.number] != (m.verb == "strike"), m.verb+" "+m.number.String()), nil
	case "try":
		return eventIf(g.trial == nil && !g.solved, "try"), nil
	case "keep", "discard":
		return eventIf(g.Trying(), m.verb), nil
	case "undo", "redo":
		return game.UndoOrRedo(g, m.verb)
	case "reset":
		return eventIf(g.Clock != Clock{} || len(g.backToStart()) > 0, "reset"), nil
	case "pause":
		return eventIf(!g.Clock.Paused && !g.solved, "pause"), nil
	case "resume":
		return eventIf(g.Clock.Paused, "resume"), nil
	}
	return g.resolveHelp(m, now)
}

func (g *Game) resolveStroke(m Move, content nonogram.Cell, now time.Time) (room.Outcome, error) {
	changes := g.stroke(m, content)
	if len(changes) > 0 && m.brush.Seen != nil && g.Finished() {
		return room.Outcome{}, domain.Refuse("puzzle.finished")
	}
	return g.mark("set", changes, m, now)
}

func eventIf(changes bool, event string) room.Outcome {
	if !changes {
		return room.Outcome{}
	}
	return room.Outcome{Event: event}
}

// stroke puts content in its first cell as put/8 does, and does the same to the later
// cells that are blank or hold what the first did. So it passes over other marks, unless it erases.
func (g *Game) stroke(m Move, content nonogram.Cell) []change {
	grid := g.Board.Grid()
	first, now := grid.At(m.from), content
	if m.brush.Seen != nil {
		first = *m.brush.Seen
	}
	if first == content {
		now = nonogram.Blank
	}
	onward := domain.Point{X: cmp.Compare(m.to.X, m.from.X), Y: cmp.Compare(m.to.Y, m.from.Y)}
	var changes []change
	for at := m.from; ; at = at.Add(onward) {
		if was := grid.At(at); was != now && (at == m.from || was == first || was == nonogram.Blank || content == nonogram.Blank) {
			changes = append(changes, change{at, was, now})
		}
		if at == m.to {
			return changes
		}
	}
}

// mark returns the event of some changes, with the win if they solve the puzzle. It looks only at their lines.
func (g *Game) mark(verb string, changes []change, m Move, now time.Time) (room.Outcome, error) {
	if len(changes) == 0 {
		return room.Outcome{}, nil
	}
	unsatisfied := g.Board.Unsatisfied()
	var crosses []change
	for _, line := range linesOf(changes) {
		cells := g.cellsAfter(line, changes)
		switch was, is := g.Board.Satisfied(line), g.Puzzle.Satisfied(line, cells); {
		case was && !is:
			unsatisfied++
		case is && !was:
			unsatisfied--
			crosses = append(crosses, g.crossBlanks(line, cells)...)
		}
	}
	if m.AutoCross {
		changes = append(changes, crosses...)
	}
	outcome := room.Outcome{Event: verb + writeChanges(changes)}
	if unsatisfied > 0 || g.solved || g.Task != nil && g.firstWin != nil {
		return outcome, nil
	}
	win, err := g.win(now, m, changes)
	outcome.Achievements = []room.Achievement{win}
	return outcome, err
}

func linesOf(changes []change) []nonogram.Line {
	var lines []nonogram.Line
	for _, c := range changes {
		for _, line := range [...]nonogram.Line{nonogram.Row(c.At.Y), nonogram.Col(c.At.X)} {
			if !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func (g *Game) cellsAfter(line nonogram.Line, changes []change) []nonogram.Cell {
	cells := g.Board.Grid().Cells(line)
	for _, c := range changes {
		switch line {
		case nonogram.Row(c.At.Y):
			cells[c.At.X] = c.Now
		case nonogram.Col(c.At.X):
			cells[c.At.Y] = c.Now
		}
	}
	return cells
}

// crossBlanks leaves alone a cell that the move itself has just erased.
func (g *Game) crossBlanks(line nonogram.Line, cells []nonogram.Cell) []change {
	var crosses []change
	for i, cell := range cells {
		if at := line.At(i); cell == nonogram.Blank && g.Board.Grid().At(at) == nonogram.Blank {
			crosses = append(crosses, change{at, nonogram.Blank, nonogram.Crossed})
		}
	}
	return crosses
}
