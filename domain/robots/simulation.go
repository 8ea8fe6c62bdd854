package robots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/grilla/grilla/domain"
)

// Reason is why a robot acts as it does in a tick. Its value is its letter in a stored run.
type Reason byte

// The reasons for an action.
const (
	Cleaning    Reason = 'c' // it stands on dirt
	Heading     Reason = 'h' // straight for its next dirt
	GoingRound  Reason = 'g' // its way is blocked, so it takes another
	PushedAside Reason = 'p' // another robot needs its cell
	TookOver    Reason = 't' // it sets out for dirt that was another's
	Waiting     Reason = 'w' // it is blocked, and stays
	Idle        Reason = 'i' // it has nothing to do
	Wandering   Reason = 'r' // it steps at random
	Exploring   Reason = 'e' // it makes for a place that no robot has sensed
	Bumped      Reason = 'b' // it tried a step that the rules do not allow, and stays
	Steered     Reason = 's' // it does what an agent or a plan says
)

var reasonNames = [256]string{
	Cleaning: "cleaning", Heading: "heading", GoingRound: "going_round", PushedAside: "pushed_aside",
	TookOver: "took_over", Waiting: "waiting", Idle: "idle", Wandering: "wandering", Exploring: "exploring", Bumped: "bumped",
	Steered: "steered",
}

// String returns the reason's name in snake case, such as "going_round".
func (r Reason) String() string { return reasonNames[r] }

// Action is what one robot does in a tick: To is its own cell or a side neighbour.
type Action struct {
	To     domain.Point
	Reason Reason
}

// nobody is the robot of a claim that only takes dirt away.
const nobody = -1

// A claim puts dirt at the head of a robot's queue, and takes it from any other.
type claim struct {
	Tick  int   `json:"tick"`
	Robot int   `json:"robot"`
	Dirt  []int `json:"dirt"` // as y×width + x
}

// A stand is where a robot is at a tick, and why it does what it does next.
type stand struct {
	travelled int32
	x, y      int32
	reason    Reason
}

func (s stand) place() domain.Point { return domain.Point{X: int(s.x), Y: int(s.y)} }

// Simulation is a run in the making. It holds a strategy to the rules, and records what it does.
//
// In a tick all robots act at once. One that stands on dirt cleans it and
// stays. Any other steps to a side neighbour or waits. No two share a cell or
// swap places, though one may follow another.
type Simulation struct {
	board    Board
	robots   int
	stands   []stand // every robot's at tick 0, then at tick 1…
	claims   []claim
	floor    []byte // by cell: Clean, Dirt that is still there, or Wall
	dirtLeft int
	entering []uint8 // scratch: one more than the robot that ends the tick on each cell

	senses     *senses // nil if the robots know everything
	discovered []domain.Point

	notes     [][]note // by robot; nil until there is one
	noteBytes int
}

// Simulate starts a simulation of the board, which must be valid.
func Simulate(board Board) (*Simulation, error) {
	if err := board.Validate(); err != nil {
		return nil, err
	}
	s := &Simulation{
		board: board, robots: board.Count(Robot), dirtLeft: board.Count(Dirt),
		floor: []byte(board.cells), entering: make([]uint8, len(board.cells)),
	}
	for _, p := range board.Places(Robot) {
		s.stands = append(s.stands, stand{x: int32(p.X), y: int32(p.Y), reason: Idle})
		s.floor[board.index(p)] = byte(Clean)
	}
	return s, nil
}

// Ticks returns how many ticks have been played.
func (s *Simulation) Ticks() int { return len(s.stands)/s.robots - 1 }

// DirtLeft returns how much dirt is still to be cleaned.
func (s *Simulation) DirtLeft() int { return s.dirtLeft }

// Travelled returns the steps that all robots have taken.
func (s *Simulation) Travelled() (steps int) {
	for _, robot := range s.now() {
		steps += int(robot.travelled)
	}
	return steps
}

// Place returns where a robot is.
func (s *Simulation) Place(robot int) domain.Point { return s.now()[robot].place() }

// Dirty reports whether there is still dirt at p.
func (s *Simulation) Dirty(p domain.Point) bool {
	return s.board.At(p) == Dirt && Cell(s.floor[s.board.index(p)]) == Dirt
}

// expect makes space for so many more ticks at once. Growing to a long run step by step takes five times its memory.
func (s *Simulation) expect(ticks int) { s.stands = slices.Grow(s.stands, ticks*s.robots) }

func (s *Simulation) now() []stand { return s.stands[len(s.stands)-s.robots:] }

// Assign puts dirt at the head of a robot's queue, and takes it out of any
// other. Queues only explain a run to whoever watches: the rules ignore them.
func (s *Simulation) Assign(robot int, dirt ...domain.Point) {
	cells := make([]int, 0, len(dirt))
	for _, p := range dirt {
		if s.Dirty(p) {
			cells = append(cells, s.board.index(p))
		}
	}
	if len(cells) > 0 {
		s.claims = append(s.claims, claim{s.Ticks(), robot, cells})
	}
}

// Unassign takes dirt out of any robot's queue.
func (s *Simulation) Unassign(dirt ...domain.Point) { s.Assign(nobody, dirt...) }

// Tick plays an action for each robot. If they break a rule, it changes nothing.
func (s *Simulation) Tick(actions []Action) error {
	if err := s.check(actions); err != nil {
		return fmt.Errorf("robots: tick %d: %w", s.Ticks()+1, err)
	}
	before := len(s.stands) - s.robots
	s.stands = slices.Grow(s.stands, s.robots)
	for robot, action := range actions {
		was := &s.stands[before+robot]
		was.reason = action.Reason
		next := stand{was.travelled, int32(action.To.X), int32(action.To.Y), Idle}
		if action.To != was.place() {
			next.travelled++
		} else if action.Reason == Cleaning {
			s.floor[s.board.index(action.To)] = byte(Clean)
			s.dirtLeft--
		}
		s.stands = append(s.stands, next)
	}
	if s.senses != nil {
		s.sense()
	}
	return nil
}

func (s *Simulation) check(actions []Action) error {
	switch {
	case s.dirtLeft == 0:
		return errors.New("nothing is left to clean")
	case len(actions) != s.robots:
		return fmt.Errorf("%d actions for %d robots", len(actions), s.robots)
	}
	now := s.now()
	defer func() { // only these cells can have been marked, and a map may have very many
		for _, action := range actions {
			if action.To.In(s.board.width, s.board.Height()) {
				s.entering[s.board.index(action.To)] = 0
			}
		}
	}()
	for robot, action := range actions {
		from, to := now[robot].place(), action.To
		dx, dy, onDirt := to.X-from.X, to.Y-from.Y, Cell(s.floor[s.board.index(from)]) == Dirt
		switch {
		case s.board.At(to) == Wall || dx*dx+dy*dy > 1:
			return fmt.Errorf("robot %d cannot step from %v to %v", robot, from, to)
		case onDirt && to != from:
			return fmt.Errorf("robot %d walks off the dirt at %v", robot, from)
		case action.Reason.String() == "" || onDirt != (action.Reason == Cleaning):
			return fmt.Errorf("robot %d cannot have the reason %q at %v", robot, byte(action.Reason), from)
		case s.entering[s.board.index(to)] != 0:
			return fmt.Errorf("two robots share %v", to)
		}
		if other := int(s.entering[s.board.index(from)]) - 1; other >= 0 && now[other].place() == to {
			return fmt.Errorf("robots %d and %d swap places", other, robot)
		}
		s.entering[s.board.index(to)] = uint8(robot + 1)
	}
	return nil
}
