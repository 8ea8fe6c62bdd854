package store

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/store/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var noon = time.UnixMilli(1_750_000_000_123)

func sqlitePath(t testing.TB) string { return filepath.Join(t.TempDir(), "grilla.db") }

// bothSystems runs a test on an empty database of each system.
func bothSystems(t *testing.T, test func(t *testing.T, dsn string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, sqlitePath(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, pgtest.URL(t)) })
}

// both is bothSystems with the database open.
func both(t *testing.T, test func(t *testing.T, db *DB)) {
	bothSystems(t, func(t *testing.T, dsn string) { test(t, open(t, dsn)) })
}

func open(t testing.TB, dsn string) *DB {
	t.Helper()
	db, err := Open(t.Context(), dsn)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %.500s\nwant %.500s", fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
	}
}

func refusedAs(t *testing.T, err error, key string) {
	t.Helper()
	if reason, _ := domain.Reason(err); reason.Key != key {
		t.Fatalf("got %v, want %s", err, key)
	}
}

func newHeader(kind string) room.Header {
	return room.Header{Kind: kind, Play: rand.Text(), Watch: rand.Text(), Creator: "ana", Setup: "5×5", Created: noon}
}

// create stores a room with the given log, and returns it with its ID.
func create(t testing.TB, db *DB, header room.Header, log ...room.Event) room.Header {
	t.Helper()
	header, err := db.Create(t.Context(), header, log, "")
	must(t, err)
	return header
}

func event(version int) room.Event {
	return room.Event{Version: int64(version), At: noon.Add(time.Duration(version) * time.Second), Actor: "a1b2", Text: fmt.Sprint("set ", version%97, " #")}
}

func events(n int) []room.Event {
	var log []room.Event
	for i := range n {
		log = append(log, event(i+1))
	}
	return log
}

func replay(t testing.TB, db *DB, id, after int64) []room.Event {
	t.Helper()
	var log []room.Event
	must(t, db.Replay(t.Context(), id, after, func(e room.Event) error {
		log = append(log, e)
		return nil
	}))
	return log
}

// together hands jobs to an idle queue as one group, and returns what became of each.
func together[Job any](q *queue[Job], jobs ...Job) (outcomes []error) {
	var group []ticket[Job]
	for _, job := range jobs {
		group = append(group, ticket[Job]{job, make(chan error, 1)})
	}
	q.answer(group)
	for _, t := range group {
		outcomes = append(outcomes, <-t.done)
	}
	return outcomes
}

func count(t testing.TB, db *DB, table string) (rows int) {
	t.Helper()
	must(t, db.row(t.Context(), "SELECT count(*) FROM "+table, nil, &rows))
	return rows
}

func TestEverythingSurvivesReopening(t *testing.T) {
	bothSystems(t, func(t *testing.T, dsn string) {
		db := open(t, dsn)
		key, err := db.CookieKey(t.Context())
		must(t, err)
		header := create(t, db, newHeader("nonogram"), events(3)...)
		must(t, db.Close())
		if db.Ping(t.Context()) == nil || db.Append(t.Context(), header.ID, event(4), nil) == nil {
			t.Error("a closed database answers")
		}

		db = open(t, dsn)
		must(t, db.Ping(t.Context()))
		again, err := db.CookieKey(t.Context())
		must(t, err)
		same(t, again, key)
		same(t, replay(t, db, header.ID, 0), events(3))
	})
}

func TestEachDatabaseHasACookieKeyOfItsOwn(t *testing.T) {
	one, err := open(t, sqlitePath(t)).CookieKey(t.Context())
	must(t, err)
	other, err := open(t, sqlitePath(t)).CookieKey(t.Context())
	must(t, err)
	if len(one) != 32 || bytes.Equal(one, other) {
		t.Errorf("got %x and %x", one, other)
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	bothSystems(t, func(t *testing.T, dsn string) {
		db := open(t, dsn)
		must(t, db.writeOne(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
		must(t, db.Close())
		_, err := Open(t.Context(), dsn)
		refusedAs(t, err, "store.newer")
	})
}

func TestWhatIsNeitherAPathNorPostgresIsRefusedUnquoted(t *testing.T) {
	t.Chdir(t.TempDir())
	for dsn, key := range map[string]string{
		"":                                  "store.unknown_kind",
		":memory:":                          "store.unknown_kind",
		"mysql://ana:hunter2@db/grilla":     "store.unknown_kind",
		"dbname=grilla password=hunter2":    "store.unknown_kind",
		"postgres://ana:hunter2@db:port/db": "store.bad_url",
		"postgres://ana:hunter2@/db?host=" + t.TempDir(): "store.cannot_connect",
		".":                 "store.is_folder",
		"missing/grilla.db": "store.cannot_open",
	} {
		_, err := Open(t.Context(), dsn)
		refusedAs(t, err, key)
		if bytes.Contains([]byte(err.Error()), []byte("hunter2")) {
			t.Errorf("the password is in %q", err)
		}
	}
	same(t, files(t, "."), nil)
}
