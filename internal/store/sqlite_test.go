package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

func files(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// runSQL changes a file as another program would.
func runSQL(t *testing.T, path, script string) {
	t.Helper()
	pool, err := sqlitePool(path, "", 1)
	must(t, err)
	_, err = pool.ExecContext(t.Context(), script)
	must(t, errors.Join(err, pool.Close()))
}

func pragma(t *testing.T, db *DB, name string) (value string) {
	t.Helper()
	must(t, db.write(t.Context(), func(tx session) error { return tx.row("PRAGMA "+name, nil, &value) }))
	return value
}

func TestCommitsAreSyncedToAWriteAheadLog(t *testing.T) {
	db := open(t, sqlitePath(t))
	same(t, pragma(t, db, "journal_mode"), "wal")
	same(t, pragma(t, db, "synchronous"), "2")
	same(t, pragma(t, db, "fullfsync"), "1")
}

func TestTheDatabaseIsOnePrivateFileOfAnyName(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither these names nor these permissions")
	}
	for _, name := range []string{"a?mode=ro#b", "100%41 año.db", "file:x.db", `it's "here"`} {
		t.Chdir(t.TempDir())
		db := open(t, name)
		header := create(t, db, newHeader("nonogram"), event(1))
		same(t, replay(t, db, header.ID, 0), events(1))
		must(t, Backup(t.Context(), name, name+"2"))
		must(t, db.Close())

		same(t, files(t, "."), []string{name, name + "2"})
		for _, path := range files(t, ".") {
			info, err := os.Stat(path)
			must(t, err)
			same(t, info.Mode().Perm(), 0o600)
		}
	}
}

func TestARefusedFileIsLeftUntouched(t *testing.T) {
	for key, prepare := range map[string]func(path string){
		"store.cannot_open": func(path string) { must(t, os.WriteFile(path, []byte(strings.Repeat("a diary\n", 99)), 0o600)) },
		"store.foreign":     func(path string) { runSQL(t, path, `CREATE TABLE rooms (beds INTEGER)`) },
		"store.newer": func(path string) {
			must(t, open(t, path).Close())
			runSQL(t, path, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
		},
	} {
		path := sqlitePath(t)
		prepare(path)
		before := contents(t, path)
		_, err := Open(t.Context(), path)
		refusedAs(t, err, key)
		same(t, contents(t, path), before)
		same(t, files(t, filepath.Dir(path)), []string{"grilla.db"})
	}
}

// commitTogether hands appends to the idle writer as one group, and returns what became of each.
func commitTogether(db *DB, id int64, log []room.Event) []error {
	var changes []func(session) error
	for i := range log {
		changes = append(changes, func(tx session) error { return addEvents(tx, id, log[i:i+1]) })
	}
	outcomes := together(db.engine.(*sqliteFile).changes, changes...)
	for i, err := range outcomes {
		outcomes[i] = sqliteError(err)
	}
	return outcomes
}

func TestAFailedWriteSparesItsGroup(t *testing.T) {
	db := open(t, sqlitePath(t))
	id := create(t, db, newHeader("nonogram")).ID
	halfDone := room.Event{Version: 9, Text: strings.Repeat("x", maxInlineText) + "\x00"}
	outcomes := commitTogether(db, id, []room.Event{event(1), event(2), event(1), event(3), halfDone, event(4)})
	same(t, outcomes, []error{nil, nil, room.ErrConflict, nil, errBadText, nil})
	same(t, replay(t, db, id, 0), events(4))
}

func TestAFullDiskRefusesOnlyWhatDoesNotFit(t *testing.T) {
	db := open(t, sqlitePath(t))
	id := create(t, db, newHeader("nonogram")).ID
	huge := room.Event{Version: 3, At: noon, Text: strings.Repeat("x", 1<<20)}

	disk := db.engine.(*sqliteFile).space
	disk.free = func() int64 { return 0 }
	db.KeepReserve()
	outcomes := commitTogether(db, id, []room.Event{event(1), huge, event(2)})
	if outcomes[0] != nil || !strings.Contains(fmt.Sprint(outcomes[1]), "disk is full") || outcomes[2] != nil {
		t.Fatalf("got %v", outcomes)
	}
	same(t, replay(t, db, id, 0), events(2))
	same(t, pragma(t, db, "integrity_check"), "ok")

	disk.free = func() int64 { return 1 << 30 }
	must(t, db.Append(t.Context(), id, huge, nil))
	same(t, replay(t, db, id, 0), append(events(2), huge))
}

func TestABackupInMidPlayHoldsEveryMoveAnsweredBeforeIt(t *testing.T) {
	path, target := sqlitePath(t), sqlitePath(t)
	db := open(t, path)
	id := create(t, db, newHeader("nonogram"), events(500)...).ID
	must(t, db.Append(t.Context(), id, event(501), nil))
	var playing sync.WaitGroup
	playing.Go(func() {
		for _, e := range events(600)[501:] {
			if err := db.Append(t.Context(), id, e, nil); err != nil {
				t.Error(err)
			}
		}
	})
	err := Backup(t.Context(), path, target)
	playing.Wait()
	must(t, err)

	restored := open(t, target)
	log := replay(t, restored, id, 0)
	same(t, log, events(max(len(log), 501)))
	same(t, pragma(t, restored, "integrity_check"), "ok")
	same(t, pragma(t, restored, "journal_mode"), "wal")
}

func TestARefusedBackupLeavesNoTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, open(t, "grilla.db").Close())
	must(t, os.WriteFile("empty", nil, 0o600))
	must(t, os.WriteFile("diary", []byte(strings.Repeat("a diary\n", 99)), 0o600))
	for _, c := range []struct{ path, target, key string }{
		{"postgres://db/grilla", "copy", "store.backup_postgres"},
		{"missing.db", "copy", "store.backup_no_database"},
		{"empty", "copy", "store.backup_no_database"},
		{"diary", "copy", "store.backup_failed"},
		{"grilla.db", "grilla.db", "store.backup_exists"},
		{"grilla.db", "diary", "store.backup_exists"},
		{"grilla.db", "missing/copy", "store.backup_failed"},
	} {
		refusedAs(t, Backup(t.Context(), c.path, c.target), c.key)
		same(t, files(t, "."), []string{"diary", "empty", "grilla.db"})
	}
}

func TestAFileTakesOneServerAtATimeByAnyName(t *testing.T) {
	path := sqlitePath(t)
	db, names := open(t, path), []string{path}
	if link := sqlitePath(t); os.Symlink(path, link) == nil { // Windows may not allow it
		names = append(names, link)
	}
	for _, name := range append(names, path) {
		_, err := Open(t.Context(), name)
		refusedAs(t, err, "store.in_use")
	}
	create(t, db, newHeader("nonogram"))
	must(t, db.Close())
	same(t, count(t, open(t, path), "rooms"), 1)
}
