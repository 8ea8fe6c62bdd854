//go:build !(linux && (amd64 || arm64))

package confine

import (
	"errors"
	"os/exec"
	"runtime"
)

// Available returns why this machine cannot confine a program, or nil if it can.
func Available() error { return errors.New(runtime.GOOS + "/" + runtime.GOARCH) }

func (Sandbox) startConfined(*exec.Cmd) (*Process, error) { return nil, Available() }
