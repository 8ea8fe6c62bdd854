package handlers

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/boardeditor"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
	"github.com/grilla/grilla/views/robotsview"
)

const simulationKind = "simulation"

type simulationRoom struct{ *simulation.Game }

func openSimulation(setup string) (hosted, error) {
	g, err := simulation.Open(setup)
	return simulationRoom{g}, err
}

func (r simulationRoom) title() domain.Message { return robotsview.SimulationTitle(r.Setup) }

func (r simulationRoom) page(frame views.Room) templ.Component {
	return robotsview.SimulationPage(frame, r.Game)
}

func (r simulationRoom) fragments(parts []room.Part, watching bool) []views.Fragment {
	return robotsview.SimulationFragments(r.Game, parts, watching)
}

// setup returns the runs that the room has now. They never change, so they can be read unlocked.
func (r simulationRoom) setup(s *seat) (setup simulation.Setup) {
	s.read(func() { setup = r.Setup })
	return setup
}

func (r simulationRoom) move(s *seat) error {
	if robot, err := strconv.Atoi(s.FormValue("robot")); err == nil {
		s.back = "?robot=" + strconv.Itoa(robot)
	}
	switch verb, words := game.Split(s.moveText()); verb {
	case "new":
		return r.redraw(s, strings.Join(words, " "))
	case "strategy":
		return r.replan(s, strings.Join(words, " "))
	}
	return r.control(s, s.moveText())
}

func (r simulationRoom) start(s *seat) error { return r.control(s, "play") }

func (r simulationRoom) control(s *seat, move string) error {
	return s.commit(func(now time.Time) (room.Outcome, error) { return r.Resolve(move, now) })
}

// redraw changes to a new board of the same recipe.
func (r simulationRoom) redraw(s *seat, seedText string) error {
	seed, err := readSeed(seedText)
	if err != nil {
		return err
	}
	order, err := r.setup(s).Reorder(seed)
	if err != nil {
		return err
	}
	board, err := order.Recipe.Draw(seed)
	if err != nil {
		return err
	}
	return r.change(s, order, board)
}

// replan changes to other strategies on the same board.
func (r simulationRoom) replan(s *seat, names string) error {
	strategies, err := simulation.Strategies(names)
	if err != nil {
		return err
	}
	setup := r.setup(s)
	return r.change(s, simulation.Order{Recipe: setup.Recipe, Seed: setup.Seed(), Strategies: strategies}, setup.Board())
}

func (r simulationRoom) change(s *seat, order simulation.Order, board robots.Board) error {
	setup, err := s.server.plan(s.ctx(), order, board)
	if err != nil {
		return err
	}
	return s.commit(func(now time.Time) (room.Outcome, error) { return r.Change(setup, now) })
}

// explain answers with one robot's story. Frames are shared, so each viewer asks for the robot of their own choice.
func (r simulationRoom) explain(s *seat) error {
	return s.answerWith(func() []views.Fragment { return robotsview.RobotFragments(r.Game, s.Param("robot")) })
}

func (r simulationRoom) fork(s *seat) error {
	return s.forkAll(only(func(copied simulationRoom, s *seat) error { return s.commit(copied.Resume) }))
}

// replay plays the stored run of one of the room's results, in a room of its own.
func (r simulationRoom) replay(s *seat) error {
	return s.copying(func() error {
		log, err := s.room.Log(s.ctx())
		if err != nil {
			return err
		}
		setup, err := simulation.Recall(s.room.Setup, log, s.FormValue("run"))
		if err != nil {
			return err
		}
		return s.server.create(s.Context, simulationKind, setup, only(simulationRoom.start))
	})
}

func (r simulationRoom) edit(s *seat) error {
	return s.server.create(s.Context, floorplanKind, boardeditor.Setup{Board: r.setup(s).Board()}, nil)
}

func (r simulationRoom) export(s *seat, format string) (file, error) {
	setup := r.setup(s)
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

// simulationState has the first run's fields as its own, and in a race every run's in Race.
type simulationState struct {
	stateHead
	Tick       int          `json:"tick"`
	Ticks      int          `json:"ticks"`
	Playing    bool         `json:"playing"`
	SpeedMS    int          `json:"speed_ms"`
	Done       bool         `json:"done"`
	Seed       uint64       `json:"seed"`
	Board      robots.Board `json:"board"`
	LowerBound int          `json:"lower_bound"`
	laneState
	Race []laneState `json:"race,omitempty"`
}

type laneState struct {
	Strategy string       `json:"strategy"`
	Ticks    int          `json:"ticks"`
	Optimal  bool         `json:"optimal"`
	DirtLeft int          `json:"dirt_left"`
	Robots   []robotState `json:"robots"`
}

type robotState struct {
	X int `json:"x"`
	Y int `json:"y"`
	simulation.Tally
}

func (r simulationRoom) state(head stateHead) any {
	state := simulationState{
		stateHead: head, Tick: r.Tick, Ticks: r.Ticks(), Playing: r.Playing, SpeedMS: r.Playback.SpeedMS, Done: r.Done(),
		Seed: r.Seed(), Board: r.Board(), LowerBound: r.LowerBound(), laneState: newLaneState(r.Runs[0], r.Tick),
	}
	if r.Race() {
		for _, run := range r.Runs {
			state.Race = append(state.Race, newLaneState(run, r.Tick))
		}
	}
	return state
}

func newLaneState(run *robots.Run, tick int) laneState {
	lane := laneState{run.Strategy(), run.Ticks(), run.Optimal(), run.DirtLeft(tick), make([]robotState, run.Robots())}
	for robot := range lane.Robots {
		status := run.Robot(robot, tick)
		lane.Robots[robot] = robotState{status.Place.X, status.Place.Y, simulation.Tally{Travelled: status.Travelled, Cleaned: status.Cleaned}}
	}
	return lane
}
