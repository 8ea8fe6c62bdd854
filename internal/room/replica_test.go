package room_test

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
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

func count(t *testing.T, r *room.Room) error { return countAs(t, r, "") }

func countAs(t *testing.T, r *room.Room, moveID string) error {
	_, err := r.Commit(t.Context(), room.Sender{MoveID: moveID}, func(time.Time) (room.Outcome, error) {
		return room.Outcome{Event: strconv.Itoa(r.Game().(*counter).n + 1)}, nil
	})
	return err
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
	here, _, err := startHub(t, url).Create(t.Context(), room.Start{})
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
	url := pgtest.URL(t)
	here, there := onTwoReplicas(t, url)
	v := here.Follow(room.Stamp{}, "ana", "")
	must(t, count(t, there))
	must(t, await(t, v, reaches(1)))

	there.Follow(room.Stamp{}, "luis", "")
	must(t, await(t, v, func(frame room.Frame) bool { return frame.People == 2 }))

	must(t, startHub(t, url).Delete(t.Context(), there.ID))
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

func TestAMoveSentToBothReplicasAtOnceIsPlayedOnce(t *testing.T) {
	here, there := onTwoReplicas(t, pgtest.URL(t))
	var senders sync.WaitGroup
	for _, r := range []*room.Room{here, there} {
		senders.Go(func() {
			for move := range 30 {
				if err := countAs(t, r, strconv.Itoa(move)); err != nil && !errors.Is(err, room.ErrRepeated) {
					t.Error(err)
				}
			}
		})
	}
	senders.Wait()
	for _, r := range []*room.Room{here, there} {
		batch, err := r.NewBatch(t.Context(), "changed nothing", "29", "new")
		must(t, err)
		touched, err := batch.Touched(t.Context())
		must(t, err)
		r.Read(func(stamp room.Stamp) {
			if batch.Done() != 2 || stamp.Version != 30 || !slices.Contains(touched, room.Part{Name: "n"}) {
				t.Errorf("%d played, at %v, touching %v", batch.Done(), stamp, touched)
			}
		})
	}
}

// Time here is the store's, so the test waits for the room that is meant to go, which is the younger.
func TestRetentionSparesARoomThatIsKeptOpen(t *testing.T) {
	hub := startHub(t, filepath.Join(t.TempDir(), "grilla.db"))
	watched, _, err := hub.Create(t.Context(), room.Start{})
	must(t, err)
	idle, _, err := hub.Create(t.Context(), room.Start{})
	must(t, err)
	idle.Release()
	hub.Expire(500 * time.Millisecond)
	for deadline := time.Now().Add(time.Minute); err == nil && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		_, err = hub.Find(t.Context(), idle.Play)
	}
	must(t, count(t, watched))
	if err := count(t, idle); !errors.Is(err, room.ErrNotFound) {
		t.Errorf("the idle room: %v", err)
	}
}
