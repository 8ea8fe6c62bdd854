package mark

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"os/exec"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/agent"
	"github.com/grilla/grilla/internal/mark/confine"
)

// Robots returns the robots' brief, with that many boards of a recipe. Of the agent it takes the command, the senses and the timeout.
func Robots(ctx context.Context, seed uint64, recipe robots.Recipe, boards int, student agent.Agent) (Brief, error) {
	var rival planner.Strategy = planner.Optimized{}
	if student.Sense != nil {
		rival = planner.Explorer{Sense: *student.Sense}
	}
	brief := Brief{name: "robots", command: student.Command, timeout: 30 * time.Second}
	random := rand.New(rand.NewPCG(seed, 0xb0a2d))
	rivals := make([]*robots.Run, boards)
	for i := range rivals {
		boardSeed := recipe.PickSeed(func() uint64 { return random.Uint64N(1_000_000) })
		board, err := recipe.Draw(boardSeed)
		if err == nil {
			rivals[i], err = planner.Plan(ctx, rival, board, boardSeed)
		}
		if err != nil {
			return brief, err
		}
		name := domain.Say("mark.board", "Number", i+1, "Width", board.Width(), "Height", board.Height(), "Seed", boardSeed)
		brief.cases = append(brief.cases, outcome{name: name, size: board.Width() * board.Height()})
	}
	brief.run = func(ctx context.Context, in *workspace, outcomes []outcome) error {
		for i := 0; i < len(rivals) && ctx.Err() == nil; i++ {
			race(ctx, in, student, rivals[i], &outcomes[i])
		}
		return nil
	}
	return brief, nil
}

// race lets a student's robots clean the board that the rival cleaned.
func race(ctx context.Context, in *workspace, student agent.Agent, rival *robots.Run, o *outcome) {
	t := in.lang.T
	simulation, problem, printed := in.clean(ctx, student, rival)
	got := problem
	if simulation != nil {
		run := simulation.Run(student.Label, rival.Seed(), rival.LowerBound()).AsPlan(student.Label, rival.Seed(), rival.LowerBound())
		switch {
		case problem != "" && run.Ticks() == 0: // there is nothing to watch
		case problem != "":
			o.plan = robots.WritePlan(run.WithFailure(problem))
		case !run.Complete():
			o.plan, got = robots.WritePlan(run), t("mark.dirt_left", "Dirt", run.DirtLeft(run.Ticks()), "Ticks", run.Ticks())
		case run.Ticks() > rival.Ticks():
			o.passed, o.score = true, float64(rival.Ticks())/float64(run.Ticks())
			got = t("mark.slower", "Ticks", run.Ticks(), "Mark", rounded(100*o.score))
		default:
			o.pass()
			return
		}
	}
	o.problem = problem
	o.detail = section(t("mark.the_board"), rival.Board().String()) +
		labelled(t("plunit.expected"), t("mark.rival", "Ticks", rival.Ticks(), "Rival", rival.Strategy())) + labelled(t("plunit.got"), got)
	if problem != "" {
		o.detail += section(t("mark.errors"), lastLines(printed, 12))
	}
}

// clean returns as much of a run as there was, what went wrong, and the end of the agent's standard error.
func (w *workspace) clean(ctx context.Context, student agent.Agent, rival *robots.Run) (simulation *robots.Simulation, problem, printed string) {
	ctx, cancel := context.WithTimeout(ctx, w.timeout)
	defer cancel()
	var (
		errs    tail
		process *confine.Process
	)
	student.Stderr = &errs
	student.Start = func(cmd *exec.Cmd) (err error) {
		process, err = w.start(cmd)
		return err
	}
	simulation, err := student.Clean(ctx, rival.Board(), rival.Seed())
	printed = w.tidy(errs.String())
	reason, _ := domain.Reason(err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		problem = w.lang.T("mark.timeout", "Timeout", w.timeout) + " " + w.lang.T("mark.flush")
	case errors.Is(err, agent.ErrFailed):
		problem = w.tellFailure(*reason.Cause, simulation.Ticks(), printed)
	case err != nil:
		problem = w.lang.Explain(err)
	}
	if process != nil {
		problem = cmp.Or(w.tellLimit(process.Stop()), problem)
	}
	return simulation, problem, printed
}

// tellFailure says why an agent failed at a tick. It leaves out the board's seed, so that one fault reads the same on every board.
func (w *workspace) tellFailure(cause domain.Message, tick int, printed string) string {
	trouble := w.lang.Tell(cause)
	switch {
	case cause.Key == "agent.exited":
		trouble = w.tellCrash(*cause.Cause, printed)
	case cause.Key == "agent.silent" && tick == 0:
		trouble = w.lang.T("mark.never_answered", "Timeout", cause.Args["Timeout"])
	}
	return w.lang.T("mark.at_tick", "Tick", tick, "Trouble", trouble)
}
