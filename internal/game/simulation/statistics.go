package simulation

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/room"
)

// Statistics is the Data of a finished run's [room.Result], as JSON. The result's
// Topic is the strategy, and its Key is for [Recall].
type Statistics struct {
	Strategy   string  `json:"strategy"`
	Seed       uint64  `json:"seed"`
	Width      int     `json:"width"`
	Height     int     `json:"height"`
	Walls      int     `json:"walls"`
	Dirt       int     `json:"dirt"`
	Ticks      int     `json:"ticks"`
	LowerBound int     `json:"lower_bound"`
	Optimal    bool    `json:"optimal"`
	Complete   bool    `json:"complete"`
	Travelled  int     `json:"travelled"`
	Cleaned    int     `json:"cleaned"`
	Robots     []Tally `json:"robots"`
}

// Tally is what one robot did.
type Tally struct {
	Travelled int `json:"travelled"`
	Cleaned   int `json:"cleaned"`
}

// Measure returns the statistics of a whole run.
func Measure(run *robots.Run) Statistics {
	board, end := run.Board(), run.Ticks()
	s := Statistics{
		Strategy: run.Strategy(), Seed: run.Seed(),
		Width: board.Width(), Height: board.Height(), Walls: board.Count(robots.Wall), Dirt: board.Count(robots.Dirt),
		Ticks: end, LowerBound: run.LowerBound(), Optimal: run.Optimal(), Complete: run.Complete(),
		Travelled: run.Travelled(end), Cleaned: run.DirtLeft(0) - run.DirtLeft(end),
	}
	for robot := range run.Robots() {
		status := run.Robot(robot, end)
		s.Robots = append(s.Robots, Tally{status.Travelled, status.Cleaned})
	}
	return s
}

// results says when each run will finish under a playback. The store keeps a
// result whose time has passed, so a run counts once however often it is watched.
func (s Setup) results(loaded int64, playback robots.Playback, now time.Time) ([]room.Result, error) {
	if s.Replay {
		return nil, nil
	}
	results := make([]room.Result, len(s.Runs))
	for i, run := range s.Runs {
		data, err := json.Marshal(Measure(run))
		if err != nil {
			return nil, err
		}
		results[i] = room.Result{Key: resultKey(loaded, run), Topic: run.Strategy(), At: finish(run, playback, now), Data: string(data)}
	}
	return results, nil
}

// finish returns when a run is over, or zero if the playback is paused before then.
func finish(run *robots.Run, playback robots.Playback, now time.Time) time.Time {
	if playback.Tick(now) >= run.Ticks() {
		return now
	}
	playback.Ticks = run.Ticks()
	at, _ := playback.Finish(now)
	return at
}

func resultKey(loaded int64, run *robots.Run) string {
	return fmt.Sprintf("%d/%s", loaded, run.Strategy())
}

// Recall finds the run of a result in a room's setup and log, and returns the setup that replays it.
func Recall(setup string, log []room.Event, key string) (Setup, error) {
	missing := domain.Refuse("simulation.no_such_run")
	var loaded int64
	if _, err := fmt.Sscanf(key, "%d/", &loaded); err != nil || loaded < 0 || loaded > int64(len(log)) {
		return Setup{}, missing
	}
	if loaded > 0 {
		var err error
		if _, setup, err = readEvent(log[loaded-1].Text); err != nil || setup == "" {
			return Setup{}, missing
		}
	}
	stored, err := readSetup(setup)
	if err != nil {
		return Setup{}, err
	}
	for _, run := range stored.Runs {
		if resultKey(loaded, run) == key {
			return Setup{Recipe: stored.Recipe, Runs: []*robots.Run{run}, Replay: true}, nil
		}
	}
	return Setup{}, missing
}
