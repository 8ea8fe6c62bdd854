package robots

import (
	"fmt"
	"slices"

	"github.com/grilla/grilla/domain"
)

// play returns the simulation of the paths, as far as they keep the rules.
func (p *plan) play(robots []*plannedRobot, ticks int) (*Simulation, *Fault, error) {
	s, err := storedRun{Board: p.Board, Sense: p.Sense}.start()
	if err != nil {
		return nil, nil, err
	}
	fault, err := s.follow(robots, ticks)
	return s, fault, err
}

// betterTransposed reports whether the paths, read as [row, column], mend a wrong start or clean more. It leaves them transposed.
func (p *plan) betterTransposed(robots []*plannedRobot, ticks int, played *Simulation, fault *Fault) bool {
	for _, robot := range robots {
		for tick, at := range robot.places {
			robot.places[tick] = place{at[1], at[0]}
		}
	}
	wrongStart := func(f *Fault) bool { return f != nil && f.Tick == 0 }
	other, otherFault, err := p.play(robots, ticks)
	return err == nil && (other.dirtLeft < played.dirtLeft || wrongStart(fault) && !wrongStart(otherFault))
}

// action returns what the plan has a robot do to get from where it is to its place at a tick.
func (r *plannedRobot) action(from domain.Point, tick int) Action {
	action := Action{from, Steered}
	if tick < len(r.places) {
		action.To = domain.Point{X: r.places[tick][0], Y: r.places[tick][1]}
	}
	if _, bumped := slices.BinarySearch(r.BumpedAt, tick); bumped && action.To == from {
		action.Reason = Bumped
	}
	return action
}

// follow plays the paths until they end, the board is clean, or a rule is about to be broken.
func (s *Simulation) follow(robots []*plannedRobot, ticks int) (*Fault, error) {
	for robot, planned := range robots {
		if start, to := s.Place(robot), planned.action(s.Place(robot), 0).To; to != start {
			return &Fault{0, robot, to, domain.Say("plan.rule_start", "From", spell(start), "To", spell(to))}, nil
		}
	}
	s.expect(ticks)
	actions := make([]Action, s.robots)
	for tick := 1; tick <= ticks && s.dirtLeft > 0; tick++ {
		for robot, planned := range robots {
			if actions[robot] = planned.action(s.Place(robot), tick); s.Dirty(s.Place(robot)) {
				actions[robot].Reason = Cleaning
			}
		}
		if err := s.Tick(actions); err != nil {
			if fault := s.blame(actions); fault != nil {
				return fault, nil
			}
			return nil, err
		}
	}
	return nil, nil
}

// blame returns the fault in actions that Tick refuses. A robot that stays is never at fault.
func (s *Simulation) blame(actions []Action) *Fault {
	for robot, action := range actions {
		from, to := s.Place(robot), action.To
		if rule, other := s.ruleBroken(robot, actions); rule != "" {
			return &Fault{s.Ticks() + 1, robot, to, domain.Say("plan.rule_"+rule, "From", spell(from), "To", spell(to), "Other", other+1)}
		}
	}
	return nil
}

func (s *Simulation) ruleBroken(robot int, actions []Action) (rule string, other int) {
	from, to := s.Place(robot), actions[robot].To
	switch {
	case to == from:
		return "", 0
	case !slices.Contains(sides[:], domain.Point{X: to.X - from.X, Y: to.Y - from.Y}):
		return "jump", 0
	case s.Dirty(from):
		return "dirt", 0
	case !to.In(s.board.Width(), s.board.Height()):
		return "edge", 0
	case s.board.At(to) == Wall:
		return "wall", 0
	}
	for other, action := range actions {
		switch there := s.Place(other) == to; {
		case there && action.To == from:
			return "swap", other
		case action.To == to && (there || other < robot):
			return "share", other
		}
	}
	return "", 0
}

func spell(p domain.Point) string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }
