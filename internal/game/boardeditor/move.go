package boardeditor

import (
	"fmt"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// Tool is a move that puts one thing on cells.
type Tool struct {
	Name string
	Puts robots.Cell
}

// Tools lists the tools, the default first.
var Tools = []Tool{{"wall", robots.Wall}, {"dirt", robots.Dirt}, {"robot", robots.Robot}, {"erase", robots.Clean}}

// Resolve works out a move: a tool's name and places, resize WIDTH HEIGHT,
// scatter DIRT ROBOTS, clear, undo or redo. Only scatter uses the seed.
func (g *Game) Resolve(move string, seed uint64) (room.Outcome, error) {
	verb, words := game.Split(move)
	for _, tool := range Tools {
		if verb == tool.Name {
			return g.put(tool.Puts, words)
		}
	}
	switch {
	case verb == "resize" || verb == "scatter":
		return g.rework(verb, words, seed)
	case len(words) > 0:
	case verb == "undo" || verb == "redo":
		return game.UndoOrRedo(g, verb)
	case verb == "clear":
		board, err := robots.NewBoard(len(g.rows[0]), len(g.rows))
		return g.Replace(board), err
	}
	return room.Outcome{}, domain.Refuse("floorplan.unknown_move", "Move", game.Excerpt(move))
}

// rework resolves resize and scatter.
func (g *Game) rework(verb string, words []string, seed uint64) (room.Outcome, error) {
	first, second, ok := game.Pair(words...)
	if !ok {
		return room.Outcome{}, domain.Refuse("floorplan.needs_numbers_" + verb)
	}
	var board robots.Board
	var err error
	if verb == "resize" {
		board, err = g.Board().Resize(first, second)
	} else {
		board, err = robots.Recipe{Layout: g.Board(), Dirt: &first, Robots: &second}.Draw(seed)
	}
	if err != nil {
		return room.Outcome{}, err
	}
	return g.Replace(board), nil
}

// put records only the cells that change, each once, as a patch needs.
func (g *Game) put(cell robots.Cell, words []string) (room.Outcome, error) {
	places, err := g.readPlaces(words)
	if err != nil {
		return room.Outcome{}, err
	}
	board := g.Board()
	var changed []byte
	seen := map[domain.Point]bool{}
	for _, p := range places {
		if board.At(p) != cell && !seen[p] {
			seen[p] = true
			changed = fmt.Append(append(changed, ' '), p.X, p.Y)
		}
	}
	if len(changed) == 0 {
		return room.Outcome{}, nil
	}
	if cell == robots.Robot && board.With(cell, places...).Count(cell) > robots.MaxRobots {
		return room.Outcome{}, domain.Refuse("floorplan.too_many_robots", "Max", robots.MaxRobots)
	}
	return room.Outcome{Event: fmt.Sprintf("put %c%s", cell, changed)}, nil
}

// Replace changes the whole board in one edit.
func (g *Game) Replace(board robots.Board) room.Outcome {
	if board == g.Board() {
		return room.Outcome{}
	}
	return room.Outcome{Event: "board " + writeRows(board)}
}

// Scatter returns amounts of dirt and robots that the move "scatter" takes on a board:
// those that it has, or else a share of its floor.
func Scatter(board robots.Board) (dirt, crew int) {
	if board.Validate() == nil {
		return board.Count(robots.Dirt), board.Count(robots.Robot)
	}
	// Only the largest room is scattered on.
	for floor := board.Width()*board.Height() - board.Count(robots.Wall); ; floor /= 2 {
		dirt, crew = floor/6+1, floor/40+1
		if _, err := (robots.Recipe{Layout: board, Dirt: &dirt, Robots: &crew}).Draw(0); err == nil || floor == 0 {
			return dirt, crew
		}
	}
}

// Fits refuses a board that is too large to edit.
func Fits(board robots.Board) error {
	if max(board.Width(), board.Height()) > robots.MaxSide {
		return domain.Refuse("floorplan.too_large", "Width", board.Width(), "Height", board.Height(), "Max", robots.MaxSide)
	}
	return nil
}
