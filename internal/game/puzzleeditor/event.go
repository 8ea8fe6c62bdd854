package puzzleeditor

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// maxCellParts is the most cells that are drawn one by one. Past it the whole board costs less.
const maxCellParts = 500

// step is what undo takes back: cells as they were and as they became, or else a whole picture as its event holds it.
type step struct {
	Was, Now      []maker.Change
	Before, After string
}

// Apply implements [room.Game].
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	verb, rest, _ := strings.Cut(event.Text, " ")
	couldUndo, couldRedo := g.CanUndo(), g.CanRedo()
	parts, ok := g.apply(verb, rest)
	if !ok {
		return nil, fmt.Errorf("no draft has the event %.40q", event.Text)
	}
	if g.CanUndo() != couldUndo || g.CanRedo() != couldRedo {
		parts = append(parts, room.Part{Name: game.HistoryPart})
	}
	return append(parts, room.Part{Name: StatusPart}), nil
}

func (g *Game) apply(verb, rest string) (parts []room.Part, ok bool) {
	var s step
	switch verb {
	case "flip":
		s, ok = g.readChanges(strings.Fields(rest))
	case "picture":
		s.Before, s.After, ok = g.inverse(rest), rest, true
	case "undo":
		last, ok := g.history.Undo()
		return g.take(step{Now: last.Was, After: last.Before}, ok)
	case "redo":
		return g.take(g.history.Redo())
	case "credits":
		g.Credits = Credits{}
		return []room.Part{{Name: CreditsPart}}, json.Unmarshal([]byte(rest), &g.Credits) == nil
	case "published":
		link, credits, credited := strings.Cut(rest, " ")
		if ok = true; credited {
			parts, ok = g.apply("credits", credits)
		}
		g.Link, g.published = link, g.Draft()
		return parts, ok && link != ""
	}
	if parts, ok = g.take(s, ok); ok {
		g.history.Push(s)
	}
	return parts, ok
}

// take changes the picture by a step, if there is one.
func (g *Game) take(s step, exists bool) ([]room.Part, bool) {
	if !exists {
		return nil, false
	}
	g.Revision++
	if s.Now != nil {
		return g.change(s.Now), true
	}
	packed, credits := cutCredits(s.After)
	picture, ok := unpack(packed)
	if ok {
		g.Picture, g.Colouring, g.depth, g.Review = picture.Grid, picture.Colouring, nil, nil
	}
	if credits != "" {
		ok = ok && json.Unmarshal([]byte(credits), &g.Credits) == nil
	}
	return []room.Part{room.Whole}, ok
}

func (g *Game) change(cells []maker.Change) []room.Part {
	depth, outgrown := g.clueDepth(), false
	for _, c := range cells {
		outgrown = depth.set(g.Picture, c.At, c.Cell) || outgrown
	}
	if outgrown && depth.grow() || len(cells) > maxCellParts {
		return []room.Part{room.Whole}
	}
	parts := make([]room.Part, 0, 3*len(cells)+1)
	for _, c := range cells {
		parts = game.TouchCell(parts, c.At)
	}
	return parts
}

func (g *Game) outside(at domain.Point) bool { return !at.In(g.Picture.Width(), g.Picture.Height()) }

// readStroke reads at least one place, and no more than the largest board has.
func readStroke(words []string) ([]domain.Point, bool) {
	if len(words) == 0 || len(words) > 2*nonogram.MaxSide*nonogram.MaxSide {
		return nil, false
	}
	return game.ReadCells(words)
}

// readChanges reads the cells of an event "flip".
func (g *Game) readChanges(words []string) (s step, ok bool) {
	size := 2
	if g.Coloured() {
		size = 3
	}
	if len(words) == 0 || len(words)%size != 0 {
		return s, false
	}
	s.Was, s.Now = make([]maker.Change, 0, len(words)/size), make([]maker.Change, 0, len(words)/size)
	for cell := range slices.Chunk(words, size) {
		y, x, ok := game.Pair(cell[:2]...)
		at := domain.Point{X: x, Y: y}
		if !ok || g.outside(at) {
			return s, false
		}
		now := opposite(g.Picture.At(at))
		if g.Coloured() {
			now, ok = game.ReadMark(cell[2])
		}
		if !ok || !g.Allows(now) || now == nonogram.Crossed {
			return s, false
		}
		s.Was, s.Now = append(s.Was, maker.Change{At: at, Cell: g.Picture.At(at)}), append(s.Now, maker.Change{At: at, Cell: now})
	}
	return s, true
}

// Change returns the event that changes some cells, each of which must hold something else now.
func (g *Game) Change(cells []maker.Change) room.Outcome {
	if len(cells) == 0 {
		return room.Outcome{}
	}
	if !g.Coloured() {
		return room.Outcome{Event: game.WriteCells("flip", Places(cells))}
	}
	text := []byte("flip")
	for _, c := range cells {
		text = fmt.Appendf(text, " %d %d %s", c.At.Y, c.At.X, c.Cell)
	}
	return room.Outcome{Event: string(text)}
}

// Places returns where some changes are.
func Places(changes []maker.Change) []domain.Point {
	places := make([]domain.Point, len(changes))
	for i, c := range changes {
		places[i] = c.At
	}
	return places
}
