package handlers

import (
	"strconv"

	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/simulation"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views/robotsview"
)

func moveSimulation(r *move, s play.Simulation) error {
	if robot, err := strconv.Atoi(r.FormValue("robot")); err == nil {
		r.back = "?robot=" + strconv.Itoa(robot)
	}
	if verb, _ := game.Split(r.moveText()); verb == "plan" {
		return addPlan(r, s)
	}
	return s.Move(ctxOf(r), r.moveText())
}

// showRobot answers with one robot's story. Frames are shared, so each viewer asks for the robot of their own choice.
func showRobot(r *roomRequest, s play.Simulation) error {
	return r.sendAnswer(s.View(ctxOf(r), func(g play.Game, _ room.Stamp) error {
		return r.reply(robotsview.RobotFragments(g.(*simulation.Game), r.Param("robot"))...)
	}))
}

func replayRun(r *roomRequest, s play.Simulation) error {
	if err := r.server.limits.Copy(r, s.Size()); err != nil {
		return err
	}
	if r.FormValue("run") == "best" {
		ref, err := s.ReplayBest(ctxOf(r))
		return enter(r, ref, err)
	}
	ref, err := s.Replay(ctxOf(r), r.FormValue("run"))
	return enter(r, ref, err)
}

func editBoard(r *roomRequest, s play.Simulation) error {
	ref, err := s.Edit(ctxOf(r))
	return enter(r, ref, err)
}
