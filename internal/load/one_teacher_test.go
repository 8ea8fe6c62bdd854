package load

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/class"
)

// fullClass is a class of the most students, on a server under its default limits.
type fullClass struct {
	*process
	path    string
	teacher *client
	db      *sql.DB // the server's own file
}

func startFullClass(b *testing.B, tasks int) fullClass {
	file := sqliteFile(b)
	c := fullClass{process: serveWithLimits(b, file)}
	c.teacher = c.visitor()
	header, err := c.teacher.ask(http.MethodPost, "/classes", url.Values{"task": slices.Repeat(c.createPuzzles(1), tasks)}.Encode(), http.StatusSeeOther)
	must(b, err)
	c.path = header.Get("Location")
	var state struct{ Code string }
	must(b, c.teacher.decode(c.path, &state))
	for i := range class.MaxStudents {
		_, err := c.teacher.ask(http.MethodPost, "/join/"+state.Code, fmt.Sprint("name=Student+", i), http.StatusSeeOther)
		must(b, err)
	}
	c.db, err = sql.Open("sqlite", file+"?_pragma=busy_timeout(10000)")
	must(b, err)
	b.Cleanup(func() { must(b, c.db.Close()) })
	return c
}

// work writes so many moves straight into each copy's log, which takes far less time than to play them. They are in no summary yet.
func (c fullClass) work(b *testing.B, moves int) {
	_, err := c.db.ExecContext(b.Context(), `WITH RECURSIVE turns (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM turns WHERE n < $1)
		INSERT INTO events (room, version, at, actor, text, move_id)
		SELECT room, n, $2, 'a1b2c3', format('set %d %d #', n / 30 % 30, n % 30), hex(randomblob(8)) FROM copies CROSS JOIN turns;
		PRAGMA wal_checkpoint(TRUNCATE)`, moves, time.Now().Add(-time.Minute).UnixMilli())
	must(b, err)
}

// BenchmarkOneTeacher is the most that the teacher of a full class can ask for.
func BenchmarkOneTeacher(b *testing.B) {
	b.Run("deleting 1.5 million events", func(b *testing.B) {
		c := startFullClass(b, 1)
		c.work(b, 1_500_000/class.MaxStudents)
		withBystander(b, c.process, func() {
			_, err := c.teacher.ask(http.MethodPost, c.path+"/delete", "", http.StatusSeeOther)
			for left := 1; left > 0 && err == nil; time.Sleep(100 * time.Millisecond) {
				err = c.db.QueryRowContext(b.Context(), `SELECT count(*) FROM classes`).Scan(&left)
			}
			must(b, err)
		})
	})
	b.Run("60 lists of students", func(b *testing.B) {
		c := startFullClass(b, class.MaxTasks)
		c.work(b, 3)
		withBystander(b, c.process, func() {
			wantServed(b, atOnce(60, func(int) int { return c.get(b.Context(), c.path+"?students") }), http.StatusOK)
		})
	})
	b.Run("29 more tasks", func(b *testing.B) {
		c := startFullClass(b, 1)
		tasks := url.Values{"task": slices.Repeat(c.createPuzzles(1), class.MaxTasks-1)}.Encode()
		withBystander(b, c.process, func() {
			_, err := c.teacher.ask(http.MethodPost, c.path+"/tasks", tasks, http.StatusSeeOther)
			must(b, err)
		})
	})
}
