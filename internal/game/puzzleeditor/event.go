package puzzleeditor

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// maxCellParts is the most cells that are drawn one by one. Past it the whole board costs less.
const maxCellParts = 500

// step is what undo takes back: cells that were inverted, or else a whole picture as its event holds it.
type step struct {
	Flips         []domain.Point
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
		s.Flips, ok = readStroke(strings.Fields(rest))
		ok = ok && !slices.ContainsFunc(s.Flips, g.outside)
	case "picture":
		s.Before, s.After, ok = g.inverse(rest), rest, true
	case "undo":
		last, ok := g.history.Undo()
		return g.take(step{Flips: last.Flips, After: last.Before}, ok)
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
	if s.Flips != nil {
		return g.flip(s.Flips), true
	}
	packed, credits := cutCredits(s.After)
	picture, ok := unpack(packed)
	if ok {
		g.Picture, g.depth, g.Review = picture, nil, nil
	}
	if credits != "" {
		ok = ok && json.Unmarshal([]byte(credits), &g.Credits) == nil
	}
	return []room.Part{room.Whole}, ok
}

func (g *Game) flip(cells []domain.Point) []room.Part {
	depth, outgrown := g.clueDepth(), false
	for _, at := range cells {
		g.Picture[at.Y][at.X] = nonogram.Painted - g.Picture.At(at)
		outgrown = depth.flipped(g.Picture, at) || outgrown
	}
	if outgrown && depth.grow() || len(cells) > maxCellParts {
		return []room.Part{room.Whole}
	}
	parts := make([]room.Part, 0, 3*len(cells)+1)
	for _, at := range cells {
		parts = game.TouchCell(parts, at)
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

// Flip returns the event that inverts some cells.
func Flip(cells []domain.Point) room.Outcome {
	if len(cells) == 0 {
		return room.Outcome{}
	}
	return room.Outcome{Event: game.WriteCells("flip", cells)}
}
