// Package boardeditor is the room in which a board for the cleaning robots is drawn.
//
// The stored setup is [Setup] as JSON. The stored events are
//
//	put MARK X Y [X Y…]   these cells now hold MARK, one of . * R #
//	board ROW[/ROW…]      the whole board is now this
//	undo
//	redo
package boardeditor

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// Setup is the board that the drawing starts from.
type Setup struct {
	Board robots.Board `json:"board"`
}

// Game is a floor plan's state. It keeps bare rows, because copying a
// [robots.Board] for every event would make a long log slow to replay.
type Game struct {
	rows    [][]byte
	history domain.History[*patch]
}

// A patch holds cells that are not on the board: a few, or all rows. Swapping it
// with the board makes an edit, and swapping it again takes the edit back.
type patch struct {
	Places []domain.Point
	Marks  []byte
	Rows   [][]byte
}

func (g *Game) swap(p *patch) {
	if p.Rows != nil {
		g.rows, p.Rows = p.Rows, g.rows
	}
	for i, at := range p.Places {
		g.rows[at.Y][at.X], p.Marks[i] = p.Marks[i], g.rows[at.Y][at.X]
	}
}

// Open returns the game of a stored setup.
func Open(text string) (*Game, error) {
	var setup Setup
	if err := json.Unmarshal([]byte(text), &setup); err != nil {
		return nil, err
	}
	rows, err := readRows(writeRows(setup.Board))
	return &Game{rows: rows}, err
}

// Board returns the board as it is drawn now, which may not be fit to run.
func (g *Game) Board() robots.Board {
	rows := make([]string, len(g.rows))
	for y, row := range g.rows {
		rows[y] = string(row)
	}
	board, _ := robots.ParseBoard(rows...) // Apply lets only a board's marks in
	return board
}

// CanUndo reports whether there is an edit to take back.
func (g *Game) CanUndo() bool { return g.history.CanUndo() }

// CanRedo reports whether there is an edit to make again.
func (g *Game) CanRedo() bool { return g.history.CanRedo() }

// Apply implements [room.Game]. Any edit can change what is reachable anywhere, so it touches the whole.
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	var edit *patch
	var ok bool
	switch event.Text {
	case "undo":
		edit, ok = g.history.Undo()
	case "redo":
		edit, ok = g.history.Redo()
	default:
		var err error
		if edit, err = g.readPatch(event.Text); err != nil {
			return nil, fmt.Errorf("event %.40q: %w", event.Text, err)
		}
		g.history.Push(edit)
		ok = true
	}
	if !ok {
		return nil, fmt.Errorf("nothing to %s", event.Text)
	}
	g.swap(edit)
	return []room.Part{room.Whole}, nil
}

func (g *Game) readPatch(event string) (*patch, error) {
	if text, ok := strings.CutPrefix(event, "board "); ok {
		rows, err := readRows(text)
		return &patch{Rows: rows}, err
	}
	words := strings.Fields(event)
	if len(words) < 2 || words[0] != "put" || !slices.ContainsFunc(Tools, func(tool Tool) bool { return string(tool.Puts) == words[1] }) {
		return nil, errors.New("it is unknown")
	}
	places, err := g.readPlaces(words[2:])
	return &patch{Places: places, Marks: bytes.Repeat([]byte(words[1]), len(places))}, err
}

// readPlaces reads pairs of numbers that lie on the board.
func (g *Game) readPlaces(words []string) ([]domain.Point, error) {
	if len(words) == 0 || len(words)%2 != 0 {
		return nil, domain.Refuse("floorplan.needs_places")
	}
	width, height := len(g.rows[0]), len(g.rows)
	places := make([]domain.Point, len(words)/2)
	for i := range places {
		x, y, ok := game.Pair(words[2*i], words[2*i+1])
		if places[i] = (domain.Point{X: x, Y: y}); !ok || !places[i].In(width, height) {
			return nil, domain.Refuse("floorplan.off_board", "X", words[2*i], "Y", words[2*i+1], "MaxX", width-1, "MaxY", height-1)
		}
	}
	return places, nil
}

func writeRows(board robots.Board) string { return strings.Join(board.Rows(), "/") }

func readRows(text string) ([][]byte, error) {
	if _, err := robots.ParseBoard(strings.Split(text, "/")...); err != nil {
		return nil, err
	}
	return bytes.Split([]byte(text), []byte("/")), nil
}

// Title names the room.
func (g *Game) Title() domain.Message {
	return domain.Say("floorplan.title", "Width", g.Board().Width(), "Height", g.Board().Height())
}

// FirstBoard returns the board that an editor of a recipe starts from. Its floor stays as it is unless a count
// or the seed was chosen, and then gets the dirt and the robots that a run would.
func FirstBoard(recipe robots.Recipe, seed uint64, seedChosen bool) (floor robots.Board, err error) {
	if floor = recipe.Layout; floor == (robots.Board{}) {
		side := new(robots.DefaultPlainSide)
		width, height := *cmp.Or(recipe.Width, side), *cmp.Or(recipe.Height, side)
		floor, err = robots.NewBoard(width, height)
		if min(width, height) < robots.MinPlainSide || max(width, height) > robots.MaxPlainSide {
			recipe.Layout = floor
		}
	}
	bare := floor.Count(robots.Dirt)+floor.Count(robots.Robot) == 0
	if err != nil || recipe.Dirt == nil && recipe.Robots == nil && (!bare || !seedChosen) {
		return floor, err
	}
	return recipe.Draw(seed)
}
