package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// By default the garbage collector takes a fifth of the time on a set of small puzzles.
// So it runs less often, until the heap nears twice what the searches may hold.
const (
	solveGCPercent = 800
	memoryPerJob   = 440 << 20
)

type nonogramSolveCommand struct {
	JSON    bool          `help:"help.solve_json"`
	Jobs    int           `placeholder:"N" help:"help.solve_jobs"`
	Timeout time.Duration `default:"10s" help:"help.solve_timeout"`
	Files   []string      `arg:"" name:"file" help:"help.solve_files"`
	outputFlag
}

// solveTask is one puzzle to solve, or else a file that was refused.
type solveTask struct {
	file          string
	number, count int // the puzzle's place in its file
	puzzle        *nonogram.Puzzle
	notices       []domain.Message
	result        *solver.Result
}

func (c *nonogramSolveCommand) Validate() error {
	switch {
	case c.Jobs < 0:
		return domain.Refuse("solve.negative", "Flag", "--jobs")
	case c.Timeout < 0:
		return domain.Refuse("solve.negative", "Flag", "--timeout")
	}
	return nil
}

func (c *nonogramSolveCommand) Run(ctx context.Context, t *terminal) error {
	defer debug.SetGCPercent(debug.SetGCPercent(solveGCPercent))
	var tasks []solveTask
	var refused error
	for _, name := range c.Files {
		found := readSolveTasks(t, name)
		if found[0].puzzle == nil {
			refused = errReported
		}
		tasks = append(tasks, found...)
	}
	return cmp.Or(c.solveAll(ctx, t, tasks), refused)
}

// readSolveTasks returns a file's puzzles, or one task that says why it has none.
func readSolveTasks(t *terminal, name string) []solveTask {
	data, err := t.read(name)
	if reason, refused := domain.Reason(err); refused {
		return []solveTask{{notices: []domain.Message{reason}}}
	}
	file, err := format.Read(name, data)
	if reason, refused := domain.Reason(err); refused {
		return []solveTask{{notices: []domain.Message{inFile(name, reason)}}}
	}
	tasks := make([]solveTask, len(file.Puzzles))
	for i := range tasks {
		tasks[i] = solveTask{file: name, number: i + 1, count: len(tasks), puzzle: &file.Puzzles[i]}
	}
	for _, notice := range file.Notices {
		tasks[0].notices = append(tasks[0].notices, inFile(name, notice))
	}
	return tasks
}

// solveAll shares the tasks among workers. Whichever ends a task reports all
// that are now ready, so results come out early and in order.
func (c *nonogramSolveCommand) solveAll(ctx context.Context, t *terminal, tasks []solveTask) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	progress := startSolveProgress(t, len(tasks))
	defer progress.stop()

	var workers sync.WaitGroup
	var taken atomic.Int64
	var failure error
	waiting := tasks
	jobs := min(cmp.Or(c.Jobs, runtime.GOMAXPROCS(0)), len(tasks))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(int64(jobs)*memoryPerJob, debug.SetMemoryLimit(-1))))
	for range jobs {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(tasks) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				result := c.solve(ctx, tasks[i].puzzle)
				progress.advance(func() {
					tasks[i].result = &result
					for ; len(waiting) > 0 && waiting[0].result != nil && ctx.Err() == nil; waiting = waiting[1:] {
						if failure = c.report(t, waiting[0]); failure != nil {
							stop()
						}
					}
				})
			}
		})
	}
	workers.Wait()
	return cmp.Or(failure, ctx.Err())
}

func (c *nonogramSolveCommand) solve(ctx context.Context, p *nonogram.Puzzle) solver.Result {
	if p == nil {
		return solver.Result{}
	}
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	return solver.Solve(ctx, *p)
}

func (c *nonogramSolveCommand) report(t *terminal, task solveTask) error {
	for _, notice := range task.notices {
		// The JSON has a solution's letters, and no colours.
		if !c.JSON || cmp.Or(notice.Cause, &notice).Key != "format.colours_picked" {
			t.notice(t.lang.Tell(notice))
		}
	}
	switch {
	case task.puzzle == nil:
		return nil
	case c.JSON:
		return json.NewEncoder(t.out).Encode(struct {
			File string `json:"file"`
			*solver.Result
		}{task.file, task.result})
	}
	width, _ := screenSize(t.out)
	_, err := io.WriteString(t.out, describeSolved(t.lang, task, width))
	return err
}
