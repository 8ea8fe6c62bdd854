package store

// Up to schema 0004 a class was a room whose log held its tasks, and each student a room below it.
// Migration 0005 gives them tables. This is the part of it that SQL cannot say. A released migration never changes.

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

func (d dialect) classMigration() *goose.Migration {
	script := func(tx session, name string) error {
		text, err := migrations.ReadFile(d.folder + "/0005_classes/" + name)
		return cmp.Or(err, tx.exec(string(text)))
	}
	return goose.NewGoMigration(5, &goose.GoFunc{RunTx: func(ctx context.Context, sqlTx *sql.Tx) error {
		tx := session{ctx, sqlTx}
		if err := script(tx, "before.sql"); err != nil {
			return err
		}
		classes, err := formerRooms(tx, `r.kind = $1`, "class")
		if err != nil {
			return err
		}
		for _, c := range classes {
			if err := migrateClass(tx, c); err != nil {
				return fmt.Errorf("class %d: %w", c.id, err)
			}
		}
		return script(tx, "after.sql")
	}}, nil)
}

// formerRoom is the room of a class or of a student.
type formerRoom struct {
	id, created, used                  int64
	play, watch, creator, handle, name string
}

func formerRooms(tx session, condition string, arg any) ([]formerRoom, error) {
	var r formerRoom
	return collect(tx, `SELECT r.id, r.created, coalesce(o.at, 0), r.play, r.watch, r.creator, r.handle, coalesce(l.name, '')
		FROM rooms r LEFT JOIN labels l ON l.room = r.id LEFT JOIN openings o ON o.room = r.id WHERE `+condition+` ORDER BY r.id`,
		[]any{arg}, &r, &r.id, &r.created, &r.used, &r.play, &r.watch, &r.creator, &r.handle, &r.name)
}

// formerClass is what the setup and the log of a class came to.
type formerClass struct {
	Help  bool
	Tasks []formerTask

	closed, ranking             bool
	switched, version, lastTask int64
	lastMove                    int64
}

type formerTask struct {
	Kind                  string
	Setup, Title, Picture json.RawMessage
	Log                   []string

	id, number int64
}

func (c *formerClass) add(tasks []formerTask) {
	for _, task := range tasks {
		c.lastTask++
		task.number = c.lastTask
		c.Tasks = append(c.Tasks, task)
	}
}

func readFormerClass(tx session, id int64) (*formerClass, error) {
	var text string
	var setup formerClass
	if err := tx.row(`SELECT setup FROM rooms WHERE id = $1`, []any{id}, &text); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(text), &setup); err != nil {
		return nil, err
	}
	c := &formerClass{Help: setup.Help}
	c.add(setup.Tasks)
	err := tx.each(`SELECT version, at, coalesce(text, (SELECT text FROM long_texts l WHERE l.room = e.room AND l.version = e.version))
		FROM events e WHERE room = $1 ORDER BY version`, []any{id}, []any{&c.version, &c.lastMove, &text}, func() (err error) {
		switch verb, rest, _ := strings.Cut(text, " "); verb {
		case "close", "open":
			c.closed, c.switched = verb == "close", c.lastMove
		case "ranking":
			c.ranking = rest == "on"
		case "drop":
			c.Tasks = slices.DeleteFunc(c.Tasks, func(task formerTask) bool { return strconv.FormatInt(task.number, 10) == rest })
		case "tasks":
			var tasks []formerTask
			err = json.Unmarshal([]byte(rest), &tasks)
			c.add(tasks)
		}
		return err
	})
	return c, err
}

func migrateClass(tx session, r formerRoom) error {
	c, err := readFormerClass(tx, r.id)
	if err != nil {
		return err
	}
	students, err := formerRooms(tx, `r.parent = $1`, r.id)
	if err != nil {
		return err
	}
	used := max(r.created, r.used, c.lastMove)
	for _, student := range students {
		used = max(used, student.created, student.used)
	}
	err = tx.exec(`INSERT INTO classes (id, name, code, creator, secret_link, cookie_link, projector_link, help, ranking, closed, switched, version, last_task, created, used)
		VALUES (`+placeholders(1, 15)+`)`,
		r.id, r.name, r.handle, r.creator, r.play, room.NewLink(), r.watch, c.Help, c.ranking, c.closed, max(c.switched, r.created), c.version, c.lastTask, r.created, used)
	if err != nil {
		return err
	}
	for i, task := range c.Tasks {
		history, _ := json.Marshal(append([]string{}, task.Log...)) // strings always marshal
		err := tx.row(`INSERT INTO tasks (class, number, kind, title, instructions, picture, history, setup) VALUES ($1, $2, $3, $4, '', $5, $6, $7) RETURNING id`,
			[]any{r.id, task.number, task.Kind, string(task.Title), string(task.Picture), string(history), string(task.Setup)}, &c.Tasks[i].id)
		if err != nil {
			return err
		}
	}
	taken := map[string]bool{}
	for _, student := range students {
		if err := migrateStudent(tx, r.id, student, taken); err != nil {
			return err
		}
		for _, task := range c.Tasks {
			if err := migrateCopy(tx, student, task); err != nil {
				return err
			}
		}
	}
	return nil
}

// migrateStudent keeps a student whose name is no longer allowed, or now equals an earlier one. No typed
// name finds them until the teacher renames them, but their link and their browser work as before.
func migrateStudent(tx session, classID int64, r formerRoom, taken map[string]bool) error {
	shown := cmp.Or(r.name, r.handle)
	name, err := class.ParseName(shown)
	if err != nil || taken[name.Compared] {
		name.Compared = ""
	}
	taken[name.Compared] = true
	return tx.exec(`INSERT INTO students (id, class, name, compared, key, link) VALUES ($1, $2, $3, $4, $5, $6)`,
		r.id, classID, shown, orNull(name.Compared), class.NewStudent(name).Key, r.play)
}

// migrateCopy also makes a copy that a kill or a full disk had left out.
func migrateCopy(tx session, student formerRoom, task formerTask) error {
	var id int64
	found, err := tx.found(`SELECT id FROM rooms WHERE parent = $1 AND handle = $2`, []any{student.id, strconv.FormatInt(task.number, 10)}, &id)
	if !found && err == nil {
		err = tx.row(`INSERT INTO rooms (kind, play, watch, creator, created, setup) VALUES ($1, $2, $3, '', $4, $5) RETURNING id`,
			[]any{task.Kind, room.NewLink(), room.NewLink(), student.created, string(task.Setup)}, &id)
		for i := 0; i < len(task.Log) && err == nil; i++ {
			err = cmp.Or(
				tx.exec(`INSERT INTO events (room, version, at, actor) VALUES ($1, $2, $3, '')`, id, i+1, student.created),
				tx.exec(`INSERT INTO long_texts (room, version, text) VALUES ($1, $2, $3)`, id, i+1, task.Log[i]))
		}
	}
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO copies (room, student, task, start) VALUES ($1, $2, $3, $4)`, id, student.id, task.id, len(task.Log))
}
