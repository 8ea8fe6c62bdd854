package mark

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/creack/pty"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/agent"
	"github.com/grilla/grilla/internal/mark/confine"
	"github.com/grilla/grilla/internal/plaintext"
)

const (
	maxOutput  = 1 << 20
	keptErrors = 8 << 10 // the end of standard error
	// watchEvery is how often a brief is shown the output so far.
	watchEvery = 100 * time.Millisecond
	// pipeGrace is how long a program's output is awaited after its end, as something that it started may hold the pipe.
	pipeGrace = time.Second
)

// call is one run of a command in a workspace.
type call struct {
	words   []string
	input   string
	timeout time.Duration
	// terminal gives it a terminal to print on, so that a program that never exits has still flushed its lines.
	terminal bool
	watch    func(output string) verdict // may be nil
}

// verdict is what a brief makes of a running program's output.
type verdict int

const (
	carryOn    verdict = iota
	progressed         // another case has begun, with its own time
	seenEnough
)

// ran is what a call came to. Its two causes are in the marker's language, and empty if they do not apply.
type ran struct {
	out, errors string
	cut         bool   // it was killed, perhaps in mid-line
	stopped     string // why it was killed or never started
	crashed     string // how it ended, if by itself and with a failure
}

func (w *workspace) run(ctx context.Context, c call) (r ran) {
	reader, writer, err := outputPipe(c.terminal)
	if err != nil {
		return ran{stopped: err.Error()}
	}
	defer reader.Close()
	var errs tail
	cmd := exec.Command(c.words[0], c.words[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(c.input), writer, &errs, pipeGrace
	process, err := w.start(cmd)
	_ = writer.Close() // the program has its own
	if err != nil {
		return ran{stopped: w.lang.T("mark.cannot_start", "Program", c.words[0], "Error", cmp.Or(errors.Unwrap(err), err))}
	}
	out := collect(reader)
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended
		close(exited)
	}()

	r.cut, r.stopped = w.await(ctx, c, out, exited)
	if r.cut {
		process.Kill()
		<-exited
	}
	r.stopped = cmp.Or(w.tellLimit(process.Stop()), r.stopped)
	select {
	case <-out.ended:
	case <-time.After(pipeGrace):
	}
	r.out, r.errors = w.tidy(out.String()), w.tidy(errs.String())
	if !r.cut && !cmd.ProcessState.Success() {
		r.crashed = w.tellCrash(agent.Ending(cmd.ProcessState), r.errors)
	}
	return r
}

// await returns when a program has exited, or else is to be cut short.
func (w *workspace) await(ctx context.Context, c call, out *output, exited <-chan struct{}) (cut bool, why string) {
	deadline, look := time.Now().Add(c.timeout), time.NewTicker(watchEvery)
	defer look.Stop()
	for {
		select {
		case <-exited:
			return false, ""
		case <-ctx.Done():
			return true, ""
		case <-out.flooded:
			return true, w.lang.T("mark.flood", "Megabytes", maxOutput>>20)
		case now := <-look.C:
			if c.watch != nil {
				switch c.watch(out.String()) {
				case progressed:
					deadline = now.Add(c.timeout)
				case seenEnough:
					return true, ""
				}
			}
			if now.After(deadline) {
				return true, w.lang.T("mark.timeout", "Timeout", c.timeout)
			}
		}
	}
}

// start starts a command in the copy.
func (w *workspace) start(cmd *exec.Cmd) (*confine.Process, error) {
	cmd.Dir = w.dir
	if program := cmd.Args[0]; filepath.Base(program) != program && !filepath.IsAbs(program) && w.sandbox.Wrap == "" {
		var err error
		if cmd.Path, err = exec.LookPath(filepath.Join(w.dir, program)); err != nil {
			return nil, cmp.Or(errors.Unwrap(err), err)
		}
	}
	return w.sandbox.Start(cmd)
}

func (w *workspace) tellLimit(limit confine.Limit) string {
	if limit == "" {
		return ""
	}
	return w.lang.T("mark.limit_"+string(limit), "Processes", confine.MaxProcesses, "Threads", confine.MaxThreads,
		"Memory", confine.MaxMemory>>20, "Disk", confine.MaxDisk>>20, "Files", confine.MaxFiles)
}

func (w *workspace) tellCrash(ending domain.Message, printed string) string {
	return strings.TrimSpace(w.lang.T("mark.crashed", "Cause", ending) + " " + mainError(printed))
}

// tidy makes text of what a program printed, without the copy's own path, which differs each time.
func (w *workspace) tidy(printed string) string {
	return strings.NewReplacer("\r", "", w.sandbox.Dir+string(filepath.Separator), "").Replace(plaintext.Decode([]byte(printed)))
}

func outputPipe(terminal bool) (reader, writer *os.File, err error) {
	if terminal && runtime.GOOS == "linux" { // elsewhere a terminal may drop what is unread when its program ends
		if reader, writer, err = pty.Open(); err == nil {
			return reader, writer, nil
		}
	}
	return os.Pipe()
}

// output is what a program has printed so far, up to maxOutput.
type output struct {
	ended, flooded chan struct{}

	mu   sync.Mutex
	text strings.Builder
}

func collect(from *os.File) *output {
	o := &output{ended: make(chan struct{}), flooded: make(chan struct{})}
	go func() {
		defer close(o.ended)
		chunk := make([]byte, 16<<10)
		for total := 0; total <= maxOutput; {
			n, err := from.Read(chunk)
			o.mu.Lock()
			o.text.Write(chunk[:n])
			o.mu.Unlock()
			if total += n; err != nil {
				return
			}
		}
		close(o.flooded)
	}()
	return o
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	if t.kept = append(t.kept, data...); len(t.kept) > 2*keptErrors {
		t.kept = bytes.Clone(t.kept[len(t.kept)-keptErrors:])
	}
	return len(data), nil
}

func (t *tail) String() string { return string(t.kept) }

// mainError picks the line that best explains a crash: the last that speaks of an error, or else the last.
func mainError(printed string) string {
	var last, named string
	for line := range strings.Lines(printed) {
		if line = strings.TrimSpace(line); line != "" {
			last = line
		}
		if lower := strings.ToLower(line); strings.Contains(lower, "error:") || strings.Contains(lower, "exception") || strings.HasPrefix(lower, "panic:") {
			named = line
		}
	}
	return plaintext.Shorten(cmp.Or(named, last), 160)
}
