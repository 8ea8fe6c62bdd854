package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/agent"
	"github.com/grilla/grilla/internal/mark"
	"github.com/grilla/grilla/internal/mark/confine"
	"github.com/grilla/grilla/internal/sheet"
)

const maxMarkedBoards = 1000

type markCommands struct {
	Put         markPutCommand         `cmd:"" help:"mark.help_put"`
	Robots      markRobotsCommand      `cmd:"" help:"mark.help_robots"`
	Retroscreen markRetroscreenCommand `cmd:"" help:"mark.help_retroscreen"`
}

// markFlags are those of every brief.
type markFlags struct {
	Path string `arg:"" help:"mark.help_path"`

	One        bool           `help:"mark.help_one"`
	Seed       *uint64        `placeholder:"N" help:"mark.help_seed"`
	Build      string         `placeholder:"COMMAND" help:"mark.help_build"`
	Feedback   string         `placeholder:"DIR" help:"mark.help_feedback"`
	Output     string         `placeholder:"FILE" help:"mark.help_output"`
	Timeout    *time.Duration `placeholder:"TIME" help:"mark.help_timeout"`
	Jobs       uint32         `placeholder:"N" help:"mark.help_jobs"`
	Allow      []string       `placeholder:"DIR" sep:"none" help:"mark.help_allow"`
	Wrap       string         `placeholder:"COMMAND" xor:"confinement" help:"mark.help_wrap"`
	Unconfined bool           `xor:"confinement" help:"mark.help_unconfined"`
}

// submissionCommand is the command after --.
type submissionCommand struct {
	Command []string `arg:"" optional:"" passthrough:"partial" help:"mark.help_command"`
}

func (c submissionCommand) check() error {
	if len(c.Command) < 2 || c.Command[0] != "--" {
		return domain.Refuse("mark.needs_command")
	}
	return nil
}

type markPutCommand struct{ markFlags }

// Validate is kong's hook.
func (c *markPutCommand) Validate() error { return c.checkFlags() }

func (c *markPutCommand) Run(ctx context.Context, t *terminal) error { return c.mark(ctx, t, mark.Put) }

type markRetroscreenCommand struct {
	markFlags
	submissionCommand
}

// Validate is kong's hook.
func (c *markRetroscreenCommand) Validate() error { return cmp.Or(c.checkFlags(), c.check()) }

func (c *markRetroscreenCommand) Run(ctx context.Context, t *terminal) error {
	return c.mark(ctx, t, func(seed uint64) (mark.Brief, error) { return mark.RetroScreen(seed, c.Command[1:]) })
}

type markRobotsCommand struct {
	markFlags
	Board       string        `placeholder:"FILE" help:"help.board"`
	Width       *int          `placeholder:"W" help:"help.board_width"`
	Height      *int          `placeholder:"H" help:"help.board_height"`
	Dirt        *int          `placeholder:"N" help:"help.run_dirt"`
	Robots      *int          `placeholder:"N" help:"help.run_robots"`
	Sense       *int          `placeholder:"R" help:"help.agent_sense"`
	Boards      int           `placeholder:"20" default:"20" help:"mark.help_boards"`
	TickTimeout time.Duration `placeholder:"10s" default:"10s" help:"help.agent_timeout"`
	submissionCommand
}

// Validate is kong's hook.
func (c *markRobotsCommand) Validate() error {
	switch {
	case c.Boards < 1 || c.Boards > maxMarkedBoards:
		return domain.Refuse("mark.bad_boards", "Max", maxMarkedBoards)
	case c.TickTimeout <= 0:
		return domain.Refuse("agent.bad_timeout")
	}
	return cmp.Or(c.checkFlags(), c.check())
}

func (c *markRobotsCommand) Run(ctx context.Context, t *terminal) error {
	recipe, err := boardFlags{Board: c.Board, Width: c.Width, Height: c.Height}.recipe(t)
	if err != nil {
		return err
	}
	recipe.Dirt, recipe.Robots = c.Dirt, c.Robots
	student := agent.Agent{Label: agentName, Command: c.Command[1:], Sense: c.Sense, Timeout: c.TickTimeout}
	return c.mark(ctx, t, func(seed uint64) (mark.Brief, error) { return mark.Robots(ctx, seed, recipe, c.Boards, student) })
}

