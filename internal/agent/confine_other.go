//go:build !unix

package agent

import "os/exec"

// confine does nothing where there are no process groups: the program itself is killed, and its children see their input end.
func confine(*exec.Cmd) (killChildren func()) { return func() {} }
