// Package confine runs a stranger's program so that it can harm nothing but its own folder.
//
// On Linux a command first starts this same binary, which gives up its rights and then becomes
// the program. Landlock confines its files, and seccomp denies it sockets and every call that
// Landlock does not cover. It cannot leave its process group, which a watchdog measures and kills.
package confine

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// What a confined command may use, with all that it starts.
const (
	MaxProcesses = 64
	MaxThreads   = 1024
	MaxMemory    = 1 << 30
	MaxDisk      = 512 << 20
	MaxFiles     = 50_000
)

// Limit names what a command used too much of. It is empty if there was nothing.
type Limit string

// The limits that the watchdog holds.
const (
	Processes Limit = "processes"
	Memory    Limit = "memory"
	Disk      Limit = "disk"
)

// Sandbox says how commands are run. The zero value confines them to the system's programs.
type Sandbox struct {
	Dir        string   // the one folder that they may write in
	Readable   []string // what else they may read and run, from [Readable]
	Wrap       string   // a command that is put before each, and confines it in our place
	Unconfined bool

	landlockVersion int // tests lower it to that of an older kernel
}

// Process is a running command, with all that it starts.
type Process struct {
	kill func()
	stop func() Limit
}

// Start starts a command. The caller waits for it, and then calls [Process.Stop].
func (s Sandbox) Start(cmd *exec.Cmd) (*Process, error) {
	if s.Wrap == "" && !s.Unconfined {
		return s.startConfined(cmd)
	}
	if s.Wrap != "" {
		replace(cmd, wrapped(s.Wrap, cmd.Dir, cmd.Args))
	}
	return startGroup(cmd)
}

// Kill ends the command and all that it started.
func (p *Process) Kill() { p.kill() }

// Stop kills whatever is left, and returns the limit that the command broke.
func (p *Process) Stop() Limit {
	p.kill()
	if p.stop == nil {
		return ""
	}
	return p.stop()
}

// replace makes a command run other words, with the same folder and streams.
func replace(cmd *exec.Cmd, words []string) {
	other := exec.Command(words[0], words[1:]...)
	cmd.Path, cmd.Args, cmd.Err = other.Path, other.Args, other.Err
}

// RemoveAll removes what a command has left, also folders that it made with no right to list them.
// Nothing may be running there.
func RemoveAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the removal reports what this could not mend
		}
		return nil
	})
	return os.RemoveAll(path)
}
