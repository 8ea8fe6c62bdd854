package store

import (
	"context"
	"slices"

	"github.com/grilla/grilla/internal/room"
)

// maxListedSetup holds a 60×60 puzzle, and keeps a list of rooms from reading megabytes.
const maxListedSetup = 16 << 10

const insertRecord = `INSERT INTO records (visitor, room, name, topic, at, data) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`

// addRecords gives a result to its players. A log knows them by their tags alone, so they are found among the room's visitors.
func addRecords(tx session, id int64, result room.Result) error {
	if len(result.Players) == 0 {
		return nil
	}
	var visitors []string
	var visitor string
	err := tx.each(`SELECT visitor FROM visits WHERE room = $1 AND plays UNION SELECT creator FROM rooms WHERE id = $1`,
		[]any{id}, []any{&visitor}, func() error {
			if slices.Contains(result.Players, room.Tag(visitor)) {
				visitors = append(visitors, visitor)
			}
			return nil
		})
	if err != nil {
		return err
	}
	for _, visitor := range visitors {
		if err := tx.exec(insertRecord, visitor, id, result.Key, result.Topic, result.At.UnixMilli(), result.Data); err != nil {
			return err
		}
	}
	return nil
}

// Earn implements [room.Records].
func (db *DB) Earn(ctx context.Context, visitor string, id int64, result room.Result) error {
	return db.writeOne(ctx, insertRecord, visitor, id, result.Key, result.Topic, result.At.UnixMilli(), result.Data)
}

// Earned implements [room.Records].
func (db *DB) Earned(ctx context.Context, visitor, topic string) ([]room.Achievement, error) {
	var earned []room.Achievement
	var a room.Achievement
	err := db.each(ctx, `SELECT x.name, x.topic, x.at, x.data, coalesce(r.kind, ''), coalesce(r.play, '')
		FROM records x
		LEFT JOIN visits v ON v.room = x.room AND v.visitor = x.visitor AND v.plays
		LEFT JOIN rooms r ON r.id = v.room
		WHERE x.visitor = $1 AND ($2 = '' OR x.topic = $2) ORDER BY x.at`,
		[]any{visitor, topic}, []any{&a.Key, &a.Topic, instant{&a.At}, &a.Data, &a.Kind, &a.Link},
		func() error {
			earned = append(earned, a)
			return nil
		})
	return earned, err
}

// Unfinished implements [room.Records]. The key also stands for those that start with it.
func (db *DB) Unfinished(ctx context.Context, visitor, kind, key string, limit int) ([]room.Unfinished, error) {
	var rooms []room.Unfinished
	var u room.Unfinished
	err := db.each(ctx, `SELECT r.play, r.setup FROM visits v JOIN rooms r ON r.id = v.room
		WHERE v.visitor = $1 AND v.plays AND r.parent IS NULL AND r.kind = $2 AND octet_length(r.setup) <= $3
			AND NOT EXISTS (SELECT 1 FROM results x WHERE x.room = r.id AND x.name LIKE $4)
		ORDER BY v.at DESC LIMIT $5`,
		[]any{visitor, kind, maxListedSetup, key + "%", limit}, []any{&u.Link, &u.Setup},
		func() error {
			rooms = append(rooms, u)
			return nil
		})
	return rooms, err
}
