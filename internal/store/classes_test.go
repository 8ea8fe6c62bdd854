package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

func newClass(t testing.TB, db *DB, tasks int) class.Class {
	t.Helper()
	c, err := db.CreateClass(t.Context(), class.New("3B", "teacher", true, noon), newTasks(tasks, "5×5"), "")
	must(t, err)
	return c
}

func newTasks(count int, setup string) (tasks []class.Task) {
	for range count {
		tasks = append(tasks, class.Task{Kind: "puzzle", Setup: setup})
	}
	return tasks
}

func join(t testing.TB, db *DB, c class.Class, name string) (class.Student, []class.Copy) {
	t.Helper()
	student, err := db.Join(t.Context(), c.ID, class.Name{Shown: name, Compared: name}, name)
	must(t, err)
	copies, err := db.Copies(t.Context(), class.CopyQuery{Student: student.ID})
	must(t, err)
	return student, copies
}

func change(t testing.TB, db *DB, c class.Class, change class.Change) {
	t.Helper()
	must(t, db.PlayInClass(t.Context(), c.ID, class.Move{Change: change, At: db.Now()}))
}

// eraseAll returns how many transactions it took.
func eraseAll(t testing.TB, db *DB) (writes int) {
	t.Helper()
	for {
		more, err := db.Erase(t.Context(), func(int64) {})
		if must(t, err); !more {
			return writes
		}
		writes++
	}
}

func TestATasksSetupIsStoredOnce(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		c := newClass(t, db, 1)
		join(t, db, c, "ana")
		setup := strings.Repeat("x", 1<<20)
		change(t, db, c, class.AddTasks(newTasks(1, setup)))
		_, copies := join(t, db, c, "ben")
		found, err := db.Find(t.Context(), copies[1].Watch)
		must(t, err)
		same(t, []any{found.Setup == setup, found.Role, found.Copy}, []any{true, room.TaskCopy, found.ID})
		same(t, []int{count(t, db, "copies"), count(t, db, "rooms WHERE setup <> ''")}, []int{4, 0})
		refusedAs(t, db.PlayInClass(t.Context(), c.ID, class.Move{Change: class.AddTasks(newTasks(1, setup))}), "class.tasks_too_large")
	})
}

func TestAClassPlaysEachMoveOnceAndInItsTurn(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		c := newClass(t, db, 1)
		ana, _ := join(t, db, c, "ana")
		ben, _ := join(t, db, c, "ben")
		batch := []class.Move{
			{ID: "a", Later: []string{"b", "c", "d"}, Change: class.SetClosed(false)},
			{ID: "b", Later: []string{"c", "d"}, Change: class.RenameStudent{Student: ana.ID, Name: class.Name{Shown: "ben", Compared: "ben"}}},
			{ID: "c", Later: []string{"d"}, Change: class.RenameStudent{Student: ben.ID, Name: class.Name{Shown: "cai", Compared: "cai"}}},
			{ID: "d", Change: class.SetClosed(true)},
		}
		for range 2 {
			for _, move := range batch {
				same(t, db.PlayInClass(t.Context(), c.ID, move) != nil, move.ID == "b")
			}
		}
		students, err := db.Students(t.Context(), c.ID)
		must(t, err)
		c, err = db.FindClass(t.Context(), c.SecretLink)
		must(t, err)
		same(t, []any{students[0].Name, students[1].Name, c.Closed, c.Version}, []any{"ana", "cai", true, int64(2)})
	})
}

