package planner

// Every tick, a wave spreads from all the robots at once over the floor that
// they remember, and each cell falls to the robot that is nearest. A robot
// makes for the best goal in its share: dirt, or a cell that none has sensed.
// Shares do not overlap, so these robots never get in each other's way. Those
// left without a goal then share out the rest, and wait if their step is taken.
//
// The run always finishes. Of all goals, the best is always chosen by the robot
// nearest to it, whose way is free. So in each tick that goal comes nearer, or
// dirt is cleaned, or a new cell is sensed; and until all is clean there is a goal.

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// Explorer robots start with no map. They remember what any of them has sensed,
// and share out the dirt that they know of and the places that they do not.
// It makes no use of the seed.
type Explorer struct {
	// Sense is the radius of a robot's senses, as in [robots.SimulateWithSense].
	// The explorer among [Strategies] has 1.
	Sense int
}

// Name returns "explorer".
func (Explorer) Name() string { return "explorer" }

// Clean implements [Strategy].
func (e Explorer) Clean(ctx context.Context, board robots.Board, _ uint64) (*robots.Simulation, error) {
	simulation, err := robots.SimulateWithSense(board, e.Sense)
	if err != nil {
		return nil, err
	}
	x := newExplorers(board.Width(), board.Height(), board.Count(robots.Robot), e.Sense)
	for simulation.DirtLeft() > 0 {
		if err := carryOn(ctx, simulation, len(x.members), x.work); err != nil {
			return nil, err
		}
		for _, p := range simulation.Discovered() {
			x.learn(p, board.At(p))
		}
		actions := x.decide(simulation)
		for robot, action := range actions {
			if board.At(action.To) == robots.Wall { // only a robot that senses no neighbour tries this
				x.learn(action.To, robots.Wall)
				actions[robot] = robots.Action{To: simulation.Place(robot), Reason: robots.Bumped}
			}
		}
		if err := simulation.Tick(actions); err != nil {
			return nil, err
		}
	}
	return simulation, nil
}

// sharings is how often in a tick the goals are shared out, among ever fewer robots.
const sharings = 3

// explorers are the robots of an [Explorer] and all that they know. They never see the board.
type explorers struct {
	stride  int      // the notes in a row
	notes   []note   // the board row by row, inside a border of walls
	members []member // by robot
	detour  int      // how many steps further a robot goes for dirt than for the unknown

	tick, wave int32 // the latest of each, from 1
	ring, next []int32
	work       int64
}

// A note is what they know of a cell. Marks that are of an earlier tick or wave count for nothing.
type note struct {
	cell   robots.Cell
	robot  uint8 // to whom it fell in the wave
	side   uint8 // by which that robot leaves for it
	wave   int32
	chosen int32 // the tick in which it is a robot's goal
	busy   int32 // the tick in which a robot is on it or steps to it
}

type member struct {
	at, goal, side int
	cost           int // of the goal: its distance, and the detour if it is not dirt
	claimed        int // the dirt that the run shows as its own, or none
}

func newExplorers(width, height, count, sense int) *explorers {
	x := &explorers{stride: width + 2, members: filled(count, member{claimed: none}), detour: 2 * min(sense, width+height)}
	x.notes = filled(x.stride*(height+2), note{cell: robots.Wall})
	for cell := range width * height {
		x.learn(domain.Point{X: cell % width, Y: cell / width}, robots.Unknown)
	}
	return x
}

func (x *explorers) index(p domain.Point) int { return (p.Y+1)*x.stride + p.X + 1 }

func (x *explorers) point(cell int) domain.Point {
	return domain.Point{X: cell%x.stride - 1, Y: cell/x.stride - 1}
}

func (x *explorers) steps() [4]int { return [4]int{1, -1, x.stride, -x.stride} }

func (x *explorers) learn(p domain.Point, cell robots.Cell) { x.notes[x.index(p)].cell = cell }

