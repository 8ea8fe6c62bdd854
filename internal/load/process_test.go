package load

import (
	"bufio"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	_ "github.com/grilla/grilla/cli" // so that a cached result goes stale when the program changes
	"github.com/grilla/grilla/internal/store/pgtest"
)

// bareVariable makes the test binary serve a bare Echo handler, the yardstick for moves.
const bareVariable = "GRILLA_LOAD_BARE"

var (
	buildDir    string
	otherBinary = flag.String("binary", "", "load this program, such as an earlier release, in place of a fresh build")
)

func TestMain(m *testing.M) {
	if os.Getenv(bareVariable) != "" {
		panic(serveBare())
	}
	pgtest.Main(m)
	_ = os.RemoveAll(buildDir)
}

func serveBare() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	e := echo.New()
	e.POST("/nonogram/:id/moves", func(c echo.Context) error { return c.String(http.StatusOK, "ok") })
	fmt.Println(listener.Addr())
	return http.Serve(listener, e)
}

var binary = sync.OnceValues(func() (path string, err error) {
	if *otherBinary != "" {
		return *otherBinary, nil
	}
	if buildDir, err = os.MkdirTemp("", "grilla-load"); err != nil {
		return "", err
	}
	path = filepath.Join(buildDir, "grilla.exe") // Windows needs the extension, and others do not mind it
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", path, "../..").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sqliteFile(t testing.TB) string { return filepath.Join(t.TempDir(), "grilla.db") }

// process is a server in a process of its own.
type process struct {
	t       testing.TB
	cmd     *exec.Cmd
	addr    string
	started time.Time
}

// serve starts the real program, with no rate limit since all the load comes from one address.
func serve(t testing.TB, db string) *process {
	t.Helper()
	path, err := binary()
	must(t, err)
	return start(t, exec.Command(path, "serve", "--addr", "127.0.0.1:0", "--db", db, "--rate-limit", "0", "--log-level", "warn"))
}

func serveBareEcho(t testing.TB) *process {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), bareVariable+"=1")
	return start(t, cmd)
}

func start(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	cmd.Stderr = t.Output()
	out, err := cmd.StdoutPipe()
	must(t, err)
	p := &process{t: t, cmd: cmd, started: time.Now()}
	must(t, cmd.Start())
	t.Cleanup(p.kill)
	line, _ := bufio.NewReader(out).ReadString('\n')
	if p.addr = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(line); p.addr == "" {
		t.Fatalf("the server printed no address: %q", line)
	}
	return p
}

// kill ends the process without warning.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may be dead already
	_ = p.cmd.Wait()
}

// proc returns a number from one of the files that Linux keeps about the process.
func (p *process) proc(file string, field int) float64 {
	p.t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.cmd.Process.Pid, file))
	if err != nil {
		p.t.Skip("memory and processor time are read from Linux's /proc:", err)
	}
	value, err := strconv.ParseFloat(strings.Fields(string(text))[field], 64)
	must(p.t, err)
	return value
}

// resident returns the bytes of memory in use, the program's own code included.
func (p *process) resident() float64 { return p.proc("statm", 1) * float64(os.Getpagesize()) }

// processorTime returns the time spent so far in the program and in the kernel for it.
func (p *process) processorTime() time.Duration {
	const tick = 10 * time.Millisecond
	return time.Duration(p.proc("stat", 13)+p.proc("stat", 14)) * tick
}
