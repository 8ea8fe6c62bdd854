package cli

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots/planner"
	"github.com/grilla/grilla/domain/robots/sweep"
	"github.com/grilla/grilla/internal/agent"
	"github.com/grilla/grilla/internal/locale"
)

type robotsSweepCommand struct {
	boardFlags
	Dirt     string   `placeholder:"LIST" help:"help.sweep_dirt"`
	Robots   string   `placeholder:"LIST" help:"help.sweep_robots"`
	Strategy []string `placeholder:"S" help:"help.sweep_strategy"`
	Seeds    int      `placeholder:"N" default:"20" help:"help.sweep_seeds"`
	Jobs     uint     `placeholder:"N" help:"help.sweep_jobs"`
	CSV      bool     `help:"help.sweep_csv"`
	agentFlags
	outputFlag
}

// Run prints the runs that were finished even when it is interrupted. A run in which the agent fails is left out, and makes the status 1.
func (c *robotsSweepCommand) Run(ctx context.Context, t *terminal) error {
	s, err := c.sweep(t)
	if err != nil {
		return err
	}
	results, failed, stopped := c.measure(ctx, t, s)
	if stopped != nil {
		t.notice(t.lang.T("robots.sweep.interrupted", "Done", len(results), "Count", s.Runs()))
	}
	if c.CSV {
		records := [][]string{sweep.Columns()}
		for _, result := range results {
			records = append(records, result.Record())
		}
		err = csv.NewWriter(t.out).WriteAll(records)
	} else if len(results) > 0 {
		_, err = io.WriteString(t.out, sweepReport(t.lang, s, results))
	}
	if failed > 0 {
		t.notice(t.lang.T("robots.sweep.failed", "Failed", failed, "Runs", s.Boards()))
		stopped = cmp.Or(stopped, err, errReported)
	}
	return errors.Join(stopped, err)
}

func (c *robotsSweepCommand) sweep(t *terminal) (s sweep.Sweep, err error) {
	s = sweep.Sweep{Seed: seedOf(c.Seed), Seeds: c.Seeds}
	if s.Own, err = c.strategies(t, c.Strategy...); err != nil {
		return s, err
	}
	for _, strategy := range s.Own {
		s.Strategies = append(s.Strategies, strategy.Name())
	}
	if s.Recipe, err = c.recipe(t); err != nil {
		return s, err
	}
	if s.Dirt, err = sweep.ParseCounts(c.Dirt); err != nil {
		return s, err
	}
	if s.Robots, err = sweep.ParseCounts(c.Robots); err != nil {
		return s, err
	}
	return s, s.Validate()
}

// failuresTold is how many of an agent's failures a sweep explains. It counts the rest.
const failuresTold = 5

// tellFailure explains why the agent failed on a board, and how to run that board alone.
func tellFailure(t *terminal, s sweep.Sweep, number int, failure error) {
	reason, _ := domain.Reason(failure)
	recipe, seed, _ := s.Trial(number) // the board was drawn from it
	flags := fmt.Sprint("--seed ", seed)
	if recipe.Dirt != nil {
		flags += fmt.Sprint(" --dirt ", *recipe.Dirt)
	}
	if recipe.Robots != nil {
		flags += fmt.Sprint(" --robots ", *recipe.Robots)
	}
	t.notice(t.lang.Tell(reason))
	t.notice(t.lang.T("robots.sweep.rerun", "Flags", flags))
}

// measure returns the results in the order of their boards, however many run at once, and how often the agent failed.
func (c *robotsSweepCommand) measure(ctx context.Context, t *terminal, s sweep.Sweep) (_ []sweep.Result, failed int, _ error) {
	var (
		mu   sync.Mutex
		done int
	)
	show := func(text string) {
		if takesEscapes(t.err) {
			_, _ = fmt.Fprint(t.err, "\r\x1b[K", text) // progress is not worth failing for
		}
	}
	defer show("")

	results := make([][]sweep.Result, s.Boards())
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	if c.Jobs > 0 {
		group.SetLimit(int(min(c.Jobs, 1024)))
	}
	for number := 0; number < len(results) && running.Err() == nil; number++ {
		group.Go(func() (err error) {
			results[number], err = s.Measure(running, number)
			mu.Lock()
			defer mu.Unlock()
			done += len(results[number])
			if errors.Is(err, agent.ErrFailed) || errors.Is(err, agent.ErrExtraAnswers) {
				if done, failed = done+1, failed+1; failed <= failuresTold {
					show("")
					tellFailure(t, s, number, err)
				}
				err = nil
			}
			show(t.lang.T("robots.sweep.progress", "Done", done, "Count", s.Runs()))
			return err
		})
	}
	err := group.Wait()
	if err == nil && done < s.Runs() {
		err = ctx.Err()
	}
	return slices.Concat(results...), failed, err
}

func sweepReport(lang locale.Language, s sweep.Sweep, results []sweep.Result) string {
	unfinished := slices.ContainsFunc(results, func(r sweep.Result) bool { return r.DirtLeft > 0 })
	spread := func(s sweep.Spread) string { return fmt.Sprintf("%.1f ± %.1f", s.Mean, s.SD) }
	summaries := s.Summarize(results)
	rows := make([][]string, 1+len(summaries))
	column := func(shown bool, key string, cell func(sweep.Summary) string) {
		if shown {
			rows[0] = append(rows[0], lang.T(key))
			for i, summary := range summaries {
				rows[1+i] = append(rows[1+i], cell(summary))
			}
		}
	}
	column(len(s.Dirt) > 0, "robots.sweep.dirt", func(s sweep.Summary) string { return fmt.Sprint(s.Dirt) })
	column(len(s.Robots) > 0, "robots.sweep.robots", func(s sweep.Summary) string { return fmt.Sprint(s.Robots) })
	column(true, "robots.sweep.strategy", func(s sweep.Summary) string { return s.Strategy })
	column(true, "robots.sweep.runs", func(s sweep.Summary) string { return fmt.Sprint(s.Runs) })
	column(true, "robots.sweep.ticks", func(s sweep.Summary) string { return spread(s.Ticks) })
	column(true, "robots.sweep.steps", func(s sweep.Summary) string { return spread(s.Steps) })
	column(true, "robots.sweep.bound", func(s sweep.Summary) string { return spread(s.LowerBound) })
	column(true, "robots.sweep.optimal", func(s sweep.Summary) string { return fmt.Sprint(s.Optimal) })
	column(unfinished, "robots.sweep.unfinished", func(s sweep.Summary) string { return fmt.Sprint(s.Unfinished) })

	parts := []string{
		lang.T("robots.sweep.heading", "Runs", len(results), "First", s.Seed, "Last", results[len(results)-1].Seed) + "\n",
		alignRight(rows),
	}
	if unfinished {
		parts = append(parts, lang.T("robots.sweep.unfinished_note", "Limit", planner.ReactiveTickLimit)+"\n")
	}
	return strings.Join(parts, "\n")
}
