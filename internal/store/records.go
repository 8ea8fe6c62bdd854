package store

import (
	"context"
	"strings"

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

// Unfinished implements [room.Records]. It reads a solved room's log only if that goes on past the win.
func (db *DB) Unfinished(ctx context.Context, browser string, query room.UnfinishedQuery) ([]room.Unfinished, error) {
	args := []any{browser, room.Tag(browser), query.Kind, maxListedSetup, query.WinKey + "%", query.Limit}
	var marks []string
	for _, verb := range query.Marks {
		args = append(args, verb+" %")
		marks = append(marks, "e.text LIKE "+placeholders(len(args), 1))
	}
	var u room.Unfinished
	return list(ctx, db, `WITH seen_rooms AS MATERIALIZED (
			SELECT r.id, r.created, v.at, r.creator IN `+ownBrowsers+` AS own,
				(SELECT max(at) FROM results WHERE room = r.id AND name LIKE $5) AS won
			FROM `+ownVisits+` v JOIN rooms r ON r.id = v.room
			WHERE v.plays AND r.kind = $3 AND octet_length(r.setup) <= $4 AND NOT EXISTS (SELECT 1 FROM copies WHERE room = r.id)
		), open_rooms AS MATERIALIZED (
			SELECT id, at, own AND won IS NULL AS fresh, EXISTS (
				SELECT 1 FROM events e WHERE e.room = s.id AND (s.own OR e.actor = $2) AND e.at > coalesce(s.won, s.created - 1)
					AND (`+strings.Join(marks, " OR ")+`)) AS marked
			FROM seen_rooms s WHERE won IS NULL OR won < (SELECT at FROM events WHERE room = s.id ORDER BY version DESC LIMIT 1)
		)
		SELECT r.play, r.setup, o.marked FROM open_rooms o JOIN rooms r ON r.id = o.id WHERE o.marked OR o.fresh
		ORDER BY o.marked DESC, o.at DESC LIMIT $6`, args, &u, &u.Link, &u.Setup, &u.Marked)
}
