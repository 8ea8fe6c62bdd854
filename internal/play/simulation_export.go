package play

import (
	"context"
	"fmt"
	"strings"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/sheet"
)

func (r Simulation) export(_ context.Context, format string) (File, error) {
	setup := r.setup()
	switch format {
	case "json":
		return planFile(setup), nil
	case "csv", "xlsx":
		return tableFile(fmt.Sprint("robots-", setup.Seed()), format, robotsTable(setup))
	}
	return boardFile(setup.Board(), format)
}

// robotsTable has a row for each robot of each run.
func robotsTable(setup simulation.Setup) sheet.Table {
	table := sheet.Table{Name: "robots", Header: []string{"strategy", "seed", "ticks", "lower_bound", "robot", "travelled", "cleaned"}}
	for _, run := range setup.Runs {
		for i, robot := range simulation.Measure(run).Robots {
			row := []sheet.Cell{sheet.Text(simulation.Label(run)), sheet.Int(run.Seed())}
			for _, figure := range []int{run.Ticks(), run.LowerBound(), i + 1, robot.Travelled, robot.Cleaned} {
				row = append(row, sheet.Int(figure))
			}
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// runRow is a run under [sweep.Columns].
func runRow(r sweep.Result) []sheet.Cell {
	n := sheet.Int[int]
	return []sheet.Cell{
		sheet.Text(r.Strategy), n(r.Width), n(r.Height), n(r.Dirt), n(r.Robots), sheet.Int(r.Seed),
		n(r.Ticks), n(r.Steps), n(r.LowerBound), n(r.DirtLeft),
	}
}

// tableFile is a table as a download: "csv" for scripts, or "xlsx" for people.
func tableFile(name, format string, table sheet.Table) (File, error) {
	switch format {
	case "csv":
		return File{name + ".csv", sheet.CSVType, table.CSV()}, nil
	case "xlsx":
		data, err := sheet.XLSX(table)
		return File{name + ".xlsx", sheet.XLSXType, data}, err
	}
	return File{}, unknownFormat(format)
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
	Race    []laneState    `json:"race,omitempty"`
	Earlier []earlierState `json:"earlier_plans,omitempty"`
}

// earlierState is a plan that has left the race. The move "restore" takes its number.
type earlierState struct {
	Number   int    `json:"number"`
	Strategy string `json:"strategy"`
	Seed     uint64 `json:"seed"`
	Ticks    int    `json:"ticks"`
}

type laneState struct {
	Strategy string       `json:"strategy"`
	Ticks    int          `json:"ticks"`
	Optimal  bool         `json:"optimal"`
	DirtLeft int          `json:"dirt_left"`
	Robots   []robotState `json:"robots"`
	Fault    *faultState  `json:"fault,omitempty"`
	Error    string       `json:"error,omitempty"` // why its agent stopped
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
	for _, plan := range g.Earlier {
		state.Earlier = append(state.Earlier, earlierState{plan.Number, plan.Label(), plan.Seed, plan.Ticks})
	}
	return state
}

func newLaneState(run *robots.Run, tick int) laneState {
	failure, _ := run.Failure()
	lane := laneState{simulation.Label(run), run.Ticks(), run.Optimal(), run.DirtLeft(tick), make([]robotState, run.Robots()), nil, failure}
	if fault, broken := run.Fault(); broken {
		lane.Fault = &faultState{fault.Tick, fault.Robot + 1, strings.TrimPrefix(fault.Rule.Key, "plan.rule_")}
	}
	for robot := range lane.Robots {
		status := run.Robot(robot, tick)
		lane.Robots[robot] = robotState{status.Place.X, status.Place.Y, simulation.Tally{Travelled: status.Travelled, Cleaned: status.Cleaned}}
	}
	return lane
}
