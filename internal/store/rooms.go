package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/grilla/grilla/internal/room"
)

const (
	// maxInlineText keeps a row of events within one SQLite page; longer texts go to long_texts.
	maxInlineText = 800
	// eventsPerInsert saves round trips when a room is created with a long log.
	eventsPerInsert = 16

	// passedNote starts the name of the note that keeps a move which left no event.
	passedNote = "passed "

	setNote = `INSERT INTO notes (room, name, text) VALUES ($1, $2, $3) ON CONFLICT (room, name) DO UPDATE SET text = excluded.text`
)

var (
	insertEvent  = insertEvents(1)
	insertAChunk = insertEvents(eventsPerInsert)
)

// insertEvents returns the statement that adds n events to the room $1.
func insertEvents(n int) string {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = "($1, " + placeholders(2+5*i, 5) + ")"
	}
	return "INSERT INTO events (room, version, at, actor, text, move_id) VALUES " + strings.Join(rows, ", ")
}

// placeholders returns a list of n parameters, such as "$3, $4".
func placeholders(first, n int) string {
	list := make([]string, n)
	for i := range list {
		list[i] = fmt.Sprint("$", first+i)
	}
	return strings.Join(list, ", ")
}

// eventArgs returns the arguments of [insertEvents].
func eventArgs(id int64, events ...room.Event) []any {
	args := append(make([]any, 0, 1+5*len(events)), id)
	for _, event := range events {
		var text, moveID any
		if len(event.Text) <= maxInlineText {
			text = event.Text
		}
		if event.MoveID != "" {
			moveID = event.MoveID
		}
		args = append(args, event.Version, event.At.UnixMilli(), event.Actor, text, moveID)
	}
	return args
}

// Append implements [room.Store].
func (db *DB) Append(ctx context.Context, id int64, event room.Event, achievements []room.Achievement) error {
	defer db.awaitWrite(len(event.Text))()
	// Even after an error the event may be stored: a connection can be lost in mid-commit.
	defer db.changed(id)
	if len(achievements) == 0 && len(event.Passed) == 0 && event.Helps == 0 && len(event.Text) <= maxInlineText {
		return db.appendEvent(ctx, id, event)
	}
	return db.write(ctx, func(tx session) error {
		if err := addEvents(tx, id, []room.Event{event}); err != nil {
			return err
		}
		for moveID, move := range event.Passed {
			if err := tx.exec(setNote, id, passedNote+moveID, move.Refusal); err != nil {
				return err
			}
		}
		if err := countForkHelp(tx, id, event.Helps); err != nil {
			return err
		}
		return addAchievements(tx, id, achievements, event.At)
	})
}

func addEvents(tx session, id int64, log []room.Event) error {
	for rest := log; len(rest) > 0; {
		query, n := insertEvent, 1
		if len(rest) >= eventsPerInsert {
			query, n = insertAChunk, eventsPerInsert
		}
		if err := tx.exec(query, eventArgs(id, rest[:n]...)...); err != nil {
			return err
		}
		rest = rest[n:]
	}
	for _, event := range log {
		if len(event.Text) <= maxInlineText {
			continue
		}
		err := tx.exec(`INSERT INTO long_texts (room, version, text) VALUES ($1, $2, $3)`, id, event.Version, event.Text)
		if err != nil {
			return err
		}
	}
	return nil
}

