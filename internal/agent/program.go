package agent

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

const (
	longestAnswer = 64 << 10
	// grace is how long a program has to exit, once its input or its output has ended.
	grace = 2 * time.Second
	// mostLeftOver is where the count of extra lines stops, as a program may print without end.
	mostLeftOver = 100_000
	linesCounted = "agent.lines_counted"
)

// program is an agent's running process.
type program struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	timeout time.Duration
	cancel  context.CancelFunc // kills it, and ends any read or write
	exited  chan struct{}
	asked   int
}

func start(ctx context.Context, a Agent) (*program, error) {
	// The pipe is ours and not exec's, which would close it at the program's exit with answers unread.
	answers, stdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdout.Close()
	ctx, cancel := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _ = answers.Close() })

	cmd := exec.CommandContext(ctx, a.Command[0], a.Command[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, a.Stderr, grace
	killChildren := confine(cmd)
	in, err := cmd.StdinPipe()
	if err == nil && a.Start != nil {
		err = a.Start(cmd)
	} else if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, domain.Refuse("agent.cannot_start", "Command", a.Command[0], "Error", cmp.Or(errors.Unwrap(err), err))
	}
	p := &program{cmd: cmd, in: in, out: bufio.NewReaderSize(plaintext.NewReader(answers), longestAnswer), timeout: a.Timeout, cancel: cancel, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // ask tells an early exit from ProcessState, and a late one is no fault
		killChildren()
		close(p.exited)
	}()
	return p, nil
}

// ask sends a line and returns the one that answers it. Any error is a refusal that names the likely cause.
func (p *program) ask(line []byte) (string, error) {
	alarm := time.AfterFunc(p.timeout, p.cancel)
	_, unsent := p.in.Write(line) // a program that has exited may have answered first
	answer, err := p.out.ReadSlice('\n')
	late, read := !alarm.Stop(), strings.TrimSpace(string(answer))
	switch {
	case late && unsent != nil && read != "" && p.asked > 0: // it is stuck on a pipe that is full of its extra lines
		return "", p.leftOver(1, read)
	case late && unsent != nil:
		return "", domain.Refuse("agent.not_reading", "Timeout", p.timeout)
	case late && read != "":
		return "", domain.Refuse("agent.no_newline", "Timeout", p.timeout, "Answer", visible(read))
	case late:
		return "", domain.Refuse("agent.silent", "Timeout", p.timeout)
	case errors.Is(err, bufio.ErrBufferFull):
		return "", domain.Refuse("agent.long_answer", "Answer", visible(read))
	case err == nil || read != "":
		p.asked++
		return read, nil
	}
	_ = p.finish() // its output has ended, so nothing is left over
	p.stop()
	return "", domain.Refuse("agent.exited", "Cause", Ending(p.cmd.ProcessState))
}

// Ending says how a process ended: with an exit status, or by a signal.
func Ending(state *os.ProcessState) domain.Message {
	if signal, signalled := strings.CutPrefix(state.String(), "signal: "); signalled {
		return domain.Say("agent.signal", "Signal", signal)
	}
	return domain.Say("agent.exit_status", "Status", strings.TrimPrefix(state.String(), "exit status "))
}

// endInput closes the program's input, and returns the timer that kills it unless it exits by itself.
func (p *program) endInput() *time.Timer {
	_ = p.in.Close() // it is closed already if the program has exited
	return time.AfterFunc(grace, p.cancel)
}

// finish ends the program's input, and waits for its exit. It refuses any line that is printed until then, unless blank.
func (p *program) finish() error {
	defer p.endInput().Stop()
	var first string
	extra := 0
	for more := true; more && extra < mostLeftOver; {
		line, err := p.out.ReadSlice('\n')
		if text := strings.TrimSpace(string(line)); text != "" {
			first, extra = cmp.Or(first, text), extra+1
		}
		more = err == nil || errors.Is(err, bufio.ErrBufferFull)
	}
	if extra > 0 {
		return p.leftOver(extra, first)
	}
	<-p.exited
	return nil
}

// nextLine ends the program's input, and returns the next line that it prints within a moment, or "".
func (p *program) nextLine() string {
	defer p.endInput().Stop()
	line, _ := p.out.ReadSlice('\n') // what ends early is still the line
	return string(line)
}

func (p *program) leftOver(lines int, first string) error {
	return domain.Refuse(linesCounted, "Asked", p.asked, "Got", p.asked+lines, "Answer", visible(first))
}

// stop kills what is left of the program, and returns once it is gone.
func (p *program) stop() {
	p.cancel()
	<-p.exited
}
