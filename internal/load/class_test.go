package load

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/store/pgtest"
)

// classSide is the width and height of a class's puzzle, which nobody here solves.
const classSide = 15

func (c *client) decode(path string, into any) error {
	if _, err := c.ask(http.MethodGet, path+"/state.json", "", http.StatusOK); err != nil {
		return err
	}
	return json.Unmarshal(c.body.Bytes(), into)
}

// join goes a student's way from the code to an open board, and returns the board's path.
func (c *client) join(code, name string) (task string, err error) {
	header, err := c.ask(http.MethodPost, "/join/"+code, "name="+url.QueryEscape(name), http.StatusSeeOther)
	if err != nil {
		return "", err
	}
	var own struct{ Tasks []struct{ URL string } }
	if _, err = c.ask(http.MethodGet, header.Get("Location"), "", http.StatusOK); err == nil {
		err = c.decode(header.Get("Location"), &own)
	}
	if err != nil {
		return "", err
	}
	_, err = c.ask(http.MethodGet, own.Tasks[0].URL, "", http.StatusOK)
	return own.Tasks[0].URL, err
}

// BenchmarkClass has 200 students behind one address, under the default limits, join at once and then make two
// moves a second each, with their streams open and their pages asking after the class. The teacher asks for the wall as its page does. The wall holds
// every move that was answered before it was asked for, so it is behind by at most a period and the time to fetch it.
func BenchmarkClass(b *testing.B) {
	for system, db := range map[string]func(testing.TB) string{"sqlite": sqliteFile, "postgres": pgtest.URL} {
		b.Run(system, func(b *testing.B) { measureClass(b, db(b)) })
	}
}

func measureClass(b *testing.B, db string) {
	const students, moves, pace, wallPeriod, boardPeriod = 200, 60, 500 * time.Millisecond, 600 * time.Millisecond, 2 * time.Second
	path, err := binary()
	must(b, err)
	grilla := start(b, exec.Command(path, "serve", "--addr", "127.0.0.1:0", "--db", db, "--log-level", "warn"))
	board := grilla.create(1, "/nonogram", url.Values{"width": {fmt.Sprint(classSide)}, "height": {fmt.Sprint(classSide)}, "seed": {"1"}})
	class, teacher := grilla.create(1, "/classes", url.Values{"task": board})[0], grilla.visitor()
	var state struct{ Code string }
	must(b, teacher.decode(class, &state))

	clients, tasks := make([]*client, students), make([]string, students)
	for i := range clients {
		clients[i] = grilla.visitor()
	}
	var working sync.WaitGroup
	began := time.Now()
	for i, c := range clients {
		working.Go(func() {
			var err error
			if tasks[i], err = c.join(state.Code, fmt.Sprint("Student ", i)); err != nil {
				b.Error(err)
			}
		})
	}
	working.Wait()
	joining := time.Since(began)
	for i, c := range clients { // boards that are half marked, at random, cost the wall most
		working.Go(func() {
			for cell := range classSide * classSide / 2 {
				if err := c.play(tasks[i], classMove(cell)); err != nil {
					b.Error(err)
					return
				}
				time.Sleep(150 * time.Millisecond) // within the address's allowance
			}
		})
		events, err := grilla.connect().follow(tasks[i])
		must(b, err)
		go func() { _, _ = io.Copy(io.Discard, events) }()
	}
	working.Wait()

	times := make([]time.Duration, students*moves)
	began = time.Now().Add(time.Second)
	for i, c := range clients {
		page := grilla.connect()
		page.cookie = c.cookie
		working.Go(func() {
			for due := began.Add(rand.N(boardPeriod)); due.Sub(began) < moves*pace; due = due.Add(boardPeriod) {
				time.Sleep(time.Until(due))
				if _, err := page.ask(http.MethodGet, tasks[i]+"/live", "", http.StatusNoContent); err != nil {
					b.Error(err)
					return
				}
			}
		})
		working.Go(func() {
			first := began.Add(rand.N(pace))
			for move := range moves {
				due := first.Add(time.Duration(move) * pace)
				time.Sleep(time.Until(due))
				if err := c.play(tasks[i], classMove(move)); err != nil {
					b.Error(err)
					return
				}
				times[i*moves+move] = time.Since(due)
			}
		})
	}
	var received int
	var behind time.Duration
	for asked := began; time.Since(began) < moves*pace; asked = asked.Add(wallPeriod) {
		time.Sleep(time.Until(asked))
		_, err := teacher.ask(http.MethodGet, class+"/live", "", http.StatusOK)
		must(b, err)
		received, behind = received+teacher.body.Len(), max(behind, wallPeriod+time.Since(asked))
	}
	working.Wait()
	wall, err := gzip.NewReader(&teacher.body)
	must(b, err)
	if html, _ := io.ReadAll(wall); strings.Count(string(html), "<li") != students {
		b.Errorf("the wall is %.500s", html)
	}
	report(b, map[string]float64{
		"join-s": joining.Seconds(), "p50-ms": milliseconds(percentile(times, 50)), "p99-ms": milliseconds(percentile(times, 99)),
		"behind-ms": milliseconds(behind), "wall-KB/s": float64(received) / 1000 / (moves * pace).Seconds(),
	})
}

func classMove(turn int) string {
	return fmt.Sprint([]string{"paint ", "cross "}[turn%2], rand.N(classSide), " ", rand.N(classSide))
}
