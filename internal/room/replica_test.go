package room_test

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store"
	"github.com/grilla/grilla/internal/store/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// counter is a game whose every event must be the next number.
type counter struct{ n int }

func (g *counter) Apply(event room.Event) ([]room.Part, error) {
	if g.n++; event.Text != strconv.Itoa(g.n) {
		return nil, fmt.Errorf("event %d says %s", g.n, event.Text)
	}
	return []room.Part{{Name: "n"}}, nil
}

func count(t *testing.T, r *room.Room) error {
	return r.Commit(t.Context(), "", func(time.Time) (room.Outcome, error) {
		return room.Outcome{Event: strconv.Itoa(r.Game().(*counter).n + 1)}, nil
	}, nil)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startHub(t *testing.T, dsn string) *room.Hub {
	t.Helper()
	db, err := store.Open(t.Context(), dsn)
	must(t, err)
	hub := room.NewHub(db, func(string, string) (room.Game, error) { return &counter{}, nil }, slog.New(slog.NewTextHandler(t.Output(), nil)))
	t.Cleanup(func() {
		hub.Close()
		must(t, db.Close())
	})
	return hub
}

// onTwoReplicas returns one new room as each of two hubs holds it.
func onTwoReplicas(t *testing.T, url string) (here, there *room.Room) {
	t.Helper()
	here, err := startHub(t, url).Create(t.Context(), "counter", "", "", nil)
	must(t, err)
	there, err = startHub(t, url).Open(t.Context(), here.Play)
	must(t, err)
	return here, there
}

// await follows frames until one satisfies done, and returns the error that ends them sooner.
func await(t *testing.T, v *room.Viewer, done func(room.Frame) bool) error {
	t.Helper()
	timeout := time.After(time.Minute)
	for {
		frame, err := v.Frame(func(frame room.Frame) ([]byte, error) { return strconv.AppendBool(nil, done(frame)), nil })
		if err != nil || string(frame) == "true" {
			return err
		}
		select {
		case <-v.Wake():
		case <-timeout:
			t.Fatal("the frame never came")
		}
	}
}

func reaches(version int64) func(room.Frame) bool {
	return func(frame room.Frame) bool { return frame.Stamp.Version == version }
}

func TestReplicasThatRaceLoseNoMove(t *testing.T) {
	here, there := onTwoReplicas(t, pgtest.URL(t))
	var players sync.WaitGroup
	for _, r := range []*room.Room{here, there, here, there} {
		players.Go(func() {
			for range 50 {
				if err := count(t, r); err != nil {
					t.Error(err)
				}
			}
		})
	}
	players.Wait()
	must(t, await(t, here.Follow(room.Stamp{}, "", ""), reaches(200)))
	must(t, await(t, there.Follow(room.Stamp{}, "", ""), reaches(200)))
}

func TestViewersFollowWhatHappensOnAnotherReplica(t *testing.T) {
	here, there := onTwoReplicas(t, pgtest.URL(t))
	v := here.Follow(room.Stamp{}, "ana", "")
	must(t, count(t, there))
	must(t, await(t, v, reaches(1)))

	there.Follow(room.Stamp{}, "luis", "")
	must(t, await(t, v, func(frame room.Frame) bool { return frame.People == 2 }))

	must(t, there.Delete(t.Context()))
	if err := await(t, v, reaches(2)); !errors.Is(err, room.ErrNotFound) {
		t.Errorf("after the room was deleted: %v", err)
	}
}

func TestReplicasRecoverWhenTheDatabaseRestarts(t *testing.T) {
	server := pgtest.New(t)
	here, there := onTwoReplicas(t, server.URL(t))
	v := here.Follow(room.Stamp{}, "", "")
	must(t, count(t, there))

	server.Crash()
	if err := count(t, there); !errors.Is(err, room.ErrUnavailable) {
		t.Errorf("a move with no database: %v", err)
	}
	server.Restart(t)
	must(t, count(t, there))
	must(t, await(t, v, reaches(2)))
}

func TestAnExpiredRoomEndsInMemoryToo(t *testing.T) {
	hub := startHub(t, filepath.Join(t.TempDir(), "grilla.db"))
	r, err := hub.Create(t.Context(), "counter", "", "", nil)
	must(t, err)
	v := r.Follow(room.Stamp{}, "", "")
	time.Sleep(5 * time.Millisecond)
	hub.Expire(time.Millisecond)
	if err := await(t, v, reaches(1)); !errors.Is(err, room.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}
