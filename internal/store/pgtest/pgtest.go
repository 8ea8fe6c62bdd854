// Package pgtest starts real PostgreSQL servers for tests.
//
// A server lives in a temporary folder and listens only on a socket in it. Where
// PostgreSQL is not installed the test is skipped, or fails if CI is set.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Server is a PostgreSQL server of the tests' own.
type Server struct {
	bin, dir  string
	fsync     bool
	running   *exec.Cmd
	exited    chan struct{}
	databases atomic.Int64
}

var shared struct {
	once   sync.Once
	server *Server
	err    error
}

// Main runs a package's tests, and then removes the server that [URL] shares among them.
// Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if shared.server != nil {
		shared.server.remove()
	}
}

// URL returns the address of a new, empty database on a server that the package's tests share.
func URL(t testing.TB) string {
	t.Helper()
	bin := programs(t)
	shared.once.Do(func() { shared.server, shared.err = create(t, bin) })
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.server.URL(t)
}

// New starts a server for one test, which may crash and restart it.
func New(t testing.TB) *Server {
	t.Helper()
	s, err := create(t, programs(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.remove)
	return s
}

// programs returns the folder of PostgreSQL's programs. Debian keeps them off the PATH.
func programs(t testing.TB) string {
	t.Helper()
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	const missing = "PostgreSQL is not installed: no initdb on the PATH or in /usr/lib/postgresql"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

func create(t testing.TB, bin string) (*Server, error) {
	dir, err := os.MkdirTemp("", "pgtest") //nolint:usetesting // it may outlive the test, and a socket's path must be short
	if err != nil {
		return nil, err
	}
	s := &Server{bin: bin, dir: dir}
	_, s.fsync = t.(*testing.B) // tests do without: a server still survives its own crash
	if err = s.initialize(); err == nil {
		err = s.start()
	}
	if err != nil {
		s.remove()
		return nil, fmt.Errorf("starting PostgreSQL: %w", err)
	}
	return s, nil
}

func (s *Server) command(program string, args ...string) (*exec.Cmd, error) {
	cmd := exec.Command(filepath.Join(s.bin, program), append([]string{"-D", "data"}, args...)...)
	cmd.Dir = s.dir
	return cmd, confine(cmd)
}

func (s *Server) initialize() error {
	cmd, err := s.command("initdb", "--username=grilla", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	if err != nil {
		return err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func (s *Server) start() error {
	cmd, err := s.command("postgres", "-k", s.dir, "-p", "5432", "-c", "listen_addresses=", "-c", fmt.Sprint("fsync=", s.fsync),
		"-c", "shared_buffers=16MB", "-c", "max_connections=200")
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	s.running, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait() // it is meant to end by a signal
		close(exited)
	}()
	if err := s.await(); err != nil {
		said, _ := os.ReadFile(log.Name())
		return fmt.Errorf("%w: %s", err, said)
	}
	return nil
}

// await returns once the server answers.
func (s *Server) await() error {
	timeout := time.After(time.Minute)
	for s.exec("SELECT 1") != nil {
		select {
		case <-s.exited:
			return errors.New("it exited")
		case <-timeout:
			return errors.New("it does not answer")
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil
}

func (s *Server) address(database string) string {
	return "postgres://grilla@/" + database + "?port=5432&host=" + url.QueryEscape(s.dir)
}

func (s *Server) exec(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.address("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

// URL returns the address of a new, empty database.
func (s *Server) URL(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("test", s.databases.Add(1))
	if err := s.exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return s.address(name)
}

// Crash stops the server at once, with no checkpoint and no wait for its clients.
func (s *Server) Crash() {
	if s.running == nil {
		return
	}
	if err := s.running.Process.Signal(syscall.SIGQUIT); err != nil {
		_ = s.running.Process.Kill() // it has exited, or this system has no such signal
	}
	<-s.exited
	s.running = nil
}

// Restart starts the server again after [Server.Crash], and waits for its recovery.
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	if err := s.start(); err != nil {
		t.Fatalf("restarting PostgreSQL: %v", err)
	}
}

func (s *Server) remove() {
	s.Crash()
	_ = os.RemoveAll(s.dir) // it is only a temporary folder
}
