package robots

import (
	"fmt"

	"github.com/grilla/grilla/domain"
)

// Steer plays a tick in which each robot tries a step: one cell along an axis, or none.
// Where [Simulation.Tick] would refuse the whole tick, Steer settles it:
//
//   - A robot on dirt cleans it and stays, whatever its step.
//   - Of several that step into one cell, the lowest number goes.
//   - The others are [Bumped] and stay, as is one that steps into a wall, off
//     the board or into a robot that stays, and both of two that would swap.
func (s *Simulation) Steer(steps []domain.Point) error {
	if len(steps) != s.robots {
		return fmt.Errorf("robots: %d steps for %d robots", len(steps), s.robots)
	}
	actions := make([]Action, s.robots)
	standing := make(map[domain.Point]int, s.robots)
	for robot, step := range steps {
		from := s.Place(robot)
		standing[from], actions[robot] = robot, Action{from.Add(step), Steered}
		if s.Dirty(from) {
			actions[robot] = Action{from, Cleaning}
		}
	}
	entering := make(map[domain.Point]int, s.robots)
	var staying []int
	for robot, action := range actions {
		from := s.Place(robot)
		other, occupied := standing[action.To]
		_, taken := entering[action.To]
		switch {
		case action.To == from:
			staying = append(staying, robot)
		case taken || s.board.At(action.To) == Wall || occupied && actions[other].To == from:
			actions[robot], staying = Action{from, Bumped}, append(staying, robot)
		default:
			entering[action.To] = robot
		}
	}
	// A robot that stays holds up the one behind it, and so on down the line.
	for _, robot := range staying {
		for behind, ok := entering[s.Place(robot)]; ok; behind, ok = entering[s.Place(behind)] {
			actions[behind] = Action{s.Place(behind), Bumped}
		}
	}
	return s.Tick(actions)
}

// Bumps returns the ticks, counted from 1, in which a robot was [Bumped].
func (r *Run) Bumps(robot int) (ticks []int) {
	for tick := range r.Ticks() {
		if r.stand(robot, tick).reason == Bumped {
			ticks = append(ticks, tick+1)
		}
	}
	return ticks
}
