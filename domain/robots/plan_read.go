package robots

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// The limits of a plan. Both are above an agent's longest run with the most robots.
const (
	maxPlanBytes = 16 << 20
	maxPlanMoves = 2_000_000 // ticks times robots
)

// plan is what is read of a plan. Its figures are left out, as they are worked out again.
type plan struct {
	Strategy string          `json:"strategy"`
	Seed     json.RawMessage `json:"seed"`
	Sense    *int            `json:"sense"`
	Board    Board           `json:"board"`
	// An array drops what does not fit, so no file can make it large.
	Robots [MaxRobots + 1]*plannedRobot `json:"robots"`
}

type plannedRobot struct {
	Path     []place `json:"path"`
	BumpedAt []int   `json:"bumped_at"`
}

// ReadPlan plays a plan under the rules. A plan is JSON as [WritePlan] writes it, of which only
// "board" and each robot's "path" are needed. It may have 16 MB, and 2,000,000 ticks times robots.
//
// A path that ends early waits, and what follows the last cleaning is ignored. Dirt left is no
// error, and neither is a broken rule: see [Run.Fault]. The run's lower bound is 0, for the
// caller to set with [Run.AsPlan].
func ReadPlan(data []byte) (*Run, error) {
	p, err := decodePlan(data)
	if err != nil {
		return nil, err
	}
	s, err := storedRun{Board: p.Board, Sense: p.Sense}.start()
	if err != nil {
		return nil, err
	}
	robots, ticks, err := p.paths(s.robots)
	if err != nil {
		return nil, err
	}
	fault, err := s.follow(robots, ticks)
	if err != nil {
		return nil, err
	}
	seed, err := strconv.ParseUint(string(p.Seed), 10, 64)
	if err != nil { // it is only a label
		seed = 0
	}
	run := s.Run("", 0, 0).AsPlan(p.Strategy, seed, 0)
	run.origin.Fault = fault
	return run, nil
}

func decodePlan(data []byte) (*plan, error) {
	if len(data) > maxPlanBytes {
		return nil, domain.Refuse("plan.too_large", "Max", maxPlanBytes>>20)
	}
	data = []byte(plaintext.Decode(data))
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return nil, domain.Refuse("plan.empty")
	case text[0] != '{':
		return nil, domain.Refuse("plan.not_a_plan", "Text", excerpt(text))
	}
	var p plan
	err := json.Unmarshal(data, &p)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		read := data[:syntax.Offset]
		return nil, domain.Refuse("plan.bad_json", "Line", bytes.Count(read[:len(read)-1], []byte("\n"))+1, "Text", excerpt(read[max(len(read)-30, 0):]))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, domain.Refuse("plan.bad_field", "Field", wrong.Field)
	}
	if err == nil && p.Board == (Board{}) {
		return nil, domain.Refuse("plan.no_board")
	}
	return &p, err
}

// excerpt returns the start of a text, on one line.
func excerpt(text []byte) string {
	text = text[:min(len(text), 400)]
	return plaintext.Shorten(strings.Join(strings.Fields(strings.ToValidUTF8(string(text), "")), " "), 40)
}

// UnmarshalJSON takes exactly two whole numbers, also if written as 2.0.
func (p *place) UnmarshalJSON(data []byte) error {
	x, y, _ := bytes.Cut(bytes.TrimSuffix(bytes.TrimPrefix(data, []byte("[")), []byte("]")), []byte(","))
	for axis, text := range [][]byte{x, y} {
		number, err := strconv.ParseFloat(string(bytes.TrimSpace(text)), 64)
		if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
			return domain.Refuse("plan.bad_place", "Text", excerpt(data))
		}
		p[axis] = int(number)
	}
	return nil
}

// paths returns one planned robot for each of the board's, and the ticks of the longest path.
func (p *plan) paths(want int) (robots []*plannedRobot, ticks int, err error) {
	robots = p.Robots[:]
	for len(robots) > 0 && robots[len(robots)-1] == nil {
		robots = robots[:len(robots)-1]
	}
	if len(robots) != want {
		return nil, 0, domain.Refuse("plan.robot_count", "Count", want)
	}
	for number, robot := range robots {
		if robot == nil || robot.Path == nil {
			return nil, 0, domain.Refuse("plan.no_path", "Robot", number+1)
		}
		slices.Sort(robot.BumpedAt)
		ticks = max(ticks, len(robot.Path)-1)
	}
	if ticks > maxPlanMoves/want {
		return nil, 0, domain.Refuse("plan.too_long", "Got", ticks, "Max", maxPlanMoves/want)
	}
	return robots, ticks, nil
}

// action returns what the plan has a robot do to get from where it is to its place at a tick.
func (r *plannedRobot) action(from domain.Point, tick int) Action {
	action := Action{from, Steered}
	if tick < len(r.Path) {
		action.To = domain.Point{X: r.Path[tick][0], Y: r.Path[tick][1]}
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
