package cli

import (
	"fmt"

	"github.com/grilla/grilla/domain/nonogram/format"
)

type nonogramPutCommand struct {
	Goal string `arg:"" help:"help.put_goal"`
}

func (c *nonogramPutCommand) Run(t *terminal) error {
	goal := c.Goal
	if goal == "-" {
		data, err := t.read(goal)
		if err != nil {
			return err
		}
		goal = string(data)
	}
	answer, err := format.Put(goal)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(t.out, answer)
	return err
}
