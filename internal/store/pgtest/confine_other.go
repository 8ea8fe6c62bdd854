//go:build !linux

package pgtest

import "os/exec"

// confine has nothing to add here: the command runs as whoever runs the tests.
func confine(*exec.Cmd) error { return nil }
