package simulation

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// Resolve works out a move of the playback: play, pause, step, back, again, seek TICK or speed MS.
// It also takes drop, which needs no planning either.
func (g *Game) Resolve(move string, now time.Time) (room.Outcome, error) {
	if verb, words := game.Split(move); verb == "drop" {
		return g.drop(words, now)
	}
	playback, err := g.control(move, now)
	if err != nil || writeEvent(clockEvent, playback) == writeEvent(clockEvent, g.Playback) {
		return room.Outcome{}, err
	}
	return g.set(playback, now), nil
}

func (g *Game) control(move string, now time.Time) (robots.Playback, error) {
	p := g.Playback
	verb, words := game.Split(move)
	argument := strings.Join(words, " ")
	if verb == "seek" || verb == "speed" {
		number, err := strconv.Atoi(argument)
		switch {
		case err != nil:
			return p, domain.Refuse("simulation.needs_number_"+verb, "Text", argument)
		case verb == "seek":
			return p.Seek(now, number)
		}
		return p.WithSpeed(now, number)
	}
	switch strings.TrimSpace(verb + " " + argument) {
	case "play":
		return p.Play(now), nil
	case "pause":
		return p.Pause(now), nil
	case "step":
		return p.Step(now), nil
	case "back":
		return p.Pause(now).Seek(now, max(p.Tick(now)-1, 0))
	case "again":
		p.From, p.Since = 0, now
		return p, nil
	}
	return p, domain.Refuse("simulation.unknown_move", "Move", game.Excerpt(move))
}

// Resume is a fork's first move. A fork copies the log but no achievements, so runs
// that are playing have to say again when they will finish.
func (g *Game) Resume(now time.Time) (room.Outcome, error) {
	if !g.Playback.Playing(now) {
		return room.Outcome{}, nil
	}
	return g.set(g.Playback, now), nil
}

func (g *Game) set(playback robots.Playback, now time.Time) room.Outcome {
	return room.Outcome{Event: writeEvent(clockEvent, playback), Achievements: g.achievements(playback, now)}
}

// DropMove returns the move that takes a run out of a race by its name. Unlike "drop N",
// it cannot take another run when it comes twice, or after the race has changed.
func DropMove(run *robots.Run) string { return "drop " + strings.Join(dropWords(run), " ") }

func dropWords(run *robots.Run) []string {
	if run.IsPlan() {
		return strings.Fields("plan " + run.Strategy())
	}
	return []string{"strategy", run.Strategy()}
}

// drop takes a run out of a race. The words are its number, counted from 1, or those of its [DropMove].
func (g *Game) drop(words []string, now time.Time) (room.Outcome, error) {
	text := strings.Join(words, " ")
	lane, _ := strconv.Atoi(text) // what is no number is no lane
	if len(words) > 1 && (words[0] == "plan" || words[0] == "strategy") {
		lane = 1 + slices.IndexFunc(g.Runs, func(run *robots.Run) bool { return slices.Equal(dropWords(run), words) })
		if lane == 0 || !g.Race() {
			return room.Outcome{}, domain.Refuse("simulation.not_racing", "Cause", Name(game.Excerpt(strings.Join(words[1:], " "))))
		}
	}
	if lane < 1 || lane > len(g.Runs) || !g.Race() {
		return room.Outcome{}, domain.Refuse("simulation.cannot_drop", "Text", text, "Runs", len(g.Runs))
	}
	return g.Change(Setup{Recipe: g.Recipe, Runs: slices.Delete(slices.Clone(g.Runs), lane-1, lane), Replay: g.Replay}, now)
}

// Change puts other runs in the room, at tick 0 and the same speed. They play unless somebody had paused.
// The setup's Sent names the plan that has just come, if any. If that has [Stopped], it is shown there instead. A task stays one.
func (g *Game) Change(setup Setup, now time.Time) (room.Outcome, error) {
	playback := robots.Playback{Ticks: setup.Ticks(), SpeedMS: g.Playback.SpeedMS}
	if g.Broken() || g.Playback.Playing(now) || g.Playback.Done(now) { // the pause at a broken plan was nobody's choice
		playback = playback.Play(now)
	}
	arrived := setup.Sent
	setup.Task, setup.Sent = g.Task, map[string]Sent{}
	for _, plan := range setup.Plans() {
		sent, fresh := arrived[plan.Strategy()]
		if !fresh {
			sent = g.sentOf(plan)
		} else if Stopped(plan) {
			playback.From, playback.Since = plan.Ticks(), time.Time{}
		}
		setup.Sent[plan.Strategy()] = sent
	}
	if err := g.allows(setup); err != nil {
		return room.Outcome{}, err
	}
	text, err := json.Marshal(setup)
	if err != nil {
		return room.Outcome{}, err
	}
	// The runs that are left unfinished must not be listed when their time comes.
	achievements := slices.Concat(g.achievements(g.Playback.Pause(now), now), setup.achievements(playback, now))
	helps := max(len(g.work.after(g.Setup, setup).Helps)-len(g.work.Helps), 0)
	return room.Outcome{Event: writeEvent(runsEvent, playback) + " " + string(text), Achievements: achievements, Helps: helps}, nil
}