// addAchievements keeps them in the table results, except where that would replace one achieved by now.
func addAchievements(tx session, id int64, achievements []room.Achievement, now time.Time) error {
	for _, achievement := range achievements {
		at := sql.NullInt64{Int64: achievement.At.UnixMilli(), Valid: !achievement.At.IsZero()}
		err := tx.exec(`INSERT INTO results (room, name, topic, at, data) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (room, name) DO UPDATE SET topic = excluded.topic, at = excluded.at, data = excluded.data
			WHERE results.at IS NULL OR results.at > $6`,
			id, achievement.Key, achievement.Topic, at, achievement.Data, now.UnixMilli())
		if err == nil {
			err = addRecords(tx, id, achievement)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Find implements [room.Store].
func (db *DB) Find(ctx context.Context, link string) (room.Header, error) {
	return db.find(ctx, `(r.play = $1 OR r.watch = $1)`, link)
}

func (db *DB) find(ctx context.Context, condition, arg string) (room.Header, error) {
	var r room.Header
	var copied, forked int64
	err := db.row(ctx, `SELECT r.id, r.kind, r.play, r.watch, r.creator, r.created, coalesce(nullif(r.setup, ''), t.setup, ''), coalesce(c.room, 0), coalesce(f.copy, 0)
		FROM rooms r LEFT JOIN copies c ON c.room = r.id LEFT JOIN tasks t ON t.id = c.task LEFT JOIN task_forks f ON f.room = r.id
		WHERE NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE room = r.id) AND `+condition,
		[]any{arg}, &r.ID, &r.Kind, &r.Play, &r.Watch, &r.Creator, instant{&r.Created}, &r.Setup, &copied, &forked)
	if copied != 0 {
		r.Role, r.Copy = room.TaskCopy, copied
	} else if forked != 0 {
		r.Role, r.Copy = room.TaskFork, forked
	}
	return r, notFound(err)
}

// Replay implements [room.Store]. It holds a connection throughout.
//
// It also reads the event that the caller already has. Finding that shows that the
// room is still there, and that its log has no gap.
func (db *DB) Replay(ctx context.Context, id, after int64, apply func(room.Event) error) error {
	if upToDate, err := db.endsAt(ctx, id, after); upToDate || err != nil {
		return err
	}
	var e room.Event
	err := db.each(ctx, `SELECT version, at, actor, coalesce(text,
			(SELECT text FROM long_texts l WHERE l.room = e.room AND l.version = e.version AND l.version > $2), '')
		FROM events e WHERE room = $1 AND version >= $2 AND `+notDeleted+` ORDER BY version`,
		[]any{id, after}, []any{&e.Version, instant{&e.At}, &e.Actor, &e.Text},
		func() error {
			if e.Version == after {
				return nil
			}
			return apply(e)
		})
	if err != nil || e.Version > 0 {
		return err
	}
	if err := db.row(ctx, `SELECT id FROM rooms WHERE id = $1 AND `+notDeleted, []any{id}, &id); err != nil || after <= 0 {
		return notFound(err)
	}
	// To carry on would leave a gap in the log.
	return fmt.Errorf("room %d has lost event %d: restart the server after restoring its database", id, after)
}

// PastMoves implements [room.Store].
func (db *DB) PastMoves(ctx context.Context, id int64, moveIDs []string) (map[string]room.PastMove, error) {
	args := []any{id}
	for _, prefix := range []string{"", passedNote} {
		for _, moveID := range moveIDs {
			args = append(args, prefix+moveID)
		}
	}
	past, n := map[string]room.PastMove{}, len(moveIDs)
	var name string
	var move room.PastMove
	err := db.each(ctx, `SELECT move_id, version, '' FROM events WHERE room = $1 AND move_id IN (`+placeholders(2, n)+`)
		UNION ALL SELECT name, 0, text FROM notes WHERE room = $1 AND name IN (`+placeholders(2+n, n)+`)`,
		args, []any{&name, &move.Version, &move.Refusal}, func() error {
			if move.Version == 0 {
				name = strings.TrimPrefix(name, passedNote)
			}
			past[name] = move
			return nil
		})
	return past, err
}

// Note implements [room.Store].
func (db *DB) Note(ctx context.Context, id int64, name string) (string, error) {
	var text string
	err := db.row(ctx, `SELECT text FROM notes WHERE room = $1 AND name = $2`, []any{id, name}, &text)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return text, err
}

// SetNote implements [room.Store].
func (db *DB) SetNote(ctx context.Context, id int64, name, text string) error {
	return db.writeOne(ctx, setNote, id, name, text)
}

func notFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return room.ErrNotFound
	}
	return err
}

// instant scans a column of milliseconds into a time.
type instant struct{ into *time.Time }

func (i instant) Scan(value any) error {
	ms, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	*i.into = time.UnixMilli(ms)
	return nil
}
