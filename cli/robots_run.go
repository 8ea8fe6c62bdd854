package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/internal/locale"
)

type robotsRunCommand struct {
	boardFlags
	Dirt     *int   `placeholder:"N" help:"help.run_dirt"`
	Robots   *int   `placeholder:"N" help:"help.run_robots"`
	Strategy string `placeholder:"S" help:"help.run_strategy"`
	JSON     bool   `help:"help.run_json"`
}

func (c *robotsRunCommand) Run(ctx context.Context, t *terminal) error {
	strategy, err := planner.Named(c.Strategy)
	if err != nil {
		return err
	}
	recipe, err := c.recipe(t)
	if err != nil {
		return err
	}
	recipe.Dirt, recipe.Robots = c.Dirt, c.Robots
	seed := seedOf(c.Seed)
	board, err := recipe.Draw(seed)
	if err != nil {
		return err
	}
	run, err := planner.Plan(ctx, strategy, board, seed)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(t.out).Encode(newRunJSON(run))
	}
	_, err = io.WriteString(t.out, runReport(t.lang, run))
	return err
}

type runJSON struct {
	Seed       uint64       `json:"seed"`
	Strategy   string       `json:"strategy"`
	Board      robots.Board `json:"board"`
	Ticks      int          `json:"ticks"`
	LowerBound int          `json:"lower_bound"`
	DirtLeft   int          `json:"dirt_left"`
	Robots     []robotJSON  `json:"robots"`
}

type robotJSON struct {
	Assigned  [][2]int `json:"assigned"`
	Path      [][2]int `json:"path"`
	Travelled int      `json:"travelled"`
	Cleaned   int      `json:"cleaned"`
}

func newRunJSON(run *robots.Run) runJSON {
	out := runJSON{run.Seed(), run.Strategy(), run.Board(), run.Ticks(), run.LowerBound(), run.DirtLeft(run.Ticks()), nil}
	for robot := range run.Robots() {
		end := run.Robot(robot, run.Ticks())
		out.Robots = append(out.Robots, robotJSON{coordinates(run.Assigned(robot)), coordinates(run.Path(robot)), end.Travelled, end.Cleaned})
	}
	return out
}

func coordinates(places []domain.Point) [][2]int {
	pairs := make([][2]int, len(places))
	for i, p := range places {
		pairs[i] = [2]int{p.X, p.Y}
	}
	return pairs
}

func runReport(lang locale.Language, run *robots.Run) string {
	board, ticks := run.Board(), run.Ticks()
	dirt := board.Count(robots.Dirt)
	cleaned := dirt - run.DirtLeft(ticks)
	heading := lang.T("robots.report.heading", "Width", board.Width(), "Height", board.Height(),
		"Dirt", dirt, "Robots", run.Robots(), "Strategy", run.Strategy(), "Seed", run.Seed())

	rows := [][]string{{lang.T("robots.report.robot"), lang.T("robots.report.start"), lang.T("robots.report.travelled"), lang.T("robots.report.cleaned")}}
	for robot := range run.Robots() {
		start, end := run.Robot(robot, 0).Place, run.Robot(robot, ticks)
		rows = append(rows, []string{fmt.Sprint(robot + 1), fmt.Sprintf("%d,%d", start.X, start.Y), fmt.Sprint(end.Travelled), fmt.Sprint(end.Cleaned)})
	}
	rows = append(rows, []string{lang.T("robots.report.total"), "", fmt.Sprint(run.Travelled(ticks)), fmt.Sprint(cleaned)})

	verdict := "robots.report.complete"
	switch {
	case run.Optimal():
		verdict = "robots.report.optimal"
	case !run.Complete():
		verdict = "robots.report.stopped"
	}
	return strings.Join([]string{heading + "\n", board.String(), alignRight(rows),
		lang.T(verdict, "Ticks", ticks, "Bound", run.LowerBound(), "Cleaned", cleaned, "Dirt", dirt) + "\n"}, "\n")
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
