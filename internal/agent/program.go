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
)

const (
	longestAnswer = 64 << 10
	// grace is how long a program has to exit, once its input or its output has ended.
	grace = 2 * time.Second
)

// program is an agent's running process.
type program struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	timeout time.Duration
	cancel  context.CancelFunc // kills it, and ends any read or write
	exited  chan struct{}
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
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, domain.Refuse("agent.cannot_start", "Command", a.Command[0], "Error", cmp.Or(errors.Unwrap(err), err))
	}
	p := &program{cmd, in, bufio.NewReaderSize(answers, longestAnswer), a.Timeout, cancel, make(chan struct{})}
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
	case late && unsent != nil:
		return "", domain.Refuse("agent.not_reading", "Timeout", p.timeout)
	case late && read != "":
		return "", domain.Refuse("agent.no_newline", "Timeout", p.timeout, "Answer", read)
	case late:
		return "", domain.Refuse("agent.silent", "Timeout", p.timeout)
	case errors.Is(err, bufio.ErrBufferFull):
		return "", domain.Refuse("agent.long_answer", "Answer", read)
	case err == nil || read != "":
		return read, nil
	}
	p.finish()
	p.stop()
	return "", domain.Refuse("agent.exited", "Status", p.cmd.ProcessState)
}

// finish ends the program's input, and gives it a moment to exit by itself.
func (p *program) finish() {
	_ = p.in.Close() // it is closed already if the program has exited
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
}

// stop kills what is left of the program, and returns once it is gone.
func (p *program) stop() {
	p.cancel()
	<-p.exited
}
