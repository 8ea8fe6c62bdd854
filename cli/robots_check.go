package cli

import (
	"context"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
)

type robotsCheckCommand struct {
	File string `arg:"" help:"help.check_file"`
	JSON bool   `help:"help.run_json"`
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
	if fault, broken := plan.Fault(); broken {
		return &domain.Refusal{Message: fault.Message()}
	}
	bound, err := planner.LowerBound(ctx, plan.Board())
	if err != nil {
		return err
	}
	return printRun(t, plan.AsPlan(plan.Strategy(), plan.Seed(), bound), c.JSON)
}