func TestWhatIsDeletedIsGoneAtOnceAndErasedInSmallWrites(t *testing.T) {
	bothSystems(t, func(t *testing.T, dsn string) {
		db := open(t, dsn)
		long := create(t, db, newHeader("puzzle"), events(3*erasedPerWrite)...)
		must(t, db.Delete(t.Context(), long.ID))
		_, err := db.Find(t.Context(), long.Play)
		same(t, []error{err, db.Replay(t.Context(), long.ID, 1, nil)}, []error{room.ErrNotFound, room.ErrNotFound})
		same(t, count(t, db, "events"), 2*erasedPerWrite)

		c, kept := newClass(t, db, 2), newClass(t, db, 1)
		ana, anas := join(t, db, c, "ana")
		_, bens := join(t, db, c, "ben")
		_, cais := join(t, db, c, "cai")
		join(t, db, kept, "dee")
		for version := 1; version <= 3; version++ {
			must(t, db.Append(t.Context(), anas[1].ID, room.Event{Version: int64(version), Text: strings.Repeat("x", erasedPerWrite*bytesPerCost)}, nil))
		}
		change(t, db, c, class.RemoveStudent(ana.ID))
		change(t, db, c, class.WithdrawTask(1))
		same(t, count(t, db, "students WHERE name = 'ana'"), 0)
		must(t, db.Close())

		db = open(t, dsn)
		if writes := eraseAll(t, db); writes < 5 {
			t.Errorf("it was all erased in %d writes", writes)
		}
		must(t, db.DeleteClass(t.Context(), c.ID))
		eraseAll(t, db)
		for link, want := range map[string]class.Ending{ana.Link: class.StudentRemoved, anas[1].Play: class.StudentRemoved, bens[0].Watch: class.TaskWithdrawn, cais[1].Play: class.ClassDeleted} {
			ending, id, err := db.EndingOf(t.Context(), link)
			same(t, []any{ending, id, err}, []any{want, c.ID, nil})
		}
		for table, want := range map[string]int{"classes": 1, "tasks": 1, "students": 1, "copies": 1, "rooms": 1, "sign_ins": 1, "events": 0, "long_texts": 0, "deleted_rooms": 0} {
			same(t, []any{table, count(t, db, table)}, []any{table, want})
		}
	})
}

func TestRetentionKeepsOrRemovesAClassWhole(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		used, idle := newClass(t, db, 2), newClass(t, db, 2)
		_, copies := join(t, db, used, "ana")
		join(t, db, used, "ben")
		join(t, db, idle, "cai")
		must(t, db.writeOne(t.Context(), `UPDATE classes SET used = $1`, noon.UnixMilli()))
		must(t, db.writeOne(t.Context(), `UPDATE rooms SET created = $1`, noon.UnixMilli()))
		must(t, db.Append(t.Context(), copies[0].ID, room.Event{Version: 1, At: db.Now(), Text: "move"}, nil))
		must(t, db.DeleteIdle(t.Context(), time.Hour, func(int64) {}))
		eraseAll(t, db)
		_, err := db.FindClass(t.Context(), used.SecretLink)
		must(t, err)
		same(t, []int{count(t, db, "classes"), count(t, db, "rooms")}, []int{1, 4})
	})
}

// releasedCopy gives an empty database the schema 0004 and the rows of its fixture, changed by some statements.
func releasedCopy(t *testing.T, dsn string, statements ...string) {
	data, err := os.ReadFile("../../handlers/testdata/fixtures/0004.db")
	must(t, err)
	path := dsn
	if isPostgres(dsn) {
		path = sqlitePath(t)
	}
	must(t, os.WriteFile(path, data, 0o600))
	source, err := sqlitePool(path, writerOptions, 1)
	must(t, err)
	defer source.Close()
	must(t, session{t.Context(), source}.execAll(statements))
	if !isPostgres(dsn) {
		return
	}
	target, err := sql.Open("pgx", dsn)
	must(t, err)
	defer target.Close()
	files, _ := fs.Sub(migrations, postgresDialect.folder)
	provider, err := goose.NewProvider(postgresDialect.name, target, files)
	must(t, err)
	_, err = provider.UpTo(t.Context(), 4)
	found, inspectErr := sqliteDialect.inspect(t.Context(), source)
	must(t, errors.Join(err, inspectErr))
	c := &copier{from: session{t.Context(), source}, to: session{t.Context(), target}, progress: func(int, int) {}}
	must(t, new(postgres).load(c.to, found.tables, func() error { return c.copyTables(found.tables) }))
}

