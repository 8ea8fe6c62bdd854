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
)

var ana, ben = Visitor{ID: "ana", Returning: true}, Visitor{ID: "ben", Returning: true}

// newService returns a service on a real database, which wrap may stand in front of.
func newService(t testing.TB, wrap ...func(Store) Store) *Service {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "grilla.db"))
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

// open opens the room at a path until the test ends.
func open[K Kind](t testing.TB, s *Service, v Visitor, path string) K {
	t.Helper()
	section, link, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	r, err := s.Open(t.Context(), v, section, link)
	must(t, err)
	t.Cleanup(r.Close)
	k, ok := As[K](r)
	if !ok {
		t.Fatalf("%s is a %s", path, r.KindName())
	}
	return k
}

func stateOf[State any](t testing.TB, r *Room) (state State) {
	t.Helper()
	data, err := r.State(t.Context())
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
	path, err := s.StartPicture(t.Context(), ana, "01", "")
	must(t, err)
	own := open[Puzzle](t, s, ana, path)
	watched := open[Puzzle](t, s, ben, own.WatchPath())
	for _, move := range []string{"paint 0 0", "hint"} {
		wantForbidden(t, watched.Move(t.Context(), move, false), "error.watching")
	}
	if watched.Path() != own.WatchPath() || stateOf[StateHead](t, own.Room).Version != 0 {
		t.Errorf("the watcher has %s, or changed the room", watched.Path())
	}
	wantForbidden(t, s.Delete(t.Context(), ben, "nonogram", filepath.Base(path)), "error.not_creator")
	must(t, s.Delete(t.Context(), ana, "nonogram", filepath.Base(path)))
	if _, err := s.Open(t.Context(), ana, "nonogram", filepath.Base(path)); !errors.Is(err, room.ErrNotFound) {
		t.Errorf("after the deletion: %v", err)
	}
}
