package robots

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
)

// storedRun is a run in JSON. Rooms keep it for ever: add to it, and change nothing.
type storedRun struct {
	Board      Board            `json:"board"`
	Strategy   string           `json:"strategy"`
	Seed       uint64           `json:"seed"`
	LowerBound int              `json:"lower_bound"`
	Moves      []string         `json:"moves"`   // a string per robot and a letter of compass per tick
	Reasons    []string         `json:"reasons"` // likewise, with the letters of Reason
	Claims     []claim          `json:"claims,omitempty"`
	Sense      *int             `json:"sense,omitempty"` // the radius of limited senses
	Notes      []map[int]string `json:"notes,omitempty"` // by robot, and by the tick at which each begins
	origin
}

// compass has a letter for each of sides, and then one for staying.
const compass = "EWSN."

// MarshalJSON writes the run in a compact form that every later release reads.
func (r *Run) MarshalJSON() ([]byte, error) {
	stored := storedRun{Board: r.board, Strategy: r.strategy, Seed: r.seed, LowerBound: r.lowerBound, Claims: r.claims, origin: r.origin}
	if r.senses != nil {
		stored.Sense = &r.senses.radius
	}
	moves, reasons := make([]byte, r.Ticks()), make([]byte, r.Ticks())
	for robot := range r.robots {
		for tick := range r.Ticks() {
			from, to := r.stand(robot, tick), r.stand(robot, tick+1)
			moves[tick], reasons[tick] = compass[len(sides)], byte(from.reason)
			for i, side := range sides {
				if from.place().Add(side) == to.place() {
					moves[tick] = compass[i]
				}
			}
		}
		stored.Moves = append(stored.Moves, string(moves))
		stored.Reasons = append(stored.Reasons, string(reasons))
		if r.notes != nil {
			stored.Notes = append(stored.Notes, r.notesOf(robot))
		}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON replays what MarshalJSON wrote, under the rules and with no strategy.
func (r *Run) UnmarshalJSON(data []byte) error {
	var stored storedRun
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	s, err := stored.start()
	if err == nil {
		err = stored.replay(s)
	}
	if err != nil {
		return fmt.Errorf("reading a stored run: %w", err)
	}
	*r = *s.Run(stored.Strategy, stored.Seed, stored.LowerBound)
	r.origin = stored.origin
	return nil
}

func (stored storedRun) start() (*Simulation, error) {
	if stored.Sense == nil {
		return Simulate(stored.Board)
	}
	return SimulateWithSense(stored.Board, *stored.Sense)
}

func (stored storedRun) replay(s *Simulation) error {
	if len(stored.Moves) != s.robots || len(stored.Reasons) != s.robots {
		return errors.New("it has moves for other robots than its board's")
	}
	ticks := len(stored.Moves[0])
	if slices.ContainsFunc(slices.Concat(stored.Moves, stored.Reasons), func(letters string) bool { return len(letters) != ticks }) {
		return errors.New("its robots' moves differ in length")
	}
	s.expect(ticks)
	actions := make([]Action, s.robots)
	for tick := range ticks {
		for robot := range actions {
			side := strings.IndexByte(compass, stored.Moves[robot][tick])
			if side < 0 {
				return fmt.Errorf("%q is not a move", stored.Moves[robot][tick])
			}
			var step domain.Point
			if side < len(sides) {
				step = sides[side]
			}
			actions[robot] = Action{s.Place(robot).Add(step), Reason(stored.Reasons[robot][tick])}
		}
		if err := s.Tick(actions); err != nil {
			return err
		}
	}
	notDirt := func(cell int) bool { return cell < 0 || s.board.At(s.board.point(cell)) != Dirt }
	for i, c := range stored.Claims {
		if len(c.Dirt) == 0 || slices.ContainsFunc(c.Dirt, notDirt) || i > 0 && c.Tick < stored.Claims[i-1].Tick {
			return fmt.Errorf("claim %d is out of order, or is not of dirt", i)
		}
	}
	s.claims = stored.Claims
	s.addNotes(stored.Notes)
	return nil
}
