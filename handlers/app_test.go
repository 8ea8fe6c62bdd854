package handlers

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store"
)

// app is the real server, on a real database.
type app struct {
	t      testing.TB
	db     string
	url    string
	server *Server
	store  play.Store
	stop   func()
}

// An option changes how the app is set up.
type option func(*Config, *play.Config)

type (
	stateHead       = play.StateHead
	puzzleState     = play.PuzzleState
	draftState      = play.DraftState
	simulationState = play.SimulationState
	experimentState = play.ExperimentState
)

func startApp(t testing.TB, options ...option) *app {
	t.Helper()
	return startAppOn(t, filepath.Join(t.TempDir(), "grilla.db"), options...)
}

func startAppOn(t testing.TB, dsn string, options ...option) *app {
	t.Helper()
	db, err := store.Open(t.Context(), dsn)
	if err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	config, service := Config{CookieKey: []byte("a key for tests"), Log: log}, play.Config{Store: db, Log: log}
	for _, option := range options {
		option(&config, &service)
	}
	config.Play = play.New(service)
	server := New(config)
	listener := httptest.NewServer(server)
	a := &app{t: t, db: dsn, url: listener.URL, server: server, store: db}
	a.stop = func() {
		a.stop = func() {}
		server.EndStreams()
		listener.Close()
		config.Play.Close()
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	}
	t.Cleanup(func() { a.stop() })
	return a
}

// restart starts over on the same database, so every room is replayed from its log.
func (a *app) restart() {
	a.stop()
	*a = *startAppOn(a.t, a.db)
}

// roomAt returns what is stored of the room at an address.
func (a *app) roomAt(address string) room.Header {
	a.t.Helper()
	record, err := a.store.Find(a.t.Context(), path.Base(address))
	if err != nil {
		a.t.Fatal(err)
	}
	return record
}

// client sends requests, and does not follow redirects.
type client struct {
	*app
	http   http.Client
	header http.Header
}

// curl keeps no cookie and asks for nothing in particular.
func (a *app) curl() *client {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{app: a, http: http.Client{CheckRedirect: stay}, header: http.Header{}}
}

// browser keeps its cookie and asks for pages.
func (a *app) browser() *client {
	c := a.curl().with("Accept", "text/html")
	c.http.Jar, _ = cookiejar.New(nil)
	return c
}

// with returns the same client, sending one more header.
func (c *client) with(name, value string) *client {
	other := *c
	other.header = c.header.Clone()
	other.header.Set(name, value)
	return &other
}

func (c *client) htmx() *client { return c.with("HX-Request", "true") }

type answer struct {
	t      testing.TB
	status int
	header http.Header
	body   string
}

func (c *client) open(method, path string, body io.Reader) *http.Response {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, body)
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header = c.header.Clone()
	response, err := c.http.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	return response
}

func (c *client) send(method, path string, body io.Reader) answer {
	c.t.Helper()
	response := c.open(method, path, body)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return answer{c.t, response.StatusCode, response.Header, string(text)}
}

func (c *client) get(path string) answer {
	c.t.Helper()
	return c.send(http.MethodGet, path, nil)
}

// post sends a form, given as names and values in turn.
func (c *client) post(path string, fields ...string) answer {
	c.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return c.with("Content-Type", "application/x-www-form-urlencoded").send(http.MethodPost, path, strings.NewReader(form.Encode()))
}

// upload sends a form with a file in the field "file".
func (c *client) upload(path, name, contents string, fields ...string) answer {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body) // writes to memory do not fail
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	part, _ := form.CreateFormFile("file", name)
	_, _ = io.WriteString(part, contents)
	_ = form.Close()
	return c.with("Content-Type", form.FormDataContentType()).send(http.MethodPost, path, &body)
}

// create posts a form that makes a room, and returns the room's path.
func (c *client) create(path string, fields ...string) string {
	c.t.Helper()
	return c.post(path, fields...).location()
}

// play makes moves that must be accepted, and returns the last one's fragments.
func (c *client) play(room string, moves ...string) (last answer) {
	c.t.Helper()
	for _, move := range moves {
		last = c.htmx().post(room+"/moves", "move", move).want(http.StatusOK)
	}
	return last
}

// stateOf decodes a room's state.json.
func stateOf[State any](c *client, room string) (state State) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(c.get(room+"/state.json").want(http.StatusOK).body), &state); err != nil {
		c.t.Fatal(err)
	}
	return state
}

// want checks the status, and that the body holds each text.
func (a answer) want(status int, texts ...string) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("status %d, want %d: %.600s", a.status, status, a.body)
	}
	for _, text := range texts {
		if !strings.Contains(a.body, text) {
			a.t.Errorf("no %q in: %.2000s", text, a.body)
		}
	}
	return a
}

func (a answer) location() string {
	a.t.Helper()
	return a.want(http.StatusSeeOther).header.Get("Location")
}

// find selects from the body's HTML.
func (a answer) find(selector string) *goquery.Selection {
	a.t.Helper()
	document, err := goquery.NewDocumentFromReader(strings.NewReader(a.body))
	if err != nil {
		a.t.Fatal(err)
	}
	return document.Find(selector)
}
