//go:build !unix

package confine

import (
	"os/exec"
	"strings"
)

func startGroup(cmd *exec.Cmd) (*Process, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &Process{kill: func() { _ = cmd.Process.Kill() }}, nil // it fails if the process has ended
}

// wrapped splits the wrapper at its spaces, and then puts the folder in place of $PWD.
func wrapped(wrapper, dir string, words []string) []string {
	var before []string
	for word := range strings.FieldsSeq(wrapper) {
		before = append(before, strings.ReplaceAll(word, "$PWD", dir))
	}
	return append(before, words...)
}
