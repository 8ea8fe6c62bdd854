//go:build unix

package load

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

func TestAClosedTerminalLeavesEveryRoomInTheDatabaseFile(t *testing.T) {
	file, copied := sqliteFile(t), sqliteFile(t)
	grilla := serve(t, file)
	path := grilla.createPuzzles(1)[0]
	must(t, grilla.visitor().paint(path, 0))
	for range 2 { // from the kernel, and from the shell
		must(t, grilla.cmd.Process.Signal(syscall.SIGHUP))
	}
	must(t, grilla.cmd.Wait())
	data, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(copied, data, 0o600))
	if version := serve(t, copied).state(path).Version; version != 1 {
		t.Errorf("the copy has %d moves", version)
	}
}

func TestUnderNohupTheServerOutlivesItsTerminal(t *testing.T) {
	path, err := binary()
	must(t, err)
	grilla := start(t, exec.Command("nohup", path, "serve", "--addr", "127.0.0.1:0", "--db", sqliteFile(t)))
	must(t, grilla.cmd.Process.Signal(syscall.SIGHUP))
	for _, room := range grilla.createPuzzles(20) {
		must(t, grilla.visitor().paint(room, 0))
	}
}
