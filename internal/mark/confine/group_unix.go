//go:build unix

package confine

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command in a session of its own, which has no terminal and can be killed whole.
func startGroup(cmd *exec.Cmd) (*Process, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	group := cmd.Process.Pid
	return &Process{kill: func() { _ = syscall.Kill(-group, syscall.SIGKILL) }}, nil // it fails if nothing is left
}

// wrapped lets the shell read the wrapper, so that it may hold quotes and $PWD. The shell never reads the words.
func wrapped(wrapper, _ string, words []string) []string {
	return append([]string{"/bin/sh", "-c", wrapper + ` "$@"`, "sh"}, words...)
}
