package load

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store"
)

// specimen is a room that was really played, in a database that is now open here to copy it.
type specimen struct {
	db      *store.DB
	section string
	header  room.Header
	log     []room.Event
}

// script is the form that makes a room, and moves to play in it.
type script struct {
	section string
	form    url.Values
	moves   []string
}

func painting(cells int) script {
	s := script{section: "/nonogram", form: url.Values{"puzzle": {puzzle}}}
	for i := range cells {
		s.moves = append(s.moves, paintMove(i*7))
	}
	return s
}

// drawing fills the largest screen with 30 figures, moves and cuts them, and clears it.
func drawing() script {
	s := script{section: "/retroscreen", form: url.Values{"width": {"200"}, "height": {"100"}}}
	for i := range 30 {
		s.moves = append(s.moves,
			fmt.Sprintf("%s %c %d %d 30 20", []string{"new", "frame", "line"}[i%3], 'A'+i, 5*i, 3*i), fmt.Sprintf("move %c 2 1", 'A'+i),
			fmt.Sprintf("raise %c", 'A'+i/2), fmt.Sprintf("delete_rect %d %d 3 2", 5*i+9, 3*i+5), "undo", "redo")
	}
	s.moves = append(s.moves, "combine", "clear")
	return s
}

func playSpecimen(b *testing.B, file string, script script) (s specimen) {
	grilla := serve(b, file)
	played, c := grilla.create(1, script.section, script.form)[0], grilla.visitor()
	for _, move := range script.moves {
		must(b, c.play(played, move))
	}
	s.section = script.section
	grilla.kill()

	var err error
	s.db, err = store.Open(b.Context(), file)
	must(b, err)
	s.header, err = s.db.Find(b.Context(), path.Base(played))
	must(b, err)
	must(b, s.db.Replay(b.Context(), s.header.ID, 0, func(event room.Event) error {
		s.log = append(s.log, event)
		return nil
	}))
	return s
}

// storeCopy stores a room like the specimen, with a visitor of its own, and returns its path.
func (s specimen) storeCopy(b *testing.B, log []room.Event) (string, error) {
	newLink := func() string { return strings.ToLower(rand.Text()[:len(s.header.Play)]) }
	header := s.header
	header.Play, header.Watch = newLink(), newLink()
	stored, err := s.db.Create(b.Context(), header, log, "")
	if err == nil {
		err = s.db.Visit(b.Context(), rand.Text(), stored.ID, true, "{}")
	}
	return s.section + "/" + header.Play, err
}

func timeGet(b *testing.B, c *client, path string) time.Duration {
	start := time.Now()
	_, err := c.ask(http.MethodGet, path, "", http.StatusOK)
	must(b, err)
	return time.Since(start)
}

// BenchmarkStartWith100000Rooms times a start up to the first home page, with ten events in each room.
func BenchmarkStartWith100000Rooms(b *testing.B) {
	file := sqliteFile(b)
	s := playSpecimen(b, file, painting(10))
	rooms := make([]string, 100) // the last of each thousand
	var storing sync.WaitGroup
	for i := range rooms {
		storing.Go(func() {
			for range 1000 {
				var err error
				if rooms[i], err = s.storeCopy(b, s.log); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	storing.Wait()
	must(b, s.db.Close())

	grilla := serve(b, file)
	c := grilla.visitor()
	started := time.Since(grilla.started)
	var opens []time.Duration
	for _, path := range rooms[:10] {
		opens = append(opens, timeGet(b, c, path))
	}
	time.Sleep(5 * time.Second)
	report(b, map[string]float64{"start-ms": milliseconds(started), "open-ms": milliseconds(percentile(opens, 50)), "idle-MB": grilla.resident() / 1e6})
}

// BenchmarkOpen100000Events times the page of a room that is not in memory, as the median of five such rooms.
func BenchmarkOpen100000Events(b *testing.B) {
	// Each script ends where it began, so its events can be repeated.
	for _, script := range []script{painting(2 * side * side), {"/robots", nil, []string{"step", "speed 200", "back", "speed 500"}}, drawing()} {
		b.Run(script.section[1:], func(b *testing.B) { open100000Events(b, script) })
	}
}

func open100000Events(b *testing.B, script script) {
	file := sqliteFile(b)
	s := playSpecimen(b, file, script)
	log := make([]room.Event, 100_000)
	for i := range log {
		log[i] = s.log[i%len(s.log)]
		log[i].Version, log[i].At = int64(i+1), s.header.Created.Add(time.Duration(i)*time.Microsecond)
	}
	rooms := make([]string, 5)
	for i := range rooms {
		var err error
		rooms[i], err = s.storeCopy(b, log)
		must(b, err)
	}
	must(b, s.db.Close())

	grilla := serve(b, file)
	c := grilla.visitor()
	var opens []time.Duration
	for _, path := range rooms {
		opens = append(opens, timeGet(b, c, path))
		if version := grilla.state(path).Version; version != len(log) {
			b.Fatalf("the room is at version %d", version)
		}
	}
	report(b, map[string]float64{"open-ms": milliseconds(percentile(opens, 50))})
}
