// Package class is the room in which a teacher sets tasks. It knows no game: a task is any room's
// start. Students and their copies of the tasks are rooms of their own below it, so its log holds no name.
//
// The stored setup is [Setup] as JSON. The stored events are
//
//	tasks JSON    these are added, and numbered on from the last
//	drop NUMBER   that task is withdrawn
//	close, open
//	ranking on    students see the rankings; or off
package class

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

const (
	// MaxTasks is the most tasks in a class.
	MaxTasks = 30
	// maxBytes bounds a class's tasks together, as each student gets a copy of them all.
	maxBytes = 2 << 20
)

// Setup is what a class starts from.
type Setup struct {
	Help  bool   `json:"help"`
	Tasks []Task `json:"tasks"`
}

// Task is what each student's copy of a room starts from.
type Task struct {
	Kind  string          `json:"kind"`
	Setup json.RawMessage `json:"setup"`
	Log   []string        `json:"log,omitempty"`

	Title   domain.Message `json:"title"`
	Picture game.Thumbnail `json:"picture"`
	// Number names the task for good, whichever others are dropped.
	Number int `json:"-"`
}

// Size returns about how many bytes a copy of the tasks takes.
func Size(tasks []Task) (bytes int) {
	for _, task := range tasks {
		bytes += len(task.Setup)
		for _, event := range task.Log {
			bytes += len(event)
		}
	}
	return bytes
}

// Check refuses more tasks than a class takes.
func Check(tasks []Task) error {
	switch {
	case len(tasks) > MaxTasks:
		return domain.Refuse("class.too_many_tasks", "Max", MaxTasks, "Tasks", len(tasks))
	case Size(tasks) > maxBytes:
		return domain.Refuse("class.tasks_too_large", "Megabytes", maxBytes>>20)
	}
	return nil
}

// Game is a class. An event replaces its list of tasks, and never changes it, so a copy can be read unlocked.
type Game struct {
	Setup   // as it now stands
	Closed  bool
	Ranking bool // students see it

	numbered int
}

// Open returns the class of a stored setup.
func Open(setup string) (*Game, error) {
	var stored Setup
	err := json.Unmarshal([]byte(setup), &stored)
	g := &Game{Setup: Setup{Help: stored.Help}}
	g.add(stored.Tasks)
	return g, err
}

func (g *Game) add(tasks []Task) {
	for i := range tasks {
		g.numbered++
		tasks[i].Number = g.numbered
	}
	g.Tasks = slices.Concat(g.Tasks, tasks)
}

// Place returns the index in Tasks of the task with that number, or -1.
func (g *Game) Place(number string) int {
	return slices.IndexFunc(g.Tasks, func(task Task) bool { return task.Handle() == number })
}

// Handle finds a student's copy of the task.
func (t Task) Handle() string { return strconv.Itoa(t.Number) }

// Title names a class that has no name.
func (g *Game) Title() domain.Message { return domain.Say("class.untitled") }

// Summary says whether the class is open, and counts its tasks.
func (g *Game) Summary() game.Summary {
	summary := game.Summary{State: domain.Say("class.state_open", "Count", len(g.Tasks))}
	if g.Closed {
		summary.State = domain.Say("class.state_closed", "Count", len(g.Tasks))
	}
	return summary
}

// Resolve works out close, open, "ranking on", "ranking off" or "drop NUMBER". One that would change nothing has no event.
func (g *Game) Resolve(move string) (room.Outcome, error) {
	verb, words := game.Split(move)
	event := strings.ToLower(strings.Join(append([]string{verb}, words...), " "))
	var changes bool
	switch {
	case event == "close", event == "open":
		changes = g.Closed != (event == "close")
	case event == "ranking on", event == "ranking off":
		changes = g.Ranking != (event == "ranking on")
	case verb == "drop" && len(words) == 1:
		changes = g.Place(words[0]) >= 0
	default:
		return room.Outcome{}, domain.Refuse("class.unknown_move", "Move", game.Excerpt(move))
	}
	if !changes {
		return room.Outcome{}, nil
	}
	return room.Outcome{Event: event}, nil
}

// Add works out the event that adds tasks.
func (g *Game) Add(tasks []Task) (room.Outcome, error) {
	if len(tasks) == 0 {
		return room.Outcome{}, domain.Refuse("class.no_tasks")
	}
	if err := Check(slices.Concat(g.Tasks, tasks)); err != nil {
		return room.Outcome{}, err
	}
	text, err := json.Marshal(tasks)
	return room.Outcome{Event: "tasks " + string(text)}, err
}

// Apply implements [room.Game].
func (g *Game) Apply(event room.Event) ([]room.Part, error) {
	switch verb, rest, _ := strings.Cut(event.Text, " "); verb {
	case "close", "open":
		g.Closed = verb == "close"
	case "ranking":
		g.Ranking = rest == "on"
	case "drop":
		g.Tasks = slices.DeleteFunc(slices.Clone(g.Tasks), func(task Task) bool { return task.Handle() == rest })
	case "tasks":
		var tasks []Task
		if err := json.Unmarshal([]byte(rest), &tasks); err != nil {
			return nil, err
		}
		g.add(tasks)
	default:
		return nil, fmt.Errorf("no class has the event %.40q", event.Text)
	}
	return []room.Part{room.Whole}, nil
}