// In the fixture, room 23 is a class, 24 its student Íñigo, and 25 to 30 his copies of the tasks 1, 2, 3 and 5.
func TestTheClassesOfSchema0004AreMigratedWhole(t *testing.T) {
	bothSystems(t, func(t *testing.T, dsn string) {
		releasedCopy(t, dsn,
			// A second student at the same browser, whose name now equals the first's, and whose joining was cut short.
			`INSERT INTO rooms (id, kind, play, watch, creator, created, setup, parent, root, handle)
				SELECT 40, kind, 'twin', 'twin watched', creator, created + 9999, setup, parent, root, handle || char(8205) FROM rooms WHERE id = 24`,
			// A copy of the withdrawn task that a kill left behind.
			`INSERT INTO rooms (id, kind, play, watch, creator, created, setup, parent, root, handle)
				SELECT 41, kind, 'left', 'left watched', creator, created, setup, parent, root, '4' FROM rooms WHERE id = 27`,
			`INSERT INTO events (room, version, at, actor, text, move_id) VALUES (23, 6, 1800000000000, '', 'close', 'closing')`,
			`INSERT INTO labels (room, name, forked) VALUES (1, 'elephant.non', false)`)
		db := open(t, dsn)
		c, err := db.ClassWithCode(t.Context(), "4MF3DD")
		must(t, err)
		same(t, []any{c.ID, c.Name, c.Help, c.Ranking, c.Closed, c.Switched.UnixMilli(), c.Version}, []any{int64(23), "Año 3", true, true, true, int64(1800000000000), int64(6)})
		played, _ := db.PlayedInClass(t.Context(), c.ID, "closing")
		same(t, played, true)

		tasks, err := db.WholeTasks(t.Context(), c.ID)
		must(t, err)
		same(t, []any{len(tasks), tasks[3].Number, tasks[0].History, len(tasks[1].History)}, []any{4, 5, []string{}, 1})
		students, err := db.Students(t.Context(), c.ID)
		must(t, err)
		same(t, []any{len(students), students[0].ID, students[0].Name, len(students[0].Key), students[1].Link}, []any{2, int64(24), "Íñigo", class.KeyLength, "twin"})
		signedIn, err := db.SignedIn(t.Context(), c.ID, c.Creator)
		must(t, err)
		same(t, signedIn, students[1])

		started := map[int64]int{}
		copies, err := db.Copies(t.Context(), class.CopyQuery{Class: c.ID})
		must(t, err)
		for _, copied := range copies {
			if copied.Started() {
				started[copied.Student]++
			}
		}
		same(t, []any{len(copies), started}, []any{8, map[int64]int{24: 2}})
		entries, _ := db.Entries(t.Context(), 1)
		same(t, entries[0].FromFile, true)

		eraseAll(t, db)
		same(t, count(t, db, "rooms WHERE id IN (23, 24, 40, 41)"), 0)
		change(t, db, c, class.SetClosed(false))
		change(t, db, c, class.AddTasks(newTasks(1, "5×5")))
		newcomer, own := join(t, db, c, "ben")
		same(t, []any{newcomer.ID > 40, len(own), newClass(t, db, 1).ID > 31}, []any{true, 5, true})
	})
}

// BenchmarkAddTasks measures the longest transaction that a teacher can cause: a full class gets all its tasks at once.
func BenchmarkAddTasks(b *testing.B) {
	db := open(b, sqlitePath(b))
	for b.Loop() {
		b.StopTimer()
		c := newClass(b, db, 0)
		for i := range class.MaxStudents {
			join(b, db, c, string(rune('一'+i)))
		}
		b.StartTimer()
		change(b, db, c, class.AddTasks(newTasks(class.MaxTasks, "5×5")))
	}
}
