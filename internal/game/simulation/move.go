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
func (g *Game) Resolve(move string, now time.Time) (room.Outcome, error) {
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

// Resume is a fork's first move. A fork copies the log but no results, so runs
// that are playing have to say again when they will finish.
func (g *Game) Resume(now time.Time) (room.Outcome, error) {
	if !g.Playback.Playing(now) {
		return room.Outcome{}, nil
	}
	return g.set(g.Playback, now), nil
}

func (g *Game) set(playback robots.Playback, now time.Time) room.Outcome {
	return room.Outcome{Event: writeEvent(clockEvent, playback), Results: g.results(playback, now)}
}

// Change puts other runs in the room, at tick 0 and the same speed. They play unless somebody had paused.
func (g *Game) Change(setup Setup, now time.Time) (room.Outcome, error) {
	playback := robots.Playback{Ticks: setup.Ticks(), SpeedMS: g.Playback.SpeedMS}
	if g.Playback.Playing(now) || g.Playback.Done(now) {
		playback = playback.Play(now)
	}
	text, err := json.Marshal(setup)
	if err != nil {
		return room.Outcome{}, err
	}
	// The runs that are left unfinished must not be listed when their time comes.
	results := slices.Concat(g.results(g.Playback.Pause(now), now), setup.results(playback, now))
	return room.Outcome{Event: writeEvent(runsEvent, playback) + " " + string(text), Results: results}, nil
}
