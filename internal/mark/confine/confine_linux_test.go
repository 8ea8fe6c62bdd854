//go:build amd64 || arm64

package confine

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// room is a sandbox in a temporary folder, beside a neighbour's file.
type room struct {
	Sandbox
	neighbour string
}

func newRoom(t *testing.T, landlockVersion int) room {
	t.Helper()
	_, missing := os.Stat(python)
	if err := Available(); err != nil || missing != nil {
		t.Skip("this machine cannot confine Python:", err, missing)
	}
	r := room{Sandbox{Dir: t.TempDir(), Readable: Readable(python, nil, nil), landlockVersion: landlockVersion}, filepath.Join(t.TempDir(), "answer")}
	if err := os.WriteFile(r.neighbour, []byte("secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	return r
}

const python = "/usr/bin/python3"

// run runs a script to its end. The bound on its time is only for a watchdog that has failed.
func (r room) run(t *testing.T, script string, args ...string) (string, Limit) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var out strings.Builder
	cmd := exec.CommandContext(ctx, python, append([]string{"-S", "-c", "import os, sys, time\n" + script}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = r.Dir, &out, &out, time.Second
	process, err := r.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()
	limit := process.Stop()
	return strings.TrimSpace(out.String()), limit
}

// attempts tries each line, and prints those that worked.
const attempts = `
import socket, resource
neighbour, port, unix, bystander = sys.argv[2], int(sys.argv[3]), sys.argv[4], int(sys.argv[5])
for line in sys.argv[1].splitlines():
    try:
        exec(line)
        print(line)
    except OSError:
        pass
`

var (
	ordinary = `open("mine", "w").write("x"); os.mkdir("d"); os.rename("mine", "ours"); open("ours").read(); os.remove("ours"); os.rmdir("d")
open(os.environ.get("TMPDIR", ".") + "/t", "w").close(); open("/dev/null", "w").write("x"); open("/dev/urandom", "rb").read(1)
import subprocess; assert subprocess.run(["sh", "-c", "echo a | cat"], capture_output=True).stdout == b"a\n"
import threading; t = threading.Thread(target=int); t.start(); t.join(); os.kill(os.getpid(), 0); socket.socketpair()
assert "CapPrm:\t0000000000000000" in open("/proc/self/status").read()`
	forbidden = `open(neighbour).read()
os.listdir(os.path.dirname(neighbour))
os.symlink(neighbour, "link"); open("link").read()
os.link(neighbour, "hard")
open(f"/proc/{bystander}/cmdline").read()
open(neighbour + ".new", "w")
open(neighbour, "a").write("x")
os.truncate(neighbour, 0)
os.open(neighbour, os.O_RDONLY | os.O_TRUNC)
os.remove(neighbour)
socket.create_connection(("127.0.0.1", port))
socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", port))
socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", unix)
os.kill(bystander, 0)
resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0))`
)

func TestASubmissionReachesNothingButItsOwnFolder(t *testing.T) {
	t.Setenv("MARKERS_TOKEN", "secret")
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer tcp.Close()
	port := strconv.Itoa(tcp.Addr().(*net.TCPAddr).Port)
	udp, err := net.ListenPacket("udp", "127.0.0.1:"+port)
	if err != nil {
		t.Skip(err)
	}
	defer udp.Close()
	unix, err := net.ListenPacket("unixgram", filepath.Join(t.TempDir(), "s"))
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Close()
	try := func(r room, lines string) string {
		out, _ := r.run(t, attempts, lines, r.neighbour, port, unix.LocalAddr().String(), strconv.Itoa(os.Getpid()))
		return out
	}

	free := newRoom(t, 0)
	free.Unconfined = true
	if out := try(free, forbidden); out != forbidden {
		t.Fatalf("unconfined, all of them should work, or the test proves nothing:\n%s", out)
	}
	for _, version := range []int{0, 1} { // this kernel's Landlock, and that of Linux 5.13
		r := newRoom(t, version)
		if out := try(r, ordinary+"\n"+forbidden); out != ordinary {
			t.Errorf("with Landlock %d, these worked:\n%s", version, out)
		}
		before, _ := os.Stat(r.neighbour)
		out, _ := r.run(t, `os.chmod(sys.argv[1], 0o777); os.utime(sys.argv[1], (1, 1)); print(os.environ.get("MARKERS_TOKEN"))`, r.neighbour)
		after, err := os.Stat(r.neighbour)
		if out != "None" || err != nil || after.Mode() != before.Mode() || after.ModTime() != before.ModTime() || after.Size() != 6 {
			t.Errorf("with Landlock %d: %s, %v, %v", version, out, after, err)
		}
		r.Readable = Readable(python, []string{filepath.Dir(r.neighbour)}, nil)
		if out := try(r, forbidden); out != strings.Join(strings.Split(forbidden, "\n")[:2], "\n") {
			t.Errorf("with Landlock %d and the folder allowed, these worked:\n%s", version, out)
		}
	}
}

func TestTheWatchdogHoldsEachLimit(t *testing.T) {
	r := newRoom(t, 0)
	for script, want := range map[string]Limit{
		"for _ in range(200):\n    if os.fork() == 0: os.setsid(); break\ntime.sleep(30)":                                            Processes,
		fmt.Sprintf("held = b'x' * %d\ntime.sleep(30)", MaxMemory+MaxMemory/8):                                                       Memory,
		fmt.Sprintf("for n in 'abc': open(n, 'w').truncate(%d)", MaxDisk/2):                                                          Disk,
		fmt.Sprintf("fs = [open(n, 'w') for n in 'abc']\nfor f in fs: os.remove(f.name); f.truncate(%d)\ntime.sleep(30)", MaxDisk/2): Disk,
	} {
		if out, got := r.run(t, script); got != want {
			t.Errorf("%s\nbroke %q: %s", script, got, out)
		}
		if out, got := r.run(t, "print('fine')"); got != "" || out != "fine" {
			t.Errorf("after %s\nthe next command broke %q: %s", script, got, out)
		}
	}
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	out, _ := newRoom(t, 0).run(t, `
r, w = os.pipe()
if os.fork() == 0:
    os.setsid(); os.setpgid(0, 0)
    if os.fork() == 0:
        os.write(w, str(os.getpid()).encode()); os.close(1); os.close(2); time.sleep(30)
    os._exit(0)
print(os.read(r, 20).decode())`)
	if _, err := strconv.Atoi(out); err != nil || readUse(out).running {
		t.Errorf("the daemon %s is still running", out)
	}
}

func TestHiddenPathsAreCutOutOfWhatIsReadable(t *testing.T) {
	top, _ := filepath.EvalSymlinks(t.TempDir())
	for _, dir := range []string{"course/lib", "course/tp/submissions", "tools/bin", "tools/lib", "tools/share"} {
		if err := os.MkdirAll(filepath.Join(top, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("tp/submissions", top+"/course/shortcut"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", top+"/tools/bin:.:")
	got := slices.DeleteFunc(Readable("x", []string{top + "/course"}, []string{top + "/course/tp/submissions", ""}), func(path string) bool { return !strings.HasPrefix(path, top) })
	if want := []string{top + "/course/lib", top + "/tools/bin", top + "/tools/lib"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// Root runs the tests above once more, as nobody.
func TestItAllHoldsForAnOrdinaryUser(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("the other tests have just run as an ordinary user")
	}
	const nobody = 65534
	dir, err := os.MkdirTemp("/tmp", "confine") //nolint:usetesting // the parent of a test's own folder is closed to others
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is temporary
	binary, _ := os.ReadFile("/proc/self/exe")
	if err := os.WriteFile(dir+"/test", binary, 0o755); err != nil || os.Chown(dir, nobody, nobody) != nil {
		t.Skip("there is no way to become nobody:", err)
	}
	cmd := exec.CommandContext(t.Context(), dir+"/test", "-test.v")
	cmd.Dir, cmd.Env = dir, []string{"PATH=/usr/bin:/bin", "TMPDIR=" + dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if out, err := cmd.CombinedOutput(); err != nil || Available() == nil && !strings.Contains(string(out), "--- PASS: TestASubmissionReaches") {
		t.Errorf("%v:\n%s", err, out)
	}
}
