// Package agent lets somebody's own program steer the cleaning robots.
//
// The program starts once for each board. Before every tick it is sent a line of JSON with what
// the robots sense, and answers a line with a word for each robot, and perhaps a note for each after a #.
// Only the command line uses this package: the server never runs a visitor's code.
package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
)

// Agent is a [planner.Strategy] that asks a program.
type Agent struct {
	Label   string
	Command []string      // the program and its arguments, for no shell
	Sense   *int          // the radius of the robots' senses; nil if they know everything
	Timeout time.Duration // for each answer
	Stderr  io.Writer
	// Start, unless nil, starts the command in place of its own method, as to confine it. It must leave it leading a process group.
	Start func(*exec.Cmd) error
}

// The ways in which a program that has started can go wrong. [Agent.Clean] joins each to a refusal that tells the cause.
var (
	// ErrFailed is a wrong answer, an early exit or silence. The run so far comes with it.
	ErrFailed = errors.New("the agent failed")
	// ErrExtraAnswers is more lines than questions. The answers were then applied late, so no run comes with it.
	ErrExtraAnswers = errors.New("the agent gave more answers than it was asked for")
)

// Name implements [planner.Strategy].
func (a Agent) Name() string { return a.Label }

// Clean implements [planner.Strategy]. It stops where a reactive run does, and leaves no process behind.
func (a Agent) Clean(ctx context.Context, board robots.Board, seed uint64) (*robots.Simulation, error) {
	simulation, err := robots.Simulate(board)
	if a.Sense != nil {
		simulation, err = robots.SimulateWithSense(board, *a.Sense)
	}
	if err != nil {
		return nil, err
	}
	program, err := start(ctx, a)
	if err != nil {
		return nil, err
	}
	defer program.stop()
	for err == nil && simulation.DirtLeft() > 0 && simulation.Ticks() < planner.ReactiveTickLimit {
		err = tick(simulation, board.Count(robots.Robot), program.ask)
	}
	if err == nil {
		err = program.finish()
	}
	switch reason, refused := domain.Reason(err); {
	case err == nil && ctx.Err() == nil:
		return simulation, nil
	case !refused || ctx.Err() != nil:
		return nil, cmp.Or(ctx.Err(), err)
	case reason.Key == linesCounted || isAnswer(program.nextLine(), board.Count(robots.Robot)): // what seemed wrong was a leftover print
		return nil, errors.Join(ErrExtraAnswers, domain.Refuse("agent.extra_answers", "Seed", seed, "Cause", reason))
	default:
		return simulation, errors.Join(ErrFailed, domain.Refuse("agent.failed", "Tick", simulation.Ticks(), "Seed", seed, "Cause", reason))
	}
}

// percept is what an agent is sent before a tick.
type percept struct {
	Tick   int      `json:"tick"`
	Board  []string `json:"board"`
	Robots [][2]int `json:"robots"`
}

// tick is one round of the protocol.
func tick(simulation *robots.Simulation, count int, ask func(line []byte) (string, error)) error {
	sensed := percept{simulation.Ticks(), simulation.View(), make([][2]int, count)}
	for robot := range sensed.Robots {
		place := simulation.Place(robot)
		sensed.Robots[robot] = [2]int{place.X, place.Y}
	}
	line, _ := json.Marshal(sensed) // numbers and text always encode
	answer, err := ask(append(line, '\n'))
	if err != nil {
		return err
	}
	moves, notes, _ := strings.Cut(answer, "#")
	steps, err := readSteps(moves, count)
	if err != nil {
		return err
	}
	for robot := range count {
		note := notes // the last robot's may hold a # of its own
		if robot < count-1 {
			note, notes, _ = strings.Cut(notes, "#")
		}
		simulation.Note(robot, note)
	}
	return simulation.Steer(steps)
}

var words = map[string]domain.Point{"up": {Y: -1}, "down": {Y: 1}, "left": {X: -1}, "right": {X: 1}, "wait": {}}

func readSteps(answer string, count int) ([]domain.Point, error) {
	answer = strings.TrimSpace(answer)
	steps := make([]domain.Point, 0, count)
	for word := range strings.FieldsSeq(answer) {
		step, known := words[strings.ToLower(word)]
		if !known {
			return nil, domain.Refuse("agent.wrong_word", "Answer", visible(answer), "Word", visible(word))
		}
		steps = append(steps, step)
	}
	if len(steps) != count {
		return nil, domain.Refuse("agent.wrong_count", "Answer", visible(answer), "Got", len(steps), "Want", count)
	}
	return steps, nil
}

func isAnswer(line string, count int) bool {
	moves, _, _ := strings.Cut(line, "#")
	_, err := readSteps(moves, count)
	return err == nil
}

// visible spells out, as Go escapes them, the characters of a text that a terminal would not show.
func visible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}
