// Package student is the room that stands for one student of a class. Its link is the student's own
// page, and the copies of the tasks belong to it. It stores its [Game] as JSON, and has no events.
package student

import (
	"encoding/json"
	"errors"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// Game is what a list of rooms shows of the class: its title on the day that the student joined.
type Game struct {
	Class domain.Message `json:"class"`
}

// Open lays out a stored setup.
func Open(setup string) (*Game, error) {
	g := &Game{}
	return g, json.Unmarshal([]byte(setup), g)
}

// Title names the room.
func (g *Game) Title() domain.Message { return g.Class }

// Summary says what the room is.
func (g *Game) Summary() game.Summary {
	return game.Summary{State: domain.Say("class.your_tasks")}
}

// Apply implements [room.Game].
func (g *Game) Apply(room.Event) ([]room.Part, error) {
	return nil, errors.New("a student has no events")
}
