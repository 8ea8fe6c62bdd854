package store

import (
	"context"

	"github.com/grilla/grilla/internal/room"
)

// maxListedSetup holds a 60×60 puzzle, and keeps a list of rooms from reading megabytes.
const maxListedSetup = 16 << 10

// addRecords gives an achievement to its players. A log knows them by their tags alone, so they are found among the room's browsers.
func addRecords(tx session, id int64, achievement room.Achievement) error {
	if len(achievement.Players) == 0 {
		return nil
	}
	var browser string
	browsers, err := collect(tx, `SELECT visitor FROM visits WHERE room = $1 AND plays UNION SELECT creator FROM rooms WHERE id = $1
		UNION SELECT i.browser FROM copies c JOIN sign_ins i ON i.student = c.student WHERE c.room = $1`, []any{id}, &browser, &browser)
	for _, browser := range browsers {
		if data, played := achievement.Players[room.Tag(browser)]; played && err == nil {
			err = tx.exec(`INSERT INTO records (visitor, room, name, topic, at, data) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
				browser, id, achievement.Key, achievement.Topic, achievement.At.UnixMilli(), data)
		}
	}
	return err
}

// Earned implements [room.Records]. What was earned as a student counts only while one of the visitor's browsers is that student.
func (db *DB) Earned(ctx context.Context, browser, topic string) ([]room.ListedAchievement, error) {
	var a room.ListedAchievement
	return list(ctx, db, `SELECT x.room, x.name, x.topic, x.at, x.data, coalesce(r.kind, ''), coalesce(r.play, '')
		FROM records x LEFT JOIN rooms r ON r.id = x.room
			AND EXISTS (SELECT 1 FROM visits seen WHERE room = x.room AND plays AND visitor IN `+ownBrowsers+` AND `+seenIsOpen+`)
		WHERE x.visitor IN `+ownBrowsers+` AND ($2 = '' OR x.topic = $2)
			AND NOT EXISTS (SELECT 1 FROM copies c WHERE c.room = coalesce((SELECT copy FROM task_forks WHERE room = x.room), x.room)
				AND NOT EXISTS (SELECT 1 FROM sign_ins WHERE student = c.student AND browser IN `+ownBrowsers+`))
		ORDER BY x.at`,
		[]any{browser, topic}, &a, &a.Room, &a.Key, &a.Topic, instant{&a.At}, &a.Data, &a.Kind, &a.Link)
}

// Unfinished implements [room.Records]. The key also stands for those that start with it.
func (db *DB) Unfinished(ctx context.Context, visitor, kind, key string, limit int) ([]room.Unfinished, error) {
	var rooms []room.Unfinished
	var u room.Unfinished
	err := db.each(ctx, `SELECT r.play, r.setup FROM `+ownVisits+` v JOIN rooms r ON r.id = v.room
		WHERE v.plays AND NOT EXISTS (SELECT 1 FROM copies WHERE room = r.id) AND r.kind = $2 AND octet_length(r.setup) <= $3
			AND NOT EXISTS (SELECT 1 FROM results x WHERE x.room = r.id AND x.name LIKE $4)
		ORDER BY v.at DESC LIMIT $5`,
		[]any{visitor, kind, maxListedSetup, key + "%", limit}, []any{&u.Link, &u.Setup},
		func() error {
			rooms = append(rooms, u)
			return nil
		})
	return rooms, err
}
