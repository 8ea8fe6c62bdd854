package cli

import (
	"context"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
)

type robotsCheckCommand struct {
	File string `arg:"" help:"help.check_file"`
	JSON bool   `help:"help.run_json"`
	outputFlag
}

func (c *robotsCheckCommand) Run(ctx context.Context, t *terminal) error {
	data, err := t.read(c.File)
	if err != nil {
		return err
	}
	plan, err := robots.ReadPlan(data)
	if err != nil {
		return err
	}
	if plan.Transposed() {
		defer t.notice(t.lang.T("plan.transposed"))
	}
	if fault, broken := plan.Fault(); broken {
		t.notice(t.lang.Tell(fault.Message()))
		return errReported
	}
	bound, err := planner.LowerBound(ctx, plan.Board())
	if err != nil {
		return err
	}
	return printRun(t, plan.AsPlan(plan.Strategy(), plan.Seed(), bound), c.JSON)
}