// decide returns the robots' actions, and tells the simulation whose dirt is whose.
func (x *explorers) decide(simulation *robots.Simulation) []robots.Action {
	x.tick++
	actions, seeking := make([]robots.Action, len(x.members)), make([]int, len(x.members))
	for robot := range x.members {
		m, place := &x.members[robot], simulation.Place(robot)
		m.at, m.goal, m.cost, seeking[robot] = x.index(place), none, far, robot
		actions[robot] = robots.Action{To: place, Reason: robots.Idle}
		here := &x.notes[m.at]
		if here.cell == robots.Dirt {
			actions[robot].Reason = robots.Cleaning
		}
		here.cell, here.busy = robots.Clean, x.tick
	}
	for range sharings {
		x.share(seeking)
		before := len(seeking)
		seeking = slices.DeleteFunc(seeking, func(robot int) bool { return x.setOut(robot, &actions[robot]) })
		if len(seeking) == before {
			break
		}
	}
	x.claim(simulation)
	return actions
}

// share gives each of some robots the best goal of those that are nearer to it than to the others.
func (x *explorers) share(seeking []int) {
	x.wave++
	ring, next, steps := x.ring[:0], x.next, x.steps()
	for _, robot := range seeking {
		start := x.members[robot].at
		x.notes[start].wave, x.notes[start].robot, ring = x.wave, uint8(robot), append(ring, int32(start))
	}
	for distance := 1; x.mayImprove(ring, distance); distance++ {
		x.work += 2 * int64(len(ring))
		next = next[:0]
		for _, from := range ring {
			robot, first := x.notes[from].robot, x.notes[from].side
			for side, step := range &steps {
				cell := int(from) + step
				p := &x.notes[cell]
				if p.wave == x.wave || p.cell == robots.Wall {
					continue
				}
				if distance == 1 {
					first = uint8(side)
				}
				p.wave, p.robot, p.side = x.wave, robot, first
				cost := distance + x.detour
				if p.cell != robots.Unknown {
					cost, next = distance, append(next, int32(cell))
				}
				if m := &x.members[robot]; (p.cell == robots.Unknown || p.cell == robots.Dirt) && p.chosen != x.tick && cost < m.cost {
					m.goal, m.side, m.cost = cell, int(first), cost
				}
			}
		}
		ring, next = next, ring
	}
	x.ring, x.next = ring, next
}

// mayImprove reports whether a robot with a cell in the ring could find a better goal at that distance.
func (x *explorers) mayImprove(ring []int32, distance int) bool {
	return slices.ContainsFunc(ring, func(cell int32) bool { return distance < x.members[x.notes[cell].robot].cost })
}

// setOut makes a robot's action the first step to its goal, and reports whether it has one.
func (x *explorers) setOut(robot int, action *robots.Action) bool {
	m := x.members[robot]
	if m.goal == none {
		return false
	}
	goal, to := &x.notes[m.goal], m.at+x.steps()[m.side]
	goal.chosen = x.tick
	switch {
	case action.Reason == robots.Cleaning:
		return true
	case x.notes[to].busy == x.tick:
		action.Reason = robots.Waiting
		return true
	case goal.cell == robots.Dirt:
		action.Reason = robots.Heading
	default:
		action.Reason = robots.Exploring
	}
	action.To, x.notes[to].busy = x.point(to), x.tick
	return true
}

// claim records the changes in which dirt each robot is going for.
func (x *explorers) claim(simulation *robots.Simulation) {
	for robot := range x.members {
		m := &x.members[robot]
		if m.claimed != none && m.claimed != m.goal {
			if x.notes[m.claimed].cell == robots.Dirt {
				simulation.Unassign(x.point(m.claimed))
			}
			m.claimed = none
		}
	}
	for robot := range x.members {
		if m := &x.members[robot]; m.goal != none && m.goal != m.claimed && x.notes[m.goal].cell == robots.Dirt {
			m.claimed = m.goal
			simulation.Assign(robot, x.point(m.goal))
		}
	}
}
