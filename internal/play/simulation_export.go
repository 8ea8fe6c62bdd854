package play

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game/simulation"
)

func (r Simulation) export(_ context.Context, format string) (File, error) {
	setup := r.setup()
	if format == "json" {
		return planFile(setup), nil
	}
	if format != "csv" {
		return boardFile(setup.Board(), format)
	}
	records := [][]string{{"strategy", "seed", "ticks", "lower_bound", "robot", "travelled", "cleaned"}}
	for _, run := range setup.Runs {
		for i, robot := range simulation.Measure(run).Robots {
			record := []string{run.Strategy(), strconv.FormatUint(run.Seed(), 10)}
			for _, figure := range []int{run.Ticks(), run.LowerBound(), i + 1, robot.Travelled, robot.Cleaned} {
				record = append(record, strconv.Itoa(figure))
			}
			records = append(records, record)
		}
	}
	return csvFile(fmt.Sprintf("robots-%d.csv", setup.Seed()), records)
}

// SimulationState is the state.json of a simulation. It has the first run's fields as its own, and in a race every run's in Race.
type SimulationState struct {
	StateHead
	Tick       int          `json:"tick"`
	Ticks      int          `json:"ticks"`
	Playing    bool         `json:"playing"`
	SpeedMS    int          `json:"speed_ms"`
	Done       bool         `json:"done"`
	Seed       uint64       `json:"seed"`
	Board      robots.Board `json:"board"`
	LowerBound int          `json:"lower_bound"`
	Sense      *int         `json:"sense,omitempty"` // the radius that a task sets
	laneState
	Race []laneState `json:"race,omitempty"`
}

type laneState struct {
	Strategy string       `json:"strategy"`
	Ticks    int          `json:"ticks"`
	Optimal  bool         `json:"optimal"`
	DirtLeft int          `json:"dirt_left"`
	Robots   []robotState `json:"robots"`
	Fault    *faultState  `json:"fault,omitempty"`
}

// faultState is the rule that a plan breaks. Robots count from 1, as on the page.
type faultState struct {
	Tick  int    `json:"tick"`
	Robot int    `json:"robot"`
	Rule  string `json:"rule"`
}

type robotState struct {
	X int `json:"x"`
	Y int `json:"y"`
	simulation.Tally
}

func (r Simulation) state(head StateHead) any {
	g := r.game
	state := SimulationState{
		StateHead: head, Tick: g.Tick, Ticks: g.Ticks(), Playing: g.Playing, SpeedMS: g.Playback.SpeedMS, Done: g.Done(),
		Seed: g.Seed(), Board: g.Board(), LowerBound: g.LowerBound(), Sense: g.Task.Sense, laneState: newLaneState(g.Runs[0], g.Tick),
	}
	if g.Race() {
		for _, run := range g.Runs {
			state.Race = append(state.Race, newLaneState(run, g.Tick))
		}
	}
	return state
}

func newLaneState(run *robots.Run, tick int) laneState {
	lane := laneState{run.Strategy(), run.Ticks(), run.Optimal(), run.DirtLeft(tick), make([]robotState, run.Robots()), nil}
	if fault, broken := run.Fault(); broken {
		lane.Fault = &faultState{fault.Tick, fault.Robot + 1, strings.TrimPrefix(fault.Rule.Key, "plan.rule_")}
	}
	for robot := range lane.Robots {
		status := run.Robot(robot, tick)
		lane.Robots[robot] = robotState{status.Place.X, status.Place.Y, simulation.Tally{Travelled: status.Travelled, Cleaned: status.Cleaned}}
	}
	return lane
}
