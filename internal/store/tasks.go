package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

// copiesPerInsert saves round trips when a class gets a task.
const copiesPerInsert = 16

// taskColumns are those of the table tasks, called t, that [taskFields] scans.
const taskColumns = `t.id, t.number, t.kind, t.ranked, t.title, t.instructions`

func taskFields(t *class.Task) []any {
	return []any{&t.ID, &t.Number, &t.Kind, &t.Ranked, fromJSON(&t.Title), &t.Instructions}
}

// Tasks implements [class.Store].
func (db *DB) Tasks(ctx context.Context, id int64) ([]class.Task, error) {
	return db.tasks(ctx, id, `''`)
}

// WholeTasks implements [class.Store].
func (db *DB) WholeTasks(ctx context.Context, id int64) ([]class.Task, error) {
	return db.tasks(ctx, id, `t.setup`)
}

func (db *DB) tasks(ctx context.Context, id int64, setup string) ([]class.Task, error) {
	var t class.Task
	return list(ctx, db, `SELECT `+taskColumns+`, t.picture, t.history, `+setup+`
		FROM tasks t WHERE t.class = $1 AND NOT t.withdrawn ORDER BY t.number`,
		[]any{id}, &t, append(taskFields(&t), fromJSON(&t.Picture), fromJSON(&t.History), &t.Setup)...)
}

// FoldTask implements [class.Store].
func (db *DB) FoldTask(ctx context.Context, task class.Task) error {
	return db.writeOne(ctx, `UPDATE tasks SET setup = $2, ranked = $3, history = NULL WHERE id = $1 AND history IS NOT NULL`, task.ID, task.Setup, task.Ranked)
}

// addTasks numbers tasks on from a class's last, and gives each student their copies.
func addTasks(tx session, id int64, tasks []class.Task, now time.Time) error {
	var count, bytes, number int
	err := tx.row(`SELECT count(*), coalesce(sum(octet_length(setup)), 0), (SELECT last_task FROM classes WHERE id = $1)
		FROM tasks WHERE class = $1 AND NOT withdrawn`, []any{id}, &count, &bytes, &number)
	if err == nil {
		err = class.CheckTasks(count+len(tasks), bytes+class.Size(tasks))
	}
	if err != nil {
		return err
	}
	for i, task := range tasks {
		title, titleErr := json.Marshal(task.Title)
		picture, err := json.Marshal(task.Picture)
		if err = errors.Join(titleErr, err); err == nil {
			err = tx.exec(`INSERT INTO tasks (class, number, kind, ranked, title, instructions, picture, setup) VALUES (`+placeholders(1, 8)+`)`,
				id, number+1+i, task.Kind, task.Ranked, string(title), task.Instructions, string(picture), task.Setup)
		}
		if err != nil {
			return err
		}
	}
	if err := tx.exec(`UPDATE classes SET last_task = $2 WHERE id = $1`, id, number+len(tasks)); err != nil {
		return err
	}
	return handOut(tx, id, `t.number > $2`, int64(number), now)
}

// newCopy is a copy that is still to be stored.
type newCopy struct {
	student, task int64
	kind          string
}

// handOut makes a copy for each student s and task t of a class that meet a condition on $2.
func handOut(tx session, id int64, condition string, arg int64, now time.Time) error {
	var c newCopy
	due, err := collect(tx, `SELECT s.id, t.id, t.kind FROM students s JOIN tasks t ON t.class = s.class
		WHERE s.class = $1 AND NOT s.removed AND NOT t.withdrawn AND `+condition+` ORDER BY s.id, t.number`,
		[]any{id, arg}, &c, &c.student, &c.task, &c.kind)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(due, copiesPerInsert) {
		if err := insertCopies(tx, some, now); err != nil {
			return err
		}
	}
	return nil
}

func insertCopies(tx session, copies []newCopy, now time.Time) error {
	byLink, roomArgs := map[string]newCopy{}, []any{now.UnixMilli()}
	var roomRows, copyRows []string
	for i, c := range copies {
		play := room.NewLink()
		byLink[play], roomArgs = c, append(roomArgs, c.kind, play, room.NewLink())
		roomRows, copyRows = append(roomRows, `($1, '', '', `+placeholders(2+3*i, 3)+`)`), append(copyRows, `(`+placeholders(1+3*i, 3)+`)`)
	}
	var id int64
	var play string
	var copyArgs []any
	err := tx.each(`INSERT INTO rooms (created, creator, setup, kind, play, watch) VALUES `+strings.Join(roomRows, ", ")+` RETURNING id, play`,
		roomArgs, []any{&id, &play}, func() error {
			copyArgs = append(copyArgs, id, byLink[play].student, byLink[play].task)
			return nil
		})
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO copies (room, student, task) VALUES `+strings.Join(copyRows, ", "), copyArgs...)
}

// Copies implements [class.Store].
func (db *DB) Copies(ctx context.Context, query class.CopyQuery) ([]class.Copy, error) {
	condition, arg := `c.task IN (SELECT id FROM tasks WHERE class = $1 AND NOT withdrawn)`, query.Class
	if query.Student != 0 {
		condition, arg = `c.student = $1`, query.Student
	} else if query.Task != 0 {
		condition, arg = `c.task = $1`, query.Task
	}
	var c class.Copy
	return list(ctx, db, `SELECT `+entryColumns+`, CASE WHEN $2 THEN coalesce(s.picture, '') ELSE '' END, c.student, c.task, c.start, c.fork_helps
		FROM copies c JOIN rooms r ON r.id = c.room `+entryJoins+` WHERE `+condition,
		[]any{arg, query.Pictures}, &c, append(entryFields(&c.Entry), &c.Summary.Picture, &c.Student, &c.Task, &c.Start, &c.ForkHelps)...)
}

// Assignment implements [class.Store].
func (db *DB) Assignment(ctx context.Context, id int64, browser string) (a class.Assignment, err error) {
	err = db.row(ctx, `SELECT c.room, c.fork_helps, t.withdrawn, coalesce(own.room, 0), `+classColumns+`, `+studentColumns+`, `+taskColumns+`
		FROM copies c JOIN tasks t ON t.id = c.task JOIN students s ON s.id = c.student JOIN classes k ON k.id = s.class
			LEFT JOIN sign_ins i ON i.browser = $1 AND i.class = k.id LEFT JOIN copies own ON own.student = i.student AND own.task = t.id
		WHERE c.room = coalesce((SELECT copy FROM task_forks WHERE room = $2), $2)`, []any{browser, id},
		slices.Concat([]any{&a.Copy, &a.ForkHelps, &a.Withdrawn, &a.OwnCopy}, classFields(&a.Class), studentFields(&a.Student), taskFields(&a.Task))...)
	a.SignedIn = err == nil && a.OwnCopy == a.Copy
	return a, notFound(err)
}

// countForkHelp counts help that was taken in a room against the copy that it is a fork of, if it is one.
func countForkHelp(tx session, id int64, helps int) error {
	if helps == 0 {
		return nil
	}
	return tx.exec(`UPDATE copies SET fork_helps = fork_helps + $2 WHERE room = (SELECT copy FROM task_forks WHERE room = $1)`, id, helps)
}

// jsonColumn scans a column of JSON, or NULL for the zero value.
type jsonColumn[T any] struct{ into *T }

func fromJSON[T any](into *T) sql.Scanner { return jsonColumn[T]{into} }

func (c jsonColumn[T]) Scan(value any) error {
	var fresh T // so that no row shares a map or a slice with the one before
	*c.into = fresh
	switch text := value.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(text), c.into)
	}
	return fmt.Errorf("JSON is stored as %T", value)
}
