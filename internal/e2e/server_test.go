package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/grilla/grilla/cli"
)

// server is the real program, on a database of its own.
type server struct {
	t    testing.TB
	addr string
	db   string
	stop func()
}

// serve starts the program, and stops it with the test. Tests share nothing but the browser, so it lets them run side by side.
func serve(t testing.TB) *server {
	t.Helper()
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	s := &server{t: t, addr: "127.0.0.1:0", db: filepath.Join(t.TempDir(), "grilla.db")}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// start runs the program; after stop, on the same address and database.
func (s *server) start() {
	s.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	out, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- cli.Run(ctx, []string{"grilla", "serve", "--addr", s.addr, "--db", s.db}, nil, stdout, s.t.Output())
		close(status)
		_ = stdout.Close()
	}()
	s.stop = func() {
		cancel()
		if code := <-status; code != 0 {
			s.t.Errorf("the server ended with status %d", code)
		}
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	go func() { _, _ = io.Copy(io.Discard, out) }()
	if s.addr = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(line); s.addr == "" {
		s.t.Fatalf("the server printed no address: %q", line)
	}
}

// url is where browsers find a path. Its host is not localhost, so they treat it as plain HTTP across a LAN.
func (s *server) url(path string) string {
	return "http://" + strings.Replace(s.addr, "127.0.0.1", lanHost, 1) + path
}

// post sends a form, given as names and values in turn, as curl would, and returns where it is sent on to.
func (s *server) post(path string, fields ...string) string {
	s.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.PostForm("http://"+s.addr+path, form)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusSeeOther {
		s.t.Fatalf("POST %s %v: %s: %s", path, fields, response.Status, body)
	}
	path, _, _ = strings.Cut(response.Header.Get("Location"), "#")
	return path
}

// play makes moves in a room, as somebody else.
func (s *server) play(room string, moves ...string) {
	s.t.Helper()
	for _, move := range moves {
		s.post(room+"/moves", "move", move)
	}
}

// stateOf decodes a room's state.json.
func stateOf[State any](s *server, room string) (state State) {
	s.t.Helper()
	response, err := http.Get("http://" + s.addr + room + "/state.json")
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&state); err != nil {
		s.t.Fatalf("%s/state.json: %s: %v", room, response.Status, err)
	}
	return state
}

// roomState is what every state.json holds.
type roomState struct {
	Version  int
	WatchURL string `json:"watch_url"`
}