func (f markFlags) checkFlags() error {
	switch {
	case f.Output != "" && f.format() != ".csv" && f.format() != ".xlsx":
		return domain.Refuse("mark.bad_output")
	case f.Timeout != nil && *f.Timeout <= 0:
		return domain.Refuse("mark.bad_timeout")
	}
	return nil
}

func (f markFlags) format() string { return strings.ToLower(filepath.Ext(f.Output)) }

// confinement is replaced by the test of a machine that has none.
var confinement = confine.Available

// marker refuses what it can before anything is run.
func (f markFlags) marker(t *terminal, brief func(seed uint64) (mark.Brief, error)) (m mark.Marker, err error) {
	m = mark.Marker{
		Seed: seedOf(f.Seed), Lang: t.lang, Build: f.Build, Timeout: *cmp.Or(f.Timeout, new(time.Duration)), Jobs: int(min(f.Jobs, 1024)),
		Wrap: f.Wrap, Unconfined: f.Unconfined, Allow: f.Allow, Hide: []string{f.Path, f.Feedback, f.Output},
	}
	if f.Wrap == "" && !f.Unconfined {
		if err := confinement(); err != nil && !f.One {
			return m, domain.Refuse("mark.cannot_confine", "Error", err)
		} else if err != nil {
			m.Unconfined = true // the work is the student's own
		}
	}
	for _, dir := range f.Allow {
		if _, err := os.Stat(dir); err != nil {
			return m, unreadable(dir, err)
		}
	}
	if err := checkWritable(f.Output); err != nil {
		return m, err
	}
	m.Brief, err = brief(m.Seed)
	return m, err
}

func (f markFlags) mark(ctx context.Context, t *terminal, brief func(seed uint64) (mark.Brief, error)) error {
	marker, err := f.marker(t, brief)
	if err != nil {
		return err
	}
	folder, err := mark.Open(f.Path, f.Feedback, f.Output)
	if err != nil {
		return err
	}
	defer folder.Close()
	submissions := []mark.Submission{folder.One()}
	if !f.One {
		if submissions, err = folder.Class(marker.Brief); err != nil {
			return err
		}
	}
	if f.Feedback != "" {
		if err := os.MkdirAll(f.Feedback, 0o750); err != nil {
			return unwritable(f.Feedback, err)
		}
	}
	t.notice(t.lang.T("mark.starting", "Count", len(submissions), "Seed", marker.Seed))
	done := 0
	results, err := marker.Mark(ctx, submissions, func(r mark.Result) error {
		if done++; !f.One {
			t.notice(strings.TrimSpace(fmt.Sprintf("[%d/%d] %s: %v  %s", done, len(submissions), r.Student, r.Mark, r.Problem)))
		}
		if f.Feedback == "" {
			return nil
		}
		return marker.SaveFeedback(f.Feedback, r)
	})
	if err != nil {
		return err
	}
	if len(results) > 1 && !slices.ContainsFunc(results, func(r mark.Result) bool { return r.Mark > 0 }) {
		t.notice(t.lang.T("mark.all_failed"))
	}
	return f.report(t, marker, results)
}

func (f markFlags) report(t *terminal, marker mark.Marker, results []mark.Result) (err error) {
	table := marker.Table(results)
	if f.One {
		_, err = io.WriteString(t.out, marker.Feedback(results[0]))
	} else if f.Output == "" {
		_, err = t.out.Write(table.CSV())
	}
	if f.Output == "" || err != nil {
		return err
	}
	file := table.CSVWithBOM()
	if f.format() == ".xlsx" {
		file, err = sheet.XLSX(table)
	}
	if err == nil {
		err = writeFile(f.Output, file)
	}
	if err != nil && !f.One {
		_, _ = t.out.Write(table.CSV()) // so that the marks are not lost with the file
	}
	return err
}
