package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/agent"
	"github.com/grilla/grilla/internal/locale"
)

type robotsRunCommand struct {
	boardFlags
	Dirt     *int   `placeholder:"N" help:"help.run_dirt"`
	Robots   *int   `placeholder:"N" help:"help.run_robots"`
	Strategy string `placeholder:"S" help:"help.run_strategy"`
	Room     string `placeholder:"URL" help:"help.run_room"`
	JSON     bool   `help:"help.run_json"`
	agentFlags
	outputFlag
}

func (c *robotsRunCommand) Run(ctx context.Context, t *terminal) error {
	strategies, err := c.strategies(t, c.Strategy)
	if err != nil {
		return err
	}
	if c.Room != "" {
		return c.runInRooms(ctx, t, strategies[0])
	}
	recipe, err := c.recipe(t)
	if err != nil {
		return err
	}
	recipe.Dirt, recipe.Robots = cmp.Or(c.Dirt, recipe.Dirt), c.Robots
	seed := recipe.PickSeed(func() uint64 { return seedOf(c.Seed) })
	board, err := recipe.Draw(seed)
	if err == nil {
		_, err = c.clean(ctx, t, strategies[0], board, seed)
	}
	return err
}

// runInRooms prints each run before it sends it, and goes on to the next task when one fails.
func (c *robotsRunCommand) runInRooms(ctx context.Context, t *terminal, strategy planner.Strategy) error {
	if c.Board != "" || cmp.Or(c.Width, c.Height, c.Dirt, c.Robots) != nil {
		return domain.Refuse("agent.board_with_room")
	}
	rooms, err := findRooms(ctx, t, c.Room)
	if err != nil {
		return err
	}
	var failed error
	report := func(err error) error {
		reason, refused := domain.Reason(err)
		if !refused {
			return err
		}
		t.notice(t.lang.Tell(reason))
		failed = errReported
		return nil
	}
	sender := senderID(t)
	for _, room := range rooms {
		run, err := c.clean(ctx, t, c.inTask(t, strategy, room.Sense), room.Board, *cmp.Or(c.Seed, &room.Seed))
		if err = report(err); err == nil && run != nil {
			err = report(room.send(ctx, t, run, sender))
		}
		if err != nil {
			return err
		}
	}
	return failed
}

// clean runs a strategy, and prints its run. The run of an agent that fails comes with the error, as far as it got.
func (c *robotsRunCommand) clean(ctx context.Context, t *terminal, strategy planner.Strategy, board robots.Board, seed uint64) (*robots.Run, error) {
	simulation, failure := strategy.Clean(ctx, board, seed)
	if failure != nil && !errors.Is(failure, agent.ErrFailed) {
		return nil, failure
	}
	bound, err := planner.LowerBound(ctx, board)
	if err != nil {
		return nil, err
	}
	run := simulation.Run(strategy.Name(), seed, bound)
	if len(c.Command) > 0 {
		run = run.AsPlan(run.Strategy(), seed, bound)
	}
	if reason, failed := domain.Reason(failure); failed {
		run = run.WithFailure(t.lang.Tell(reason))
	}
	return run, cmp.Or(printRun(t, run, c.JSON), failure)
}

func printRun(t *terminal, run *robots.Run, asJSON bool) (err error) {
	if asJSON {
		_, err = t.out.Write(robots.WritePlan(run))
	} else {
		_, err = io.WriteString(t.out, runReport(t.lang, run))
	}
	return err
}

func runReport(lang locale.Language, run *robots.Run) string {
	board, ticks := run.Board(), run.Ticks()
	dirt := board.Count(robots.Dirt)
	cleaned := dirt - run.DirtLeft(ticks)
	heading := lang.T("robots.report.heading", "Width", board.Width(), "Height", board.Height(),
		"Dirt", dirt, "Robots", run.Robots(), "Strategy", run.Strategy(), "Seed", run.Seed())
	if radius, limited := run.Sense(); limited {
		heading += lang.T("robots.report.sense", "Radius", radius)
	}

	rows := [][]string{{lang.T("robots.report.robot"), lang.T("robots.report.start"), lang.T("robots.report.travelled"), lang.T("robots.report.cleaned")}}
	for robot := range run.Robots() {
		start, end := run.Robot(robot, 0).Place, run.Robot(robot, ticks)
		rows = append(rows, []string{fmt.Sprint(robot + 1), fmt.Sprintf("%d,%d", start.X, start.Y), fmt.Sprint(end.Travelled), fmt.Sprint(end.Cleaned)})
	}
	rows = append(rows, []string{lang.T("robots.report.total"), "", fmt.Sprint(run.Travelled(ticks)), fmt.Sprint(cleaned)})
	if run.IsPlan() {
		total := 0
		for robot := range run.Robots() {
			bumps := len(run.Bumps(robot))
			rows[1+robot], total = append(rows[1+robot], fmt.Sprint(bumps)), total+bumps
		}
		rows[0], rows[len(rows)-1] = append(rows[0], lang.T("robots.report.bumps")), append(rows[len(rows)-1], fmt.Sprint(total))
	}

	verdict := "robots.report.complete"
	switch _, failed := run.Failure(); {
	case failed:
		verdict = "robots.report.failed"
	case run.Optimal():
		verdict = "robots.report.optimal"
	case !run.Complete() && ticks != planner.ReactiveTickLimit:
		verdict = "robots.report.ended"
	case !run.Complete():
		verdict = "robots.report.stopped"
	}
	return strings.Join([]string{heading + "\n", board.String(), alignRight(rows),
		lang.T(verdict, "Ticks", ticks, "Count", ticks, "Bound", run.LowerBound(), "Cleaned", cleaned, "Dirt", dirt) + "\n"}, "\n")
}

// alignRight lays rows of equal length out as a table.
func alignRight(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			fmt.Fprintf(&table, "%*s", widths[i]+2*min(i, 1), cell)
		}
		table.WriteByte('\n')
	}
	return table.String()
}
