package pgtest

import (
	"os"
	"os/exec"
	"syscall"
)

const nobody = 65534

// confine makes a command end with the tests, even if they are killed, and run
// as nobody if they run as root, which PostgreSQL refuses to be.
func confine(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(cmd.Dir, nobody, nobody)
}
