package simulation

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/room"
)

// Statistics is the Data of a finished run's [room.Achievement], as JSON. The achievement's
// Topic is the strategy, and its Key is for [Recall].
type Statistics struct {
	Strategy   string  `json:"strategy"`
	Plan       bool    `json:"plan,omitempty"`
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
		Strategy: run.Strategy(), Plan: run.IsPlan(), Seed: run.Seed(),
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

// achievements says when each run will finish under a playback. The store keeps an
// achievement whose time has passed, so a run counts once however often it is watched.
// A plan that has [Stopped] never finishes.
func (s Setup) achievements(playback robots.Playback, now time.Time) (achievements []room.Achievement) {
	if s.Replay || s.Bare() {
		return nil
	}
	for _, run := range s.Runs {
		if Stopped(run) {
			continue
		}
		achievement := achievementOf(run)
		achievement.At = finish(run, playback, now)
		achievements = append(achievements, achievement)
	}
	return achievements
}

// achievementOf keys a run by what it is, so one that comes back to a room, alone or in a race, is the same achievement.
// Keys are stored and [Recall] works them out again, so what goes into one never changes.
func achievementOf(run *robots.Run) room.Achievement {
	data, _ := json.Marshal(Measure(run)) // numbers and text always encode
	identity := fmt.Appendln(nil, run.Board(), run.Strategy(), run.Seed(), run.Ticks())
	if run.IsPlan() { // its name does not settle what it does
		for robot := range run.Robots() {
			for _, p := range run.Path(robot) {
				identity = binary.AppendUvarint(binary.AppendUvarint(identity, uint64(p.X)), uint64(p.Y))
			}
		}
	}
	sum := sha256.Sum256(identity)
	return room.Achievement{Key: hex.EncodeToString(sum[:8]), Topic: run.Strategy(), Data: string(data)}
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

// Recall finds the run of an achievement in a room's setup and log, and returns the setup that replays it.
func Recall(first string, log []room.Event, key string) (Setup, error) {
	setups := []string{first}
	for _, event := range log {
		if _, setup, _ := readEvent(event.Text); setup != "" {
			setups = append(setups, setup)
		}
	}
	for _, text := range slices.Backward(setups) {
		setup, err := readSetup(text)
		if err != nil {
			return Setup{}, err
		}
		for _, run := range setup.Runs {
			if achievementOf(run).Key == key {
				return setup.replayOf(run), nil
			}
		}
	}
	return Setup{}, domain.Refuse("simulation.no_such_run")
}
