package play

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store"
	"github.com/grilla/grilla/internal/store/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var ana, ben = Visitor{ID: "ana", Returning: true}, Visitor{ID: "ben", Returning: true}

// newService returns a service on a real database, which wrap may stand in front of.
func newService(t testing.TB, wrap ...func(Store) Store) *Service {
	t.Helper()
	return newServiceOn(t, filepath.Join(t.TempDir(), "grilla.db"), wrap...)
}

func newServiceOn(t testing.TB, dsn string, wrap ...func(Store) Store) *Service {
	t.Helper()
	db, err := store.Open(t.Context(), dsn)
	must(t, err)
	config := Config{Store: db, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	for _, wrap := range wrap {
		config.Store = wrap(config.Store)
	}
	s := New(config)
	t.Cleanup(func() {
		s.Close()
		must(t, db.Close())
	})
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open opens the room that ref leads to, until the test ends.
func open[K Kind](t testing.TB, s *Service, v Visitor, ref Ref) K {
	t.Helper()
	r, err := s.Open(t.Context(), v, ref)
	must(t, err)
	t.Cleanup(r.Close)
	k, ok := As[K](r)
	if !ok {
		t.Fatalf("%s is a %s", ref, r.KindName())
	}
	return k
}

func urlOf(ref Ref) string { return strings.TrimSpace(ref.Section + " " + ref.Link) }

func refAt(url string) (ref Ref) {
	ref.Section, ref.Link, _ = strings.Cut(url, " ")
	return ref
}

func stateOf[State any](t testing.TB, r *Room) (state State) {
	t.Helper()
	data, err := r.State(t.Context(), urlOf)
	must(t, err)
	must(t, json.Unmarshal(data, &state))
	return state
}

func wantRefusal(t testing.TB, err error, key string) {
	t.Helper()
	if reason, _ := domain.Reason(err); reason.Key != key {
		t.Errorf("got %v, want %s", err, key)
	}
}

func wantForbidden(t testing.TB, err error, key string) {
	t.Helper()
	if forbidden, ok := errors.AsType[*ForbiddenError](err); !ok || forbidden.Reason.Key != key {
		t.Errorf("got %v, want %s", err, key)
	}
}

// eventually waits for a condition that background work brings about.
func eventually(t testing.TB, condition func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for ; !condition(); time.Sleep(5 * time.Millisecond) {
		must(t, ctx.Err())
	}
}

func TestAWatcherOnlyWatchesAndOnlyTheCreatorDeletes(t *testing.T) {
	s := newService(t)
	ref, err := s.StartPicture(t.Context(), ana, "01", "")
	must(t, err)
	own := open[Puzzle](t, s, ana, ref)
	watched := open[Puzzle](t, s, ben, own.WatchRef())
	for _, move := range []string{"paint 0 0", "hint"} {
		wantForbidden(t, watched.Move(t.Context(), move, false), "error.watching")
	}
	if watched.Ref() != own.WatchRef() || stateOf[StateHead](t, own.Room).Version != 0 {
		t.Errorf("the watcher has %s, or changed the room", watched.Ref())
	}
	wantForbidden(t, s.Delete(t.Context(), ben, ref), "error.not_creator")
	must(t, s.Delete(t.Context(), ana, ref))
	if _, err := s.Open(t.Context(), ana, ref); !errors.Is(err, room.ErrNotFound) {
		t.Errorf("after the deletion: %v", err)
	}
}
