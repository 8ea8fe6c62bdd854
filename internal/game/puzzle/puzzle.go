// Package puzzle is the room in which a nonogram is played.
package puzzle

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/room"
)

// Setup is what a room starts from. It is stored as JSON.
type Setup struct {
	Puzzle nonogram.Puzzle `json:"puzzle"`
	// Name is what the room is called, if not by the puzzle's own title.
	Name *domain.Message `json:"name,omitempty"`
	// Subject is what the picture shows. It stays hidden until the puzzle is solved.
	Subject *domain.Message  `json:"subject,omitempty"`
	Notices []domain.Message `json:"notices,omitempty"` // from reading the puzzle's file
	// Published marks a room that nobody plays: its watch link offers each visitor a board of their own.
	Published bool `json:"published,omitempty"`
}

// CellPart names the part that is one cell.
const CellPart = "cell"

// Game is a nonogram being played.
type Game struct {
	Setup
	Board *nonogram.Board
}

// Open lays out a stored setup.
func Open(setup string) (*Game, error) {
	g := &Game{}
	err := json.Unmarshal([]byte(setup), &g.Setup)
	if err == nil {
		g.Board, err = nonogram.NewBoard(g.Puzzle)
	}
	return g, err
}

// Resolve works out the event that a move comes to.
func (g *Game) Resolve(move string) (room.Outcome, error) {
	var verb string
	var at domain.Point
	_, err := fmt.Sscan(move, &verb, &at.Y, &at.X)
	content, known := map[string]nonogram.Cell{"paint": nonogram.Painted, "cross": nonogram.Crossed}[verb]
	if err != nil || !known {
		return room.Outcome{}, domain.Refuse("puzzle.unknown_move", "Move", move)
	}
	if err := g.Board.Check(at); err != nil {
		return room.Outcome{}, err
	}
	return room.Outcome{Event: fmt.Sprintf("set %s %d %d", g.Board.Toggled(content, at), at.Y, at.X)}, nil
}

// Apply implements [room.Game].
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	var mark string
	var at domain.Point
	if _, err := fmt.Sscanf(event.Text, "set %s %d %d", &mark, &at.Y, &at.X); err != nil {
		return nil, err
	}
	g.Board.Set(nonogram.Cell(strings.Index(".#X", mark)), at)
	return []room.Part{{Name: CellPart, X: at.X, Y: at.Y}}, nil
}
