//go:build unix

package agent

import (
	"os/exec"
	"syscall"
)

// confine gives a command a process group of its own, so that whatever it starts can be killed
// with it: when its context ends, and by the returned function.
func confine(cmd *exec.Cmd) (killChildren func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() { _ = cmd.Cancel() } // it fails if nothing is left
}
