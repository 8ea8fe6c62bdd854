package load

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// side is the width and height of the puzzle that is played.
const side = 30

// puzzle is a lattice, with five numbers in most clues. Nobody here solves it.
var puzzle = fmt.Sprintf(`{"rows": [%[1]s], "cols": [%[1]s]}`,
	strings.Repeat(",[30]"+strings.Repeat(",[1,1,1,1,1]", 5), side/6)[1:])

// client is one browser's connection. It writes its requests by hand, since
// net/http's client would take more of the processors than the servers do.
type client struct {
	net.Conn
	in     *bufio.Reader
	cookie string
	out    []byte
	body   bytes.Buffer // of the last answer
}

func (p *process) connect() *client {
	p.t.Helper()
	conn, err := net.Dial("tcp", p.addr)
	must(p.t, err)
	p.t.Cleanup(func() { _ = conn.Close() })
	must(p.t, conn.SetDeadline(time.Now().Add(5*time.Minute)))
	return &client{Conn: conn, in: bufio.NewReader(conn)}
}

// visitor connects with a cookie of its own.
func (p *process) visitor() *client {
	p.t.Helper()
	c := p.connect()
	header, err := c.ask(http.MethodGet, "/", "", http.StatusOK)
	must(p.t, err)
	c.cookie, _, _ = strings.Cut(header.Get("Set-Cookie"), ";")
	return c
}

func (c *client) open(method, path, form string) (*http.Response, error) {
	c.out = fmt.Appendf(c.out[:0], "%s %s HTTP/1.1\r\nHost: grilla\r\nHX-Request: %t\r\nCookie: %s\r\n"+
		"Accept-Language: es-AR,es;q=0.9,en;q=0.8\r\nAccept-Encoding: %s\r\n"+
		"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\n%s",
		method, path, strings.HasSuffix(path, "/moves"), c.cookie, encodingFor(path), len(form), form)
	if _, err := c.Write(c.out); err != nil {
		return nil, err
	}
	return http.ReadResponse(c.in, nil)
}

// encodingFor is what a browser accepts, except where the answer is decoded here.
func encodingFor(path string) string {
	if strings.HasSuffix(path, ".json") {
		return "identity"
	}
	return "gzip, deflate"
}

func (c *client) ask(method, path, form string, want int) (http.Header, error) {
	response, err := c.open(method, path, form)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	c.body.Reset()
	if _, err = c.body.ReadFrom(response.Body); err == nil && response.StatusCode != want {
		err = fmt.Errorf("%s %s: %s: %.300s", method, path, response.Status, &c.body)
	}
	return response.Header, err
}

func (c *client) play(room, move string) error {
	_, err := c.ask(http.MethodPost, room+"/moves", "move="+url.QueryEscape(move), http.StatusOK)
	return err
}

// paintMove toggles a cell, counted in reading order.
func paintMove(cell int) string { return fmt.Sprint("paint ", cell/side%side, " ", cell%side) }

func (c *client) paint(room string, cell int) error { return c.play(room, paintMove(cell)) }

// follow turns the connection into a room's stream, and returns its events.
func (c *client) follow(room string) (io.Reader, error) {
	response, err := c.open(http.MethodGet, room+"/events?since=0-0", "") //nolint:bodyclose // with the connection
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("stream: %s", response.Status)
	}
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}

// create makes n rooms from one form, and returns their paths.
func (p *process) create(n int, section string, form url.Values) []string {
	p.t.Helper()
	c := p.connect()
	rooms := make([]string, n)
	for i := range rooms {
		header, err := c.ask(http.MethodPost, section, form.Encode(), http.StatusSeeOther)
		must(p.t, err)
		rooms[i], _, _ = strings.Cut(header.Get("Location"), "#")
	}
	return rooms
}

func (p *process) createPuzzles(n int) []string {
	return p.create(n, "/nonogram", url.Values{"puzzle": {puzzle}})
}

// state is what is read here of a state.json.
type state struct {
	Version int
	Grid    []string
	Ticks   int
}

func (p *process) state(room string) (s state) {
	p.t.Helper()
	c := p.connect()
	defer c.Close()
	_, err := c.ask(http.MethodGet, room+"/state.json", "", http.StatusOK)
	must(p.t, err)
	must(p.t, json.Unmarshal(c.body.Bytes(), &s))
	return s
}
