package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

// readable returns the numbered names that can be found in a database's files.
func readable(t *testing.T, path string) map[string]bool {
	t.Helper()
	found := map[string]bool{}
	for _, suffix := range []string{"", "-wal"} {
		data, err := os.ReadFile(path + suffix)
		must(t, err)
		for _, name := range regexp.MustCompile(`Zoë \d{4}`).FindAll(data, -1) {
			found[string(name)] = true
		}
	}
	return found
}

func TestWhatIsDeletedIsGoneFromTheFiles(t *testing.T) {
	for _, diskFull := range []bool{false, true} {
		path, random := sqlitePath(t), rand.New(rand.NewPCG(1, 2))
		db := open(t, path)
		ids := map[string]int64{}
		for _, i := range random.Perm(25) {
			name, header := fmt.Sprintf("Zoë %04d", i), newHeader("drawing")
			header.Setup = name + strings.Repeat(" ", random.IntN(100))
			ids[name] = create(t, db, header, room.Event{Version: 1, At: noon, Text: name + strings.Repeat("x", random.IntN(1000))}).ID
			must(t, db.SetLabel(t.Context(), ids[name], room.Label{Name: name}))
		}
		db.engine.(*sqliteFile).space.spent = diskFull
		same(t, len(readable(t, path)), len(ids))
		for _, i := range random.Perm(25) {
			name := fmt.Sprintf("Zoë %04d", i)
			must(t, db.Delete(t.Context(), ids[name]))
			if readable(t, path)[name] {
				t.Errorf("%s is still readable", name)
			}
		}
		same(t, replay(t, db, create(t, db, newHeader("nonogram"), events(3)...).ID, 0), events(3))
	}
}

func TestAStudentsFormerNameIsGoneFromTheFiles(t *testing.T) {
	path, random := sqlitePath(t), rand.New(rand.NewPCG(1, 2))
	db := open(t, path)
	c, ids := newClass(t, db, 1), map[string]int64{}
	for _, i := range random.Perm(class.MaxStudents) {
		name := fmt.Sprintf("Zoë %04d", i)
		student, err := db.Join(t.Context(), c.ID, class.Name{Shown: name, Compared: name + strings.Repeat("x", random.IntN(30))}, "tablet")
		must(t, err)
		ids[name] = student.ID
	}
	same(t, len(readable(t, path)), len(ids))
	for turn, i := range random.Perm(class.MaxStudents)[:200] {
		name := fmt.Sprintf("Zoë %04d", i)
		if turn%2 == 0 {
			change(t, db, c, class.RemoveStudent(ids[name]))
		} else {
			change(t, db, c, class.RenameStudent{Student: ids[name], Name: class.Name{Shown: "Another", Compared: fmt.Sprint(i)}})
		}
		if readable(t, path)[name] {
			t.Errorf("%s is still readable", name)
		}
	}
	must(t, db.DeleteClass(t.Context(), c.ID))
	same(t, readable(t, path), map[string]bool{})
}

func TestWhatAnEarlierReleaseDeletedIsGoneAfterTheUpgrade(t *testing.T) {
	path := sqlitePath(t)
	must(t, open(t, path).Close())
	earlier, err := sqlitePool(path, "mode=rw", 1)
	must(t, err)
	_, err = earlier.ExecContext(t.Context(), `PRAGMA user_version = 0;
		INSERT INTO settings (name, value) VALUES ('a', 'Zoë 0001'), ('b', 'kept'); DELETE FROM settings WHERE name = 'a'`)
	must(t, err)
	_, err = earlier.ExecContext(t.Context(), `PRAGMA wal_checkpoint(TRUNCATE)`)
	must(t, err)
	same(t, readable(t, path), map[string]bool{"Zoë 0001": true})
	must(t, earlier.Close())
	same(t, count(t, open(t, path), "settings WHERE name = 'b'"), 1)
	same(t, readable(t, path), map[string]bool{})
}
