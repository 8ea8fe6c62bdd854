//go:build amd64 || arm64

package confine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// launcher is the name under which this binary confines itself and becomes another program. Its
// arguments are Landlock's version, the folder to write in, the paths to read, "--", the program and its words.
const launcher = "grilla-confine"

// cannotRun is a shell's exit status for a program that it could not start.
const cannotRun = 126

// The launcher runs before main, so that it spares each case the start of the other packages, and works in a test's binary too.
func init() {
	if len(os.Args) == 0 || os.Args[0] != launcher {
		return
	}
	if err := launch(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(cannotRun)
	}
	os.Exit(0)
}

// Available returns why this machine cannot confine a program, or nil if it can.
func Available() error {
	probe := &exec.Cmd{Path: "/proc/self/exe", Args: []string{launcher, "0", os.DevNull, "--"}}
	if said, err := probe.CombinedOutput(); err != nil {
		return errors.New(cmp.Or(strings.TrimSpace(string(said)), err.Error()))
	}
	return nil
}

// inherited is the part of the environment that says where programs are. The rest may hold the marker's secrets.
var inherited = strings.Fields("PATH LD_LIBRARY_PATH JAVA_HOME GOROOT SWI_HOME_DIR VIRTUAL_ENV PYENV_VERSION RUSTUP_HOME DOTNET_ROOT")

func (s Sandbox) startConfined(cmd *exec.Cmd) (*Process, error) {
	home := filepath.Join(s.Dir, ".home")
	_ = os.Mkdir(home, 0o700) // it is there after the first command, unless that one spoiled it for itself
	cmd.Env = []string{"HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8", "TERM=dumb"}
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.Args = slices.Concat([]string{launcher, strconv.Itoa(s.landlockVersion), s.Dir}, s.Readable, []string{"--", cmd.Path}, cmd.Args)
	cmd.Path = "/proc/self/exe"
	before := measureDisk(s.Dir)
	process, err := startGroup(cmd)
	if err == nil {
		process.stop = watch(cmd.Process.Pid, s.Dir, before, process.kill)
	}
	return process, err
}

// launch returns only if it fails, or has no program to become. Each step binds
// this thread alone, which is the one that the program keeps.
func launch(args []string) error {
	runtime.LockOSThread()
	dashes := slices.Index(args, "--")
	if dashes < 2 {
		return errors.New("usage: " + launcher + " VERSION DIR [PATH...] -- PROGRAM [WORD...]")
	}
	asked, _ := strconv.Atoi(args[0])
	version, err := landlockVersion()
	if err != nil {
		return fmt.Errorf("landlock: %w", err)
	}
	version = min(version, cmp.Or(asked, version))
	if err := giveUpRights(); err != nil {
		return err
	}
	if err := confineFiles(version, args[1], args[2:dashes]); err != nil {
		return fmt.Errorf("landlock: %w", err)
	}
	if err := filterCalls(version); err != nil {
		return fmt.Errorf("seccomp: %w", err)
	}
	words := args[dashes+1:]
	if len(words) == 0 {
		return nil
	}
	return fmt.Errorf("%s: %w", words[0], syscall.Exec(words[0], words[1:], os.Environ()))
}

// giveUpRights leaves root with no capability, and sets the limits that hold between two looks of the watchdog.
func giveUpRights() error {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) // only a hint of whom to kill first
	var machine unix.Sysinfo_t
	errs := []error{unix.Sysinfo(&machine)}
	for resource, most := range map[int]uint64{
		unix.RLIMIT_CORE:   0,
		unix.RLIMIT_FSIZE:  MaxDisk + 1,
		unix.RLIMIT_NOFILE: 1024,
		unix.RLIMIT_NPROC:  uint64(machine.Procs) + 4*MaxThreads, // it counts all of the user's threads
	} {
		var limit unix.Rlimit
		errs = append(errs, unix.Getrlimit(resource, &limit))
		most = min(most, limit.Max)
		errs = append(errs, unix.Setrlimit(resource, &unix.Rlimit{Cur: most, Max: most}))
	}
	var none [2]unix.CapUserData
	return errors.Join(append(errs,
		unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]),
		unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0),
	)...)
}
