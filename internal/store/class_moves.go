package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/class"
)

const selectClassMove = `SELECT class FROM class_moves WHERE class = $1 AND move_id = $2`

// PlayedInClass implements [class.Store].
func (db *DB) PlayedInClass(ctx context.Context, id int64, moveID string) (bool, error) {
	return db.found(ctx, selectClassMove, []any{id, moveID}, &id)
}

// PlayInClass implements [class.Store]. A move that changes nothing keeps its ID too, or it might change something when it comes again.
func (db *DB) PlayInClass(ctx context.Context, id int64, move class.Move) error {
	switch move.Change.(type) {
	case class.RenameStudent, class.RemoveStudent:
		defer db.scrub()
	}
	return db.changeClass(ctx, id, func(tx session, c class.Class) error {
		if move.ID != "" {
			if fresh, err := tx.changes(`INSERT INTO class_moves (class, move_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, move.ID); !fresh {
				return err
			}
			for _, later := range move.Later {
				if overtaken, err := tx.found(selectClassMove, []any{id, later}, &c.ID); later != move.ID && overtaken || err != nil {
					return errors.Join(err, domain.Refuse("class.refused_before"))
				}
			}
		}
		if changed, err := applyChange(tx, c, move.Change, move.At); !changed || err != nil {
			return err
		}
		return tx.exec(`UPDATE classes SET version = version + 1 WHERE id = $1`, id)
	})
}

func applyChange(tx session, c class.Class, change class.Change, now time.Time) (changed bool, err error) {
	switch change := change.(type) {
	case class.SetClosed:
		return tx.changes(`UPDATE classes SET closed = $2, switched = $3, closed_for = $4 WHERE id = $1 AND closed <> $2`,
			c.ID, bool(change), now.UnixMilli(), c.TimeClosed(now).Milliseconds())
	case class.SetRanking:
		return tx.changes(`UPDATE classes SET ranking = $2 WHERE id = $1 AND ranking <> $2`, c.ID, bool(change))
	case class.AddTasks:
		return true, addTasks(tx, c.ID, change, now)
	case class.WithdrawTask:
		if err := releaseForks(tx, `task = (SELECT id FROM tasks WHERE class = $1 AND number = $2)`, c.ID, int64(change)); err != nil {
			return false, err
		}
		return tx.changes(`UPDATE tasks SET withdrawn = true WHERE class = $1 AND number = $2 AND NOT withdrawn`, c.ID, int64(change))
	case class.Instruct:
		if changed, err = tx.changes(`UPDATE tasks SET instructions = $3 WHERE class = $1 AND number = $2 AND NOT withdrawn`, c.ID, change.Task, change.Instructions); !changed && err == nil {
			err = domain.Refuse("class.no_such_task")
		}
		return changed, err
	case class.RenameStudent:
		return true, renameStudent(tx, c.ID, change)
	case class.RemoveStudent:
		const chosen = `class = $1 AND id = $2 AND NOT removed`
		if found, err := tx.found(`SELECT class FROM students WHERE `+chosen, []any{c.ID, int64(change)}, &c.ID); !found {
			return false, err
		}
		return true, endStudents(tx, chosen, c.ID, int64(change))
	}
	return false, fmt.Errorf("no class has the change %T", change)
}

func renameStudent(tx session, id int64, rename class.RenameStudent) error {
	var namesake int64
	if _, err := tx.found(`SELECT id FROM students WHERE class = $1 AND compared = $2`, []any{id, rename.Name.Compared}, &namesake); err != nil {
		return err
	}
	if namesake != 0 && namesake != rename.Student {
		return domain.Refuse("class.name_in_use", "Name", rename.Name.Shown)
	}
	renamed, err := tx.changes(`UPDATE students SET name = $3, compared = $4 WHERE class = $1 AND id = $2 AND NOT removed`,
		id, rename.Student, rename.Name.Shown, rename.Name.Compared)
	if !renamed && err == nil {
		return domain.Refuse("class.no_such_student")
	}
	return err
}
